package bake

import (
	"context"
	"fmt"
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fit"
	"cueline/internal/model/handles"
)

const (
	// mostReducedFrames is 46 hours at 30 fps.
	mostReducedFrames = 5_000_000
	// widestTurn stays clear of 180°, where validation warns of a flip.
	widestTurn = 179
)

// reduction reduces one track.
type reduction struct {
	track    *doc.Track
	resolver *engine.Resolver
	keys     []doc.Keyframe
	among    map[string]bool // nil is all

	motion fit.Motion
	knots  []knot // one for each key
	worst  fit.MaxError
}

// segment runs from one key that stays to the next.
type segment struct {
	from, to int
	// out and in say that shape gives that end's handles; else it follows the first key's spec, or stays as it was.
	out, in bool
	shape   *fit.Shape
	off     fit.MaxError
}

func (r *reduction) removable(i int) bool { return r.among == nil || r.among[r.keys[i].ID] }

func (r *reduction) spec(i int) doc.Spec {
	return r.resolver.Spec(r.keys[i].InterpolationID, r.track.Path)
}

func (r *reduction) run(ctx context.Context, tolerance doc.Tolerance) ([]doc.Keyframe, error) {
	last := len(r.keys) - 1
	if last < 2 {
		return r.keys, nil
	}
	if from, to := r.keys[0].Frame, r.keys[last].Frame; to-from > mostReducedFrames {
		return nil, fmt.Errorf("frames %d to %d of %q are over the limit of %d frames that can be fitted at once",
			from, to, r.track.Label(), mostReducedFrames)
	}
	r.motion = fit.Of(tolerance, r.resolver.Compile(r.track))
	r.knots = knotList.Get()
	r.readKnots()
	defer knotList.Put(r.knots)

	segments := segmentList.Get()
	for i, pin := 0, 0; i < last; i = segments[len(segments)-1].to {
		for pin <= i || !r.knots[pin].pinned {
			pin++
		}
		if len(segments)%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		segments = append(segments, r.longestSegment(i, pin))
	}
	defer segmentList.Put(segments)
	if len(segments) == last {
		return r.keys, nil
	}
	for n := range segments {
		fitted := func(n int) bool {
			return n >= 0 && n < len(segments) && segments[n].out && segments[n].to-segments[n].from > 1
		}
		if before, after := fitted(n-1), fitted(n+1); !fitted(n) && (before || after) {
			r.meetSmoothly(&segments[n], before, after)
		}
	}
	return r.keysOf(segments), nil
}

// longestSegment reaches from key i as far towards key pin as the tolerance lets it.
func (r *reduction) longestSegment(i, pin int) segment {
	best := segment{from: i, to: i + 1}
	fits := func(n int) bool {
		b, ok := r.segment(i, i+n)
		if ok {
			best = b
		}
		return ok
	}
	// From one extreme to the next is the key layout that people make, so it is tried first.
	const near = 256
	if pin-i == 1 || pin-i <= near && fits(pin-i) {
		return best
	}
	// A segment that has just passed a slight corner is better ended on it.
	reached := fit.Furthest(pin-i, fits)
	for n := reached; n > max(reached/2, 1) && i+reached < pin; n-- {
		if r.knots[i+n].corner != [doc.MaxChannels]bool{} && fits(n) {
			break
		}
	}
	return best
}

