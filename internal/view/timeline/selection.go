package timeline

import (
	"maps"
	"reflect"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view/rows"
	"cueline/internal/view/selected"
)

// keySelection is the selected keys of a track, found once for each edit or selection.
type keySelection struct {
	positions []int // in order
	// values holds the extent of each channel's keys.
	values [doc.MaxChannels]engine.Extent
}

// selectionKey tells sets of ids apart by identity, since channels that are selected alike share one.
type selectionKey struct {
	track *engine.Track
	ids   uintptr
}

// selectionOn returns the keys of a track that are selected on a channel.
func (t *Timeline) selectionOn(track *engine.Track, channel int) *keySelection {
	selected := t.editor.Session.Keys().On(track, channel%doc.MaxChannels)
	if len(selected) == 0 {
		return &keySelection{}
	}
	key := selectionKey{track, reflect.ValueOf(selected).Pointer()}
	if m, known := t.selected[key]; known {
		return m
	}
	m := &keySelection{values: [...]engine.Extent{engine.EmptyExtent(), engine.EmptyExtent(), engine.EmptyExtent()}}
	for i, k := range track.Source().Keys.Among(selected) {
		for c, number := range k.Value.Channels() {
			m.values[c] = m.values[c].With(number)
		}
		m.positions = append(m.positions, i)
	}
	t.selected[key] = m
	return m
}

func (m *keySelection) has(key int) bool {
	_, found := slices.BinarySearch(m.positions, key)
	return found
}

// selectedWhole reports whether a track's channels share their selected keys.
func (t *Timeline) selectedWhole(track *engine.Track) bool {
	return t.selectionOn(track, 0) == t.selectionOn(track, 1) && t.selectionOn(track, 1) == t.selectionOn(track, 2)
}

// selectedKeys returns the positions of a track's keys that are selected on all its channels, in order.
func (t *Timeline) selectedKeys(track *engine.Track) []int {
	x, y, z := t.selectionOn(track, 0), t.selectionOn(track, 1), t.selectionOn(track, 2)
	if t.selectedWhole(track) {
		return x.positions
	}
	return slices.DeleteFunc(slices.Clone(x.positions), func(key int) bool { return !y.has(key) || !z.has(key) })
}

// drawChannelSelection marks the keys of joined tracks that are selected on some channels alone:
// fully on those channels' rows, and with a dot on the track's own.
func drawChannelSelection(t *Timeline, c *paint.Canvas) {
	s := t.editor.Session
	for _, l := range t.lanes() {
		if l.Track() == session.None || l.Split || l.Whole == doc.Untyped {
			continue
		}
		track := s.Program().Track(l.Track())
		first, end := keysBetween(track, t.frames.Min, t.frames.Max)
		for channel := range doc.MaxChannels {
			m := t.selectionOn(track, channel)
			if l.Kind == rows.Channel && l.Channel != channel || t.selectedWhole(track) {
				continue
			}
			from, _ := slices.BinarySearch(m.positions, first)
			to, _ := slices.BinarySearch(m.positions, end)
			for n := from; n < to; n += (to-from)/int(t.bounds.W+1) + 1 {
				radius := map[bool]float64{true: keyRadius, false: keyRadius / 2.0}[l.Kind == rows.Channel]
				c.Diamond(paint.Pt(t.X(track.KeyFrame(m.positions[n])), l.y()), radius, t.editor.Palette.Selected)
			}
		}
	}
}

// applySelection selects keys channel by channel. On the dope sheet, which lists every channel, it shows those that it takes.
func (t *Timeline) applySelection(keys edit.Selection, lead doc.KeyRef) {
	t.unhide([...]bool{len(keys[0]) == 0, len(keys[1]) == 0, len(keys[2]) == 0})
	t.editor.Session.Keys().Select(keys, lead)
}

// unhide shows all channels if the dope sheet is about to work on a hidden one.
func (t *Timeline) unhide(spared [doc.MaxChannels]bool) {
	for c, hidden := range t.Hidden {
		if t.DopeSheet && hidden && !spared[c] {
			t.Hidden = [doc.MaxChannels]bool{}
		}
	}
}

// Select selects keys for a command: in the curve editor, on the channels in view.
func (t *Timeline) Select(keys doc.KeySet) {
	if t.DopeSheet {
		t.applySelection(edit.Selection{keys, keys, keys}, doc.KeyRef{})
	} else {
		t.applySelection(edit.Select(keys, t.Hidden), doc.KeyRef{})
	}
}

// InsertAtPlayhead keys the shown curves, or a selected channel that has no track yet.
func (t *Timeline) InsertAtPlayhead() error {
	s := t.editor.Session
	for _, row := range t.editor.Rows.All() {
		if s.Track() == nil && row.Kind == rows.Channel && t.editor.Rows.IsSelected(row) {
			sibling := s.Document().Tracks[row.Members[0]]
			return s.Keys().Add(edit.Keying{Frame: s.Transport().FrameOf(sibling), Spared: session.AllBut(row.Channel)}, sibling.ID)
		}
	}
	frame := s.Transport().FrameOf(s.Track())
	err := s.Keys().InsertAtPlayhead()
	if err == nil {
		selected.ReportLoopedKey(t.editor, frame)
	}
	return err
}

func united(a, b edit.Selection) (both edit.Selection) {
	for c := range both {
		both[c] = doc.KeySet{}
		maps.Copy(both[c], a[c])
		for id, ids := range b[c] {
			if both[c][id] != nil {
				ids = maps.Clone(ids)
				maps.Copy(ids, a[c][id])
			}
			both[c][id] = ids
		}
	}
	return both
}

// less returns a without b. A key that has no channels leaves them all.
func less(a, b edit.Selection, program *engine.Program) (rest edit.Selection) {
	onAny := b.Keys()
	for c := range rest {
		rest[c] = a[c].Union(nil)
		for id, ids := range onAny {
			if track, ok := program.FindTrack(id); ok && track.ValueType().ChannelCount() > 1 {
				ids = b[c][id]
			}
			for key := range ids {
				rest[c].Remove(doc.KeyRef{Track: id, Key: key})
			}
		}
	}
	return rest
}

func holdsAll(set, keys edit.Selection) bool {
	for c := range keys {
		for track, ids := range keys[c] {
			for id := range ids {
				if !set[c][track][id] {
					return false
				}
			}
		}
	}
	return true
}
