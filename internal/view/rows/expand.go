package rows

import (
	"slices"

	"cueline/engine"
	"cueline/internal/editor/session"
)

func (r *Rows) setExpanded(key Key, open bool) {
	if flipped := open != (key.Kind == Binding); flipped != r.flipped[key] {
		r.flipped[key], r.list = flipped, nil
	}
}

// Toggle collapses or expands a row. With branch, a binding's descendants do the same.
func (r *Rows) Toggle(row Row, branch bool) {
	r.setExpanded(row.Key, !row.Expanded)
	if t := r.current(); branch && row.Kind == Binding && row.Binding != session.None {
		for _, i := range t.order[slices.Index(t.order, row.Binding):t.nodes[row.Binding].next] {
			r.setExpanded(t.nodes[i].key, !row.Expanded)
		}
	}
}

// SetCollapsed collapses or expands every binding.
func (r *Rows) SetCollapsed(collapsed bool) {
	for _, n := range r.current().nodes {
		r.setExpanded(n.key, !collapsed)
	}
}

// Expand lists the tracks of a binding, and so its ancestors' children.
func (r *Rows) Expand(bindingID string) {
	i := r.session.Document().BindingIndex(bindingID)
	if i < 0 {
		i = len(r.current().nodes) - 1
	}
	r.expandFrom(i)
}

func (r *Rows) expandFrom(i int) {
	for nodes := r.current().nodes; i != session.None; i = nodes[i].parent {
		r.setExpanded(nodes[i].key, true)
	}
}

// RevealSelection scrolls to the active binding or track, unless a row that represents it is in view.
func (r *Rows) RevealSelection() {
	sel := r.session.Selection()
	onBinding := sel.Binding != session.None && (sel.Subject == engine.PartBinding || sel.Track == session.None)
	if onBinding && r.picks.rows == nil {
		r.expandFrom(r.current().nodes[sel.Binding].parent)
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
	if first == session.None {
		return
	}
	// A binding brings as many of its own rows as fit, and does not stop at the bottom edge with none.
	all, last := r.All(), first
	for onBinding && last+1 < len(all) && all[last+1].Binding == sel.Binding {
		last++
	}
	r.Reveal(last, Height)
	r.Reveal(first, Height)
}
