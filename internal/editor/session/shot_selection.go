package session

import (
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/query"
)

// Selected returns the position of the active shot, or None. Selecting anything else deselects it.
func (e ShotEdits) Selected() int {
	if sel := e.s.selection; sel.Subject != engine.PartSequence || len(sel.Keys) > 0 || e.s.transport.selectedShot == "" {
		return None
	}
	if i := query.ShotIndex(e.s.Document(), e.s.transport.selectedShot); i != None && !e.s.Document().Shots[i].Disabled {
		return i
	}
	return None
}

// All returns the positions of the selected shots, in order.
func (e ShotEdits) All() (positions []int) {
	if e.Selected() == None {
		return nil
	}
	for i, shot := range e.s.Document().Shots {
		if e.s.transport.selectedShots[shot.ID] && !shot.Disabled {
			positions = append(positions, i)
		}
	}
	return positions
}

// Select selects shot i alone, in place of any keys, or with None deselects all.
func (e ShotEdits) Select(i int) { e.selectAmong(i, nil) }

// Include adds shot i to those selected, as the active one.
func (e ShotEdits) Include(i int) { e.selectAmong(i, e.All()) }

// Exclude deselects shot i.
func (e ShotEdits) Exclude(i int) {
	active, others := e.Selected(), slices.DeleteFunc(e.All(), func(n int) bool { return n == i })
	if len(others) == 0 {
		active = None
	} else if active == i {
		active = others[0]
	}
	e.selectAmong(active, others)
}

// IncludeThrough adds the shots from the active one to shot i.
func (e ShotEdits) IncludeThrough(i int) {
	positions := e.All()
	for n := min(e.Selected(), i); n != None && n <= max(e.Selected(), i); n++ {
		positions = append(positions, n)
	}
	e.selectAmong(i, positions)
}

// SelectAll selects the shots of the edit.
func (e ShotEdits) SelectAll() error {
	if !e.s.Document().HasEdit() {
		return ErrNoShots
	}
	var ids []string
	for _, shot := range e.s.Document().Shots {
		ids = append(ids, shot.ID)
	}
	e.selectIDs(ids)
	return nil
}

// selectIDs selects those of some shots that are in the edit. The first is the active one.
func (e ShotEdits) selectIDs(ids []string) {
	slices.Sort(ids)
	var positions []int
	for i, shot := range e.s.Document().Shots {
		if _, found := slices.BinarySearch(ids, shot.ID); found && !shot.Disabled {
			positions = append(positions, i)
		}
	}
	e.selectAmong(append(positions, None)[0], positions)
}

func (e ShotEdits) selectAmong(active int, others []int) {
	sel, t := e.s.selection, &e.s.transport
	t.selectedShot, t.selectedShots = "", map[string]bool{}
	if active != None {
		t.selectedShot = e.s.Document().Shots[active].ID
		t.selectedShots[t.selectedShot] = true
		for _, i := range others {
			t.selectedShots[e.s.Document().Shots[i].ID] = true
		}
		sel.Subject, sel.Keys, sel.Key = engine.PartSequence, nil, doc.KeyRef{}
	}
	e.s.setSelection(sel)
}
