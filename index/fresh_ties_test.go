package index_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A tiedFile has versions that tie it to other files in different ways. X and Y stand for any of names.
type tiedFile struct {
	path     string
	versions []string
}

func componentWith(options string) string {
	return `import { Component } from "@angular/core"` + "\n@Component({ " + options + " })\nexport class X { run() {}\n next: X }\n"
}

var (
	components = []string{
		componentWith(`selector: "x-X", templateUrl: "./one.html"`), componentWith(`selector: "x-Y", templateUrl: "two.html"`),
		componentWith(`template: "<x-Y [next]='run()'/>"`), "export class X { run() {} }\n",
	}
	templates = []string{"{{ run() }}\n", "<x-X [next]=\"next.run()\"/>\n", "<x-Y #child/>\n{{ child.run() }}\n"}
	settings  = []string{"LIMIT = 1\n", "OTHER = 2\n", "from web.base import *\n"}
	schemas   = []string{
		"package a;\nservice X { rpc Run(Y) returns (Y); }\n", "package a;\nmessage Y {}\nservice X { rpc Run(Y) returns (Y); }\n",
		`package b; service X { rpc Stop(Y) returns (Y); rpc Run(Y) returns (Y) { option (google.api.http).get = "/v1/run"; } }`,
		"message X {}\n",
	}

	tiedProjects = map[string][]tiedFile{
		"Angular": {{"one.ts", components}, {"two.ts", components}, {"one.html", templates}, {"two.html", templates}},
		"rpcs": {
			{"a.proto", schemas}, {"b.proto", schemas},
			{"server.py", []string{"import a_grpc\nclass S(a_grpc.XServicer):\n    def Run(self): pass\n", "class S:\n    def Run(self): pass\n"}},
			{"a_grpc.py", []string{"# DO NOT EDIT\nclass XServicer:\n    def Run(self): pass\n", "class XServicer:\n    def Run(self): pass\n"}},
			{"client.ts", []string{"import { X } from './a_pb'\nexport const client = createClient(X)\n", "export const client = 1\n"}},
			{"app.ts", []string{"import { client } from './client'\nexport const go = () => client.run()\nfetch('/v1/run')\n"}},
			{"routes.ts", []string{"import express from 'express'\nexpress().get('/run', () => {})\n"}},
		},
		"Django": {
			{"manage.py", []string{`env("DJANGO_SETTINGS_MODULE", "web.base")`, `env("DJANGO_SETTINGS_MODULE", "web.settings.dev")`}},
			{"web/base.py", settings}, {"web/settings/dev.py", settings}, {"web/settings/live.py", settings},
			{"web/models.py", []string{
				"from django.db import models\nclass X(models.Model):\n    run = models.ForeignKey('web.Y')\n", "class X:\n    run = 1\n",
			}},
			{"views.py", []string{"from django.conf import settings\nfrom web.models import X\nX.objects.get(run__run=settings.LIMIT)\n"}},
		},
	}
)

// TestTiesFollowChanges is TestUpdateEqualsRebuild for files that are tied by something other than an import.
func TestTiesFollowChanges(t *testing.T) {
	for name, files := range tiedProjects {
		t.Run(name, func(t *testing.T) {
			p := project{t, t.TempDir(), rand.New(rand.NewPCG(1, 1))}
			write := func(f tiedFile) string {
				text := strings.NewReplacer("X", p.pick(names), "Y", p.pick(names)).Replace(p.pick(f.versions))
				writeFile(t, p.root, f.path, text)
				return "write " + f.path + ": " + text
			}
			for _, f := range files {
				write(f)
			}
			followChanges(t, p.root, 1, func() string {
				f := files[p.IntN(len(files))]
				if p.IntN(6) > 0 {
					return write(f)
				}
				os.Remove(filepath.Join(p.root, f.path))
				return "remove " + f.path
			})
		})
	}
}
