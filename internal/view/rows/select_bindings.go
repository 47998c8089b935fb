package rows

import "slices"

// ToggleBinding adds a binding's row to those selected, or takes it away, as Ctrl+click in the list does.
func (r *Rows) ToggleBinding(binding int) {
	r.expandFrom(r.current().nodes[binding].parent)
	if i := slices.IndexFunc(r.All(), func(row Row) bool { return row.Kind == Binding && row.Binding == binding }); i >= 0 {
		r.Select(i, Toggling)
	}
}

// LeadBinding returns the binding whose row was picked last, or else the session's selected binding.
func (r *Rows) LeadBinding() int {
	if r.picks.rows[r.picks.anchor] {
		for _, row := range r.candidates() {
			if row.Key == r.picks.anchor && row.Kind == Binding {
				return row.Binding
			}
		}
	}
	return r.session.SelectedBinding()
}
