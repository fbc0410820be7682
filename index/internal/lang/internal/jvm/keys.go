package jvm

import "strings"

// DefaultElement is the name of an annotation's argument that may be written without it.
const DefaultElement = "value"

var escapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n")

// Unescape returns the text that the inside of a string literal stands for, as far as a key may hold it.
func Unescape(written string) string { return escapes.Replace(written) }

// Manifests are the files in which Maven and Gradle list dependencies.
var Manifests = []string{"pom.xml", "build.gradle", "build.gradle.kts", "libs.versions.toml"}
