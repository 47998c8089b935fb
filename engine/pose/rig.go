package pose

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/kinds"
	"cueline/internal/model/vectors"
)

// rig is a doc.Rig with its target and its tracks found.
type rig struct {
	*doc.Rig
	act          action
	target, node int
	animated     []animatedNumber
}

type animatedNumber struct {
	*kinds.Number
	drivers *Drivers
}

// action moves a binding, from the pose so far, as far as the weight says.
type action func(p *Poser, m *moving, weight float64, t Time)

// actions prepares each kind of rig that acts on the pose so far. An Attach picks the parent instead.
var actions = map[doc.RigKind]func(s *Scene, r *rig) action{
	doc.RigPath:   followPath,
	doc.RigOrbit:  orbit,
	doc.RigLookAt: lookAt,
	doc.RigShake:  shake,
}

// moving is a binding on its way through its rigs, in the scene's axes.
type moving struct {
	doc.Pose
	binding int
}

func (s *Scene) addRigs(binding int) {
	n := &s.nodes[binding]
	for i := range n.binding.Rigs {
		r := rig{Rig: &n.binding.Rigs[i], target: None, node: None}
		kind := kinds.OfRig(r.Kind)
		if kind.Target != kinds.NoTarget {
			r.target = s.Find(r.TargetBindingID)
			r.node = s.targetNode(binding, &r)
		}
		for _, number := range kind.Numbers {
			if drivers := n.others[doc.RigPropertyPath(r.ID, number.Member)]; drivers != nil {
				r.animated = append(r.animated, animatedNumber{number, drivers})
			}
		}
		if r.Kind == doc.RigAttach {
			n.attaches = append(n.attaches, r)
		} else if actions[r.Kind] != nil {
			n.rigs = append(n.rigs, r)
		}
	}
	slices.SortStableFunc(n.attaches, func(a, b rig) int { return cmp.Compare(a.StartFrame, b.StartFrame) })
	for i := range n.rigs {
		n.rigs[i].act = actions[n.rigs[i].Kind](s, &n.rigs[i])
	}
}

func (r *rig) animation(member string) *animatedNumber {
	for i := range r.animated {
		if r.animated[i].Member == member {
			return &r.animated[i]
		}
	}
	return nil
}

// changes returns the scene frames outside which the rig adds no motion to that of its target's binding.
func (r *rig) changes(s *Scene, n *node) engine.Extent {
	if r.Kind == doc.RigShake || r.DampingSeconds > 0 || r.animation("dampingSeconds") != nil {
		return always
	}
	extent := engine.EmptyExtent()
	for _, number := range r.animated {
		extent = extent.Union(s.Changes(number.drivers))
	}
	if r.target != None && r.node != None {
		extent = extent.Union(s.nodes[r.target].body.moves)
	}
	switch r.Kind {
	case doc.RigAttach:
		extent = extent.With(float64(r.StartFrame) - 1).With(float64(r.StartFrame))
	case doc.RigLookAt:
		extent = extent.Union(s.Changes(&n.fieldOfView))
	}
	return extent
}

// number returns one of a rig's numbers: its track's, kept within its bounds, or else the rig's own.
func (p *Poser) number(r *rig, member string, own float64, t Time) float64 {
	if a := r.animation(member); a != nil {
		return mgl64.Clamp(p.Numbers(a.drivers, doc.Channels{own}, t)[0], a.Min, a.Max)
	}
	return own
}

// target returns a rig's target, moved by the offset.
func (p *Poser) target(r *rig, t Time) Pose {
	target := p.nodeInScene(r.target, r.node, t)
	target.Origin = target.Origin.Add(mgl64.Vec3{
		p.number(r, "offset.x", r.Offset.X, t), p.number(r, "offset.y", r.Offset.Y, t), p.number(r, "offset.z", r.Offset.Z, t),
	})
	return target
}

func (p *Poser) applyRigs(binding int, pose *Pose, t Time) {
	rigs := p.scene.nodes[binding].rigs
	if len(rigs) == 0 {
		return
	}
	s := p.states.at(binding)
	if s.moving == nil {
		s.moving = new(moving)
	}
	*s.moving = moving{pose.Decomposed(), binding}
	for i := range rigs {
		if weight := p.number(&rigs[i], "weight", rigs[i].Weight, t); weight > 0 {
			rigs[i].act(p, s.moving, min(weight, 1), t)
		}
	}
	pose.placement = placed(s.moving.Pose)
}

func (m *moving) moveTo(goal mgl64.Vec3, weight float64) {
	if weight < 1 {
		goal = vectors.Lerp(vectors.FromDoc(m.Location), goal, weight)
	}
	m.Location = vectors.ToDoc(goal)
}

// turned returns an angle brought towards a goal the short way.
func turned(angle, goal, weight float64) float64 {
	return angle + weight*math.Remainder(goal-angle, 360)
}
