package jvm

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

// calledByRuntime are the members that Object declares, or that serialisation looks for.
var calledByRuntime = []string{"toString", "equals", "hashCode", "clone", "finalize", "serialVersionUID", "serialPersistentFields",
	"readObject", "readObjectNoData", "writeObject", "readResolve", "writeReplace", "valueOf", "fromString", "premain"}

// Doubt is the lang.Usage.Doubt of what the languages of the JVM have in common.
func Doubt(d lang.Declared) lang.Doubt {
	switch {
	case d.Owner == nil:
		if d.ExternalBase { // a framework may scan for its subtypes, as Spring Data does
			return lang.Implicit
		}
	case slices.Contains(calledByRuntime, d.Name), d.HasModifier("native"):
		return lang.Implicit
	case d.Kind == facts.KindField && d.Flags&facts.IsStatic == 0:
		return lang.Data
	case d.Kind != facts.KindMethod || d.Flags&(facts.Private|facts.IsStatic) != 0:
	case d.ExternalBase:
		return lang.External
	case isAccessor(d.Name):
		return lang.Data
	}
	return lang.NoDoubt
}

func isAccessor(name string) bool {
	return slices.ContainsFunc([]string{"get", "set", "is"}, func(prefix string) bool {
		rest, ok := strings.CutPrefix(name, prefix)
		return ok && rest != "" && 'A' <= rest[0] && rest[0] <= 'Z'
	})
}

// applicationMarks are what a build file says to make a program rather than a library.
var applicationMarks = []string{"spring-boot-maven-plugin", "id 'org.springframework.boot'", `id("org.springframework.boot")`,
	"quarkus-maven-plugin", "com.android.application", "<packaging>war", "id 'application'", `id("application")`, "PlayScala"}

// Published holds for every file but those whose build makes a program.
func Published(p lang.Project) func(string) bool {
	isProgram := map[string]bool{}
	return func(file string) bool {
		build := lang.NearestFile(p, file, "pom.xml", "build.gradle", "build.gradle.kts", "build.sbt")
		if _, known := isProgram[build]; !known {
			text, _ := p.Read(build)
			isProgram[build] = slices.ContainsFunc(applicationMarks, func(mark string) bool { return strings.Contains(string(text), mark) })
		}
		return !isProgram[build]
	}
}
