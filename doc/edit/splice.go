package edit

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fit"
	"cueline/internal/model/handles"
)

// Cutting and splicing keep a curve's shape exactly. The keys that they add have no id until named gives one.

var stepEase = doc.Spec{ID: doc.SpecStep, Mode: doc.ModeStep}

// refresh lets the resolver find the specs that this edit has added.
func (s *specTable) refresh() {
	if n := len(s.added); n > 0 {
		if _, known := s.resolver.Named(s.added[n-1].ID); !known {
			s.resolver = engine.NewResolver(s.addedTo(s.doc))
		}
	}
}

// leaving is eased, for an edit that goes on to read the key's shape.
func (s *specTable) leaving(t *doc.Track, k doc.Keyframe, ease doc.Spec) doc.Keyframe {
	if k.Value.Type().ChannelCount() > 0 {
		k = s.eased(k, t.Path, ease)
		s.refresh()
	}
	return k
}

// steps reports whether a key's value holds until the next key.
func (s *specTable) steps(t *doc.Track, k doc.Keyframe) bool {
	return k.Value.Type().ChannelCount() == 0 || s.resolver.Spec(k.InterpolationID, t.Path).Mode == doc.ModeStep
}

// still reports whether channel c has one value all along the segment that leaves key i, both ends included.
func (s *specTable) still(t *doc.Track, i, c int) bool {
	from, segment := t.Keys.At(i), s.resolver.Segment(t, i)
	b := segment.Channels[c]
	return from.Value.Channels()[c] == t.Keys.At(i + 1).Value.Channels()[c] && b.Y0 == b.Y1 && b.Y2 == b.Y3 &&
		(segment.Kind != engine.SegmentCustom || from.Slice == nil || from.Slice.Amplitude[c] == 0)
}

// rests reports whether nothing moves between key i and the next.
func (s *specTable) rests(t *doc.Track, i int) bool {
	return s.steps(t, t.Keys.At(i)) || s.still(t, i, 0) && s.still(t, i, 1) && s.still(t, i, 2)
}

func holding(t *doc.Track, keys ...doc.Keyframe) *doc.Track { return t.WithKeys(doc.NewKeys(keys...)) }

// cut returns a track's keys with one on each of those rising frames. Beyond the keys, the curve is taken to hold.
func (s *specTable) cut(t *doc.Track, frames ...int) []doc.Keyframe {
	t = withHeldEnds(t)
	sampler, last := s.resolver.Compile(t).Sampler(), t.Keys.Len()-1
	list := make([]doc.Keyframe, 0, last+1+len(frames))
	for i, key := range t.Keys.All() {
		k := *key
		for first := true; len(frames) > 0 && frames[0] <= k.Frame; frames = frames[1:] {
			if frames[0] == k.Frame {
				continue
			}
			if first {
				k, first = handles.Held(t, i), false
				if i > 0 {
					list[len(list)-1] = heldAs(list[len(list)-1], t, i-1)
				}
			}
			added := doc.Keyframe{Frame: frames[0], Value: k.Value}
			if i == 0 {
				k, added = handles.Without(k, handles.In), s.leaving(t, added, linearEase)
			} else {
				added.Value = sampler.Sample(float64(added.Frame)).Value
				list[len(list)-1], added, k = s.split(holding(t, list[len(list)-1], k), 0, added, false)
			}
			list = append(list, added)
		}
		list = append(list, k)
	}
	for n, frame := range frames {
		if end := &list[len(list)-1]; n == 0 {
			*end = handles.Without(heldAs(*end, t, last), handles.Out)
			end.Slice = nil
		}
		end := list[len(list)-1]
		list = append(list, doc.Keyframe{Frame: frame, Value: end.Value, InterpolationID: end.InterpolationID})
	}
	return list
}

// withHeldEnds returns t with end keys that keep their handles when they no longer end a cycle.
func withHeldEnds(t *doc.Track) *doc.Track {
	if !t.Cycles() || t.Keys.Len() < 2 {
		return t
	}
	list, last := t.Keys.Slice(), t.Keys.Len()-1
	list[0], list[last] = handles.Held(t, 0), handles.Held(t, last)
	return t.WithKeys(t.Keys.Replace(list))
}

// heldAs holds k, which is key i of t, unless the edit has already shaped it.
func heldAs(k doc.Keyframe, t *doc.Track, i int) doc.Keyframe {
	if k.Tangents == t.Keys.At(i).Tangents {
		k.Tangents = handles.Held(t, i).Tangents
	}
	return k
}

// part returns the keys from one frame to another, which both have one, moved by shift and ready to splice.
// The ends of a cycle must be held already, as cut leaves them.
func part(keys doc.Keys, from, to, shift int) (list []doc.Keyframe) {
	first, _ := keys.Search(from)
	last, _ := keys.Search(to)
	t := &doc.Track{Keys: keys}
	for i := first; i <= last; i++ {
		k := keys.At(i)
		if i <= first+1 || i >= last-1 {
			k = handles.Held(t, i)
		}
		list = append(list, atFrame(k, k.Frame+shift))
	}
	return list
}

