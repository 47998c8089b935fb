package edit

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/euler"
	"cueline/internal/model/fit"
	"cueline/internal/model/handles"
	"cueline/internal/model/metric"
)

// reorienting gives keys of a Rotator track new orientations, with angles that follow on from key to key.
type reorienting struct {
	specs *specTable
	track *doc.Track
	// poses holds the orientation of every key, and moved marks the new ones.
	poses []mgl64.Quat
	moved []bool
	// curved is true if the track has free tangents, so that its straight segments are parts of a smooth motion.
	curved bool
	// arcs holds the segments near gimbal lock, by their first key. Blending each angle by itself would swing wide there.
	arcs map[int]*arc
}

func newReorienting(specs *specTable, t *doc.Track, list []doc.Keyframe) *reorienting {
	r := &reorienting{specs: specs, track: t, moved: make([]bool, len(list)), arcs: map[int]*arc{}}
	for _, k := range list {
		r.poses = append(r.poses, euler.Quat(k.Value.Rotator()))
		r.curved = r.curved || k.Tangents != nil
	}
	return r
}

// set gives key i an orientation, unless it differs from its own by rounding alone.
func (r *reorienting) set(i int, pose mgl64.Quat) {
	if euler.Angle(r.poses[i], pose) > 1e-9 {
		r.poses[i], r.moved[i] = pose, true
	}
}

// apply writes the angles. Where they reach an unmoved key on another branch, that key and the later ones change to it.
func (r *reorienting) apply(list []doc.Keyframe) {
	var branch euler.Branch
	old := slices.Clone(list)
	for i, k := range old {
		own := k.Value.Rotator()
		near := branch.Of(own)
		if i > 0 && (r.moved[i-1] || r.moved[i]) && !spins(old[i-1].Value.Rotator(), own) {
			a := r.arcAfter(list, i-1)
			near = a.steps[len(a.steps)-1]
			if rangesOf(a.steps...).nearGimbalLock() || rangesOf(old[i-1].Value.Rotator(), own).nearGimbalLock() {
				r.arcs[i-1] = a
			}
			branch = euler.NearestBranch(own, near)
		}
		list[i] = rebranched(r.track, k, branch)
		if r.moved[i] {
			angles := anglesOf(euler.Nearest(euler.FromQuat(r.poses[i]), near))
			for axis, angle := range angles {
				angles[axis] = math.Round(angle*1e9)/1e9 + 0 // drops the quaternion's rounding errors, and -0
			}
			list[i].Value = k.Value.WithChannels(angles)
		}
	}
	for i, moved := range r.moved {
		if moved {
			release(list, i-1, i+1)
		}
	}
}

// arc is the rotation over one segment.
type arc struct {
	from mgl64.Quat
	// shape is the rotation vector from the first orientation.
	shape fit.Shape
	// steps holds angles that follow on from each other, at even times from the first key to the second.
	steps []doc.Rotator
}

// arcAfter returns the arc that leaves key i, whose angles are final.
func (r *reorienting) arcAfter(list []doc.Keyframe, i int) *arc {
	// An arc that passes the pole by less than about one step goes through it; any other goes round.
	const stepAngle, mostSteps = 2, 96
	segment, frames := r.specs.resolver.Segment(r.track, i), list[i+1].Frame-list[i].Frame
	turn := euler.RotationVector(r.poses[i], r.poses[i+1])
	a := &arc{from: r.poses[i], shape: fit.Eased(segment.Spec, doc.Channels{}, doc.Channels(turn))}
	if segment.Kind == engine.SegmentFree || r.curved && segment.Spec.Mode == doc.ModeLinear {
		out, in := r.velocity(list, i).Mul(float64(frames)/3), r.velocity(list, i+1).Mul(float64(frames)/3)
		a.shape = fit.Eased(linearEase, doc.Channels{}, doc.Channels(turn))
		for c := range a.shape {
			a.shape[c].Y1, a.shape[c].Y2 = out[c], turn[c]-in[c]
		}
	}
	steps := min(max(frames, 1+int(turn.Len()/stepAngle)), mostSteps)
	a.steps = append(make([]doc.Rotator, 0, steps+1), list[i].Value.Rotator())
	for n := range steps {
		a.steps = append(a.steps, euler.Nearest(a.pose(float64(n+1)/float64(steps)), a.steps[n]))
	}
	return a
}

// velocity returns the angular velocity that an Auto tangent would give key i, in degrees a frame.
func (r *reorienting) velocity(list []doc.Keyframe, i int) mgl64.Vec3 {
	before, after := max(i-1, 0), min(i+1, len(list)-1)
	turn := euler.RotationVector(r.poses[before], r.poses[i]).Add(euler.RotationVector(r.poses[i], r.poses[after]))
	return turn.Mul(1 / float64(max(list[after].Frame-list[before].Frame, 1)))
}

func (a *arc) pose(alpha float64) doc.Rotator {
	return euler.FromQuat(euler.Rotated(a.from, mgl64.Vec3{a.shape[0].At(alpha), a.shape[1].At(alpha), a.shape[2].At(alpha)}))
}

// angles returns continuous angles along the arc.
func (a *arc) angles(alpha float64) (angles doc.Channels) {
	place := alpha * float64(len(a.steps)-1)
	n := min(int(place), len(a.steps)-2)
	from, to := anglesOf(a.steps[n]), anglesOf(a.steps[n+1])
	for axis := range angles {
		angles[axis] = from[axis] + (to[axis]-from[axis])*(place-float64(n))
	}
	if math.Cos(mgl64.DegToRad(from[pitch]))*math.Cos(mgl64.DegToRad(to[pitch])) <= 0 {
		return angles // the step goes through the pole, where exact angles would jump
	}
	return anglesOf(euler.Nearest(a.pose(alpha), rotator(angles)))
}

// arcTolerance is loose, since it is not worth a key on every frame to follow a motion that the edit itself has estimated.
var arcTolerance = doc.Tolerance{Share: doc.Some(1.0), MaxAngle: doc.Some(0.5)}

// refitted returns the keys with the segments near gimbal lock fitted to their arcs, which may add keys.
func (r *reorienting) refitted(list []doc.Keyframe) []doc.Keyframe {
	if len(r.arcs) == 0 {
		return list
	}
	t, exact := holding(r.track, list...), make([]bool, len(list))
	for i := range list {
		exact[i] = r.arcs[i] == nil || r.specs.steps(t, list[i]) || r.specs.resolver.Segment(t, i).Kind == engine.SegmentCustom
		if !exact[i] {
			list[i], list[i+1] = handles.Held(t, i), handles.Held(t, i+1)
		}
	}
	compiled := r.specs.resolver.Compile(t)
	sampler := compiled.Sampler()
	motion := fit.Motion{Metric: new(metric.Of(arcTolerance, compiled)), At: func(frame float64) doc.Channels {
		i := compiled.Search(frame) - 1
		if i < 0 || exact[i] {
			return sampler.Channels(frame)
		}
		return r.arcs[i].angles((frame - compiled.KeyFrame(i)) / (compiled.KeyFrame(i+1) - compiled.KeyFrame(i)))
	}}
	list, _ = r.specs.refit(t, list, motion, exact)
	return named(list)
}
