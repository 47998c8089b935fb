package engine

import (
	"math"

	"cueline/doc"
	"cueline/engine/curve"
)

// Sampler reads values from a compiled track, and allocates nothing. It
// remembers the last segment, so nearby frames are cheapest. It is not safe for
// concurrent use.
type Sampler struct {
	// The segment last used covers start <= frame < end. Float's answer in it is
	// base + rise·ease((frame-start)·perFrame), unless general is set.
	start, end float64
	base, rise float64
	perFrame   float64
	ease       *curve.Ease // nil is linear
	general    bool

	key   int // the last key on or before the frame, or -1
	track *Track
}

// Sample is a track's value at one frame.
type Sample struct {
	Value doc.Value
	// On a key, and outside the keys, source and target are the same key.
	SourceKeyframeID string
	TargetKeyframeID string
	// Issues is nil, or a shared list that must not be changed. With an issue,
	// Value is the source key's.
	Issues []IssueType
}

var (
	emptyTrackIssues = []IssueType{EmptyTrack}
	untypedIssues    = []IssueType{UntypedValue}
	mismatchedIssues = []IssueType{MismatchedValueTypes}
)

// Sampler returns a new sampler of t.
func (t *Track) Sampler() Sampler { return Sampler{track: t, key: -1} }

// Sample returns the typed value at a frame, and the keys that it came from.
func (s *Sampler) Sample(frame float64) Sample {
	keys := s.track.source.Keys
	if keys.Len() == 0 {
		return Sample{Issues: emptyTrackIssues}
	}
	numbers := s.Channels(frame)
	source := keys.At(max(s.key, 0))
	target := source
	if s.between(frame) {
		target = keys.At(s.key + 1)
	}
	result := Sample{Value: source.Value.WithChannels(numbers), SourceKeyframeID: source.ID, TargetKeyframeID: target.ID}
	switch from, to := source.Value.Type(), target.Value.Type(); {
	case from == doc.Untyped || to == doc.Untyped:
		result.Issues = untypedIssues
	case from != to:
		result.Issues = mismatchedIssues
	}
	return result
}

// Channels returns the numbers of a Float, Vector or Rotator track at a frame.
// A Bool track gives 0 or 1 on its first channel, and an empty track zeros.
func (s *Sampler) Channels(frame float64) (numbers doc.Channels) {
	t := s.track
	if len(t.frames) == 0 {
		return numbers
	}
	if !(frame >= s.start && frame < s.end) {
		s.seek(frame)
	}
	values := t.values[max(s.key, 0)*t.stride:]
	if !s.between(frame) {
		copy(numbers[:], values[:t.stride])
		return numbers
	}
	return t.shapeAt(s.key).blend(values[:t.stride], values[t.stride:], (frame-s.start)*s.perFrame)
}

// Float returns the first of Channels, by the shortest path.
func (s *Sampler) Float(frame float64) float64 {
	if !(frame >= s.start && frame < s.end) {
		s.seek(frame)
	}
	if s.general {
		return s.Channels(frame)[0]
	}
	alpha := (frame - s.start) * s.perFrame
	if s.ease != nil {
		alpha = s.ease.At(alpha)
	}
	return s.base + s.rise*alpha
}

// between reports whether frame, which was just sought, lies strictly between two keys.
func (s *Sampler) between(frame float64) bool {
	return s.key >= 0 && s.key+1 < len(s.track.frames) && frame > s.start
}

func (t *Track) shapeAt(segment int) *shape {
	if t.shapes != nil {
		return t.shapes[segment]
	}
	return t.common
}

// seek moves the sampler to the segment that holds frame.
func (s *Sampler) seek(frame float64) {
	t := s.track
	frames := t.frames
	i := s.key + 1
	if !(i+1 < len(frames) && frame >= frames[i] && frame < frames[i+1]) {
		if i = t.lastKeyBy(frame); i < 0 || i+1 == len(frames) {
			s.seekOutside(i)
			return
		}
	}
	s.key, s.start, s.end = i, frames[i], frames[i+1]
	s.perFrame = 1 / (s.end - s.start)
	s.base = t.values[i*t.stride]
	s.rise = t.values[(i+1)*t.stride] - s.base
	shape := t.shapeAt(i)
	if s.ease != shape.ease { // a pointer store costs a write barrier check
		s.ease = shape.ease
	}
	s.general = shape.kind > shapeEase || math.Abs(s.rise) > math.MaxFloat64
	if shape.kind == shapeHold {
		s.rise = 0
	}
}

func (s *Sampler) seekOutside(key int) {
	s.key, s.start, s.end, s.general = key, math.Inf(-1), math.Inf(1), true
	switch frames := s.track.frames; {
	case key >= 0:
		s.start = frames[key]
	case len(frames) > 0:
		s.end = frames[0]
	}
}

// lastKeyBy returns the last key on or before frame, or -1.
func (t *Track) lastKeyBy(frame float64) int {
	frames := t.frames
	last := len(frames) - 1
	if last < 0 || !(frame >= frames[0]) {
		return -1
	}
	if frame >= frames[last] {
		return last
	}
	// Keys tend to be spread evenly, so guess from the frame, correct the guess
	// by its own miss, and look there before searching.
	i := min(int((frame-frames[0])*t.keysPerFrame), last-1)
	i = max(0, min(i+int((frame-frames[i])*t.keysPerFrame), last-1))
	low, high := i, i+1
	for step := 1; frames[low] > frame; step *= 2 {
		low, high = max(low-step, 0), low
	}
	for step := 1; frames[high] <= frame; step *= 2 {
		low, high = high, min(high+step, last)
	}
	for high-low > 1 {
		if middle := (low + high) / 2; frames[middle] <= frame {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
