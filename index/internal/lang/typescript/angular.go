package typescript

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/typescript/internal/angular"
)

// componentExport is the name under which a file offers its components to the templates that it attaches.
const componentExport = "%component"

func isTemplate(file string) bool {
	return slices.Contains([]string{".html", ".htm", ".svg"}, path.Ext(file))
}

// extractTemplate reads a file that some component has named as its templateUrl.
func (x *extractor) extractTemplate(source []byte) *facts.File {
	host := x.b.Module(x.b.Import("%host", 1, facts.Host|facts.Alternatives|facts.Unwritten))
	angular.Read(&x.b, angular.Template{Text: string(source), Line: 1, Component: x.b.Member(host, componentExport)})
	x.b.Decl(facts.Top).Flags |= facts.Markup
	return x.b.Finish()
}

// finishAngular reads the decorators of components, directives and pipes. It adds declarations that x.declared lacks, so it comes last.
func (x *extractor) finishAngular(file string) {
	if _, isImported := x.imports[importKey{spec: "@angular/core"}]; !isImported {
		return
	}
	// A test's stand-in for a component has the selector of the real one.
	_, ending, _ := strings.Cut(path.Base(file), ".")
	isTest := slices.ContainsFunc([]string{"spec.", "test.", "stories."}, func(mark string) bool { return strings.Contains(ending, mark) })
	var hosts []facts.ExprID
	for id, d := range x.declared {
		class := facts.DeclID(id)
		decorator, options := x.angularDecorator(d.class)
		if options == none {
			continue
		}
		option := func(name string) string {
			text, _ := x.stringValue(x.property(options, name))
			return text
		}
		names := angular.Names{Selector: option("selector"), ExportAs: option("exportAs")}
		if decorator == "Pipe" {
			names.Pipe = option("name")
		}
		if !isTest {
			angular.Offer(&x.b, class, names)
		}
		if text := option("template"); text != "" {
			line := x.Nodes[x.property(options, "template")].Line
			angular.Read(&x.b, angular.Template{Text: unescaped.Replace(text), Line: line, Component: x.b.Self(class), From: class})
		}
		if url := option("templateUrl"); isTemplate(url) {
			if !strings.HasPrefix(url, "./") && !strings.HasPrefix(url, "../") {
				url = "./" + url
			}
			x.b.Import(url, x.Nodes[x.property(options, "templateUrl")].Line, facts.Attached)
			x.b.Info().Traits |= facts.Attaches
			hosts = append(hosts, x.b.Self(class))
		}
	}
	if hosts != nil {
		x.b.ExportUnlisted(componentExport, x.b.Union(hosts...), 1)
	}
}

// unescaped keeps the lines of a string's source.
var unescaped = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, "\\`", "`", `\$`, `$`, `\n`, " ", `\t`, " ")

// angularDecorator returns the name and the object literal of a class's @Component, @Directive or @Pipe.
func (x *extractor) angularDecorator(class node) (name string, options node) {
	if class == none {
		return "", none
	}
	for _, holder := range [...]node{class, x.exportOf(class)} {
		for decorator := range x.Children(holder) {
			if x.Kind(decorator) != kDecorator {
				continue
			}
			call := x.operand(decorator, 0)
			if name := x.calleeName(call); name == "Component" || name == "Directive" || name == "Pipe" {
				return name, x.argument(call, 0)
			}
		}
	}
	return "", none
}
