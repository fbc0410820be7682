package byname

import (
	"bytes"
	"cmp"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/syntax"
)

type node = syntax.ID

type extractor struct {
	syntax.Tree
	table    *Table
	parser   *syntax.Parser
	b        facts.Builder
	comments extract.Comments

	taken    map[node]bool // the names that declare, or that a rule has used
	declared map[scopedName]facts.DeclID
	uses     []pendingUse
}

type scopedName struct {
	owner facts.DeclID
	name  string
}

type pendingUse struct {
	qualifier, name     string
	isQualified, isFree bool
	from                facts.DeclID
	line                uint32
	role                facts.Role
}

// A place is where a node stands.
type place struct {
	owner    facts.DeclID
	receiver string // the type that the declarations here are added to
	lead     string // what stands before their signatures
	isCode   bool   // nothing is declared here but tests
}

// NewExtractor returns the extractor of one table.
func NewExtractor(table *Table) lang.Extractor {
	table.prepare()
	return &extractor{table: table, parser: syntax.NewParser(), comments: extract.Comments{Kind: table.kinds[table.Comment], Markers: table.Markers}}
}

func (x *extractor) Close() { x.parser.Close() }

func (x *extractor) Extract(_ string, source []byte) *facts.File {
	x.b.Reset()
	x.b.Info().Traits |= facts.ByName | facts.ExportsAlternatives
	tree, err := x.parser.Parse(x.table.grammar, source)
	if err == nil && tree.HasError && len(x.table.Masks) > 0 {
		tree, err = x.parser.Parse(x.table.grammar, masked(source, x.table.Masks))
		tree.Source = source
	}
	if err != nil {
		x.b.Problem(1, err.Error())
		return x.b.Finish()
	}
	x.Tree, x.taken, x.declared, x.uses = tree, map[node]bool{}, map[scopedName]facts.DeclID{}, x.uses[:0]
	extract.RecordProblems(&x.b, &x.Tree)
	x.visit(syntax.Root, place{})
	all := x.b.Module(x.b.Import(AllFiles, 1, facts.Unwritten|facts.WholePackage))
	for _, use := range x.uses {
		x.b.Use(x.lower(use, all), use.from, use.line, use.role)
	}
	return x.b.Finish()
}

// lower prefers what the enclosing declarations hold, and a member of the type that the qualifier spells.
func (x *extractor) lower(use pendingUse, all facts.ExprID) facts.ExprID {
	if use.isFree {
		return x.b.Member(all, "."+use.name)
	}
	isOwn := !use.isQualified || use.qualifier == "self" || use.qualifier == "this" || use.qualifier == "static"
	for owner := use.from; isOwn; owner = x.b.Decl(owner).Parent {
		if d, ok := x.declared[scopedName{owner, use.name}]; ok && x.b.Decl(d).Flags&facts.Prototype == 0 && (use.role != facts.RoleType || x.b.Decl(d).Kind != facts.KindConstructor) {
			return x.b.Named(d)
		}
		if receiver := x.b.Decl(owner).Receiver; receiver != 0 {
			use.qualifier = x.b.Str(receiver)
		}
		isOwn = owner != facts.Top
	}
	if use.qualifier == "" {
		return x.b.Member(all, use.name)
	}
	return x.b.First(x.b.Member(all, use.qualifier+"."+use.name), x.b.Member(all, use.name))
}

func (x *extractor) visit(n node, at place) {
	kind := x.Kind(n)
	for _, rule := range x.table.declarations[kind] {
		if (!at.isCode || rule.Kind == facts.KindTest) && x.holds(n, rule.If) {
			at = x.declare(n, rule, at)
			break
		}
	}
	for _, rule := range x.table.uses[kind] {
		if x.holds(n, rule.If) {
			x.use(n, rule, at)
			break
		}
	}
	at.isCode = at.isCode || x.table.opaque[kind]
	for child := range x.Children(n) {
		x.visit(child, at)
	}
}

