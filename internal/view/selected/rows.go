package selected

import (
	"cmp"
	"errors"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
	"cueline/internal/view/rows"
	"cueline/internal/view/words"
)

// ErrNoRow is the answer of a command that needs a selected row.
var ErrNoRow = errors.New("select a track or a binding in the list first")

// Rows is the selected rows of a document, in which each selected channel has a track of its own.
type Rows struct {
	d                *doc.Document
	bindings, tracks []int
}

// RowsOf splits the joined tracks of which only some channels are selected.
func RowsOf(d *doc.Document, c rows.Selection) (Rows, error) {
	if c.Empty() {
		return Rows{}, ErrNoRow
	}
	r := Rows{d: d, bindings: c.Bindings}
	taken := map[*doc.Track]bool{}
	parts := map[int][doc.MaxChannels]string{}
	for _, i := range c.Tracks {
		taken[d.Tracks[i]] = true
	}
	channels := map[string]bool{}
	for _, joined := range c.Channels {
		if _, split := parts[joined.Track]; !split {
			var err error
			if r.d, parts[joined.Track], err = edit.SplitChannels(r.d, d.Tracks[joined.Track].ID); err != nil {
				return Rows{}, err
			}
		}
		channels[parts[joined.Track][joined.Channel]] = true
	}
	for i, t := range r.d.Tracks {
		if taken[t] || channels[t.ID] {
			r.tracks = append(r.tracks, i)
		}
	}
	return r, nil
}

// String names the rows.
func (r Rows) String() string {
	var tracks []*doc.Track
	for _, i := range r.tracks {
		tracks = append(tracks, r.d.Tracks[i])
	}
	bindings := words.Count(len(r.bindings), "binding")
	if len(r.bindings) == 1 {
		bindings = kinds.BindingName(r.d.Bindings[r.bindings[0]].ID)
	}
	switch {
	case len(r.bindings) == 0:
		return Names(tracks)
	case len(tracks) == 0:
		return bindings
	default:
		return bindings + " and " + Names(tracks)
	}
}

// Delete removes the rows.
func (r Rows) Delete() (*doc.Document, error) {
	d, err := edit.DeleteTracks(r.d, r.tracks)
	if err != nil {
		return nil, err
	}
	return edit.DeleteBindings(d, r.bindings)
}

// Duplicate copies the rows, and returns the copies' ids.
func (r Rows) Duplicate() (d *doc.Document, bindings, tracks []string) {
	d, tracks = edit.DuplicateTracks(r.d, r.tracks)
	d, bindings = edit.DuplicateBindings(d, r.bindings)
	return d, bindings, tracks
}

// Flip sets a flag of all the rows' tracks, or clears it if they all have it.
func (r Rows) Flip(flag func(t *doc.Track) *bool) (d *doc.Document, on bool, err error) {
	positions, bindings := slices.Clone(r.tracks), idsOf(r.d, r.bindings)
	for i, t := range r.d.Tracks {
		if bindings[t.BindingID] {
			positions = append(positions, i)
		}
	}
	if len(positions) == 0 {
		return nil, false, errors.New(r.String() + " has no track")
	}
	on = slices.ContainsFunc(positions, func(i int) bool { return !*flag(r.d.Tracks[i]) })
	d = r.d.Clone()
	d.Tracks = slices.Clone(d.Tracks)
	for _, i := range positions {
		if *flag(d.Tracks[i]) != on {
			d.Tracks[i] = new(*d.Tracks[i])
			*flag(d.Tracks[i]) = on
		}
	}
	return d, on, nil
}

// Move puts each selected row past its sibling above, for a step of −1, or below. A channel takes its property along.
func Move(d *doc.Document, c rows.Selection, step int) (*doc.Document, error) {
	tracks := slices.Clone(c.Tracks)
	for _, joined := range c.Channels {
		tracks = append(tracks, joined.Track)
	}
	if len(tracks)+len(c.Bindings) == 0 {
		return nil, ErrNoRow
	}
	var movedTracks, movedBindings bool
	out := d.Clone()
	out.Tracks, movedTracks = shifted(d.Tracks, tracks, step, func(t *doc.Track) (string, string) {
		if t.Channel == "" {
			return t.BindingID, ""
		}
		return t.BindingID, t.Path
	})
	out.Bindings, movedBindings = shifted(d.Bindings, c.Bindings, step, func(b doc.Binding) (string, string) { return b.Parent, "" })
	if !movedTracks && !movedBindings {
		return nil, errors.New("that is already the " + map[bool]string{true: "first", false: "last"}[step < 0] + " of its kind here")
	}
	return out, nil
}

// shifted reorders the items of each family among the positions that it has. Those with the same row name move as one.
func shifted[T any](items []T, selected []int, step int, place func(T) (family, row string)) (_ []T, moved bool) {
	families := map[string][][]int{}
	rowOf := map[[2]string]int{}
	marked := map[int]bool{}
	for i, item := range items {
		family, row := place(item)
		n, seen := rowOf[[2]string{family, row}]
		if !seen || row == "" {
			n = len(families[family])
			families[family] = append(families[family], nil)
			rowOf[[2]string{family, row}] = n
		}
		families[family][n] = append(families[family][n], i)
	}
	for _, i := range selected {
		marked[i] = true
	}
	isSelected := func(row []int) bool { return slices.ContainsFunc(row, func(i int) bool { return marked[i] }) }
	out := slices.Clone(items)
	for _, list := range families {
		changed := false
		for n := 1; n < len(list); n++ {
			at := n
			if step > 0 {
				at = len(list) - 1 - n
			}
			if to := at + cmp.Compare(step, 0); isSelected(list[at]) && !isSelected(list[to]) {
				list[at], list[to], changed, moved = list[to], list[at], true, true
			}
		}
		if order := slices.Concat(list...); changed {
			for n, slot := range slices.Sorted(slices.Values(order)) {
				out[slot] = items[order[n]]
			}
		}
	}
	return out, moved
}
