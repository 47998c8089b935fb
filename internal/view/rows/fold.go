package rows

import (
	"slices"

	"cueline/engine"
	"cueline/internal/editor/session"
)

func (r *Rows) setOpen(key Key, open bool) {
	if flipped := open != (key.Kind == Binding); flipped != r.flipped[key] {
		r.flipped[key], r.list = flipped, nil
	}
}

// Toggle folds or unfolds a row. With branch, a binding's descendants do the same.
func (r *Rows) Toggle(row Row, branch bool) {
	r.setOpen(row.Key, !row.Expanded)
	if t := r.current(); branch && row.Kind == Binding && row.Binding != session.None {
		for _, i := range t.order[slices.Index(t.order, row.Binding):t.nodes[row.Binding].next] {
			r.setOpen(t.nodes[i].key, !row.Expanded)
		}
	}
}

// SetCollapsed folds or unfolds every binding.
func (r *Rows) SetCollapsed(collapsed bool) {
	for _, n := range r.current().nodes {
		r.setOpen(n.key, !collapsed)
	}
}

// Expand lists the tracks of a binding, and so its ancestors' children.
func (r *Rows) Expand(bindingID string) {
	i := r.session.Document().BindingIndex(bindingID)
	if i < 0 {
		i = len(r.current().nodes) - 1
	}
	r.unfoldFrom(i)
}

func (r *Rows) unfoldFrom(i int) {
	for nodes := r.current().nodes; i != session.None; i = nodes[i].parent {
		r.setOpen(nodes[i].key, true)
	}
}

// RevealSelection scrolls to the binding or track being worked on, unless a row that stands for it is in sight.
func (r *Rows) RevealSelection() {
	sel := r.session.Selection()
	onBinding := sel.Binding != session.None && (sel.Subject == engine.PartBinding || sel.Track == session.None)
	if onBinding && r.picks.rows == nil {
		r.unfoldFrom(r.current().nodes[sel.Binding].parent)
	}
	first := session.None
	for i, row := range r.All() {
		if r.picks.rows[row.Key] && r.Shows(i, Height) {
			return
		}
		if onBinding && row.Kind == Binding && row.Binding == sel.Binding ||
			!onBinding && (row.Kind != Binding || !row.Expanded) && slices.Contains(row.Tracks, sel.Track) {
			if r.Shows(i, Height) {
				return
			} else if first == session.None {
				first = i
			}
		}
	}
	if first != session.None {
		r.Reveal(first, Height)
	}
}
