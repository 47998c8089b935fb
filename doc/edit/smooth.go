package edit

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/euler"
	"cueline/internal/model/handles"
)

// Smooth evens out the values of each run of neighbouring selected keys, by a strength from 0 to 1, and makes its free tangents automatic.
// A run's ends stay, a straight line stays straight, and nothing comes earlier or later.
func Smooth(d *doc.Document, keys doc.KeySet, strength float64) (*doc.Document, error) {
	if !(strength >= 0 && strength <= 1) {
		return nil, errors.New("the strength must be from 0 to 1")
	}
	spread := func(keys []doc.Keyframe) float64 {
		const widest = 4 // at full strength a key is mixed with about this many on each side
		reach := widest * strength * float64(keys[len(keys)-1].Frame-keys[0].Frame) / float64(len(keys)-1)
		return reach * reach / 4
	}
	return runTool{
		moves: func(r run, _ int) run {
			if strength == 0 {
				return run{0, -1}
			}
			return run{r.first + 1, r.last - 1}
		},
		numbers: func(list []doc.Keyframe, r run, values []doc.Channels) {
			keys := list[r.first : r.last+1]
			for range smoothPasses {
				diffuse(keys, values, spread(keys))
			}
		},
		orientations: func(list []doc.Keyframe, r run, poses []mgl64.Quat) bool {
			keys := list[r.first : r.last+1]
			ok := blendsAsOrientations(keys)
			for pass := 0; ok && pass < smoothPasses; pass++ {
				ok = diffusePoses(keys, poses, spread(keys))
			}
			return ok
		},
		tangents: smoothTangents,
	}.apply(d, keys)
}

const smoothPasses = 2

// diffusePoses is diffuse for orientations. It smooths the sum of the rotations from key to key, so a steady turn about any axis stays.
// It fails if two keys would be half a turn apart.
func diffusePoses(keys []doc.Keyframe, poses []mgl64.Quat, spread float64) bool {
	travelled := make([]doc.Channels, len(poses))
	for i := 1; i < len(poses); i++ {
		travelled[i] = doc.Channels(euler.RotationVector(poses[i-1], poses[i]).Add(mgl64.Vec3(travelled[i-1])))
	}
	smoothed := slices.Clone(travelled)
	diffuse(keys, smoothed, spread)
	for i := 1; i < len(poses); i++ {
		if mgl64.Vec3(smoothed[i]).Sub(mgl64.Vec3(smoothed[i-1])).Len() >= 180 {
			return false
		}
		poses[i] = euler.Rotated(poses[i], mgl64.Vec3(smoothed[i]).Sub(mgl64.Vec3(travelled[i])))
	}
	return true
}

// diffuse solves v − spread·v″ = values between fixed ends, in place. The system is tridiagonal.
func diffuse(keys []doc.Keyframe, values []doc.Channels, spread float64) {
	last := len(keys) - 1
	ahead := make([]float64, last) // how much of the next value each has yet to take
	for i := 1; i < last; i++ {
		in, out := float64(max(keys[i].Frame-keys[i-1].Frame, 1)), float64(max(keys[i+1].Frame-keys[i].Frame, 1))
		before, after := 2*spread/(in*(in+out)), 2*spread/(out*(in+out))
		weight := 1 + before + after - before*ahead[i-1]
		ahead[i] = after / weight
		for c := range values[i] {
			values[i][c] = (values[i][c] + before*values[i-1][c]) / weight
		}
	}
	for i := last - 1; i > 0; i-- {
		for c := range values[i] {
			values[i][c] += ahead[i] * values[i+1][c]
		}
	}
}

// smoothTangents replaces the handles of a run that has free tangents, since they were placed for the old values.
// Steps, custom curves and eases that no tangent touches stay as they are.
func smoothTangents(specs *specTable, t *doc.Track, list []doc.Keyframe, r run) {
	segments := make([]engine.Segment, r.last-r.first)
	for n := range segments {
		segments[n] = specs.resolver.Segment(t, r.first+n)
	}
	if !slices.ContainsFunc(segments, func(s engine.Segment) bool { return s.Kind == engine.SegmentFree }) {
		return
	}
	frees := func(i int) bool {
		s := segments[i-r.first]
		return s.Kind == engine.SegmentFree || s.Kind == engine.SegmentEase && s.Spec.Mode != doc.ModeCubicBezier
	}
	for i := r.first + 1; i < r.last; i++ {
		tangents := doc.Tangents{In: frees(i - 1), Out: frees(i)}
		for c := range t.ValueType().ChannelCount() {
			if old := list[i].Tangents; old != nil && old.Channels[c].Mode == doc.TangentClamped {
				tangents.Channels[c].Mode = doc.TangentClamped
			}
		}
		if tangents.In || tangents.Out {
			list[i].Tangents = &tangents
		}
	}
	if frees(r.first) {
		smoothEnd(t, list, r.first, handles.Out)
	}
	if frees(r.last - 1) {
		smoothEnd(t, list, r.last, handles.In)
	}
}

// smoothEnd turns a placed handle at the end of a run, so that the curve leaves that key without bending.
// A handle that is aligned with one outside the run stays, so that the speed there does not jump.
func smoothEnd(t *doc.Track, list []doc.Keyframe, i int, side handles.Side) {
	k, step := &list[i], 1
	if side == handles.In {
		step = -1
	}
	if !freeSides(*k)[side] {
		return
	}
	tangents, next, further := *k.Tangents, list[i+step], list[i+2*step]
	fraction := float64(next.Frame-k.Frame) / float64(cmp.Or(further.Frame-k.Frame, step))
	for c := range k.Value.Type().ChannelCount() {
		tangent := &tangents.Channels[c]
		if !placesHandles(tangent.Mode) || tangent.Mode == doc.TangentAligned && i > 0 && i < t.Keys.Len()-1 {
			continue
		}
		handle := doc.Handle{Time: 1.0 / 3, Value: riseOf(*k, next)[c]/2 - riseOf(*k, further)[c]*fraction/6}
		if side == handles.In {
			tangent.In = handle
		} else {
			tangent.Out = handle
		}
	}
	k.Tangents = &tangents
}
