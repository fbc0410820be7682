package tui

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"skel/tui/internal/paint"
)

// A job is one kind of work outside Update, of which only the newest counts.
type job struct {
	serial  int
	cancel  context.CancelFunc // nil when idle
	awaited bool               // what is on screen is not yet what was asked for
}

type jobDoneMsg struct {
	job    *job
	serial int
	apply  func() tea.Cmd
}

func (j *job) stop() {
	if j.cancel != nil {
		j.cancel()
	}
	*j = job{serial: j.serial + 1}
}

// start runs work in a command, and then apply in Update unless j has been started again or stopped.
// Work must not touch the model.
func start[T any](m *model, j *job, work func(context.Context, *source) T, apply func(T) tea.Cmd) tea.Cmd {
	j.stop()
	ctx, cancel := context.WithCancel(m.ctx)
	j.cancel, j.awaited = cancel, true
	src, serial := m.src, j.serial
	return func() tea.Msg {
		result := work(ctx, src)
		return jobDoneMsg{j, serial, func() tea.Cmd { return apply(result) }}
	}
}

func (m *model) finish(done jobDoneMsg) tea.Cmd {
	if done.serial != done.job.serial {
		return nil
	}
	done.job.stop()
	cmd := done.apply()
	if m.stale && !m.listJob.awaited && !m.pageJob.awaited {
		m.stale, cmd = false, tea.Batch(cmd, m.refresh())
	}
	keys := m.typedAhead
	m.typedAhead = nil
	return tea.Batch(cmd, m.pressAll(keys))
}

// An arrival says where the cursor goes in a new listing.
type arrival struct {
	key  string // this row, if it is there
	stay bool   // the row that it is on by then
}

var (
	fromTop = arrival{}
	inPlace = arrival{stay: true}
)

// batchRows are asked for at first: more than a tall screen shows. Each further batch doubles the list.
const batchRows = 60

func (m *model) loadList(to arrival) tea.Cmd {
	want := batchRows
	if to.stay {
		want = max(want, len(m.list.rows))
	}
	return m.loadRows(to, want)
}

func (m *model) loadRows(to arrival, want int) tea.Cmd {
	v, query, want := m.view, m.query, max(want, m.height)
	return start(m, &m.listJob, func(ctx context.Context, src *source) listing {
		l, err := v.list(ctx, src, query, want)
		if err != nil {
			return listing{scope: ".", empty: notePage("Nothing to list", paint.Bad.Line(err.Error()))}
		}
		return l
	}, func(l listing) tea.Cmd {
		before, at, key := m.list.selected().key, 0, to.key
		if to.stay {
			at, key = m.list.cursor, before
		}
		if !to.stay {
			at = max(0, slices.IndexFunc(l.rows, func(r row) bool { return r.matches }))
		}
		// Like tail -f: a cursor on the newest call stays on the newest.
		if _, live := v.(agentView); live && (to == fromTop || to.stay && at >= len(m.list.rows)-1 && !m.onPane) {
			at, key = len(l.rows)-1, ""
		}
		m.list.show(l, key, at)
		if to.key != "" {
			m.list.centre()
		}
		switch same := to.stay && m.request != nil && m.list.selected().key == before; {
		case m.pinned:
			return nil
		case same:
			return m.refreshPage(m.previewRequest())
		default:
			return m.preview()
		}
	})
}

func (m *model) previewRequest() request {
	selected := m.list.selected()
	switch {
	case m.form == asPreview || selected.item.Address == "":
		return selected.preview
	case m.form == asSteps:
		return stepsOf(selected.item)
	default:
		return sourceOf(selected.item)
	}
}

// preview shows the selected row's page.
func (m *model) preview() tea.Cmd {
	m.pinned = false
	return m.loadPage(m.previewRequest())
}

func (m *model) loadPage(r request) tea.Cmd {
	m.request, m.slid = r, nil
	return start(m, &m.pageJob, r, func(p page) tea.Cmd {
		m.showPage(p)
		return nil
	})
}

func (m *model) showPage(p page) {
	m.pane.neighbourhood = p.neighbourhood
	m.fit() // a neighbourhood takes its room from the pane
	m.pane.show(p)
	if m.mode == finding { // the field was opened before the page came
		m.pane.seek(m.field.Value())
	}
}

// refreshPage makes the page again without moving the cursor.
func (m *model) refreshPage(r request) tea.Cmd {
	if m.pageJob.awaited {
		return m.loadPage(r)
	}
	if m.slid != nil {
		r = m.slid
	}
	cmd := start(m, &m.pageJob, r, func(p page) tea.Cmd {
		m.pane.refresh(p)
		return nil
	})
	m.pageJob.awaited = false
	return cmd
}

// refreshList makes the rows again and keeps the selection. Rows that are on their way come first.
func (m *model) refreshList() tea.Cmd {
	if m.listJob.awaited {
		m.stale = true
		return nil
	}
	if !m.list.loaded {
		return m.loadList(fromTop)
	}
	cmd := m.loadList(inPlace)
	m.listJob.awaited = false
	return cmd
}

// refresh makes both panes again. What is on its way comes first: it may be what changed the index.
func (m *model) refresh() tea.Cmd {
	if m.pageJob.awaited {
		m.stale = true
		return nil
	}
	if m.pinned && m.pane.call.repeatable() {
		return tea.Batch(m.refreshList(), m.refreshPage(m.request))
	}
	return m.refreshList()
}
