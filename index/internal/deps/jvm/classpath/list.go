package classpath

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"skel/index/internal/deps/jvm/repository"
	"skel/index/internal/lazy"
)

func (cp *Classpath) addUserList(list []string) {
	for _, item := range splitList(list...) {
		file, isFile := strings.CutPrefix(item, "@")
		if isFile {
			cp.addListFile(absolute(".", file))
		} else {
			cp.addPath(absolute(".", item))
		}
	}
	cp.reportMissing("the file system", "correct --classpath")
}

func (cp *Classpath) addSetting(list []string) {
	for _, item := range splitList(list...) {
		name, isFile := strings.CutPrefix(item, "@")
		switch file := absolute(cp.root, name); {
		case !isFile:
			cp.addPath(file)
		case cp.watch(file) && !cp.insideRoot(file):
			// Its lines would be echoed as missing entries, which would let a repository read any file.
			cp.problem("the classpath file %s of .skel.json is outside the root; move it inside, or pass it with --classpath", name)
		default:
			cp.addListFile(file)
		}
	}
	cp.reportMissing("the file system", "build the project, or correct classpath in .skel.json")
}

// addListFile reads a list whose relative entries start at the root, where build tools run.
func (cp *Classpath) addListFile(file string) {
	text, err := cp.read(file)
	if err != nil {
		cp.problem("cannot read the classpath file %s: %v; write it with your build tool", cp.relative(file), err)
		return
	}
	items := splitList(string(text))
	if len(items) == 0 {
		cp.problem("the classpath file %s is empty; write it with your build tool", cp.relative(file))
	}
	for _, item := range items {
		cp.addPath(absolute(cp.root, item))
	}
}

// splitList takes entries apart at line ends and separators, and drops comments and quotes.
func splitList(texts ...string) (items []string) {
	for line := range strings.Lines(strings.Join(texts, "\n")) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		for item := range strings.FieldsFuncSeq(line, isSeparator) {
			if item = strings.Trim(strings.TrimSpace(item), `"'`); item != "" && item != "\x1a" {
				items = append(items, item)
			}
		}
	}
	return items
}

// isSeparator accepts Windows' separator everywhere, since a setting is shared between systems.
func isSeparator(r rune) bool { return r == os.PathListSeparator || r == ';' }

func absolute(base, file string) string {
	if rest, ok := strings.CutPrefix(file, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(base, file)
	}
	if whole, err := filepath.Abs(file); err == nil {
		return whole
	}
	return file
}

func (cp *Classpath) addPath(file string) {
	dir, name := filepath.Split(file)
	switch {
	case (name == "*" || name == "*.jar") && cp.watch(dir):
		for _, jar := range repository.Glob(dir, "*.[jJ][aA][rR]") {
			if !strings.HasSuffix(jar, repository.SourcesJar) {
				cp.watch(jar)
				cp.add(Entry{Path: jar})
			}
		}
	case cp.watch(file):
		cp.add(Entry{Path: file})
	default:
		cp.lacks(cp.relative(file))
	}
}

// commandTimeout leaves a cold build tool time to download and compile.
const commandTimeout = 10 * time.Minute

var (
	colourCode = lazy.Regexp(`\x1b\[[0-9;]*[a-zA-Z]`)
	// Mill prints a JSON list of "ref:v0:HASH:PATH".
	millReference = lazy.Regexp(`"q?ref:(?:v\d+:)?\w+:([^"]+)",?`)
)

// addCommandOutput runs the user's command at the root. Build tools mix the classpath
// with their log, so only what names an existing jar or folder counts.
func (cp *Classpath) addCommandOutput(ctx context.Context, command string) {
	if command == "" {
		return
	}
	for _, file := range append([]string{pomName, "build.sc", "project.scala", "project/Dependencies.scala"}, cp.inputs.buildFiles...) {
		cp.watch(cp.inRoot(file))
	}
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	run := shell(ctx, command)
	var output, complaints bytes.Buffer
	run.Dir, run.Stdout, run.Stderr = cp.root, &output, &complaints
	run.WaitDelay = time.Second // a build daemon may keep the pipes open
	if err := run.Run(); err != nil && (run.ProcessState == nil || !run.ProcessState.Success()) {
		lines := strings.Split(strings.TrimSpace(output.String()+"\n"+complaints.String()), "\n")
		cp.problem("--classpath-command failed (%v): %.200s; run it by hand in the root", err, colourCode().ReplaceAllString(lines[len(lines)-1], ""))
		return
	}
	text := millReference().ReplaceAllString(colourCode().ReplaceAllString(output.String(), ""), "$1")
	found := false
	for _, item := range splitList(text) {
		if !filepath.IsAbs(item) && !strings.ContainsAny(item, `/\`) && !strings.HasSuffix(item, repository.Jar) && item != strings.TrimSpace(text) {
			continue // a word of the log
		}
		file := absolute(cp.root, item)
		if _, err := os.Stat(strings.TrimSuffix(file, "*")); err == nil {
			cp.addPath(file)
			found = true
		}
	}
	if !found {
		cp.problem("--classpath-command printed no path that exists; make it print the classpath on standard output")
	}
}
