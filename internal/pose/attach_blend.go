package pose

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
	"cueline/internal/rigs"
	"cueline/internal/sys/scalar"
)

// attachBlend is what stays the same while an Attach eases in.
type attachBlend struct {
	// unstep undoes a step in the binding's own keys on the Attach's frame, which seats it in its new holder.
	unstep placement
	// halfway is the rotation between the two poses in the middle of the blend. It picks which way round the blend goes.
	halfway mgl64.Quat
}

// easedInto returns the space that puts a binding part of the way from its last holder to an Attach's, whose space is given.
func (p *Poser) easedInto(binding, attach int, space *placement, t Time) placement {
	r, blend := &p.scene.nodes[binding].attaches[attach], p.attachBlend(binding, attach)
	weight := scalar.Smoothstep(scalar.Unit((t.Scene - float64(r.StartFrame)) / float64(r.BlendFrames)))
	own := p.keyed(binding, t).placement
	from, to := p.blendEnds(binding, attach, space, &own, &blend.unstep, t)
	between := rotationBetween(from, to)
	if between.Dot(blend.halfway) < 0 {
		between = between.Scale(-1)
	}
	lerp := func(a, b doc.Vector) doc.Vector {
		return vectors.ToDoc(vectors.Lerp(vectors.FromDoc(a), vectors.FromDoc(b), weight))
	}
	eased := placed(doc.Pose{
		Location: lerp(from.Location, to.Location), Scale: lerp(from.Scale, to.Scale),
		Rotation: euler.FromQuat(euler.Quat(from.Rotation).Mul(character.PartOf(between, weight))),
	})
	back := own.inverse()
	return eased.of(&back)
}

// blendEnds returns a binding's pose under the holder before an Attach, and in the Attach's space.
func (p *Poser) blendEnds(binding, attach int, space, own, unstep *placement, t Time) (from, to doc.Pose) {
	before, _, _ := p.holder(binding, attach-1, t)
	before = before.of(unstep)
	before = before.of(own)
	after := space.of(own)
	return before.decomposed(), after.decomposed()
}

func rotationBetween(from, to doc.Pose) mgl64.Quat {
	return euler.Quat(from.Rotation).Conjugate().Mul(euler.Quat(to.Rotation))
}

func (p *Poser) attachBlend(binding, attach int) *attachBlend {
	attaches, s := p.scene.nodes[binding].attaches, p.states.at(binding)
	if s.blends == nil {
		s.blends = make([]*attachBlend, len(attaches))
	}
	if s.blends[attach] != nil {
		return s.blends[attach]
	}
	start := float64(attaches[attach].StartFrame)
	justBefore := max(start-rigs.Instant, min(start, 0)) // nothing plays before frame 0
	before, after := p.keyed(binding, p.scene.lookBack(justBefore)), p.keyed(binding, p.scene.lookBack(start))
	back := after.inverse()
	blend := &attachBlend{unstep: before.of(&back)}

	middle := p.scene.lookBack(start + float64(attaches[attach].BlendFrames)/2)
	space, _, _ := p.settledHolder(binding, attach, middle)
	own := p.keyed(binding, middle).placement
	from, to := p.blendEnds(binding, attach, &space, &own, &blend.unstep, middle)
	blend.halfway = rotationBetween(from, to)
	lean := blend.halfway.W
	if halfTurn := math.Abs(lean) < 1e-5; halfTurn {
		lean = p.swingToHolder(&attaches[attach], from, blend.halfway.V, middle)
	}
	if lean < 0 {
		blend.halfway = blend.halfway.Scale(-1)
	}
	s.blends[attach] = blend
	return blend
}

// swingToHolder is above 0 if rotating a pose about one of its own axes swings its front and top towards an Attach's holder.
// That settles a half turn, as between two who face each other, by the scene and not by rounding, so a mirror image agrees.
func (p *Poser) swingToHolder(r *rig, from doc.Pose, axis mgl64.Vec3, t Time) float64 {
	toward := mgl64.Vec3{0, 0, -1}
	if r.target != None {
		toward = p.inScene(r.target, t).Origin.Sub(vectors.FromDoc(from.Location))
	}
	return euler.Axes(from.Rotation).Mul3x1(axis.Cross(mgl64.Vec3{1, 0, 1})).Dot(toward)
}
