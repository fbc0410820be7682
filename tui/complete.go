package tui

import (
	"context"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"skel/index"
)

// completions suggests what may end the last word of line.
func completions(ctx context.Context, src *source, line string, selection index.Item) (p palette) {
	cut := strings.LastIndexByte(line, ' ') + 1
	before, word := line[:cut], line[cut:]
	operation, words, found := cutOperation(strings.Fields(before))
	if !found {
		typed := strings.TrimPrefix(strings.TrimLeft(line, " "), "skel ")
		for _, o := range operations() {
			if strings.HasPrefix(o.Command, typed) || strings.HasPrefix(o.Name, typed) && len(typed) > 3 {
				p.suggestions = append(p.suggestions, suggestion{o.Command, o.Description, o.Command + " "})
			}
		}
		return p
	}
	p.usage = operation.Example
	offer := func(value, help string) {
		p.suggestions = append(p.suggestions, suggestion{value, help, before + quoted(value) + " "})
	}
	param, wantsValue := paramAfter(operation, words)
	wantsValue = wantsValue && !strings.HasPrefix(word, "-")
	if operation.Name == diagramFolder && len(words) == 0 {
		param.Name = "scope" // its target is a folder
	}
	if wantsValue {
		for _, value := range valuesOf(ctx, src, param, word, selection) {
			offer(value, "")
		}
	}
	if wantsValue && len(words) > 0 {
		p.usage = param.Help
		return p
	}
	for i, param := range operation.Params {
		if flag := "--" + param.Flag; i > 0 && !param.Hidden && strings.HasPrefix(flag, word) && !slices.Contains(words, flag) {
			offer(flag, param.Help)
		}
	}
	return p
}

func quoted(word string) string {
	if strings.ContainsAny(word, " \t'\"\\") {
		return shellquote.Join(word)
	}
	return word
}

// paramAfter returns the parameter whose value would follow words.
func paramAfter(operation index.Operation, words []string) (index.Param, bool) {
	for i, param := range operation.Params {
		if len(words) == 0 && i == 0 || len(words) > 0 && words[len(words)-1] == "--"+param.Flag && param.Type != index.TypeBoolean {
			return param, true
		}
	}
	return index.Param{}, false
}

// valuesOf suggests values that word begins; for no word, the selection.
func valuesOf(ctx context.Context, src *source, param index.Param, word string, selection index.Item) (values []string) {
	var search call
	switch param.Name {
	case "symbolName", "target", "from", "to":
		if search.tool = toolSearch; word == "" && canRefer(selection) {
			return []string{selection.Address}
		}
	case "filename", "path":
		if search.tool = toolFiles; word == "" && canRefer(selection) {
			return []string{selection.File}
		}
	case "scope", "targetDir", "baseDir":
		if tree, err := src.fileTree(ctx); err == nil {
			values = tree.foldersLike(word)
		}
		return values[:min(len(values), paletteRows)]
	default:
		return slices.DeleteFunc(slices.Clone(param.Enum), func(value string) bool { return !strings.HasPrefix(value, word) })
	}
	items, _, _ := src.items(ctx, search.text("query", word), paletteRows) // a failed search suggests nothing
	for _, item := range items {
		values = append(values, item.Address)
	}
	return values
}
