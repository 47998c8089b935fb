// Package timemap maps frames between two clocks: the scene's and the edit's, or the old and new ones of a retiming.
package timemap

import (
	"iter"
	"slices"
	"sort"

	"cueline/doc"
)

// Time is one moment on both clocks: the scene's, and the edit's. With no shots they agree.
type Time struct {
	Scene, Edit float64
	// Shot is the index of the shot that shows the moment, or -1.
	Shot int
}

// On returns the moment in the frames that a track's keys count; for no track, the scene's.
func (t Time) On(track *doc.Track) float64 {
	if track != nil && track.OnEdit {
		return t.Edit
	}
	return t.Scene
}

// Map plays the source frames In..Out over the frames Start..End. With In equal to Out it is a freeze.
// Its speed is constant, unless it is that of a shot with a speed curve. It never runs backwards.
type Map struct {
	In, Out, Start, End int
	// Disabled marks the map of an alternative take, which has no length and shows nothing.
	Disabled bool
	// curve, if any, counts its frames from Start. It may start and end up to a frame before In and Out.
	curve curve
}

// Identity returns the map that leaves frames 0..length where they are.
func Identity(length int) Map { return Map{Out: length, End: length} }

// Of returns the map of a shot that starts on a frame of the edit.
func Of(shot doc.Shot, start int) Map {
	if shot.Disabled {
		return Map{Start: start, End: start, Disabled: true}
	}
	return Map{In: shot.InFrame, Out: shot.OutFrame, Start: start, End: start + max(shot.Length(), 0), curve: curveOf(shot)}
}

// Equal reports whether two maps play the same frames at the same times.
func (m Map) Equal(o Map) bool {
	return m.In == o.In && m.Out == o.Out && m.Start == o.Start && m.End == o.End && m.Disabled == o.Disabled &&
		slices.Equal(m.curve, o.curve)
}

// Length returns how many frames the map lasts.
func (m Map) Length() int { return m.End - m.Start }

// Span returns how many source frames it plays.
func (m Map) Span() int { return m.Out - m.In }

// Curved reports whether the map is anything but a straight line between whole frames.
func (m Map) Curved() bool { return m.curve != nil }

// Shifts reports whether the map only moves frames, and keeps their speed.
func (m Map) Shifts() bool { return !m.Curved() && m.Span() == m.Length() }

// Range returns where in the source it starts and ends.
func (m Map) Range() (from, to float64) {
	if m.Curved() {
		return m.curve[0].Source, m.curve.last().Source
	}
	return float64(m.In), float64(m.Out)
}

// Knots returns the corners of the map's speed, in order, from its start to its end.
func (m Map) Knots() []Knot {
	if !m.Curved() {
		return []Knot{{float64(m.Start), float64(m.In), m.Speed()}, {float64(m.End), float64(m.Out), m.Speed()}}
	}
	knots := slices.Clone(m.curve)
	for i := range knots {
		knots[i].Frame += float64(m.Start)
	}
	return knots
}

// Speed returns the most source frames that pass in one frame.
func (m Map) Speed() (most float64) {
	if !m.Curved() {
		return float64(m.Span()) / float64(max(m.Length(), 1))
	}
	for _, k := range m.curve {
		most = max(most, k.Speed)
	}
	return most
}

// Steady reports whether the map plays at one speed, above 0, on all its frames between two.
func (m Map) Steady(from, to float64) bool {
	knots, speed := m.Knots(), 0.0
	for i, b := range knots[1:] {
		a := knots[i]
		if max(a.Frame, from) >= min(b.Frame, to) {
			continue
		}
		if a.Speed != b.Speed || a.Speed == 0 || speed != 0 && speed != a.Speed {
			return false
		}
		speed = a.Speed
	}
	return true
}

// Shows reports whether the map plays a source frame. The out frame belongs to what follows, unless the map holds it.
func (m Map) Shows(source float64) bool {
	from, to := m.Range()
	if m.Curved() && source == to {
		return m.Apply(to) < float64(m.End)
	}
	return !m.Disabled && (source == from || source > from && source < to)
}

// Apply returns the first frame on which a source frame plays.
func (m Map) Apply(source float64) float64 {
	switch {
	case m.Curved():
		return float64(m.Start) + m.curve.frame(source)
	case m.Shifts(): // exact, where multiplying and dividing would round
		return float64(m.Start-m.In) + source
	}
	return float64(m.Start) + (source-float64(m.In))*float64(m.Length())/float64(max(m.Span(), 1))
}

// Source returns the source frame that plays on a frame. Outside Start..End the nearest end holds.
func (m Map) Source(frame float64) float64 {
	length := float64(m.Length())
	into := min(max(frame-float64(m.Start), 0), length)
	if m.Curved() {
		return m.curve.source(into)
	}
	return float64(m.In) + into*float64(m.Span())/max(length, 1)
}

// Sequence composes maps in the order of their frames, into one mapping.
type Sequence []Map

// Shots returns the edit of d: its shots laid end to end, one map for each. It is empty if all are disabled.
func Shots(d *doc.Document) Sequence {
	if !d.HasEdit() {
		return nil
	}
	s := make(Sequence, 0, len(d.Shots))
	for _, shot := range d.Shots {
		s = append(s, Of(shot, s.End()))
	}
	return s
}

// EditLength returns how many frames the shots of d last; with none, its duration.
func EditLength(d *doc.Document) int {
	if !d.HasEdit() {
		return d.Duration
	}
	return Shots(d).End()
}

// Enabled yields the maps that are not disabled, with their indices.
func (s Sequence) Enabled() iter.Seq2[int, Map] {
	return func(yield func(int, Map) bool) {
		for i, m := range s {
			if !m.Disabled && !yield(i, m) {
				return
			}
		}
	}
}

// Before returns the index of the last map before i that is not disabled, or -1.
func (s Sequence) Before(i int) int {
	for i > 0 && s[i-1].Disabled {
		i--
	}
	return i - 1
}

// End returns the frame on which the last map ends, or 0.
func (s Sequence) End() int {
	if len(s) == 0 {
		return 0
	}
	return s[len(s)-1].End
}

// Find returns the index of the map that plays on a frame. The first and the last also take what lies beyond them.
func (s Sequence) Find(frame float64) int {
	last := max(s.Before(len(s)), 0)
	i := sort.Search(last, func(i int) bool { return float64(s[i].End) > frame })
	for i < last && s[i].Disabled {
		i++
	}
	return i
}

// Join appends m, or lengthens the last map if m continues it at the same speed.
func (s Sequence) Join(m Map) Sequence {
	if n := len(s); n > 0 && !m.Curved() && !s[n-1].Curved() {
		last := &s[n-1]
		if last.Out == m.In && last.End == m.Start && last.Span()*m.Length() == m.Span()*last.Length() {
			last.Out, last.End = m.Out, m.End
			return s
		}
	}
	return append(s, m)
}
