package abridge

import (
	"slices"
	"strings"

	"skel/index/internal/lazy"
)

// mostRepeats is how often one statement gets a row. Further ones tell nothing new.
const mostRepeats = 2

var (
	// filler is words that every other row would have.
	filler = lazy.Regexp(`\b(await|new) |\.ConfigureAwait\(false\)|\b(this|self)\.([\w$]+)( [-+|?]*= )?`)
	// checkedCall is a call whose error is tested in the same line.
	checkedCall = lazy.Regexp(`^if (?:_, )*err :?= (.*); err != nil$`)
	// failure is a return that ends in a new error.
	failure = lazy.Regexp(`^return (?:.*, )?(?:errors|fmt|status)\.(?:New|Errorf|Wrapf?|Error)\(.*$`)
	// assignment starts with the variables that take a result.
	assignment   = lazy.Regexp(`^([\w$]+(?:, [\w$]+)*|\{[^{}=]*\}|\[[^\[\]=]*\])(?:: [^=]+)? :?= `)
	call         = lazy.Regexp(`^[\w$.?!]+[(<].*[)…]$`)
	reportSwitch = lazy.Regexp(`^if [\w$.]*(?i:metrics|debug|telemetry)\w*(\(\))?$`)
	copying      = lazy.Regexp(`^([\w$]+)\.([\w$]+) = [a-z_][\w$.]*$`)
	bareExit     = lazy.Regexp(`^(return( \w{1,5})?|continue|break|raise)$`)
	// leaves matches a row that ends its block.
	leaves = lazy.Regexp(`(^|; )(return|throw|raise|yield|panic|continue|break)\b|\) (return|throw)\b`)
	word   = lazy.Regexp(`[\w$]+`)
)

// tighten takes out of rows what the other rows make needless.
func tighten(rows []Row, names []string) []Row {
	for i := range rows {
		checked := "$1"
		if !isLeaf(rows, i) {
			checked = "if $1 fails"
		}
		text := checkedCall().ReplaceAllString(rows[i].Text, checked)
		if failure().MatchString(text) && !holdsAny(text, names) {
			text = "return error"
		}
		rows[i].Text = withoutFiller(text)
	}
	rows = withoutRepeats(withExitsJoined(withoutEmptyReports(rows)))
	for i := range rows {
		if isOneOfBranches := i > 0 && laterBranch().MatchString(rows[i-1].Text); !isOneOfBranches {
			rows[i].Text = withoutUnusedResult(rows[i].Text, rows[i+1:], names)
		}
	}
	return withSoleRowsJoined(withCopiesJoined(rows))
}

func withoutFiller(text string) string {
	return filler().ReplaceAllStringFunc(text, func(found string) string {
		parts := filler().FindStringSubmatch(found)
		if parts[4] != "" {
			return found // that a field is written, and no local, is the point of the row
		}
		return parts[3]
	})
}

func isLeaf(rows []Row, i int) bool { return i+1 == len(rows) || rows[i+1].Depth <= rows[i].Depth }

// withoutEmptyReports drops the conditions that guarded only logging or measuring.
func withoutEmptyReports(rows []Row) []Row {
	var kept []Row
	for i, row := range rows {
		isFollowed := i+1 < len(rows) && laterBranch().MatchString(rows[i+1].Text)
		if !isLeaf(rows, i) || isFollowed || !reportSwitch().MatchString(row.Text) {
			kept = append(kept, row)
		}
	}
	return kept
}

// withExitsJoined makes one row of a guard's only two, if the second does no more than leave.
func withExitsJoined(rows []Row) []Row {
	var joined []Row
	for i, row := range rows {
		isSecond := i >= 2 && rows[i-1].Depth == row.Depth && rows[i-2].Depth == row.Depth-1 && condition().MatchString(rows[i-2].Text)
		isLast := i+1 == len(rows) || rows[i+1].Depth < row.Depth
		if isSecond && isLast && bareExit().MatchString(row.Text) && !condition().MatchString(rows[i-1].Text) {
			joined[len(joined)-1].Text += "; " + row.Text
		} else {
			joined = append(joined, row)
		}
	}
	return joined
}

// withoutRepeats drops the repeats of a statement under the same condition, and the guards that held nothing else.
func withoutRepeats(rows []Row) []Row {
	var kept []Row
	type guardedRow struct{ guard, text string }
	seen := map[guardedRow]int{}
	for i, row := range rows {
		repeat := guardedRow{guardOf(rows, i), row.Text}
		seen[repeat]++
		if seen[repeat] <= mostRepeats || !isLeaf(rows, i) || leaves().MatchString(row.Text) {
			kept = append(kept, row)
			continue
		}
		for len(kept) > 0 {
			last := kept[len(kept)-1]
			if last.Depth >= row.Depth || i+1 < len(rows) && rows[i+1].Depth > last.Depth || strings.Contains(last.Text, "(") {
				break
			}
			kept = kept[:len(kept)-1]
		}
	}
	return kept
}

// withoutUnusedResult keeps of the variables that a row assigns only those that a later row mentions.
func withoutUnusedResult(text string, later []Row, names []string) string {
	parts := assignment().FindStringSubmatch(text)
	if parts == nil || holdsAny(parts[1], names) || leaves().MatchString(text) {
		return text
	}
	used := slices.DeleteFunc(word().FindAllString(parts[1], -1), func(variable string) bool {
		return variable == "err" || variable == "_" || !slices.ContainsFunc(later, func(row Row) bool { return holds(row.Text, variable) })
	})
	if len(used) == 0 && !call().MatchString(text[len(parts[0]):]) {
		return text
	}
	if len(used) == 0 {
		return text[len(parts[0]):]
	}
	return strings.Join(used, ", ") + " = " + text[len(parts[0]):]
}

// withCopiesJoined makes one row of those that only copy variables into the fields of one object.
func withCopiesJoined(rows []Row) []Row {
	var joined []Row
	for len(rows) > 0 {
		var fields []string
		object := ""
		for _, row := range rows {
			parts := copying().FindStringSubmatch(row.Text)
			if parts == nil || isLiteralWord(row.Text) || row.Depth != rows[0].Depth || object != "" && parts[1] != object {
				break
			}
			object, fields = parts[1], append(fields, parts[2])
		}
		row := rows[0]
		if len(fields) > 1 {
			row.Text = "sets " + object + "." + strings.Join(fields, ", .")
		}
		joined, rows = append(joined, row), rows[max(1, len(fields)):]
	}
	return joined
}

// isLiteralWord reports whether an assignment ends in a word that is a value rather than a variable.
func isLiteralWord(text string) bool {
	return slices.Contains([]string{"true", "false", "null", "nil", "undefined"}, text[strings.LastIndexByte(text, ' ')+1:])
}

// withSoleRowsJoined puts a statement on the row of its guard, if it is all that the guard holds.
// The row takes the statement's line, where its names can be followed.
func withSoleRowsJoined(rows []Row) []Row {
	var joined []Row
	for i, row := range rows {
		isSole := i > 0 && rows[i-1].Depth == row.Depth-1 && (i+1 == len(rows) || rows[i+1].Depth < row.Depth)
		if !isSole || !condition().MatchString(rows[i-1].Text) {
			joined = append(joined, row)
			continue
		}
		guard := &joined[len(joined)-1]
		guard.Text += ": " + row.Text
		if !exit().MatchString(row.Text) && !skip().MatchString(row.Text) {
			guard.Line = row.Line
		}
	}
	return joined
}
