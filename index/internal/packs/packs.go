// Package packs holds the frameworks that skel knows, one data file each. It has no logic of its own:
// docs/call-shapes.md gives the format, and package keys applies it.
package packs

import (
	"embed"
	"strings"
	"sync"

	"skel/index/internal/config"
	"skel/index/internal/keys"
)

//go:embed *.jsonc
var files embed.FS

// general comes last, because the first pattern that yields a key wins and its shapes are the widest.
const general = "javascript"

// All returns the packs in the order in which they are tried.
func All() []*keys.Pack {
	packs, _ := load()
	return packs
}

var load = sync.OnceValues(func() (packs []*keys.Pack, problems []func() []string) {
	entries, _ := files.ReadDir(".") // what is embedded can be read
	var last []*keys.Pack
	for _, entry := range entries {
		text, _ := files.ReadFile(entry.Name())
		pack, check := config.ParsePack(strings.TrimSuffix(entry.Name(), ".jsonc"), text)
		if problems = append(problems, check); pack.Name == general {
			last = append(last, pack)
		} else {
			packs = append(packs, pack)
		}
	}
	return append(packs, last...), problems
})
