// Package query answers the small questions about a document that the edits and the editor share.
package query

import (
	"cmp"
	"math"
	"slices"

	"cueline/doc"
)

// HasCurve reports whether a track's values last between its keys, as events and sounds do not.
func HasCurve(t *doc.Track) bool { return t.Type != doc.TrackEvent && t.Type != doc.TrackAudio }

// HasChannels reports whether a track is a curve of several channels.
func HasChannels(t *doc.Track) bool { return HasCurve(t) && t.ValueType().ChannelCount() > 1 }

// OnlyChannel returns the one channel that is not spared, if there is just one.
func OnlyChannel(spared [doc.MaxChannels]bool) (c int, ok bool) {
	c = slices.Index(spared[:], false)
	return c, c >= 0 && !slices.Contains(spared[c+1:], false)
}

// LastFrame returns the highest frame that has a key, or 0.
func LastFrame(t *doc.Track) (last int) {
	if n := t.Keys.Len(); n > 0 && t.Keys.Rising() {
		return max(t.Keys.At(n-1).Frame, 0)
	}
	for _, k := range t.Keys.All() {
		last = max(last, k.Frame)
	}
	return last
}

// FollowsShots reports whether the shots, and not the duration, determine how far t's keys may go.
func FollowsShots(d *doc.Document, t *doc.Track) bool { return t.OnEdit && d.HasEdit() }

// InOrder reports whether the keys are sorted by frame.
func InOrder(keys []doc.Keyframe) bool {
	return slices.IsSortedFunc(keys, func(a, b doc.Keyframe) int { return cmp.Compare(a.Frame, b.Frame) })
}

// Span returns the first and last frames of the keys; ok is false if d has none of them.
func Span(d *doc.Document, keys doc.KeySet) (first, last int, ok bool) {
	first, last = math.MaxInt, math.MinInt
	for _, t := range d.Tracks {
		if selected := keys[t.ID]; selected != nil {
			for _, k := range t.Keys.Among(selected) {
				first, last = min(first, k.Frame), max(last, k.Frame)
			}
		}
	}
	return first, last, first <= last
}

// Cameras returns the ids of the Camera bindings.
func Cameras(d *doc.Document) (ids []string) {
	for i := range d.Bindings {
		if d.Bindings[i].Kind == doc.BindingCamera {
			ids = append(ids, d.Bindings[i].ID)
		}
	}
	return ids
}

// ShotIndex returns the position of the first shot with that id, or -1.
func ShotIndex(d *doc.Document, id string) int {
	return slices.IndexFunc(d.Shots, func(s doc.Shot) bool { return s.ID == id })
}

// Takes returns the positions first..end of the takes of shot i. A disabled shot is a take of the last
// shot before it that is in the edit, or with none before it, of the first.
func Takes(d *doc.Document, i int) (first, end int) {
	inEdit := func(s doc.Shot) bool { return !s.Disabled }
	opening := slices.IndexFunc(d.Shots, inEdit)
	if opening < 0 {
		return 0, len(d.Shots)
	}
	first = max(i, opening)
	for d.Shots[first].Disabled {
		first--
	}
	end = first + 1
	for end < len(d.Shots) && d.Shots[end].Disabled {
		end++
	}
	if first == opening {
		first = 0
	}
	return first, end
}
