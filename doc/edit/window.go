package edit

import (
	"slices"

	"cueline/doc"
)

// window is the keys first..end-1 of a track, which are all that an edit needs to see.
type window struct{ first, end int }

// windowOf chooses an edit's window on a track.
type windowOf func(t *doc.Track) window

func wholeTrack(t *doc.Track) window { return window{0, t.Keys.Len()} }

// shortTrack is the most keys that are edited whole. Tests raise it, to compare the two ways.
var shortTrack = 512

// needsWindow leaves out a track whose keys are out of order, since an edit sorts them all.
func needsWindow(t *doc.Track) bool { return t.Keys.Len() > shortTrack && t.Keys.Rising() }

// widened adds the neighbours that automatic handles depend on.
func (w window) widened(t *doc.Track) window {
	const neighbours = 4
	w = window{max(w.first-neighbours, 0), min(w.end+neighbours, t.Keys.Len())}
	if t.Keys.At(w.first).Value.Type() != t.ValueType() {
		return wholeTrack(t) // the window would seem to be of another type
	}
	if t.Cycles() && (w.first == 0 || w.end == t.Keys.Len()) {
		return wholeTrack(t) // each end is the other's neighbour
	}
	return w
}

// around returns windows on the selected keys and their neighbours, so that an edit of a long track costs by what it touches.
func around(keys doc.KeySet) windowOf {
	return along(keys, func(frame int) int { return frame })
}

// along is around for keys that go to other frames, and takes in those that they pass.
func along(keys doc.KeySet, goesTo func(frame int) int) windowOf {
	return func(t *doc.Track) window {
		if !needsWindow(t) || len(keys[t.ID]) > t.Keys.Len()/2 {
			return wholeTrack(t)
		}
		w := window{t.Keys.Len(), 0}
		for i, k := range t.Keys.Among(keys[t.ID]) {
			lands, _ := t.Keys.Search(goesTo(k.Frame))
			w = window{min(w.first, i, lands), max(w.end, i+1, lands+1)}
		}
		if w.first >= w.end {
			return wholeTrack(t)
		}
		return w.widened(t)
	}
}

// keyNear runs an edit that keys a track on a frame, and shows it only the keys near that frame.
func keyNear(d *doc.Document, trackID string, frame int,
	key func(d *doc.Document) (*doc.Document, doc.KeyRef, error)) (*doc.Document, doc.KeyRef, error) {
	index, err := findTrack(d, trackID)
	if err != nil || !needsWindow(d.Tracks[index]) {
		return key(d)
	}
	t := d.Tracks[index]
	i, found := t.Keys.Search(frame)
	if outside := !found && (i == 0 || i == t.Keys.Len()); outside && (t.Before != doc.ExtrapolateHold || t.After != doc.ExtrapolateHold) {
		return key(d) // the value there may come from any key
	}
	w := window{i, i + 1}.widened(t)
	part := d.WithTrack(index, w.of(t))
	out, ref, err := key(part)
	switch {
	case err != nil:
		return nil, ref, err
	case out == part:
		return d, ref, nil
	}
	// A spec that the window no longer uses may serve keys beyond it.
	specs := plus(d.Specs, slices.DeleteFunc(slices.Clone(out.Specs), idAmong(d.Specs))...)
	out = out.WithTrack(index, w.filled(t, out.Tracks[index].Keys.Slice()))
	out.Specs = d.Specs
	if len(specs) > len(d.Specs) {
		out.Specs = specs
	}
	return withoutUnusedSpecs(d, out), ref, nil
}

func idAmong(specs []doc.Spec) func(doc.Spec) bool {
	ids := make(map[string]bool, len(specs))
	for _, spec := range specs {
		ids[spec.ID] = true
	}
	return func(spec doc.Spec) bool { return ids[spec.ID] }
}

// of returns the track with the window's keys alone.
func (w window) of(t *doc.Track) *doc.Track {
	if w == wholeTrack(t) {
		return t
	}
	var keys doc.KeysBuilder
	for i, k := range t.Keys.From(w.first) {
		if i >= w.end {
			break
		}
		keys.Add(*k)
	}
	part := t.WithKeys(keys.Keys())
	if t.Cycles() {
		part.Before, part.After = doc.ExtrapolateHold, doc.ExtrapolateHold // its ends are not the cycle's
	}
	return part
}

// filled returns the track with those keys in the window.
func (w window) filled(t *doc.Track, keys []doc.Keyframe) *doc.Track {
	if w == wholeTrack(t) {
		return t.WithKeys(t.Keys.Replace(keys))
	}
	return t.WithKeys(t.Keys.Splice(w.first, w.end, keys))
}
