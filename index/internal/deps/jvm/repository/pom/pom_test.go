package pom

import (
	"fmt"
	"strings"
	"testing"
)

// The rules of the model are tested as whole projects, in package classpath.

func TestXML(t *testing.T) {
	for text, want := range map[string]string{
		"<?xml version='1.0'?><!-- <project> --><!DOCTYPE project><project a='>' b=\"/\"><version>1</version></project>": "1",
		"<project\r\n><version >\n 1<!-- c -->.<![CDATA[<2>]]>&#46;&amp;&oslash; </version\n></project>":                 "1.<2>.&ø",
		"<project><name/><version>1</version><build><version>2</version><a><b/></a></build></project>":                   "1",
		"<!DOCTYPE project [<!ENTITY a 'b'>]><project><parent><version>3</version></parent><version/></project>":         "3",
		"<project/>":                      "",
		"":                                "XML syntax error on line 1: unexpected EOF",
		"<project>\n<version>1":           "XML syntax error on line 2: unexpected EOF",
		"<project>\n<a>\n</b></project>":  "XML syntax error on line 3: <a> is closed by </b>",
		"<project><a>1 < 2</a></project>": "XML syntax error on line 1: expected a name after <",
		"<html><body>404</body></html>":   "it starts with <html>, not <project>",
	} {
		p, err := Parse(text)
		got := p.Version
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestJDKConditions(t *testing.T) {
	for wanted, want := range map[string]bool{
		"17": true, "1.8": false, "!1.8": true, "[17,)": true, "[1.8,18)": true, "(,17]": false, "(17.0.2,)": false, "(,17.0.2]": true, "[21,": false,
	} {
		if matchesJDK("17.0.2", wanted) != want {
			t.Errorf("17.0.2 in %s is not %v", wanted, want)
		}
	}
}

func TestPropertiesCannotFillTheMemory(t *testing.T) {
	got := expand("${x}", func(name string) (string, bool) { return strings.Repeat(fmt.Sprintf("${%sx}", name), 10), true })
	if len(got) > maxReferences*maxValue {
		t.Errorf("the value has %d bytes", len(got))
	}
}

// mirror answers every request with one POM, which so is its own parent and import.
type mirror struct{ pom *POM }

func (m mirror) Read(ID) *POM                 { return m.pom }
func (m mirror) Parent(*POM) *POM             { return m.pom }
func (mirror) System(string) (string, bool)   { return "", false }
func (mirror) Exists(string) bool             { return false }
func (mirror) Undecided(*POM, string, string) {}

func FuzzModel(f *testing.F) {
	const list = "<dependencies><dependency><artifactId>${a}</artifactId><type>pom</type><scope>import</scope></dependency></dependencies>"
	f.Add("<project><parent><version>1</version></parent><properties><a>${b}</a><b><![CDATA[x]]></b></properties>" + list +
		"<dependencyManagement>" + list + "</dependencyManagement><profiles><profile><activation><jdk>[1,2)</jdk><os><name>!x</name></os>" +
		"<file><missing>${a}</missing></file><property><name>!p</name></property></activation>" + list + "</profile></profiles></project>")
	f.Fuzz(func(t *testing.T, text string) {
		p, _ := Parse(text)
		builder := &Builder{Source: mirror{p}, Private: func(_, _ string) {}}
		for _, model := range []*Model{builder.Project(p, "/project"), builder.Library(p)} {
			if len(model.Dependencies) < len(p.Dependencies) {
				t.Errorf("%d of %d dependencies are left", len(model.Dependencies), len(p.Dependencies))
			}
		}
	})
}
