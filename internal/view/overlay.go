package view

import (
	"cmp"
	"slices"

	"cueline/doc"
	"cueline/engine"
)

// Overlay is another program's curves, drawn with the document's own to compare them.
type Overlay struct {
	Program *engine.Program
	// FrameScale is how many of its frames make one of the document's; 0 means 1.
	FrameScale float64
	// Label says on the canvas what it is.
	Label string
	// Over draws it as a fine line on top of the curves, in place of a faint one behind them.
	Over bool
	// InViewport has the viewport play it in place of the document.
	InViewport bool
	// Curves, if set, is drawn in place of Program, whose frames are then the edit's and would not line up.
	Curves *engine.Program
	// CurveScale is the FrameScale of Curves.
	CurveScale float64
}

// Match finds the overlay's curve for a channel of the document's track i, and that curve's
// channel. It goes by id, or else by property, since splitting and joining change ids.
func (o *Overlay) Match(d *doc.Document, i, channel int) (track *engine.Track, at int, ok bool) {
	program := cmp.Or(o.Curves, o.Program)
	own, others := d.Tracks[i], program.Document().Tracks
	whole, place := own.Channel.Place()
	if whole == doc.Untyped {
		whole, place = own.ValueType(), channel
	}
	fits := func(t *doc.Track) bool {
		if of, its := t.Channel.Place(); of != doc.Untyped {
			return of == whole && its == place && t.ValueType() == doc.TypeFloat
		}
		return t.ValueType() == whole
	}
	if i >= len(others) || others[i].ID != own.ID || !fits(others[i]) {
		i = slices.IndexFunc(others, func(t *doc.Track) bool { return t.ID == own.ID && fits(t) })
	}
	if i < 0 {
		i = slices.IndexFunc(others, func(t *doc.Track) bool { return t.BindingID == own.BindingID && t.Path == own.Path && fits(t) })
	}
	if i < 0 {
		return nil, 0, false
	}
	track = program.Track(i)
	if track.ValueType() == doc.TypeFloat {
		place = 0
	}
	return track, place, true
}
