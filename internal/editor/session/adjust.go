package session

import "cueline/doc"

// Adjustment is a run of changes to one value, by a drag or by steps. It serves code that only knows how to Apply an edit,
// such as a field's setter, and leaves one undo step however often that runs.
type Adjustment struct {
	session *Session
	// made is the step that the run has added to the history, or nil.
	made *doc.Document
	// previews is true while Apply only previews, and showing while the gesture in progress is this run's.
	previews, showing bool
}

// Adjust starts a run. It needs no end, unless it has a preview to withdraw.
func (s *Session) Adjust() *Adjustment { return &Adjustment{session: s} }

// Apply runs change. If the latest undo step is this run's, the step that change makes takes its place.
func (a *Adjustment) Apply(change func() error) error {
	a.Withdraw()
	return a.run(change)
}

// Preview runs change on the document from before the last preview, and shows what it applies as a gesture.
// It reports whether change applied anything.
func (a *Adjustment) Preview(change func() error) (previewed bool, err error) {
	a.previews = true
	defer func() { a.previews = false }()
	err = a.run(func() error {
		a.Withdraw()
		return change()
	})
	return a.showing, err
}

// Withdraw drops the preview, and leaves alone a gesture that is another's.
func (a *Adjustment) Withdraw() {
	if a.showing {
		a.showing = false
		a.session.Cancel()
	}
}

func (a *Adjustment) run(change func() error) error {
	a.session.adjusting = a
	defer func() { a.session.adjusting = nil }()
	return change()
}

func (a *Adjustment) previewing() bool { return a != nil && a.previews }

// preview stands in for Apply.
func (a *Adjustment) preview(e Edit) error {
	a.session.Cancel()
	a.showing = true
	return a.session.Preview(e)
}

// replaceStep takes the run's step off the history, if it is the latest, for d to take its place.
func (a *Adjustment) replaceStep(h *history, d *doc.Document) {
	if a == nil {
		return
	}
	if h.at > 0 && h.current().document == a.made {
		h.at--
	}
	a.made = d
}
