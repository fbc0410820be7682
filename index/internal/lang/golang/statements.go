package golang

import (
	"go/ast"
	"go/token"

	"skel/index/internal/facts"
)

// statements lowers a list whose names go into the scope that was opened as block.
func (x *extractor) statements(list []ast.Stmt, block int) {
	for _, s := range list {
		x.statement(s, block)
	}
}

func (x *extractor) statement(s ast.Stmt, block int) {
	switch s := s.(type) {
	case nil:
	case *ast.ExprStmt:
		x.value(s.X)
	case *ast.AssignStmt:
		x.assignment(s, block)
	case *ast.DeclStmt:
		x.localGroup(s.Decl)
	case *ast.ReturnStmt:
		x.values(s.Results)
	case *ast.IncDecStmt:
		x.assignedTo(s.X)
	case *ast.SendStmt:
		x.value(s.Chan)
		x.value(s.Value)
	case *ast.GoStmt:
		x.value(s.Call)
	case *ast.DeferStmt:
		x.value(s.Call)
	case *ast.LabeledStmt:
		x.statement(s.Stmt, block)
	default:
		x.scopedStatement(s)
	}
}

// scopedStatement lowers the statements whose names end with them.
func (x *extractor) scopedStatement(s ast.Stmt) {
	block := x.scopes.open()
	defer x.scopes.close(block)
	switch s := s.(type) {
	case *ast.BlockStmt:
		x.statements(s.List, block)
	case *ast.IfStmt:
		x.statement(s.Init, block)
		x.value(s.Cond)
		x.statements([]ast.Stmt{s.Body, s.Else}, block)
	case *ast.ForStmt:
		x.statement(s.Init, block)
		x.value(s.Cond)
		x.statements([]ast.Stmt{s.Post, s.Body}, block)
	case *ast.RangeStmt:
		x.rangeClause(s)
		x.statement(s.Body, block)
	case *ast.SwitchStmt:
		x.statement(s.Init, block)
		x.value(s.Tag)
		x.statement(s.Body, block)
	case *ast.CaseClause:
		x.values(s.List)
		x.statements(s.Body, block)
	case *ast.TypeSwitchStmt:
		x.statement(s.Init, block)
		x.typeSwitch(s)
	case *ast.SelectStmt:
		x.statement(s.Body, block)
	case *ast.CommClause:
		x.statement(s.Comm, block)
		x.statements(s.Body, block)
	}
}

func (x *extractor) bindLocal(e ast.Expr, t facts.ExprID, l local) {
	if name, ok := e.(*ast.Ident); ok {
		b := binding{sort: localValue, expr: t, local: x.notes.addLocal(l)}
		x.scopes.bind(name.Name, b)
		x.mentionName(name, b, t)
	}
}

// valueAt returns what the name at a place among so many is given, or nil if it has no value of its own.
func valueAt(values []ast.Expr, place, names int) ast.Expr {
	if len(values) != names {
		return nil
	}
	return values[place]
}

func (x *extractor) assignment(s *ast.AssignStmt, block int) {
	if s.Tok != token.DEFINE {
		for _, target := range s.Lhs {
			x.assignedTo(target)
		}
		if len(s.Lhs) == len(s.Rhs) {
			x.noteCandidate(s)
		}
		x.values(s.Rhs)
		for i, target := range s.Lhs {
			x.noteAssigned(target, valueAt(s.Rhs, i, len(s.Lhs)))
		}
		return
	}
	for i, t := range x.spread(s.Rhs, len(s.Lhs)) {
		value := valueAt(s.Rhs, i, len(s.Lhs))
		// ":=" only assigns to a name of the same block, which keeps its type.
		if name, ok := s.Lhs[i].(*ast.Ident); ok && (len(s.Lhs) == 1 || !x.scopes.boundSince(block, name.Name)) {
			x.bindLocal(name, t, local{value: value})
		} else {
			x.noteAssigned(s.Lhs[i], value)
		}
	}
}

// spread returns the types that so many names get from values.
func (x *extractor) spread(values []ast.Expr, names int) []facts.ExprID {
	given := x.values(values)
	types := make([]facts.ExprID, names)
	copy(types, given)
	if len(values) != 1 || names < 2 {
		return types
	}
	_, isCall := ast.Unparen(values[0]).(*ast.CallExpr)
	for i := range types {
		switch {
		case isCall && given[0] != facts.External:
			types[i] = x.b.Element(given[0], i)
		case i > 0:
			types[i] = facts.External // the "ok" of a map, a channel or an assertion
		}
	}
	return types
}

// valueTypes returns the types of the names of spec. Constants without a value repeat the previous ones.
func (x *extractor) valueTypes(spec *ast.ValueSpec, previous []facts.ExprID) []facts.ExprID {
	declared := x.typeOf(spec.Type)
	types := x.spread(spec.Values, len(spec.Names))
	switch {
	case spec.Type != nil:
		for i := range types {
			types[i] = declared
		}
	case len(spec.Values) == 0:
		copy(types, previous)
	}
	return types
}

func (x *extractor) localGroup(d ast.Decl) {
	group, ok := d.(*ast.GenDecl)
	if !ok {
		return
	}
	var types []facts.ExprID
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			x.localType(spec)
		case *ast.ValueSpec:
			types = x.valueTypes(spec, types)
			for i, name := range spec.Names {
				x.bindLocal(name, types[i], local{value: valueAt(spec.Values, i, len(spec.Names)), declared: spec.Type, isConstant: group.Tok == token.CONST})
			}
		}
	}
}

func (x *extractor) rangeClause(s *ast.RangeStmt) {
	over := x.value(s.X)
	if s.Tok != token.DEFINE {
		x.assignedTo(s.Key)
		x.assignedTo(s.Value)
		return
	}
	key, element := over, over
	if over > facts.External {
		yield := x.b.Param(over, 0)
		key = x.b.First(x.b.Member(over, keyMember), x.b.Param(yield, 0))
		element = x.b.First(x.elementOf(over), x.b.Param(yield, 1))
	}
	x.bindLocal(s.Key, key, local{})
	x.bindLocal(s.Value, element, local{})
}

func (x *extractor) typeSwitch(s *ast.TypeSwitchStmt) {
	var name, subject ast.Expr
	switch header := s.Assign.(type) {
	case *ast.ExprStmt:
		subject = header.X
	case *ast.AssignStmt:
		name, subject = header.Lhs[0], header.Rhs[0]
	}
	declared := x.value(subject)
	for _, s := range s.Body.List {
		clause, ok := s.(*ast.CaseClause)
		if !ok {
			continue
		}
		t := declared
		for _, written := range clause.List {
			if only := x.typeOf(written); len(clause.List) == 1 {
				t = only
			}
		}
		block := x.scopes.open()
		x.bindLocal(name, t, local{})
		x.statements(clause.Body, block)
		x.scopes.close(block)
	}
}
