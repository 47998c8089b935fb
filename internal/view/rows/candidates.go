package rows

import (
	"cueline/engine"
	"cueline/internal/editor/session"
)

// candidates returns rows among which are all that are selected. The menus ask at each change of the selection,
// which as a rule lies within one binding, and must not then cost by the number of the others.
func (r *Rows) candidates() []Row {
	sel := r.session.Selection()
	own, inOwn := r.rowsOf(sel.Binding), 0
	switch {
	case r.picks.rows != nil:
		for _, row := range own {
			if r.picks.rows[row.Key] {
				inOwn++
			}
		}
		if inOwn != len(r.picks.rows) {
			return r.All()
		}
	case sel.Binding >= len(r.session.Document().Bindings): // a drag in progress has removed it
		return r.All()
	case sel.Subject != engine.PartBinding:
		for _, i := range r.TracksOf(sel.Binding) {
			if sel.Shown[r.session.Document().Tracks[i].ID] {
				inOwn++
			}
		}
		if inOwn != len(sel.Shown) {
			return r.All()
		}
	}
	return own
}

// rowsOf returns a binding's row, and the rows of its own below it.
func (r *Rows) rowsOf(binding int) []Row {
	all := r.All()
	if binding == session.None || binding >= len(r.starts) || r.starts[binding] == 0 {
		return nil
	}
	first, end := r.starts[binding]-1, r.starts[binding]
	for end < len(all) && all[end].Kind != Binding {
		end++
	}
	return all[first:end]
}
