// Package timemap maps frames between two clocks: the scene's and the edit's, or the old and new ones of a retiming.
package timemap

import (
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

// Map plays the source frames In..Out over the frames Start..End, at a constant speed. With In equal to Out it is a freeze.
type Map struct{ In, Out, Start, End int }

// Identity returns the map that leaves frames 0..length where they are.
func Identity(length int) Map { return Map{Out: length, End: length} }

// Length returns how many frames the map lasts.
func (m Map) Length() int { return m.End - m.Start }

// Span returns how many source frames it plays.
func (m Map) Span() int { return m.Out - m.In }

// Speed returns the source frames that pass in one frame.
func (m Map) Speed() float64 { return float64(m.Span()) / float64(max(m.Length(), 1)) }

// Shows reports whether the map plays a source frame. The out frame belongs to what follows, unless it is a freeze.
func (m Map) Shows(source float64) bool {
	return source == float64(m.In) || source > float64(m.In) && source < float64(m.Out)
}

// Apply returns the frame on which a source frame plays.
func (m Map) Apply(source float64) float64 {
	if m.Length() == m.Span() { // exact, where multiplying and dividing would round
		return float64(m.Start-m.In) + source
	}
	return float64(m.Start) + (source-float64(m.In))*float64(m.Length())/float64(max(m.Span(), 1))
}

// Source returns the source frame that plays on a frame. Outside Start..End the nearest end holds.
func (m Map) Source(frame float64) float64 {
	length := float64(m.Length())
	into := min(max(frame-float64(m.Start), 0), length)
	return float64(m.In) + into*float64(m.Span())/max(length, 1)
}

// Sequence composes maps in the order of their frames, into one piecewise linear mapping.
type Sequence []Map

// Shots returns the edit of d: its shots laid end to end, one map for each.
func Shots(d *doc.Document) Sequence {
	s := make(Sequence, 0, len(d.Shots))
	for _, shot := range d.Shots {
		start := s.End()
		s = append(s, Map{shot.InFrame, shot.OutFrame, start, start + max(shot.Length(), 0)})
	}
	return s
}

// EditLength returns how many frames the shots of d last; with none, its duration.
func EditLength(d *doc.Document) int {
	if len(d.Shots) == 0 {
		return d.Duration
	}
	return Shots(d).End()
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
	return sort.Search(len(s)-1, func(i int) bool { return float64(s[i].End) > frame })
}

// Join appends m, or lengthens the last map if m continues it at the same speed.
func (s Sequence) Join(m Map) Sequence {
	if n := len(s); n > 0 {
		last := &s[n-1]
		if last.Out == m.In && last.End == m.Start && last.Span()*m.Length() == m.Span()*last.Length() {
			last.Out, last.End = m.Out, m.End
			return s
		}
	}
	return append(s, m)
}
