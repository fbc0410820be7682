package python

import (
	"path"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

// conftests is an import that no file writes: the conftest.py of its folder and of those above, the nearest first.
const conftests = "%conftests"

// finishFixtures joins the parameters of tests and fixtures to the fixtures that pytest fills them with.
func (x *extractor) finishFixtures() {
	fixtures := map[facts.DeclID]map[string]facts.DeclID{} // by what declares them, and their name
	var users []definition
	for _, d := range x.definitions {
		if d.variable != nil || x.Kind(d.node) != kFunction {
			continue
		}
		decl, isFixture := x.b.Decl(d.id), x.decoratedWith(d.node, "fixture")
		if isFixture && fixtures[decl.Parent] == nil {
			fixtures[decl.Parent] = map[string]facts.DeclID{}
		}
		if isFixture {
			fixtures[decl.Parent][x.b.Str(decl.Name)] = d.id
		}
		if isFixture || decl.Flags&facts.NamedTest != 0 {
			users = append(users, d)
		}
	}
	for _, user := range users {
		for _, parameter := range x.Operands(x.Child(user.node, fParameters)) {
			if name := x.parameterName(parameter); name != none && name != x.receiver(user.node) {
				x.b.Use(x.fixture(name, user.id, fixtures), user.id, x.Nodes[name].Line, facts.RoleHandler)
			}
		}
	}
}

func (x *extractor) fixture(name node, user facts.DeclID, fixtures map[facts.DeclID]map[string]facts.DeclID) facts.ExprID {
	for owner := user; owner != facts.Top; {
		owner = x.b.Decl(owner).Parent
		// A fixture that takes its own name extends the one further out.
		if found, ok := fixtures[owner][x.Text(name)]; ok && found != user {
			return x.b.Named(found)
		}
	}
	return x.b.Member(x.moduleNamed(conftests, name, facts.Tentative|facts.Unwritten), x.Text(name))
}

func (r *resolver) conftestsOf(from string) (found lang.Resolution) {
	for dir := path.Dir(from); ; dir = path.Dir(dir) {
		if file := path.Join(dir, "conftest.py"); file != from && r.project.Has(file) {
			found.Files = append(found.Files, file)
		}
		if dir == "." {
			found.External = len(found.Files) == 0
			return found
		}
	}
}
