package session

import (
	"errors"
	"math"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/model/query"
)

// ShotEdits is the choice of a shot and the edits of it, each one undo step.
// With none chosen they act on the shot in view.
type ShotEdits struct{ s *Session }

// Shots returns the edits of a session's shots.
func Shots(s *Session) ShotEdits { return ShotEdits{s} }

// Selected returns the position of the chosen shot, or None. Choosing anything else lets it go.
func (e ShotEdits) Selected() int {
	if sel := e.s.selection; sel.Subject != engine.PartSequence || len(sel.Keys) > 0 || e.s.transport.chosen == "" {
		return None
	}
	return query.ShotIndex(e.s.Document(), e.s.transport.chosen)
}

// Select chooses shot i in place of any keys, or with None lets the chosen one go.
func (e ShotEdits) Select(i int) {
	sel := e.s.selection
	e.s.transport.chosen = ""
	if i != None {
		e.s.transport.chosen = e.s.Document().Shots[i].ID
		sel.Subject, sel.Keys, sel.Key = engine.PartSequence, nil, doc.KeyRef{}
	}
	e.s.choose(sel)
}

// Current returns the position of the chosen shot, or else of the one in view.
func (e ShotEdits) Current() (int, error) {
	switch chosen, seen := e.Selected(), e.s.transport.Time().Shot; {
	case len(e.s.Document().Shots) == 0:
		return None, ErrNoShots
	case chosen != None:
		return chosen, nil
	case seen != None:
		return seen, nil
	}
	return None, errors.New("click a shot in the strip first")
}

// Change applies an edit of the shot that is meant.
func (e ShotEdits) Change(label string, change func(d *doc.Document, i int) (*doc.Document, error)) error {
	i, err := e.Current()
	if err != nil {
		return err
	}
	return e.s.Change(label, func(d *doc.Document) (*doc.Document, error) { return change(d, i) })
}

// Set changes the fields of the shot that is meant.
func (e ShotEdits) Set(label string, change func(s *doc.Shot)) error {
	return e.Change(label, func(d *doc.Document, i int) (*doc.Document, error) {
		shot := d.Shots[i]
		change(&shot)
		return edit.SetShot(d, i, shot)
	})
}

// SetSpeed slows the shot down or speeds it up; 0 freezes it.
func (e ShotEdits) SetSpeed(speed float64) error {
	return e.Change("Set shot's speed", func(d *doc.Document, i int) (*doc.Document, error) { return edit.SetShotSpeed(d, i, speed) })
}

// Delete removes the shot.
func (e ShotEdits) Delete() error {
	return e.Change("Delete shot", edit.DeleteShot)
}

// Duplicate puts a copy after the shot, and chooses it.
func (e ShotEdits) Duplicate() error {
	i, err := e.Current()
	if err != nil {
		return err
	}
	return e.choosing(i+1, e.Change("Duplicate shot", edit.DuplicateShot))
}

func (e ShotEdits) choosing(i int, err error) error {
	if err == nil {
		e.Select(i)
	}
	return err
}

// Add puts a shot of the play range at the end of the edit, and chooses it.
func (e ShotEdits) Add(camera string) error {
	i := len(e.s.Document().Shots)
	return e.choosing(i, e.s.Change("Add shot", func(d *doc.Document) (*doc.Document, error) { return edit.AddShot(d, i, camera, e.s.Range()) }))
}

// FromCuts makes the first shots from the camera cuts, and turns to the edit.
func (e ShotEdits) FromCuts() error {
	if err := e.s.Change("Make shots", func(*doc.Document) (*doc.Document, error) { return edit.ShotsFromCuts(e.s.program) }); err != nil {
		return err
	}
	return e.s.transport.SetOnEdit(true)
}

// playhead returns the edit's frame at the playhead. In the scene, the chosen shot comes before others that show the frame.
func (e ShotEdits) playhead() (int, error) {
	t := &e.s.transport
	now := t.Time()
	if i := e.Selected(); i != None && !t.OnEdit() {
		if through, ok := t.Edit().Through(i, now.Scene); ok {
			now = through
		}
	}
	if len(e.s.Document().Shots) == 0 {
		return 0, ErrNoShots
	} else if now.Shot == None {
		return 0, errors.New("no shot shows the frame at the playhead")
	}
	return int(math.Round(now.Edit)), nil
}

// Split cuts the shot at the playhead in two, and chooses the second half.
func (e ShotEdits) Split() error {
	frame, err := e.playhead()
	if err != nil {
		return err
	}
	i := e.s.transport.Edit().At(float64(frame)).Shot
	return e.choosing(i+1, e.s.Change("Split shot", func(d *doc.Document) (*doc.Document, error) { return edit.SplitShot(d, frame) }))
}

// Freeze holds the picture at the playhead for a second, as a new shot, and chooses that.
func (e ShotEdits) Freeze() error {
	frame, err := e.playhead()
	if err != nil {
		return err
	}
	var i int
	err = e.s.Change("Freeze frame", func(d *doc.Document) (out *doc.Document, err error) {
		out, i, err = edit.InsertFreeze(d, frame, max(int(math.Round(d.Rate.Nominal())), 1))
		return out, err
	})
	return e.choosing(i, err)
}
