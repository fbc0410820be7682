package eval

import (
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skel/index"
	"skel/index/internal/address"
)

// A target is one of the symbols or files that a call names.
type target struct {
	given string
	// place is what the answer shows that it meant, or else what was spelled.
	place
	ambiguous bool // it got a list to choose from
	failed    bool // it got that, or an error
	repeatOf  int  // the first call that was answered about it, with the same tool and options
}

// subjectArguments names, for each tool that is asked about symbols or files, the argument that holds them.
var subjectArguments = map[string]string{
	toolDetails: "symbolName", toolSource: "symbolName", toolReferences: "target", toolTrace: "from", toolImpact: "targets",
	toolSkeleton: "filename", toolTopology: "filename", toolRead: "path",
}

// subject returns the argument that names the call's targets, and the others in a form that can be compared.
func (c *timedCall) subject() (given, options string) {
	name, hasSubject := subjectArguments[c.Tool]
	var arguments map[string]json.RawMessage
	if !hasSubject || json.Unmarshal(c.Arguments, &arguments) != nil || json.Unmarshal(arguments[name], &given) != nil {
		return "", ""
	}
	delete(arguments, name)
	if c.asked.Detail == "full" { // the default
		delete(arguments, "detail")
	}
	sorted, _ := json.Marshal(arguments) // what was just decoded can be encoded
	return strings.TrimSpace(given), string(sorted)
}

// targetsOf tells from a call's answer what became of each of its targets.
func (t *timeline) targetsOf(c *timedCall, given string) []target {
	addresses := c.split(given)
	several := len(addresses) > 1
	var targets []target
	for _, one := range addresses {
		found := target{given: one, place: t.placeAsked(c, one), ambiguous: c.Ambiguous || several && c.offersChoices(one)}
		found.failed = c.IsError || found.ambiguous
		switch c.Tool {
		case toolDetails, toolSource, toolTrace:
			// They show the symbol itself, which says more than the name that was asked for.
			if item, shown := c.itemFor(found.place, several); shown && !found.failed {
				found.place = place{file: item.File, name: item.Name}
			} else if several {
				found.failed = true
			}
		case toolRead, toolSkeleton:
			if at := found.find(c.Items); at >= 0 && !found.failed {
				found.file = c.Items[at].File
			} else if several {
				found.failed = true
			}
		}
		targets = append(targets, found)
	}
	return targets
}

func (t *timeline) placeAsked(c *timedCall, given string) place {
	switch c.Tool {
	case toolSkeleton, toolTopology:
		return place{file: t.relative(given)}
	case toolRead:
		file, _ := cutLines(given)
		if !filepath.IsAbs(file) {
			file = path.Join(c.asked.BaseDir, file)
		}
		return place{file: t.relative(file)}
	default:
		return t.placeOf(given)
	}
}

// itemFor returns the item that heads the answer about p. What hangs below a head has a link.
func (c *timedCall) itemFor(p place, several bool) (index.Item, bool) {
	if !several {
		if len(c.Items) == 0 || p.name != "" && lastName(p.name) != lastName(c.Items[0].Name) {
			return index.Item{}, false
		}
		return c.Items[0], true
	}
	heads := slices.DeleteFunc(slices.Clone(c.Items), func(item index.Item) bool { return item.Link != "" })
	at := p.find(heads)
	if at < 0 && p.name != "" {
		at = place{name: p.name}.find(heads) // the file may only import the symbol
	}
	if at < 0 {
		return index.Item{}, false
	}
	return heads[at], true
}

// offersChoices reports whether one of several targets got the line that lists its meanings. No item tells of that.
func (c *timedCall) offersChoices(given string) bool {
	return c.hasLine(func(line string) bool {
		return strings.HasPrefix(line, given+": ") && strings.Contains(line, "; pass one")
	})
}

func (c *timedCall) hasLine(fits func(line string) bool) bool {
	for line := range strings.Lines(c.Text) {
		if fits(line) {
			return true
		}
	}
	return false
}

// maxWordsInOne is how many words the server still tries as one address.
const maxWordsInOne = 6

// split takes the addresses in given apart as the server did. The server asked its index which words belong together;
// a report has only the answer, which names each thing that it is about.
func (c *timedCall) split(given string) []string {
	words := strings.Fields(given)
	if len(words) > 1 && c.showsAsOne(given) {
		return []string{given}
	}
	var addresses []string
	for len(words) > 0 {
		n := min(len(words), maxWordsInOne)
		for n > 1 && !c.showsAsOne(strings.Join(words[:n], " ")) {
			n--
		}
		one := strings.TrimSuffix(strings.Join(words[:n], " "), ",")
		if one != "" && !slices.Contains(addresses, one) {
			addresses = append(addresses, one)
		}
		words = words[n:]
	}
	return addresses
}

// showsAsOne reports whether a text with spaces is a request, or the answer has something of that name or path.
func (c *timedCall) showsAsOne(text string) bool {
	if verbs, rest := address.CutVerbs(text); verbs != 0 {
		return !strings.Contains(rest, " ")
	}
	file, _ := cutLines(text)
	isIt := func(item index.Item) bool {
		return endsWith(item.File, "/", file) || endsWith(item.Address, "/", text) || endsWith(item.Name, ".", text) || endsWith(item.Name, ":", text)
	}
	return slices.ContainsFunc(c.Items, isIt) || c.hasLine(func(line string) bool { return strings.HasPrefix(line, text+": ") })
}

// A request is a target with how it was asked for. Two that are equal get the same answer, unless the code has changed.
type request struct {
	tool, options string
	place
}

// noteRepeats marks the targets of c that first has an earlier call for, and adds the others to it.
func (c *timedCall) noteRepeats(options string, first map[request]int) {
	for i, target := range c.targets {
		asked := request{c.Tool, options, target.place}
		if c.Tool == toolRead {
			file, _ := cutLines(target.given)
			asked.name = target.given[len(file):] // other lines are another request
		}
		switch {
		case target.failed || c.Cancelled || c.Tool == toolImpact: // an impact is one answer about all its targets
		case first[asked] == 0:
			first[asked] = c.number
		case first[asked] != c.number:
			c.targets[i].repeatOf = first[asked]
		}
	}
}
