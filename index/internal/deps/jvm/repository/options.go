package repository

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// The files in which a project keeps options for every run of Maven.
const (
	MavenConfig = ".mvn/maven.config"
	JVMConfig   = ".mvn/jvm.config"
)

// Options are what Maven is told without a word on its command line.
type Options struct {
	// User has the -D of maven.config and MAVEN_ARGS, System that of jvm.config and MAVEN_OPTS.
	User, System map[string]string
	// Active and Inactive are the profiles of -P.
	Active, Inactive []string
	// Settings is the file of -s, or else the user's.
	Settings string
}

// ReadOptions reads the options for the project whose .mvn folder is, or would be, in dir.
func ReadOptions(dir string) Options {
	arguments := func(file, variable string) Options {
		text, _ := ReadText(filepath.Join(dir, file)) // most projects have none
		return parseOptions(strings.ReplaceAll(string(text), "${maven.multiModuleProjectDirectory}", dir) + "\n" + os.Getenv(variable))
	}
	options := arguments(MavenConfig, "MAVEN_ARGS")
	options.System = arguments(JVMConfig, "MAVEN_OPTS").User
	if options.Settings == "" {
		options.Settings = SettingsFile()
	} else if !filepath.IsAbs(options.Settings) {
		options.Settings = filepath.Join(dir, options.Settings)
	}
	return options
}

var shortOptions = map[string]string{"--define": "-D", "--activate-profiles": "-P", "--settings": "-s"}

func parseOptions(text string) Options {
	options := Options{User: map[string]string{}}
	for words := splitWords(text); len(words) > 0; words = words[1:] {
		option, value, _ := strings.Cut(words[0], "=")
		if short, isLong := shortOptions[option]; isLong {
			option = short
		} else if word := words[0]; len(word) >= 2 {
			option, value = word[:2], strings.TrimPrefix(word[2:], "=")
		}
		if option != "-D" && option != "-P" && option != "-s" {
			continue
		}
		if value == "" && len(words) > 1 {
			words = words[1:]
			value = words[0]
		}
		options.set(option, value)
	}
	return options
}

func (o *Options) set(option, value string) {
	switch option {
	case "-s":
		o.Settings = value
	case "-D":
		name, value, given := strings.Cut(value, "=")
		if !given {
			value = "true"
		}
		o.User[name] = value
	case "-P":
		for id := range strings.SplitSeq(value, ",") {
			id = strings.TrimSpace(id)
			if name := strings.TrimLeft(id, "!-+?"); strings.HasPrefix(id, "!") || strings.HasPrefix(id, "-") {
				o.Inactive = append(o.Inactive, name)
			} else {
				o.Active = append(o.Active, name)
			}
		}
	}
}

// splitWords splits at spaces outside quotes, and drops the quotes and the lines that are comments.
func splitWords(text string) (words []string) {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		var word []rune
		quote := rune(0)
		for _, r := range strings.TrimRight(line, "\r\n\x1a") {
			switch {
			case r == quote:
				quote = 0
			case quote == 0 && (r == '"' || r == '\''):
				quote = r
			case quote != 0 || !unicode.IsSpace(r):
				word = append(word, r)
			case len(word) > 0:
				words, word = append(words, string(word)), nil
			}
		}
		if len(word) > 0 {
			words = append(words, string(word))
		}
	}
	return words
}
