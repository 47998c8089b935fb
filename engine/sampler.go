package engine

import (
	"math"

	"cueline/doc"
	"cueline/engine/curve"
	"cueline/internal/sys/prefetch"
)

// shortStep is how many frames past a segment are likely to be in the next one.
const shortStep = 4

// Sampler reads values from a compiled track, and allocates nothing. It
// remembers the last segment, so nearby frames are cheapest. It is not safe for
// concurrent use.
type Sampler struct {
	// The segment last used covers start <= frame < end. A channel's value in it is
	// base + rise·ease((frame-start)·perFrame), unless general is set.
	start, end float64
	perFrame   float64
	base, rise doc.Channels
	general    bool
	curved     bool        // general, or with an ease
	ease       *curve.Ease // nil is linear

	key int // the page's last key on or before the frame, or -1
	// table is a copy of the page's, which spares a cache miss.
	table table
	page  int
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
func (t *Track) Sampler() Sampler { return Sampler{track: t, table: t.pages[0].table, key: -1} }

// Sample returns the typed value at a frame, and the keys that it came from.
func (s *Sampler) Sample(frame float64) Sample {
	keys := s.track.source.Keys
	if keys.Len() == 0 {
		return Sample{Issues: emptyTrackIssues}
	}
	numbers := s.Channels(frame)
	key, between := s.track.starts[s.page]+max(s.key, 0), s.between(frame)
	if s.extrapolated() {
		place := s.track.outside(frame)
		key, between = place.key, place.frame > s.track.KeyFrame(place.key)
	}
	source := keys.At(key)
	target := source
	if between {
		target = keys.At(key + 1)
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
func (s *Sampler) Channels(frame float64) doc.Channels {
	x, y, z := s.channels(frame)
	return doc.Channels{x, y, z}
}

// channels returns numbers apart, since an array would go through memory.
func (s *Sampler) channels(frame float64) (x, y, z float64) {
	if !(frame >= s.start && frame < s.end) {
		s.seek(frame)
	}
	if s.general {
		return s.generalChannels(frame)
	}
	alpha := (frame - s.start) * s.perFrame
	if s.ease != nil {
		alpha = s.ease.At(alpha)
	}
	return s.along(alpha)
}

func (s *Sampler) along(alpha float64) (x, y, z float64) {
	return s.base[0] + s.rise[0]*alpha, s.base[1] + s.rise[1]*alpha, s.base[2] + s.rise[2]*alpha
}

func (s *Sampler) generalChannels(frame float64) (x, y, z float64) {
	var numbers doc.Channels
	s.generalInto(frame, &numbers)
	return numbers[0], numbers[1], numbers[2]
}

// generalInto is for a segment that is not a line or an ease, and for frames outside the keys.
func (s *Sampler) generalInto(frame float64, numbers *doc.Channels) {
	switch {
	case s.between(frame):
		s.table.blend(s.key, (frame-s.start)*s.perFrame, numbers)
	case s.extrapolated():
		*numbers = s.track.channelsAt(s.track.outside(frame))
	default:
		*numbers = s.base
	}
}

// Float returns the first of Channels, by the shortest path.
func (s *Sampler) Float(frame float64) float64 {
	if !(frame >= s.start && frame < s.end) {
		s.seek(frame)
	}
	if s.general {
		x, _, _ := s.generalChannels(frame)
		return x
	}
	alpha := (frame - s.start) * s.perFrame
	if s.ease != nil {
		alpha = s.ease.At(alpha)
	}
	return s.base[0] + s.rise[0]*alpha
}

// between reports whether frame, which was just sought, lies strictly between two keys.
func (s *Sampler) between(frame float64) bool {
	return frame > s.start && s.inside()
}

// extrapolated reports whether the frame just sought is beyond the keys of a curve that goes on there.
func (s *Sampler) extrapolated() bool {
	return !s.inside() && s.track.Extrapolates()
}

// inside reports whether the sampler is on a segment. It asks the sampler's own copy of the table, which is in the cache.
func (s *Sampler) inside() bool { return s.start >= s.table.first && s.start < s.table.last }

// seek moves the sampler to the segment that holds frame.
func (s *Sampler) seek(frame float64) {
	t := &s.table
	if !(frame >= t.first && frame < t.last) && !s.turnPage(frame) {
		s.seekOutside(frame)
		return
	}
	stride, i := t.stride, s.key+1
	if math.Abs(frame-s.end) < shortStep && frame >= s.end && frame < t.rows[(i+1)*stride] {
		prefetch.Line(&t.rows[(i+3)*stride-1]) // playback will want the next key too
	} else {
		i = t.lastKeyBy(frame)
	}
	from, to := t.rows[i*stride:][:stride], t.rows[(i+1)*stride:][:stride]
	s.key, s.start, s.end, s.perFrame = i, from[0], to[0], 1/(to[0]-from[0])
	s.base[0], s.rise[0] = from[1], to[1]-from[1]
	if stride > 2 {
		s.base[1], s.rise[1], s.base[2], s.rise[2] = from[2], to[2]-from[2], from[3], to[3]-from[3]
	}
	shape := t.shapeAt(i)
	s.ease, s.general = shape.ease, shape.kind > shapeEase || t.overflows
	s.curved = s.general || s.ease != nil
	if shape.kind == shapeHold {
		s.rise = doc.Channels{}
	}
}

// turnPage moves to the page for a frame, and reports whether that is among the keys.
func (s *Sampler) turnPage(frame float64) bool {
	if page := s.track.pageAt(frame); page != s.page {
		s.page, s.table, s.end = page, s.track.pages[page].table, math.NaN()
	}
	return frame >= s.table.first && frame < s.table.last
}

func (s *Sampler) seekOutside(frame float64) {
	t := &s.table
	s.key, s.start, s.end, s.general, s.curved = t.lastKeyBy(frame), math.Inf(-1), t.first, true, true
	if s.key >= 0 {
		s.start, s.end = t.last, math.Inf(1)
	}
	copy(s.base[:], t.rows[max(s.key, 0)*t.stride:][1:t.stride])
}
