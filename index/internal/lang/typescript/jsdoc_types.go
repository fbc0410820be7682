package typescript

import (
	"cmp"

	"skel/index/internal/facts"
	"skel/index/internal/lang/typescript/internal/jsdoc"
)

// docType lowers a type from a comment, whose names are those visible at the node at.
func (x *extractor) docType(t jsdoc.Type, at node) facts.ExprID {
	parts := make([]facts.ExprID, len(t.Parts))
	for i, part := range t.Parts {
		parts[i] = x.docType(part, at)
	}
	switch t.Form {
	case jsdoc.Primitive:
		return facts.External
	case jsdoc.Reference:
		if target := x.docName(t, at); x.b.Expr(target).Op == facts.OpGlobal {
			// Comments name the project's types without importing them, so a name that seems external here is only unknown.
			return x.b.Get(x.b.Instance(target, parts...))
		} else if target > facts.External {
			return x.b.Instance(target, parts...)
		}
	case jsdoc.Query:
		return x.docName(t, at)
	case jsdoc.Union:
		return x.b.Union(parts...)
	case jsdoc.Intersection:
		return x.b.Merge(parts...)
	case jsdoc.Array:
		return x.builtin("Array", parts[0])
	case jsdoc.Tuple:
		return x.tuple(parts)
	case jsdoc.Function:
		return x.b.Func(nil, parts[:len(parts)-1], false, parts[len(parts)-1])
	case jsdoc.Lookup:
		return x.member(parts[0], cmp.Or(t.Path[0], facts.IndexMember))
	case jsdoc.Object:
		properties := make([]facts.Property, len(parts))
		for i, part := range parts {
			properties[i] = facts.Property{Name: cmp.Or(t.Parts[i].Label, facts.AnyMember), Expr: part}
		}
		return x.b.Object(properties)
	}
	return facts.Unknown
}

// docName returns what a plain, dotted or imported name refers to.
func (x *extractor) docName(t jsdoc.Type, at node) facts.ExprID {
	var target facts.ExprID
	path := t.Path
	if t.Module != "" {
		target = x.module(t.Module, x.Nodes[at].Line, facts.Unwritten)
	} else if len(path) > 0 {
		target, path = x.docHead(path[0], at), path[1:]
	}
	for _, name := range path {
		if target > facts.External {
			target = x.imported(target, name)
		}
	}
	return target
}

func (x *extractor) docHead(name string, at node) facts.ExprID {
	if known, ok := x.docs.names[name]; ok && known.decl != facts.Top {
		return x.b.Named(known.decl)
	} else if ok && known.imported.Module != "" {
		return x.docName(known.imported, at)
	} else if ok {
		return facts.Unknown
	}
	return x.referenceTo(name, x.scopes.Find(name, at, facts.AsEither))
}
