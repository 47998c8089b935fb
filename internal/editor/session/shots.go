package session

import (
	"errors"
	"math"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/query"
)

// ShotEdits is the selection of shots and the edits of it, each one undo step.
// With none selected they act on the shot in view.
type ShotEdits struct{ s *Session }

// Shots returns the edits of a session's shots.
func Shots(s *Session) ShotEdits { return ShotEdits{s} }

// Current returns the position of the selected shot, or else of the one in view.
func (e ShotEdits) Current() (int, error) {
	switch selected, seen := e.Selected(), e.s.transport.Time().Shot; {
	case !e.s.Document().HasEdit():
		return None, ErrNoShots
	case selected != None:
		return selected, nil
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

func (e ShotEdits) thenSelect(i int, err error) error {
	if err == nil {
		e.Select(i)
	}
	return err
}

// Add puts a shot of the play range at the end of the edit, and selects it.
func (e ShotEdits) Add(camera string) error {
	i := len(e.s.Document().Shots)
	return e.thenSelect(i, e.s.Change("Add shot", func(d *doc.Document) (*doc.Document, error) {
		return edit.AddShot(d, i, camera, e.s.Range())
	}))
}

// FromCuts makes the first shots from the camera cuts, and turns to the edit.
func (e ShotEdits) FromCuts() error {
	if err := e.s.Change("Make shots", func(*doc.Document) (*doc.Document, error) { return edit.ShotsFromCuts(e.s.program) }); err != nil {
		return err
	}
	return e.s.transport.SetOnEdit(true)
}

// playhead returns the edit's frame at the playhead. In the scene, the selected shot comes before others that show the frame.
func (e ShotEdits) playhead() (int, error) {
	t := &e.s.transport
	now := t.Time()
	if i := e.Selected(); i != None && !t.OnEdit() {
		if through, ok := t.Edit().Through(i, now.Scene); ok {
			now = through
		}
	}
	if !e.s.Document().HasEdit() {
		return 0, ErrNoShots
	} else if now.Shot == None {
		return 0, errors.New("no shot shows the frame at the playhead")
	}
	return int(math.Round(now.Edit)), nil
}

// Split cuts the shot at the playhead in two, and selects the second half.
func (e ShotEdits) Split() error {
	frame, err := e.playhead()
	if err != nil {
		return err
	}
	_, end := query.Takes(e.s.Document(), e.s.transport.Edit().At(float64(frame)).Shot)
	return e.thenSelect(end, e.s.Change("Split shot", func(d *doc.Document) (*doc.Document, error) { return edit.SplitShot(d, frame) }))
}

// Freeze holds the picture at the playhead for a second, as a new shot, and selects that.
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
	return e.thenSelect(i, err)
}

// AtPlayhead applies an edit of the edit's frame at the playhead, and selects the shot there.
func (e ShotEdits) AtPlayhead(label string, change func(d *doc.Document, frame int) (*doc.Document, error)) error {
	frame, err := e.playhead()
	if err != nil {
		return err
	}
	t := &e.s.transport
	was := t.Edit().At(float64(frame))
	err = e.s.Change(label, func(d *doc.Document) (*doc.Document, error) { return change(d, frame) })
	// A change of speed must not take the playhead off its frame of the scene, where the next key is to go.
	if now, ok := t.Edit().Through(was.Shot, was.Scene); err == nil && ok && t.OnEdit() && t.Time().Scene != was.Scene {
		t.Seek(math.Round(now.Edit))
	}
	return e.thenSelect(was.Shot, err)
}