// spliced appends right to left, whose last key is on the frame of right's first. Where
// the two differ, right's takes the frame, and the frame before it steps.
func (s *specTable) spliced(t *doc.Track, left, right []doc.Keyframe) []doc.Keyframe {
	end, start := left[len(left)-1], right[0]
	left = left[:len(left)-1]
	switch n := len(left); {
	case meet(end.Value, start.Value):
		start.ID, start.Tangents = cmp.Or(start.ID, end.ID), joinedSides(end, start)
	case n == 0 && end.Frame != 0:
		left = append(left, s.leaving(t, end.AtFrame(end.Frame-1), stepEase))
	case n > 0 && !s.steps(t, left[n-1]):
		tail := s.cut(holding(t, left[n-1], end), end.Frame-1)
		left = append(left[:n-1], tail[:len(tail)-1]...)
		left[len(left)-1] = s.leaving(t, left[len(left)-1], stepEase)
	}
	return append(append(left, start), right[1:]...)
}

// meet reports whether two values differ by rounding at most.
func meet(a, b doc.Value) bool {
	for c, number := range a.Channels() {
		if !(math.Abs(number-b.Channels()[c]) <= 1e-12*max(math.Abs(number), 1)) {
			return false
		}
	}
	return a.Text() == b.Text()
}

// joinedSides returns tangents that arrive as one held key does, and leave as another.
func joinedSides(arriving, leaving doc.Keyframe) *doc.Tangents {
	var t doc.Tangents
	t.In, t.Out = arriving.Tangents != nil && arriving.Tangents.In, leaving.Tangents != nil && leaving.Tangents.Out
	if !t.In && !t.Out {
		return nil
	}
	for c := range leaving.Value.Type().ChannelCount() {
		t.Channels[c].Mode = doc.TangentBroken
		if t.In {
			t.Channels[c].In = arriving.Tangents.Channels[c].In
		}
		if t.Out {
			t.Channels[c].Out = leaving.Tangents.Channels[c].Out
		}
	}
	return &t
}

// named gives each key that has no id one made of a neighbour's and its own frame, so that an edit always gives the same file.
func named(list []doc.Keyframe) []doc.Keyframe {
	if !slices.ContainsFunc(list, func(k doc.Keyframe) bool { return k.ID == "" }) {
		return list
	}
	taken, base := make(map[string]bool, len(list)), "Key"
	for _, k := range slices.Backward(list) {
		taken[k.ID], base = true, cmp.Or(k.ID, base)
	}
	for i := range list {
		if k := &list[i]; k.ID != "" {
			base = k.ID
		} else {
			k.ID = doc.UniqueID(base+"."+strconv.Itoa(k.Frame), func(id string) bool { return taken[id] })
			taken[k.ID] = true
		}
	}
	return list
}

// longSegment is how many samples measure a segment, however many frames it lasts.
const longSegment = 1 << 16

// refit reshapes the segments between held keys that deviate from a motion, with as few new keys as
// that needs. It does not look at those that exact marks. It also returns the largest error that is left.
func (s *specTable) refit(t *doc.Track, list []doc.Keyframe, motion fit.Motion, exact []bool) (out []doc.Keyframe, worst fit.MaxError) {
	if !slices.Contains(exact[:len(list)-1], false) {
		return list, worst
	}
	motion.MostSamples = longSegment
	sampler := s.resolver.Compile(holding(t, list...)).Sampler()
	out = append(make([]doc.Keyframe, 0, len(list)), list[0])
	var shaped []int
	for i, to := range list[1:] {
		from, holds := list[i], exact[i]
		if !holds {
			_, holds = motion.Holds(from.Frame, to.Frame, fit.ByFrame(sampler.Channels))
		}
		if holds {
			out = append(out, to)
			continue
		}
		for _, piece := range motion.Span(from.Frame, to.Frame, from.Value.Channels(), to.Value.Channels()) {
			start, end := &out[len(out)-1], handles.Without(to, handles.In)
			*start = s.leaving(t, *start, linearEase)
			if piece.Frame < to.Frame {
				end = doc.Keyframe{Frame: piece.Frame, Value: to.Value.WithChannels(piece.Value), InterpolationID: start.InterpolationID}
			}
			if !piece.Straight {
				*start, end = handles.Shaped(*start, end, piece.Shape)
				shaped = append(shaped, len(out)-1, len(out))
			}
			out, worst = append(out, end), worst.Worse(piece.Error)
		}
	}
	for _, i := range shaped {
		handles.Align(out, i)
	}
	return out, worst
}
