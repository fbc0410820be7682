package config

import (
	"sync"

	"github.com/tailscale/hujson"

	"skel/index/internal/jsonc"
	"skel/index/internal/keys"
)

// ParsePack reads the description of a framework: "keys" as in .skel.json, and what turns them on. The function
// returns what is wrong with it, for which it reads the patterns too.
func ParsePack(name string, text []byte) (pack *keys.Pack, problems func() []string) {
	p, pack := &parser{text: text, file: name}, &keys.Pack{Name: name}
	root, err := jsonc.Parse(text)
	if err != nil {
		p.Problems = append(p.Problems, name+": "+err.Error())
	}
	patterns := hujson.Value{Value: &hujson.Array{}}
	lists := map[string]*[]string{"languages": &pack.Families, "imports": &pack.Imports, "dependencies": &pack.Dependencies,
		"files": &pack.Files, "routers": &pack.Routers, "chains": &pack.Chains, "injects": &pack.Injects}
	p.eachSetting(root, "a pack", func(name string, value hujson.Value) bool {
		switch {
		case lists[name] != nil:
			return read(value, lists[name]) || p.fault(value, "%s must be a list of strings", name)
		case name == "keys":
			patterns = value
		case name == "fileRoutes":
			pack.FileRoutes = p.fileRoutes(value)
		default:
			return p.fault(value, "unknown setting %q in a pack", name)
		}
		return true
	})
	pack.Patterns = sync.OnceValue(func() []keys.Pattern { return p.patterns(patterns) })
	return pack, func() []string {
		pack.Patterns()
		return p.Problems
	}
}

func (p *parser) fileRoutes(value hujson.Value) (all []keys.FileRoutes) {
	list, ok := value.Value.(*hujson.Array)
	if !ok {
		p.fault(value, "fileRoutes must be a list")
		return nil
	}
	for _, element := range list.Elements {
		var r keys.FileRoutes
		isRight := p.eachSetting(element, "a file route", func(name string, value hujson.Value) bool {
			var isRead bool
			switch name {
			case "folders":
				isRead = read(value, &r.Folders)
			case "files":
				isRead = read(value, &r.Files)
			case "path":
				isRead = read(value, &r.Path)
			case "named":
				isRead = read(value, &r.Named)
			case "exports":
				return p.actions(value, &r.Exports)
			}
			return isRead || p.fault(value, "%q is no setting of a file route, or has the wrong type", name)
		})
		if isRight {
			all = append(all, r)
		}
	}
	return all
}