// split takes "a::b<T>::c" apart into b and c.
func split(text string) (qualifier, name string) {
	text = strings.Trim(strings.TrimSpace(text), `"'`)
	if strings.HasPrefix(text, "operator") || strings.HasPrefix(text, "(") {
		return "", strings.Join(strings.Fields(text), " ")
	}
	if owner, operator, isOperator := strings.Cut(text, "::operator"); isOperator {
		_, qualifier = split(owner)
		return qualifier, "operator" + operator
	}
	var plain strings.Builder
	depth := 0
	for i, r := range text {
		switch {
		case r == '<' && i > 0 && text[i-1] != '<' && strings.Contains(text[i:], ">") && text[0] != '<':
			depth++
		case r == '>' && depth > 0:
			depth--
		case depth == 0:
			plain.WriteRune(r)
		}
	}
	parts := strings.FieldsFunc(plain.String(), func(r rune) bool { return strings.ContainsRune(".:\\$ \t\r\n", r) })
	switch len(parts) {
	case 0:
		return "", text
	case 1:
		return "", parts[0]
	}
	return parts[len(parts)-2], parts[len(parts)-1]
}

// take keeps a name and its parts from counting as another use.
func (x *extractor) take(n node) {
	for part := n; part < x.Nodes[n].After; part++ {
		if x.Nodes[part].End == x.Nodes[n].End {
			x.taken[part] = true
		}
	}
}

// maxNameLength leaves out what a broken tree passes off as a name.
const maxNameLength = 200

func (x *extractor) use(n node, rule *Use, at place) {
	for _, spelled := range x.find(n, rule.Name) {
		if x.taken[spelled] || len(x.Text(spelled)) > maxNameLength {
			continue
		}
		x.take(spelled)
		use := pendingUse{from: at.owner, line: x.lineOf(spelled), role: rule.Role, isFree: rule.Free}
		use.qualifier, use.name = split(x.Text(spelled))
		use.isQualified = use.qualifier != ""
		if owner := x.first(n, rule.Qualifier); owner != syntax.None {
			text := x.Text(owner)
			_, use.qualifier = split(text[max(0, len(text)-maxNameLength):])
			use.isQualified = true
		}
		if use.name != "" {
			x.uses = append(x.uses, use)
		}
	}
}

// lineOf passes over the white space that some grammars count to a node.
func (x *extractor) lineOf(n node) uint32 {
	text := x.Text(n)
	return x.Nodes[n].Line + uint32(strings.Count(text[:len(text)-len(strings.TrimLeft(text, " \t\r\n"))], "\n"))
}

// declare returns the place inside the node.
func (x *extractor) declare(n node, rule *Declaration, at place) place {
	inside, names := at, x.find(n, rule.Name)
	for _, spelled := range names {
		qualifier, name := split(x.Text(spelled))
		if rule.Kind == facts.KindFunction && strings.IndexAny(x.Text(spelled), `"'`) == 0 { // a sentence for a name
			rule = &Declaration{Kind: facts.KindTest, Body: rule.Body}
		}
		if rule.Kind == facts.KindTest {
			qualifier, name = "", extract.Title(strings.Trim(x.Text(spelled), `"'`))
		}
		if prefix := x.first(n, rule.Prefix); prefix != syntax.None {
			_, qualifier = split(x.Text(prefix))
			qualifier = cmp.Or(x.table.Owners[qualifier], qualifier)
		}
		if rule.Extends {
			return place{owner: at.owner, receiver: name, lead: x.signature(n, rule) + ": "}
		}
		if x.take(spelled); name == "" || len(name) > maxNameLength {
			continue
		}
		if at.owner == facts.Top && rule.Kind != facts.KindTest {
			at.receiver = cmp.Or(qualifier, at.receiver)
		}
		if d, ok := x.describe(n, rule, at, name); ok {
			signature := x.signature(n, rule)
			if len(names) > 1 { // what they share, and then this one
				var shared extract.Line
				shared.Write(extract.Clip(x.Slice(x.Nodes[n].Start, x.Nodes[names[0]].Start), extract.MaxInitializer) + x.Text(spelled))
				signature = strings.TrimSpace(string(shared))
			}
			d.Line, d.Signature = x.lineOf(spelled), x.b.Store(at.lead+rule.Lead+signature)
			id := x.add(d, name)
			isValue := d.Kind == facts.KindVariable || d.Kind == facts.KindField
			inside = place{owner: id, isCode: d.Kind.Callable() || isValue && !rule.Holds}
		}
	}
	return inside
}

