package pose

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
	"cueline/internal/model/vectors"
)

// rig is a doc.Rig with its target and its tracks found.
type rig struct {
	*doc.Rig
	act          action
	target, node int
	// binding is the one that the rig moves, and index the rig's place in its list.
	binding, index int
	animated       []animatedNumber
}

type animatedNumber struct {
	*kinds.Number
	drivers *PropertyTracks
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
	// orbit is the Orbit that has just placed the binding, if any has.
	orbit *rig
}

// rigMemory is what a Poser has worked out for one rig on other frames. None of it changes a result.
type rigMemory struct {
	trail   trail
	sights  sightMemory
	winding windingMemory
}

func (p *Poser) memory(r *rig) *rigMemory {
	s := p.states.at(r.binding)
	if s.rigs == nil {
		s.rigs = make([]rigMemory, len(p.scene.nodes[r.binding].rigs))
	}
	return &s.rigs[r.index]
}

// instant is a time, in frames, too short for anything to move but by a jump.
const instant = 1e-6

// lookBack returns a moment that a pose depends on, other than its own.
func (s *Scene) lookBack(frame float64) Time {
	if s.keyedOnEdit {
		return s.Frame(frame)
	}
	return Time{Scene: frame, Edit: frame, Shot: None}
}

// maxHistory is the most frames that a rig looks through for an earlier direction.
const maxHistory = 1 << 20

// history returns the first and last whole frames that a rig need look at: nothing changes outside them.
func (s *Scene) history(r *rig) (first, last float64) {
	moves, duration := s.nodes[r.binding].moves, float64(max(s.program.Document().Duration, 0))
	first = mgl64.Clamp(math.Floor(moves.Min), 0, duration)
	return first, mgl64.Clamp(math.Ceil(moves.Max), first, min(duration, first+maxHistory))
}

func (s *Scene) addRigs(binding int) {
	n := &s.nodes[binding]
	for i := range n.binding.Rigs {
		r := rig{Rig: &n.binding.Rigs[i], target: None, node: None, binding: binding}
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
		n.rigs[i].index = i
		n.aimed = n.aimed || n.rigs[i].Kind == doc.RigLookAt || n.rigs[i].Kind == doc.RigPath && n.rigs[i].FaceForward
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
	if r.Kind == doc.RigShake || r.damped() {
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
	target.Origin = target.Origin.Add(p.offset(r, t))
	return target
}

func (p *Poser) offset(r *rig, t Time) mgl64.Vec3 {
	return mgl64.Vec3{p.number(r, "offset.x", r.Offset.X, t), p.number(r, "offset.y", r.Offset.Y, t), p.number(r, "offset.z", r.Offset.Z, t)}
}

func (p *Poser) weight(r *rig, t Time) float64 { return min(p.number(r, "weight", r.Weight, t), 1) }

func (p *Poser) applyRigs(binding int, pose *Pose, t Time) {
	n := &p.scene.nodes[binding]
	if len(n.rigs) == 0 {
		return
	}
	s := p.states.at(binding)
	if s.moving == nil {
		s.moving = new(moving)
	}
	p.runRigs(n, n.rigs, pose, s.moving, t)
	pose.placement = placed(s.moving.Pose)
}

// before returns the pose that a rig starts from at another time.
func (p *Poser) before(r *rig, t Time) *moving {
	n, m := &p.scene.nodes[r.binding], new(moving)
	pose := p.held(r.binding, n.attachAt(t.Scene), t)
	p.runRigs(n, n.rigs[:r.index], &pose, m, t)
	return m
}

func (p *Poser) runRigs(n *node, rigs []rig, from *Pose, m *moving, t Time) {
	*m = moving{Pose: from.Decomposed()}
	if n.aimed {
		m.mirrorSideways()
	}
	for i := range rigs {
		if weight := p.weight(&rigs[i], t); weight > 0 {
			rigs[i].act(p, m, weight, t)
		}
	}
}

// mirrorSideways rewrites the same pose with any mirror on its right axis, so that its rotation says which way it faces.
func (m *moving) mirrorSideways() {
	sign := signs(vectors.FromDoc(m.Scale))
	if sign[0] > 0 && sign[2] > 0 {
		return
	}
	flip := mgl64.Vec3{sign[0], sign[0] * sign[2], sign[2]}
	m.Rotation = euler.FromAxes(scaled(euler.Axes(m.Rotation), flip))
	m.Scale = doc.Vector{X: m.Scale.X * flip[0], Y: m.Scale.Y * flip[1], Z: m.Scale.Z * flip[2]}
}

func (m *moving) moveTo(goal mgl64.Vec3, weight float64) {
	if weight < 1 {
		goal = vectors.Lerp(vectors.FromDoc(m.Location), goal, weight)
	}
	m.Location, m.orbit = vectors.ToDoc(goal), nil
}
