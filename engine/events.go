package engine

import (
	"iter"
	"math"

	"cueline/doc"
)

// Event is a key of an unmuted Event track that a tick or a skip crossed.
type Event struct {
	TrackID    string
	KeyframeID string
	Frame      int
	Value      doc.Value
	Direction  Direction

	extra *doc.KeyExtra
}

// Parameters returns the numbers, booleans and strings that the event carries.
func (e Event) Parameters() doc.Parameters { return doc.Keyframe{Extra: e.extra}.Parameters() }

// travel is the way that one tick or skip took. Events are worked out from it on demand,
// so a tick costs the same however many cycles it makes.
type travel struct {
	direction Direction
	// The longest way leaves a loop, runs to the end, wraps to a Wait, makes laps of its loop, and ends inside one.
	legs  [5]leg
	count int
}

// leg crosses the keys of some tracks from start to end, both included, a number of times.
type leg struct {
	tracks           []*Track
	start, end, laps float64
}

func (t *travel) add(tracks []*Track, start, end, laps float64) {
	if len(tracks) > 0 && laps > 0 && t.sign()*start <= t.sign()*end {
		t.legs[t.count] = leg{tracks, start, end, laps}
		t.count++
	}
}

func (t *travel) sign() float64 {
	if t.direction == Reverse {
		return -1
	}
	return 1
}

// after and before return the positions next to a frame, so that a leg can leave the frame itself out.
func (t *travel) after(frame float64) float64  { return math.Nextafter(frame, t.sign()*math.Inf(1)) }
func (t *travel) before(frame float64) float64 { return math.Nextafter(frame, t.sign()*math.Inf(-1)) }

// Events yields the events that a tick or a skip crossed, in the order travelled, with
// ties in track order. The frame arrived on counts; the frame left does not,
// unless it is the range's first in that direction.
func (r Result) Events() iter.Seq[Event] {
	t := r.travel
	return func(yield func(Event) bool) {
		for _, l := range t.legs[:t.count] {
			for lap := 0.0; lap < l.laps; lap++ {
				count, more := l.cross(t.direction, yield)
				if !more {
					return
				}
				if count == 0 {
					break
				}
			}
		}
	}
}

// cross yields the keys of one lap, merging the tracks.
func (l leg) cross(direction Direction, yield func(Event) bool) (count int, more bool) {
	step := 1
	if direction == Reverse {
		step = -1
	}
	sign := float64(step)
	var few [8]int
	next := few[:0]
	for _, track := range l.tracks {
		i := track.Search(l.start)
		if direction == Reverse {
			i = track.lastKeyBy(l.start)
		}
		next = append(next, i)
	}
	for ; ; count++ {
		nearest, nearestAt := -1, math.Inf(1)
		for j, track := range l.tracks {
			if i := next[j]; i >= 0 && i < track.Len() && sign*track.KeyFrame(i) < nearestAt {
				nearest, nearestAt = j, sign*track.KeyFrame(i)
			}
		}
		if nearestAt > sign*l.end {
			return count, true
		}
		source := l.tracks[nearest].source
		key := source.Keys.At(next[nearest])
		if !yield(Event{source.ID, key.ID, key.Frame, key.Value, direction, key.Extra}) {
			return count, false
		}
		next[nearest] += step
	}
}
