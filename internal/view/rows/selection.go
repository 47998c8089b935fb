package rows

import (
	"maps"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/session"
)

// picks is the rows that the user selected in the list. They hold until something else changes the selection.
type picks struct {
	rows map[Key]bool
	// anchor is where a range starts.
	anchor Key
	// made is the selection that they led to, and busy says that it is being made.
	made session.Selection
	busy bool
}

// SelectMode is the way in which a row joins those selected.
type SelectMode uint8

// The ways.
const (
	// Alone selects no other row.
	Alone SelectMode = iota
	// Toggling adds the row, or takes it away.
	Toggling
	// Range selects all from the row selected before.
	Range
)

func (r *Rows) followSelection() {
	if r.picks.busy {
		return
	}
	sel, made := r.session.Selection(), r.picks.made
	if r.picks.rows != nil && (sel.Subject != made.Subject || len(sel.Keys)+len(sel.Clips) > 0 || !maps.Equal(sel.Shown, made.Shown) ||
		sel.Subject == engine.PartBinding && sel.Binding != made.Binding) {
		r.picks = picks{}
	}
	if t := r.session.Track(); t != nil && r.Channels.Hides(t) {
		r.Channels.Hidden = [doc.MaxChannels]bool{}
	}
}

// IsSelected reports whether a row was picked in the list or, if none was, represents the selection.
func (r *Rows) IsSelected(row Row) bool {
	if binding, c := r.Clip(); c != nil {
		return row.Kind == Clips && row.Binding == binding && row.Layer == c.Layer
	}
	if r.picks.rows != nil {
		return r.picks.rows[row.Key]
	}
	switch sel := r.session.Selection(); {
	case sel.Subject == engine.PartBinding:
		return row.Kind == Binding && row.Binding == sel.Binding
	case row.Kind != Property || !r.IsShown(row) || r.session.OnScene():
		return false
	case len(sel.Keys) > 0:
		return slices.ContainsFunc(row.Tracks, func(i int) bool { return sel.Keys[r.session.Document().Tracks[i].ID] != nil })
	default:
		return true
	}
}

// IsShown reports whether a property or a channel is in the curve editor.
func (r *Rows) IsShown(row Row) bool {
	if row.Kind == Binding || row.Kind == Channel && r.Channels.Hidden[row.Channel] {
		return false
	}
	shown, d := r.session.Selection().Shown, r.session.Document()
	return slices.ContainsFunc(row.Tracks, func(i int) bool { return shown[d.Tracks[i].ID] })
}

// Select picks row i, and shows the curves of all that are then selected.
func (r *Rows) Select(i int, how SelectMode) {
	list, selected, anchor := r.All(), map[Key]bool{}, i
	if list[i].Kind == Clips {
		r.SelectLayer(list[i])
		return
	}
	if list[i].Kind == Attaches {
		r.picks = picks{}
		r.session.SelectBinding(list[i].Binding)
		return
	}
	switch how {
	case Alone:
	case Toggling:
		for _, row := range list {
			if r.IsSelected(row) {
				selected[row.Key] = true
			}
		}
	case Range:
		from := slices.IndexFunc(list, func(row Row) bool { return r.picks.rows != nil && row.Key == r.picks.anchor })
		if from < 0 {
			from = slices.IndexFunc(list, r.IsSelected)
		}
		if from >= 0 {
			anchor = from
		}
		// A range of tracks leaves out the bindings that it crosses, or Delete would take those whole.
		for _, row := range list[min(anchor, i) : max(anchor, i)+1] {
			if row.Kind.HasKeys() && row.Kind >= min(list[anchor].Kind, list[i].Kind) {
				selected[row.Key] = true
			}
		}
	}
	if key := list[i].Key; how == Toggling && selected[key] && len(selected) > 1 {
		delete(selected, key)
		i = slices.IndexFunc(list, func(row Row) bool { return selected[row.Key] })
	} else {
		selected[key] = true
	}
	r.picks = picks{rows: selected, anchor: list[anchor].Key, busy: true}
	r.show(list[i])
	r.picks.made, r.picks.busy = r.session.Selection(), false
}

// show makes the picked rows the session's selection.
func (r *Rows) show(lead Row) {
	var tracks []int
	hidden := [...]bool{true, true, true}
	add := func(row Row) {
		if row.Kind == Channel {
			tracks = append(tracks, row.Tracks...)
			hidden[row.Channel] = false
		} else {
			tracks = append(tracks, row.Members...)
			hidden = [doc.MaxChannels]bool{}
		}
	}
	add(lead)
	leads := len(tracks) > 0
	for _, row := range r.All() {
		if r.picks.rows[row.Key] {
			add(row)
		}
	}
	r.Channels.Hidden = hidden
	if lead.Kind == Channel {
		r.Channels.Channel = lead.Channel
	}
	binding := session.None
	if len(tracks) == 0 || lead.Kind == Binding && leads {
		binding = lead.Binding
	}
	if len(r.session.Selection().Keys) > 0 {
		r.session.SelectKeys(nil, doc.KeyRef{})
	}
	r.session.SelectTracks(tracks, binding)
}

// Selection is what the selected rows represent, by position and in the document's order.
type Selection struct {
	Bindings []int
	// Tracks leaves out those of the Bindings.
	Tracks []int
	// Channels holds those selected from joined tracks that are not selected whole. They have no track of their own.
	Channels []JoinedChannel
	// Picked says that the user selected the rows in the list, and has selected nothing since.
	Picked bool
}

// Empty reports whether no track and no binding is selected.
func (c Selection) Empty() bool { return len(c.Bindings)+len(c.Tracks)+len(c.Channels) == 0 }

// JoinedChannel is one channel of a Vector or Rotator track.
type JoinedChannel struct{ Track, Channel int }

// Selected returns what a command on the selected rows acts on. A row that is collapsed or filtered out is not among them.
func (r *Rows) Selected() Selection {
	c, taken := Selection{Picked: r.picks.rows != nil}, map[int]bool{}
	for _, row := range r.candidates() {
		switch {
		case !r.IsSelected(row):
		case row.Kind == Binding && row.Binding != session.None:
			c.Bindings = append(c.Bindings, row.Binding)
			for _, i := range row.Members {
				taken[i] = true
			}
		case row.Kind == Channel && !row.Split:
			if !taken[row.Track()] {
				c.Channels = append(c.Channels, JoinedChannel{row.Track(), row.Channel})
			}
		default:
			for _, i := range row.Tracks {
				if !taken[i] {
					c.Tracks = append(c.Tracks, i)
					taken[i] = true
				}
			}
		}
	}
	slices.Sort(c.Bindings)
	slices.Sort(c.Tracks)
	return c
}
