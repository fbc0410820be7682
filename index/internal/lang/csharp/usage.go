package csharp

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

var conventions = lang.Conventions{
	TestFolders:       []string{"Test", "Tests"},
	TestFolderEndings: []string{".Test", ".Tests", "UnitTests", "IntegrationTests", "FunctionalTests", ".Specs"},
	GeneratedEndings:  []string{"g", "Designer", "designer", "Generated"},
	Starts:            func(_, name string) bool { return name == "Main" },
}

var library = lang.Library{Separator: ".", Acting: []string{"System.IO", "System.Net.Http", "System.Data"},
	IsStandard: func(namespace string) bool { return strings.HasPrefix(namespace+".", "System.") }}

// calledByPattern are the members that the compiler, the runtime or ASP.NET's host looks for by name.
var calledByPattern = []string{"Main", "ToString", "Equals", "GetHashCode", "Dispose", "DisposeAsync", "GetEnumerator", "GetAsyncEnumerator",
	"MoveNext", "MoveNextAsync", "Current", "GetAwaiter", "GetResult", "IsCompleted", "Deconstruct", "Add", "GetPinnableReference",
	"Configure", "ConfigureServices", "Invoke", "InvokeAsync"}

// doubt is the lang.Usage.Doubt of C#.
func doubt(d lang.Declared) lang.Doubt {
	isSpecial := strings.HasPrefix(d.Name, "operator") || strings.HasPrefix(d.Name, "~") || strings.HasPrefix(d.Name, "static ")
	switch {
	case strings.HasPrefix(d.Signature, "["), strings.HasPrefix(d.Outermost, "[") && d.Flags&facts.Private == 0:
		return lang.Decorated
	case d.Owner == nil:
		if d.ExternalBase { // a framework may scan for its subtypes, as it does for controllers
			return lang.Implicit
		}
	case isSpecial, slices.Contains(calledByPattern, d.Name), d.HasModifier("extern", "partial"):
		return lang.Implicit
	case d.Kind == facts.KindConstructor && d.Flags&facts.Private == 0: // a container may call it
		return lang.Implicit
	case d.Kind == facts.KindField && (d.Flags&(facts.IsStatic|facts.Private) == 0 || d.Owner.Kind == facts.KindEnum):
		return lang.Data
	case d.Kind == facts.KindMethod && d.Flags&(facts.Private|facts.IsStatic) == 0 && d.ExternalBase:
		return lang.External
	}
	return lang.NoDoubt
}

// published holds for every file but those whose project makes a program.
func published(p lang.Project) func(string) bool {
	all := readProjects(p)
	return func(file string) bool { return !all[all.of(file)].isProgram }
}
