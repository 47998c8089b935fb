package view

import (
	"cueline/doc/edit"
	"cueline/engine"
)

// The requests about the selected line of dialogue.
var (
	EditLine = NewRequest()
	LineMenu = NewRequest()
)

// Line returns the line of dialogue that the active key starts, and whether no key of anything but lines is selected.
func (d *EditorContext) Line() (l edit.Line, alone, ok bool) {
	s := d.Session
	if _, i, hasKey := s.Key(); hasKey && !d.Rows.OnClips() {
		l, ok = edit.LineAt(s.Document(), s.Track(), i, d.Rows.TracksOf(s.Selection().Binding))
	}
	return l, ok && s.Blocks().Selected().Keys.Empty(), ok
}

// InspectLine turns the inspector to the selected line. The Key page would give its text, its end and its sound one value.
func (d *EditorContext) InspectLine() {
	if _, alone, _ := d.Line(); alone {
		d.Session.Inspect(engine.PartTrack)
	}
}