func (x *extractor) describe(n node, rule *Declaration, at place, name string) (facts.Decl, bool) {
	d := facts.Decl{Name: x.b.Intern(name), Parent: at.owner, Kind: rule.Kind, Flags: rule.Flags, Meaning: facts.AsEither,
		Start: x.lineOf(n), End: x.EndLine(n), Doc: x.b.Store(x.doc(n, rule))}
	owner := x.b.Decl(at.owner)
	ownerName, isMember := x.b.Str(owner.Name), owner.Kind == facts.KindClass || owner.Kind == facts.KindInterface || owner.Kind == facts.KindEnum
	if at.owner == facts.Top && at.receiver != "" {
		d.Receiver, ownerName, isMember = x.b.Intern(at.receiver), at.receiver, true
	}
	switch {
	case d.Kind == facts.KindTest:
		d.Meaning = 0
	case d.Kind == facts.KindFunction && isMember && name == ownerName:
		d.Kind = facts.KindConstructor
	case d.Kind == facts.KindFunction && isMember:
		d.Kind = facts.KindMethod
	case d.Kind == facts.KindVariable && isMember && d.Receiver == 0:
		d.Kind = facts.KindField
	case d.Kind == facts.KindField && !isMember:
		return d, false
	}
	if rule.Private != "" && x.holds(n, rule.Private) {
		d.Flags |= facts.Private
	} else if !isMember || d.Receiver != 0 {
		d.Flags |= facts.Exported
	}
	if d.Kind.Callable() && strings.HasPrefix(strings.ToLower(name), "test") {
		d.Flags |= facts.NamedTest
	}
	_, isRepeated := x.declared[scopedName{at.owner, name}]
	return d, !isRepeated || d.Kind != facts.KindVariable || d.Receiver != 0 // else it is an assignment
}

func (x *extractor) add(d facts.Decl, name string) facts.DeclID {
	id := x.b.Declare(d)
	if d.Kind == facts.KindTest {
		return id
	}
	if _, isRepeated := x.declared[scopedName{d.Parent, name}]; !isRepeated && d.Receiver == 0 {
		x.declared[scopedName{d.Parent, name}] = id
	}
	if d.Flags&facts.Private != 0 && d.Parent == facts.Top && d.Receiver == 0 {
		return id
	}
	if d.Kind != facts.KindConstructor { // its name is that of its class
		x.b.Export(name, x.b.Named(id), d.Line)
	}
	x.b.Export(x.b.Str(cmp.Or(d.Receiver, x.b.Decl(d.Parent).Name))+"."+name, x.b.Named(id), d.Line)
	return id
}

func (x *extractor) signature(n node, rule *Declaration) string {
	start, end := x.Nodes[n].Start, x.Nodes[n].End
	text := bytes.TrimLeft(x.Source[start:end], " \t\r\n")
	limit := extract.MaxSignature
	if body := x.first(n, rule.Body); body != syntax.None && x.Nodes[body].Start > start {
		text = x.Source[start:x.Nodes[body].Start]
	} else if line, _, isLong := bytes.Cut(text, []byte("\n")); isLong && !rule.Kind.Callable() || bytes.Count(line, []byte("(")) == bytes.Count(line, []byte(")")) {
		text = line
	}
	if rule.Kind == facts.KindVariable || rule.Kind == facts.KindField {
		limit = 2 * extract.MaxInitializer
	}
	var line extract.Line
	for row := range strings.Lines(string(text[:min(len(text), 2*limit)])) {
		if code := strings.TrimSpace(row); code != "" && !x.isComment(code) {
			line.Write(row)
		}
	}
	return extract.Clip(strings.TrimSuffix(strings.TrimRight(strings.TrimSpace(string(line)), " {;=,\\"), " do"), limit)
}

// isComment is for the lines that some grammars count to a declaration, or leave between it and its body.
func (x *extractor) isComment(line string) bool {
	markers := x.table.Markers
	return line[0] == markers[0] && (len(line) == 1 || line[1] == ' ' || strings.IndexByte(markers, line[1]) >= 0)
}

func (x *extractor) doc(n node, rule *Declaration) string {
	if rule.Doc != "" {
		if at := x.first(n, rule.Doc); at != syntax.None {
			return x.comments.Clean(&x.Tree, at, at+1)
		}
		return ""
	}
	// A comment stands before the outermost node that starts with the declaration.
	for parent := x.Parent(n); parent > syntax.Root && n == parent+1 && x.Nodes[parent].Line == x.Nodes[n].Line; parent = x.Parent(n) {
		n = parent
	}
	return strings.TrimSuffix(x.comments.Before(&x.Tree, n), " *)")
}
