//go:build integration

package tui

import "testing"

func TestScriptsWithGit(t *testing.T) { playScripts(t, "testdata/git") }
