package tui

import (
	"image"
	"path"
	"slices"
	"strings"

	"skel/index"
	"skel/tui/internal/paint"
)

// A neighbourhood is drawn as: who uses it -> it -> what it uses.
type neighbourhood struct {
	name        string
	users, used side
}

// A side is the distinct names in an answer.
type side struct {
	names []string
	items []index.Item // the first with each name
	cut   bool         // the answer has more pages
}

func sideOf(result index.Result) side {
	s := side{cut: result.Meta.NextOffset > 0}
	for _, item := range result.Items {
		name := shownName(item)
		if !isSymbol(item) {
			if name = path.Base(item.File); strings.HasPrefix(name, "index.") { // a barrel is known by its folder
				name = path.Join(path.Base(path.Dir(item.File)), name)
			}
		}
		if !slices.Contains(s.names, name) {
			s.names, s.items = append(s.names, name), append(s.items, item)
		}
	}
	return s
}

// labels link to the numbers from firstLink on.
func (s side) labels(most, firstLink int) (labels []paint.Line, widest int) {
	for i, name := range s.names[:min(len(s.names), most)] {
		label := paint.Plain.Of(name)
		label.Link = firstLink + i
		labels = append(labels, paint.Line{label})
	}
	switch {
	case len(labels) == 0:
		labels = append(labels, paint.Dim.Line("nothing"))
	case s.cut:
		labels[len(labels)-1] = paint.Dim.Line("many more")
	case len(s.names) > most:
		labels[most-1] = paint.Dim.Line(grouped(len(s.names)-most+1) + " more")
	}
	for _, label := range labels {
		widest = max(widest, label.Width())
	}
	return labels, widest
}

func (n *neighbourhood) box(width, height int) paint.Box {
	b := paint.Box{Width: width, Height: height, Title: paint.Dim.Line("used by → it → uses")}
	rows := height - 2
	if rows < 1 {
		return b
	}
	const wires = 12 // " ─┼─▶ " on either side of the name
	users, usersWidth := n.users.labels(rows, 1)
	used, usedWidth := n.used.labels(rows, 1+len(n.users.items))
	name := paint.Title.Line(n.name)
	widths := []int{usersWidth, name.Width(), usedWidth}
	room := width - 2*paint.Margin - wires
	for widths[0]+widths[1]+widths[2] > max(room, 0) {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	indent, middle := (room-widths[0]-widths[1]-widths[2])/2, (rows-1)/2
	for y := range rows {
		left, leftJoint := fan(users, y, middle, []rune("─╮┤╯┬┼┴"))
		right, rightJoint := fan(used, y, middle, []rune("─╭├╰┬┼┴"))
		in, centre, out := "  ", paint.Line{paint.Space(widths[1] + 5)}, ""
		if left != nil {
			in = " ─"
		}
		if y == middle {
			centre = paint.Dim.Line("─▶ ").Then(name.Fit(widths[1])...).Then(paint.Dim.Of(" ─"))
		}
		if right != nil {
			out = "─▶ "
		}
		line := paint.Line{paint.Space(indent)}.Then(left.Right(widths[0])...).Then(paint.Dim.Of(in + leftJoint)).
			Then(centre...).Then(paint.Dim.Of(rightJoint + out)).Then(right.Cut(widths[2])...)
		b.Rows = append(b.Rows, paint.Row{Line: line})
	}
	return b
}

// at returns the neighbour that is drawn at a cell of the box.
func (n *neighbourhood) at(cell, size image.Point) (index.Item, bool) {
	link := n.box(size.X, size.Y).Rows[cell.Y-1].LinkAt(cell.X - paint.Margin)
	if link == 0 {
		return index.Item{}, false
	}
	return slices.Concat(n.users.items, n.used.items)[link-1], true
}

// fan returns the label in row y, if any, and the joint that ties it to the middle row.
// The joints are: alone; first, between and last; and those three on the middle row.
func fan(labels []paint.Line, y, middle int, joints []rune) (paint.Line, string) {
	i, joint := y-middle+(len(labels)-1)/2, 2
	switch {
	case i < 0 || i >= len(labels):
		return nil, " "
	case len(labels) == 1:
		return labels[0], string(joints[0])
	case i == 0:
		joint = 1
	case i == len(labels)-1:
		joint = 3
	}
	if y == middle {
		joint += 3
	}
	return labels[i], string(joints[joint])
}