func (r *reduction) segment(i, j int) (b segment, ok bool) {
	b = segment{from: i, to: j}
	from := fit.End{Frame: r.keys[i].Frame, Value: r.keys[i].Value.Channels()}
	to := fit.End{Frame: r.keys[j].Frame, Value: r.keys[j].Value.Channels()}
	for c := range from.Value {
		if r.keys[i].Value.Type() == doc.TypeRotator && math.Abs(to.Value[c]-from.Value[c]) >= widestTurn {
			return b, false
		}
	}
	spec := r.spec(i)
	if spec.Mode == doc.ModeStep {
		b.off, ok = r.motion.Holds(from.Frame, to.Frame, fit.ByFrame(func(frame float64) doc.Channels {
			if frame < float64(to.Frame) {
				return from.Value
			}
			return to.Value
		}))
		return b, ok
	}
	shape := fit.Eased(spec, from.Value, to.Value)
	if b.off, ok = r.motion.Holds(from.Frame, to.Frame, r.motion.Along(from.Frame, to.Frame, &shape)); ok {
		return b, true
	}
	from.Slope, to.Slope = r.slope(i, handles.Out), r.slope(j, handles.In)
	shape = r.motion.Between(from, to, fit.Editable)
	if b.off, ok = r.motion.Holds(from.Frame, to.Frame, r.motion.Along(from.Frame, to.Frame, &shape)); ok {
		b.out, b.in, b.shape = true, true, new(shape)
	}
	return b, ok
}

// meetSmoothly turns the handles of a segment that was not fitted to the slopes of
// its fitted neighbours, where the curve is smooth and the tolerance allows.
func (r *reduction) meetSmoothly(b *segment, out, in bool) {
	from, to, spec := &r.keys[b.from], &r.keys[b.to], r.spec(b.from)
	if spec.Mode == doc.ModeStep || spec.Mode == doc.ModeCustomCurve || r.givesEndSlope(b.from) {
		return
	}
	shape, length := fit.Eased(spec, from.Value.Channels(), to.Value.Channels()), float64(to.Frame-from.Frame)
	if b.to-b.from == 1 {
		shape = r.resolver.Segment(r.track, b.from).Channels
	}
	for _, sides := range [...][2]bool{{out, in}, {out, false}, {false, in}} {
		turned, turnsOut, turnsIn := shape, false, false
		outSlope, inSlope := r.slope(b.from, handles.Out), r.slope(b.to, handles.In)
		for c := range r.motion.Metric.Channels {
			s := &turned[c]
			if sides[0] && !r.knots[b.from].corner[c] {
				s.Y1, turnsOut = s.Y0+outSlope[c]*length*s.X1, true
			}
			if sides[1] && !r.knots[b.to].corner[c] {
				s.Y2, turnsIn = s.Y3-inSlope[c]*length*(1-s.X2), true
			}
		}
		if !turnsOut && !turnsIn {
			continue
		}
		if off, ok := r.motion.Holds(from.Frame, to.Frame, r.motion.Along(from.Frame, to.Frame, &turned)); ok {
			b.out, b.in, b.shape, b.off = turnsOut, turnsIn, new(turned), off
			return
		}
	}
}

// givesEndSlope reports whether the curve goes on beyond its keys along the segment that leaves key i.
func (r *reduction) givesEndSlope(i int) bool {
	return i == 0 && r.track.Before == doc.ExtrapolateLinear || i == len(r.keys)-2 && r.track.After == doc.ExtrapolateLinear
}

// keysOf returns the keys at the segments' ends.
func (r *reduction) keysOf(segments []segment) []doc.Keyframe {
	kept, held := make([]doc.Keyframe, 1, len(segments)+1), false
	kept[0] = r.keys[0]
	for _, b := range segments {
		from, to := &kept[len(kept)-1], r.keys[b.to]
		changed := b.to-b.from > 1 || b.shape != nil
		if changed {
			to = handles.Held(r.track, b.to)
			if !held {
				*from = handles.Held(r.track, b.from)
			}
			if b.to-b.from > 1 {
				*from, to = handles.Without(*from, handles.Out), handles.Without(to, handles.In)
			}
			if b.out {
				*from = handles.Follow(handles.Broken(*from), handles.Out, *b.shape)
			}
			if b.in {
				to = handles.Follow(handles.Broken(to), handles.In, *b.shape)
			}
			r.worst = r.worst.Worse(b.off)
		}
		kept, held = append(kept, to), changed
	}
	for n, b := range segments {
		if b.out {
			handles.Align(kept, n)
		}
		if b.in {
			handles.Align(kept, n+1)
		}
	}
	handles.HoldEnds(r.track, kept)
	return kept
}
