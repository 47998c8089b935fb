// Package rows lays out bindings, clips, properties and channels as the rows that the track list and
// the dope sheet share, and keeps which of them are collapsed, found by the filter, and selected.
package rows

import (
	"math"

	"cueline/doc"
	"cueline/internal/editor/session"
)

// Rows is the list. It is built again only when its shape changes, so that drawing costs what is in view.
type Rows struct {
	Scroller
	// Channels says which channels of the shown tracks are in the curve editor.
	Channels Channels

	session *session.Session
	filter  string
	// flipped holds the rows that are not as they start: a binding open, and a property shut.
	flipped map[Key]bool
	picks   picks

	builtFor *doc.Document
	tree     *tree
	list     []Row // nil when it must be laid out again
	// starts holds the position in the list of each binding's own row, plus 1; 0 if it has none.
	starts []int
}

// New returns the rows of a session.
func New(s *session.Session) *Rows {
	r := &Rows{session: s, flipped: map[Key]bool{}}
	s.Listen(func(c session.Change) {
		if c&session.Opened != 0 {
			r.flipped, r.picks, r.Channels = map[Key]bool{}, picks{}, Channels{}
			r.SetFilter("")
		} else if c&(session.Selected|session.Edited) != 0 {
			r.followSelection()
		}
	})
	return r
}

// Filter returns the filter's text, which opening a file clears.
func (r *Rows) Filter() string { return r.filter }

// SetFilter lists only the tracks whose name, id, path, binding or entity holds every word of the text.
func (r *Rows) SetFilter(text string) { r.filter, r.builtFor, r.Offset = text, nil, 0 }

// MatchesFilter reports whether the filter lets a track through.
func (r *Rows) MatchesFilter(t *doc.Track) bool {
	listed := r.current().listed
	return listed == nil || listed[t.ID]
}

func (r *Rows) current() *tree {
	d := r.session.Document()
	if !sameTree(r.builtFor, d) {
		r.tree, r.list = newTree(d, r.filter), nil
	}
	r.builtFor = d
	return r.tree
}

// All returns the rows, from the top.
func (r *Rows) All() []Row {
	t := r.current()
	if r.list != nil {
		return r.list
	}
	r.list = make([]Row, 0, len(t.order)+len(t.tracks))
	r.starts = make([]int, len(t.nodes))
	for at := 0; at < len(t.order); {
		n := &t.nodes[t.order[at]]
		r.starts[t.order[at]] = len(r.list) + 1
		row := Row{Key: n.key, Binding: t.order[at], Depth: n.depth, Tracks: t.tracks[n.first:n.own], Members: t.tracks[n.first:n.own]}
		if row.Binding == len(t.nodes)-1 {
			row.Binding = session.None
		}
		// A collapsed row must not hide what the filter found.
		row.Expandable = t.listed == nil && (n.properties != nil || n.layers != nil || n.held || n.next > at+1)
		row.Expanded = !row.Expandable || !r.flipped[n.key]
		if !row.Expanded {
			row.Tracks = t.tracks[n.first:n.end]
			r.list = append(r.list, row)
			at = n.next
			continue
		}
		r.list = append(r.list, row)
		at++
		for _, layer := range n.layers {
			key := n.key
			key.Kind, key.Layer = Clips, layer
			r.list = append(r.list, Row{Key: key, Binding: row.Binding, Depth: row.Depth})
		}
		if n.held {
			key := n.key
			key.Kind = Attaches
			r.list = append(r.list, Row{Key: key, Binding: row.Binding, Depth: row.Depth})
		}
		for i := range n.properties {
			r.list = n.properties[i].appendRows(r.list, row, r.flipped[n.properties[i].key])
		}
	}
	return r.list
}

// TracksOf returns the positions of all of a binding's tracks, listed or not.
func (r *Rows) TracksOf(binding int) []int {
	if binding == session.None {
		return nil
	}
	return r.current().owned[binding]
}

// Deepest returns the greatest Depth that a row can have.
func (r *Rows) Deepest() int { return r.current().deepest }

// Visible calls visit for each row that shows in a panel of that height, with its top.
func (r *Rows) Visible(height float64, visit func(i int, row Row, top float64)) {
	list := r.All()
	r.Each(len(list), Height, height, func(i int, top float64) { visit(i, list[i], top) })
}

// At returns the position of the row that far down the panel, which may be outside the list.
func (r *Rows) At(y float64) int { return int(math.Floor((y + r.Offset) / Height)) }

// Siblings reports whether two rows are of one kind and are directly within the same row.
func (r *Rows) Siblings(a, b Row) bool {
	switch nodes := r.current().nodes; {
	case a.Kind != b.Kind || a.Kind >= Channel || a.Binding == session.None || b.Binding == session.None:
		return false
	case a.Kind == Binding:
		return nodes[a.Binding].parent == nodes[b.Binding].parent
	default:
		return a.Binding == b.Binding
	}
}
