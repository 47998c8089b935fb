package panel

import (
	"errors"
	"slices"

	"cueline/engine"
	"cueline/internal/check"
	"cueline/internal/editor/review"
	"cueline/internal/variant"
	"cueline/internal/view/list"
	"cueline/internal/view/words"
)

// Findings is the check's part of Problems.
type Findings struct {
	Review *review.Review
	// GoTo shows a finding, Offer the remedies of a fault, and Stop ends the check of every variant.
	GoTo  func(f *check.Finding)
	Offer func(f *check.Fault)
	Stop  func()

	entries []review.Entry
	// stopping holds the messages of the issues that keep the check from running, which show as errors.
	stopping map[string]bool
	// progress heads the list while every variant is checked on request. Over says that it is a result.
	progress string
	over     bool
}

// update lists the entries, but for an error that is one of the issues already.
func (f *Findings) update(issues []engine.Issue) {
	if f.Review == nil {
		return
	}
	f.stopping = map[string]bool{}
	f.entries = slices.DeleteFunc(f.Review.Entries(), func(e review.Entry) bool {
		if e.Err == nil {
			return false
		}
		message := e.Err.Error()
		ofShown := !errors.As(e.Err, new(*check.Failure))
		f.stopping[message] = e.Current
		return ofShown && errors.As(e.Err, new(check.InvalidError)) ||
			slices.ContainsFunc(issues, func(issue engine.Issue) bool { return issue.Message == message })
	})
}

func (p *Problems) findingItem(e review.Entry) list.Item {
	item := list.Item{Dot: p.editor.Palette.Error}
	if e.Err != nil {
		item.Text = uncheckedText(e.Err)
	} else {
		item = list.Item{Text: words.Sentence(e.Fault.Place() + ": " + e.Fault.Message()), Dot: p.editor.Palette.Warning, Action: "Fix"}
	}
	if !e.Current {
		item = list.Item{Text: "Checking again: " + item.Text, Dot: p.editor.Palette.Dim, Dim: true}
	}
	return item
}

// The list's rows are the progress, if any, and then the problems.

func (p *Problems) heading() int {
	if p.Findings.progress == "" {
		return 0
	}
	return 1
}

func (p *Problems) row(i int) list.Item {
	if i >= p.heading() {
		return p.item(i - p.heading())
	}
	item := list.Item{Text: p.Findings.progress, Action: "Stop"}
	if p.Findings.over {
		item.Text += " They are checked again after each edit."
	}
	return item
}

func (p *Problems) pickRow(i int, _ bool) {
	if i >= p.heading() {
		p.Pick(i - p.heading())
	}
}

func (p *Problems) actOnRow(i int) {
	if i < p.heading() {
		p.Findings.Stop()
	} else {
		p.Act(i - p.heading())
	}
}

// FindingsChanged follows the check. With progress, the list starts with that of every variant.
func (p *Lists) FindingsChanged(progress bool) {
	f := &p.Problems.Findings
	f.update(p.Problems.further)
	if f.progress = ""; progress {
		f.progress, f.over = f.Review.Progress()
	}
	p.Problems.describeEmpty()
	p.Problems.list.Lines = 3
	if slices.ContainsFunc(f.entries, func(e review.Entry) bool { return e.Fault != nil && e.Fault.When != "" }) {
		p.Problems.list.Lines = 5 // its sentence also says for whom
	}
	if count := p.Problems.Count(); count != p.counted.problems {
		p.counted.problems, p.Problems.list.Current = count, -1
		p.shell.RedrawBars()
	}
	p.count()
	p.surface.Redraw()
}

// uncheckedText says why a variant was not checked. Lines that are not ready are listed when their language shows.
func uncheckedText(err error) string {
	if refused := new(variant.LanguageError); errors.As(err, &refused) {
		return "Not checked in " + refused.Code + ", until its lines are ready."
	}
	return "Not checked: " + err.Error()
}
