package session

import (
	"fmt"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/clipboard"
	"cueline/internal/model/query"
)

// Meant returns the positions of the selected shots, or else of the one in view.
func (e ShotEdits) Meant() ([]int, error) {
	if all := e.All(); all != nil {
		return all, nil
	}
	i, err := e.Current()
	return []int{i}, err
}

// NameShots words a number of shots for an undo step.
func NameShots(count int) string {
	if count == 1 {
		return "shot"
	}
	return fmt.Sprint(count, " shots")
}

// ChangeAll applies an edit to the shots that are meant.
func (e ShotEdits) ChangeAll(label string, change func(d *doc.Document, positions []int) (*doc.Document, error)) error {
	positions, err := e.Meant()
	if err != nil {
		return err
	}
	return e.s.Change(label, func(d *doc.Document) (*doc.Document, error) { return change(d, positions) })
}

// SetSpeed slows the shots down or speeds them up; 0 freezes them.
func (e ShotEdits) SetSpeed(speed float64) error {
	return e.ChangeAll("Set shot's speed", func(d *doc.Document, at []int) (*doc.Document, error) { return edit.SetShotsSpeed(d, at, speed) })
}

// SetCamera gives the shots a camera.
func (e ShotEdits) SetCamera(id string) error {
	return e.ChangeAll("Change shot's camera", func(d *doc.Document, at []int) (*doc.Document, error) {
		return edit.SetShotsCamera(d, at, id)
	})
}

// SetBlend has the shots start with a blend, or with 0 frames a cut.
func (e ShotEdits) SetBlend(frames int) error {
	return e.ChangeAll("Change blend", func(d *doc.Document, at []int) (*doc.Document, error) { return edit.SetBlends(d, at, frames) })
}

// Delete removes the shots.
func (e ShotEdits) Delete() error {
	positions, err := e.Meant()
	if err != nil {
		return err
	}
	return e.remove("Delete "+NameShots(len(positions)), positions)
}

// Cut removes the shots with their takes, all of which Copy takes.
func (e ShotEdits) Cut() error {
	positions, err := e.Meant()
	if err != nil {
		return err
	}
	var takes []int
	for _, i := range positions {
		for take, end := query.Takes(e.s.Document(), i); take < end; take++ {
			takes = append(takes, take)
		}
	}
	return e.remove("Cut "+NameShots(len(positions)), takes)
}

func (e ShotEdits) remove(label string, positions []int) error {
	return e.s.Change(label, func(d *doc.Document) (*doc.Document, error) { return edit.DeleteShots(d, positions) })
}

// Copy returns the shots as text for the system's clipboard.
func (e ShotEdits) Copy() (string, error) {
	positions, err := e.Meant()
	if err != nil {
		return "", err
	}
	return ClipboardText(clipboard.CopyShots(e.s.Committed(), positions))
}

// Paste puts what Copy took after the selected shots, or else on the cut nearest to the playhead, and selects it.
func (e ShotEdits) Paste(copied *doc.Document) error {
	at, laid := len(e.s.Document().Shots), e.s.transport.Edit()
	if all, now := e.All(), e.s.transport.Time(); all != nil {
		at = all[len(all)-1] + 1
	} else if now.Shot != None {
		first, end := query.Takes(e.s.Document(), now.Shot)
		at = end
		if 2*now.Edit < float64(laid.Start(first)+laid.Start(end)) {
			at = first
		}
	}
	return e.add("Paste shots", func(d *doc.Document) (*doc.Document, []string, error) { return clipboard.PasteShots(d, copied, at) })
}

// Duplicate puts copies after the shots, and selects them.
func (e ShotEdits) Duplicate() error {
	positions, err := e.Meant()
	if err != nil {
		return err
	}
	return e.add("Duplicate "+NameShots(len(positions)), func(d *doc.Document) (*doc.Document, []string, error) {
		return edit.DuplicateShots(d, positions)
	})
}

func (e ShotEdits) add(label string, step func(d *doc.Document) (*doc.Document, []string, error)) error {
	var ids []string
	err := e.s.Change(label, func(d *doc.Document) (out *doc.Document, err error) {
		out, ids, err = step(d)
		return out, err
	})
	if err == nil {
		e.selectIDs(ids)
	}
	return err
}
