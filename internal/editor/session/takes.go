package session

import (
	"cmp"
	"errors"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/query"
)

// Takes returns the positions of shot i and its other takes. They are in order of their names, which switching does not change.
func (e ShotEdits) Takes(i int) (takes []int) {
	d := e.s.Document()
	first, end := query.Takes(d, i)
	for take := first; take < end; take++ {
		takes = append(takes, take)
	}
	slices.SortFunc(takes, func(a, b int) int {
		x, y := d.Shots[a], d.Shots[b]
		return cmp.Or(cmp.Compare(len(x.Label()), len(y.Label())), cmp.Compare(x.Label(), y.Label()), cmp.Compare(x.ID, y.ID))
	})
	return takes
}

// AddTake replaces the shot with a new take of it, and selects that. With no camera given it has the shot's own.
func (e ShotEdits) AddTake(camera string) error {
	i, err := e.Current()
	if err != nil {
		return err
	}
	return e.thenSelect(i, e.s.Change("Add take", func(d *doc.Document) (*doc.Document, error) {
		return edit.AddTake(d, i, cmp.Or(camera, d.Shots[i].CameraBindingID))
	}))
}

// UseTake puts take i in the edit, and selects it.
func (e ShotEdits) UseTake(i int) error {
	id := e.s.Document().Shots[i].ID
	err := e.s.Change("Switch take", func(d *doc.Document) (*doc.Document, error) { return edit.UseTake(d, i) })
	return e.thenSelect(query.ShotIndex(e.s.Document(), id), err)
}

// NextTake switches the shot to its next take. Where all shots are disabled, it puts the first in the edit.
func (e ShotEdits) NextTake() error {
	if d := e.s.Document(); len(d.Shots) > 0 && !d.HasEdit() {
		return e.UseTake(0)
	}
	i, err := e.Current()
	if err != nil {
		return err
	}
	takes := e.Takes(i)
	if len(takes) == 1 {
		return errors.New("the shot has no other take; make one with New Take")
	}
	return e.UseTake(takes[(slices.Index(takes, i)+1)%len(takes)])
}

// SetDisabled takes shot i out of the edit, or puts it back as a shot of its own.
func (e ShotEdits) SetDisabled(i int, disabled bool) error {
	label := "Enable shot"
	if disabled {
		label = "Disable shot"
	}
	return e.s.Change(label, func(d *doc.Document) (*doc.Document, error) { return edit.SetShotDisabled(d, i, disabled) })
}
