package flatten

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/euler"
	"cueline/internal/model/gauge"
)

// Motion is what a track of numbers must play. Outside its spans it holds.
type Motion struct {
	// Spans are in order, and a key stands at each end of each.
	Spans []Span
	// At gives the value on any frame. It is not safe to call while another of the job's motions is.
	At func(frame float64) doc.Channels
	// Posed says that the rotators were worked out from poses, so that the pose matters and not its numbers.
	Posed bool
	// Cuts lists the frames, in order, on which one shot gives way to the next.
	Cuts []int
	// Shear is the most degrees by which the binding's axes lean, which no track can say.
	Shear, ShearFrame float64
}

// Span holds a motion's values on each quarter frame from First on.
type Span struct {
	First  int
	Values []doc.Channels
}

// Last returns the frame on which the span ends.
func (s Span) Last() int { return s.First + len(s.Values)/gauge.Steps }

// recording is a motion while it is sampled.
type recording struct {
	Track
	// value has the type of the keys.
	value doc.Value
	// authored lists the source's tracks whose keys should stand in the result, and marks further scene frames for keys.
	authored []*doc.Track
	marks    []int
	// changes is the scene frames outside which the motion holds.
	changes engine.Extent
	// span is the one being filled.
	span int
}

// record makes room for a motion that changes only within those frames of the scene.
func (l *lowering) record(t Track, value doc.Value, changes engine.Extent) (*recording, error) {
	stretches := l.clock.showing(changes)
	t.Motion = &Motion{Cuts: l.cuts}
	if frames := framesIn(stretches); frames > MaxFrames {
		return nil, tooLong(t, frames)
	}
	for _, s := range stretches {
		t.Motion.Spans = append(t.Motion.Spans, Span{s.first, make([]doc.Channels, (s.last-s.first)*gauge.Steps+1)})
	}
	return &recording{Track: t, value: value, changes: changes}, nil
}

func tooLong(t Track, frames int) error {
	return fmt.Errorf("%q changes on %d frames, which is over the limit of %d that can be fitted at once", t.Label(), frames, MaxFrames)
}

func framesIn(stretches []stretch) (frames int) {
	for _, s := range stretches {
		frames += s.last - s.first
	}
	return frames
}

// sample fills the recordings frame by frame, so that those of one hierarchy share its poses.
func sample(ctx context.Context, recordings []*recording) error {
	active := slices.DeleteFunc(slices.Clone(recordings), func(r *recording) bool { return len(r.Motion.Spans) == 0 })
	for step := 0; len(active) > 0; {
		if step%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		next := math.MaxInt
		active = slices.DeleteFunc(active, func(r *recording) bool {
			wanted := r.take(step)
			next = min(next, wanted)
			return wanted == math.MaxInt
		})
		step = next
	}
	return nil
}

// take samples a quarter frame if a span has it, and returns the next one that is wanted.
func (r *recording) take(step int) (next int) {
	for spans := r.Motion.Spans; r.span < len(spans); r.span++ {
		s := &spans[r.span]
		i := step - s.First*gauge.Steps
		if i < 0 {
			return s.First * gauge.Steps
		}
		if s.Values[i] = r.Motion.At(float64(step) / gauge.Steps); i < len(s.Values)-1 {
			return step + 1
		}
	}
	return math.MaxInt
}

