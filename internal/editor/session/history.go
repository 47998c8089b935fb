package session

import (
	"slices"
	"unsafe"

	"cueline/doc"
)

// historyBytes caps what undo keeps beyond the document itself.
const historyBytes = 1 << 30

// history is a list of snapshots, which share all that an edit did not touch.
type history struct {
	steps []step
	at    int
}

type step struct {
	label     string
	document  *doc.Document
	selection Selection
	// selectedIn is the variant of the document that the selection was made in.
	selectedIn *doc.Document
	total      int // the bytes that all steps up to this one added
}

func newHistory(d *doc.Document) history {
	return history{steps: []step{{label: "Start", document: d}}}
}

func (h *history) current() *step { return &h.steps[h.at] }

func (h *history) push(label string, d *doc.Document) {
	last := *h.current()
	size := bytesBeyond(last.document, d)
	h.steps = append(slices.Delete(h.steps, h.at+1, len(h.steps)), step{label: label, document: d, total: last.total + size})
	oldest := 0
	for oldest < h.at && last.total+size-h.steps[oldest].total > historyBytes {
		oldest++
	}
	h.steps = slices.Delete(h.steps, 0, oldest)
	h.at = len(h.steps) - 1
}

func bytesBeyond(old, d *doc.Document) int {
	size := len(d.Tracks) * int(unsafe.Sizeof(d))
	if len(d.Specs) > 0 && (len(old.Specs) == 0 || &old.Specs[0] != &d.Specs[0]) {
		size += len(d.Specs) * int(unsafe.Sizeof(d.Specs[0]))
	}
	if len(old.Tracks) != len(d.Tracks) {
		return size + max(d.CountKeyframes()-old.CountKeyframes(), 0)*int(unsafe.Sizeof(doc.Keyframe{}))
	}
	for i, t := range d.Tracks {
		if t != old.Tracks[i] {
			size += t.Keys.BytesBeyond(old.Tracks[i].Keys)
		}
	}
	return size
}

func (s *Session) rememberSelection() {
	s.history.current().selection, s.history.current().selectedIn = s.selection, s.Committed()
}

// Steps returns how many states the history holds, and which is the current one.
func (s *Session) Steps() (count, at int) { return len(s.history.steps), s.history.at }

// StepLabel names the edit that led to state i.
func (s *Session) StepLabel(i int) string { return s.history.steps[i].label }

// GoToStep undoes or redoes to state i, and reports whether there is such a state.
func (s *Session) GoToStep(i int) bool {
	if i < 0 || i >= len(s.history.steps) {
		return false
	}
	s.DropTrial()
	s.Cancel()
	s.rememberSelection()
	s.history.at = i
	s.show()
	s.program, s.selection = s.program.Update(s.Committed()), s.history.current().selection
	if in := s.history.current().selectedIn; in != nil && in != s.Committed() {
		s.selection = s.selection.following(in, s.Committed(), s.Hidden())
	}
	s.transport.keepInside()
	s.notify(Edited | Settled | Selected)
	return true
}

// Undo takes back the gesture or the trial in progress, or else the last edit. It reports whether there was any.
func (s *Session) Undo() bool { return s.Cancel() || s.DropTrial() || s.GoToStep(s.history.at-1) }

// Redo reports whether there was an undone edit to make again.
func (s *Session) Redo() bool { return s.GoToStep(s.history.at + 1) }
