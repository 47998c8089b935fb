package engine

import (
	"iter"
	"math"

	"cueline/doc"
)

// Event is a key of an unmuted Event track that a tick crossed.
type Event struct {
	TrackID    string
	KeyframeID string
	Frame      int
	Value      doc.Value
	Direction  Direction
}

// travel is the way that one tick took. Events are worked out from it on demand,
// so a tick costs the same however many cycles it makes.
type travel struct {
	tracks      []*Track
	direction   Direction
	first, last float64 // the range, in the order travelled
	from, to    float64
	wraps       float64
}

// Events yields the events that a tick crossed, in the order travelled, with
// ties in track order. The frame arrived on counts; the frame left does not,
// unless it is the range's first in that direction.
func (r Result) Events() iter.Seq[Event] {
	t := r.travel
	return func(yield func(Event) bool) {
		if len(t.tracks) == 0 || t.wraps == 0 && t.from == t.to {
			return
		}
		start := t.from
		if start != t.first {
			start = math.Nextafter(start, t.last+(t.last-t.first))
		}
		if t.wraps == 0 {
			t.cross(start, t.to, yield)
			return
		}
		if _, more := t.cross(start, t.last, yield); !more {
			return
		}
		for cycle := 1.0; cycle < t.wraps; cycle++ {
			count, more := t.cross(t.first, t.last, yield)
			if !more {
				return
			}
			if count == 0 {
				break
			}
		}
		t.cross(t.first, t.to, yield)
	}
}

// cross yields the keys from start to end, both included, merging the tracks.
func (t travel) cross(start, end float64, yield func(Event) bool) (count int, more bool) {
	step := 1
	if t.direction == Reverse {
		step = -1
	}
	sign := float64(step)
	var few [8]int
	next := few[:0]
	for _, track := range t.tracks {
		i := track.Search(start)
		if t.direction == Reverse {
			i = track.lastKeyBy(start)
		}
		next = append(next, i)
	}
	for ; ; count++ {
		nearest, nearestAt := -1, math.Inf(1)
		for j, track := range t.tracks {
			if i := next[j]; i >= 0 && i < track.Len() && sign*track.KeyFrame(i) < nearestAt {
				nearest, nearestAt = j, sign*track.KeyFrame(i)
			}
		}
		if nearestAt > sign*end {
			return count, true
		}
		source := t.tracks[nearest].source
		key := source.Keys.At(next[nearest])
		if !yield(Event{source.ID, key.ID, key.Frame, key.Value, t.direction}) {
			return count, false
		}
		next[nearest] += step
	}
}