// finish returns the track of a sampled recording, with the keys that must stand.
func (l *lowering) finish(r *recording) (Track, error) {
	keys, spans := l.anchors(r.authored, r.marks, r.changes), r.Motion.Spans
	var previous doc.Channels
	settle := func(v *doc.Channels, first bool) bool {
		if r.Motion.Posed && !first {
			turn := euler.Nearest(doc.Rotator{Pitch: v[0], Yaw: v[1], Roll: v[2]}, doc.Rotator{Pitch: previous[0], Yaw: previous[1], Roll: previous[2]})
			*v = doc.Channels{turn.Pitch, turn.Yaw, turn.Roll}
		}
		previous = tidy(*v)
		*v = previous
		return r.value.WithChannels(previous).Finite()
	}
	kept := keys[:0]
	for i, k := range keys {
		finite, value := true, doc.Channels{}
		for len(spans) > 0 && spans[0].Last() < k.Frame {
			spans = spans[1:]
		}
		within := len(spans) > 0 && spans[0].First <= k.Frame
		if within {
			// A span is settled as its first key comes up, which keeps rotators in the order of time.
			for _, s := range spans[:min(2, len(spans))] {
				for j := 0; s.First == k.Frame && j < len(s.Values); j++ {
					finite = settle(&s.Values[j], i+j == 0) && finite
				}
			}
			value = spans[0].Values[(k.Frame-spans[0].First)*gauge.Steps]
		} else {
			value = r.Motion.At(float64(k.Frame))
			finite = settle(&value, i == 0)
		}
		if !finite {
			return Track{}, fmt.Errorf("%q grows too large for a number to hold, from frame %d on", r.Label(), k.Frame/l.clock.times)
		}
		if k.Value = r.value.WithChannels(value); within || k.ID != "" || i == 0 || k.Value != kept[len(kept)-1].Value {
			kept = append(kept, k)
		}
	}
	if len(kept) > 1 && kept[0].ID == "" && kept[0].Value == kept[1].Value && (len(r.Motion.Spans) == 0 || r.Motion.Spans[0].First > 0) {
		kept = kept[1:] // the next key's value holds before it anyway
	}
	return r.with(doc.NewKeys(kept...)), nil
}

// anchors returns keys, with no values yet, on the frames where one may be needed:
// authored ones under their own ids, the marks, the ends of the stretches that show changes, and each cut that may change the value.
func (l *lowering) anchors(authored []*doc.Track, marks []int, changes engine.Extent) (keys []doc.Keyframe) {
	used := map[string]bool{}
	for _, t := range authored {
		for shown := range l.clock.edit.Shown(t) {
			place, k := shown.Frame, shown.Key
			if frame := place * float64(l.clock.times); frame == math.Trunc(frame) && !used[k.ID] {
				used[k.ID] = true
				keys = append(keys, doc.Keyframe{ID: k.ID, Frame: int(frame), InterpolationID: k.InterpolationID, Extra: k.Extra})
			}
		}
	}
	for i, w := range l.clock.windows {
		if side := w.side(changes); i == 0 || side == 0 || side != l.clock.windows[i-1].side(changes) {
			keys = append(keys, doc.Keyframe{Frame: w.start})
		}
		for _, mark := range marks {
			if mark > w.in && mark < w.out {
				keys = append(keys, doc.Keyframe{Frame: int(math.Round(w.place(float64(mark))))})
			}
		}
	}
	for _, s := range l.clock.showing(changes) {
		keys = append(keys, doc.Keyframe{Frame: s.first}, doc.Keyframe{Frame: s.last})
	}
	slices.SortStableFunc(keys, func(a, b doc.Keyframe) int { return cmp.Compare(a.Frame, b.Frame) })
	return slices.CompactFunc(keys, func(a, b doc.Keyframe) bool { return a.Frame == b.Frame })
}

// tidy rounds away the last digits of a worked-out value, which differ between processors and clutter a file.
func tidy(v doc.Channels) doc.Channels {
	for c, number := range v {
		if math.Abs(number) < 1e6 {
			v[c] = math.Round(number*1e9)/1e9 + 0 // + 0 turns -0 into 0
		}
	}
	return v
}

// addMotion plans one track that changes only within those frames of the scene. Prepare gives the motion its At.
func (l *lowering) addMotion(t Track, value doc.Value, changes engine.Extent, prepare func(*recording)) {
	l.add(func(ctx context.Context) ([]Track, error) {
		r, err := l.record(t, value, changes)
		if err != nil {
			return nil, err
		}
		prepare(r)
		if err := sample(ctx, []*recording{r}); err != nil {
			return nil, err
		}
		track, err := l.finish(r)
		return []Track{track}, err
	})
}
