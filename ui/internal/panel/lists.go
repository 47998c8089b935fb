// Package panel is the small parts around the timeline: problems, events, history, the status bar and the tooltip.
package panel

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/view"
	"cueline/internal/view/bar"
	"cueline/internal/view/list"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
	"cueline/ui/internal/shell"
	"cueline/widgets"
)

// Lists is the lists under the inspector, of which one shows.
type Lists struct {
	Object   fyne.CanvasObject
	Problems *Problems
	// Unfold brings the lists into the window.
	Unfold func()

	shell           *shell.Shell
	events, history list.List
	// shown is the view on the surface; it is whichever list was selected last.
	shown   struct{ view.ScrollingView }
	surface *widgets.Surface
	counted struct{ problems, fired int }
	tab     Tab

	counter        counter
	counterSurface *widgets.Surface
}

// Tab names one of the lists.
type Tab uint8

// The lists.
const (
	ProblemsTab Tab = iota
	EventsTab
	HistoryTab
)

// NewLists returns the lists, with the problems in front, and a button after their tabs.
func NewLists(sh *shell.Shell, problems *Problems, fold bar.Tool) *Lists {
	p := &Lists{shell: sh, Problems: problems, Unfold: func() {}}
	s := sh.Editor.Session
	p.events = list.List{Editor: sh.Editor, Current: -1, Empty: "Events that fire during playback are listed here.",
		Len: func() int {
			events, _ := s.Transport().Events()
			return len(events)
		},
		Item: func(i int) list.Item {
			events, _ := s.Transport().Events()
			return list.Item{Text: eventText(events[i]),
				Note: fmt.Sprintf("frame %d · %s", events[i].Frame, strings.ToLower(string(events[i].Direction)))}
		},
		Pick: func(i int, _ bool) {
			events, _ := s.Transport().Events()
			s.Scrub(float64(events[i].Frame))
		},
	}
	p.history = list.List{Editor: sh.Editor,
		Len: func() int {
			count, _ := s.Steps()
			return count
		},
		Item: func(i int) list.Item { return list.Item{Text: s.StepLabel(i), Dim: i > p.history.Current} },
		Pick: func(i int, _ bool) { s.GoToStep(i) },
	}
	p.shown.ScrollingView = &problems.list
	tab := func(tab Tab, label func() string) bar.Tool {
		return bar.Tool{Label: label, On: func() bool { return p.tab == tab }, Run: func() { p.Select(tab) }}
	}
	counting := func(name string, n *int) func() string {
		return func() string { return strings.TrimSuffix(name+" ("+words.Grouped(*n)+")", " (0)") }
	}
	var body fyne.CanvasObject
	body, p.surface = sh.Surface(&p.shown, 200, 56)
	tabs := sh.Bar(true, tab(ProblemsTab, counting("Problems", &p.counted.problems)),
		tab(EventsTab, counting("Events", &p.counted.fired)), tab(HistoryTab, form.Fixed("History")))
	p.Object = look.Stacked(container.NewBorder(nil, nil, nil, sh.Bar(false, fold), tabs), body)
	return p
}

func hasParameters(e engine.Event) bool { return len(e.Parameters()) > 0 }

func eventText(e engine.Event) string {
	if !hasParameters(e) {
		return e.Value.String()
	}
	shown := slices.Clone(e.Parameters())
	for i, p := range shown {
		if p.Value.Type() == doc.TypeString {
			shown[i].Value = doc.StringValue("“" + p.Value.Text() + "”")
		}
	}
	return fmt.Sprintf("%s (%s)", e.Value, shown)
}

// ShowProblems brings the problems into view.
func (p *Lists) ShowProblems() {
	p.Select(ProblemsTab)
	p.Unfold()
}

// Tab returns the list that is in front.
func (p *Lists) Tab() Tab { return p.tab }

// Select brings a list to the front.
func (p *Lists) Select(tab Tab) {
	p.tab, p.shown.ScrollingView = tab, [...]*list.List{&p.Problems.list, &p.events, &p.history}[tab]
	p.surface.Redraw()
	p.shell.RedrawBars()
}

// Changed follows the session.
func (p *Lists) Changed(c session.Change) {
	s, before := p.shell.Editor.Session, p.counted
	if c&session.Edited != 0 {
		p.Problems.update()
		p.counted.problems = p.Problems.Count()
	}
	if c&session.Edited != 0 && s.Document() == s.Committed() || c&session.Settled != 0 { // a step of a drag must stay cheap
		p.count()
	}
	_, p.counted.fired = s.Transport().Events()
	if p.counted.fired > before.fired {
		events, _ := s.Transport().Events()
		if slices.ContainsFunc(events[max(len(events)-(p.counted.fired-before.fired), 0):], hasParameters) {
			p.events.Lines = 2
		}
		p.events.Select(p.events.Len() - 1)
	}
	if _, at := s.Steps(); c&session.Settled != 0 {
		p.history.Select(at)
	}
	if p.counted != before {
		p.shell.RedrawBars()
	}
	if p.counted != before || c&session.Settled != 0 || c&session.Edited != 0 && p.counted.problems > 0 {
		p.surface.Redraw()
	}
}
