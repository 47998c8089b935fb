package pose

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/model/vectors"
	"cueline/internal/rigs"
)

// rig is a doc.Rig with its kind, its target and its tracks found.
type rig struct {
	*doc.Rig
	kind         *rigs.Kind
	target, node int
	// subjects holds the binding of each of the rig's subjects, or None.
	subjects []int
	// faced is the binding that a Path ends facing, or None.
	faced int
	// grip is the offset from that node of a target that is a hand's grip, or nil.
	grip *mgl64.Mat4
	// binding is the one that the rig moves, and index the rig's position among its place rigs.
	binding, index int
	animated       []animatedNumber
	// spline is nil for a kind with no points.
	spline func() *rigs.ArcLengthSpline
	// joints is set in the joint stage.
	joints rigs.JointSolver
	// meeting is set for an IK that meets its target halfway, and armLength for a Path that stops short.
	meeting   *meetingLimbs
	armLength float64
}

// animatedNumber is a rig's number that has tracks.
type animatedNumber struct {
	*rigs.Number
	tracks *PropertyTracks

	integrate sync.Once
	cycles    func(Time) float64
}

// addRigs sorts a binding's rigs into their stages.
func (s *Scene) addRigs(binding int) {
	n := s.nodes[binding]
	for i := range n.binding.Rigs {
		r := s.newRig(binding, &n.binding.Rigs[i])
		switch r.kind.Stage {
		case rigs.PlaceStage:
			r.index = len(n.placeRigs)
			n.placeRigs = append(n.placeRigs, r)
			n.aimed = n.aimed || r.kind.SetsFacing(r.Rig)
		case rigs.JointStage:
			s.addJointRig(r)
		case rigs.AttachStage:
			n.attaches = append(n.attaches, r)
		}
	}
	slices.SortStableFunc(n.attaches, func(a, b rig) int { return cmp.Compare(a.StartFrame, b.StartFrame) })
}

func (s *Scene) newRig(binding int, source *doc.Rig) rig {
	r := rig{Rig: source, kind: rigs.Of(source.Kind), target: None, node: None, faced: None, binding: binding}
	if r.kind.Travels {
		r.faced = s.Find(r.FaceBindingID)
	}
	if r.kind.Target != rigs.NoTarget {
		r.target = s.Find(r.TargetBindingID)
		r.node = s.targetNode(binding, &r)
	}
	if r.kind.HasSubjects {
		r.target = s.Find(r.TargetBindingID)
		for _, id := range r.Subjects {
			r.subjects = append(r.subjects, s.Find(id))
		}
	}
	if r.node != None {
		socket, _ := s.Model(r.target).Socket(r.TargetNode)
		r.grip = socket.Offset
	}
	if r.kind.MinPoints > 0 {
		r.spline = sync.OnceValue(func() *rigs.ArcLengthSpline { return rigs.NewArcLengthSpline(source.Points, source.Closed) })
	}
	for _, number := range r.kind.Numbers {
		if tracks := s.nodes[binding].others[doc.RigPropertyPath(r.ID, number.Member)]; tracks != nil {
			r.animated = append(r.animated, animatedNumber{Number: number, tracks: tracks})
		}
	}
	if r.uses(rigs.StopShort) {
		r.armLength = s.ArmLength(binding)
	}
	return r
}

// uses reports whether a rig has a number, and that is not always 0.
func (r *rig) uses(number *rigs.Number) bool {
	return slices.Contains(r.kind.Numbers, number) && (number.Get(r.Rig) != 0 || r.animation(number) != nil)
}

func (r *rig) socket() character.Socket { return character.Socket{Node: r.node, Offset: r.grip} }

func (r *rig) animation(number *rigs.Number) *animatedNumber {
	for i := range r.animated {
		if r.animated[i].Number == number {
			return &r.animated[i]
		}
	}
	return nil
}

// changes returns the scene frames outside which the rig adds no motion to that of its target's binding.
func (r *rig) changes(s *Scene, n *node) engine.Extent {
	if !r.kind.Settles || r.damped() {
		return always
	}
	extent := engine.EmptyExtent()
	for i := range r.animated {
		extent = extent.Union(s.Changes(r.animated[i].tracks))
	}
	if r.target != None && r.node != None {
		extent = extent.Union(s.nodes[r.target].animator.moves)
	}
	if r.kind.Stage == rigs.AttachStage {
		extent = extent.With(float64(r.StartFrame) - 1).With(float64(r.StartFrame) + float64(max(r.BlendFrames, 0)))
	}
	if r.kind.Effect == rigs.Aims {
		extent = extent.Union(s.Changes(&n.fieldOfView))
	}
	return extent
}

// number returns one of a rig's numbers: its track's, kept within its bounds, or else the rig's own.
func (p *Poser) number(r *rig, number *rigs.Number, t Time) float64 {
	own := number.Get(r.Rig)
	if a := r.animation(number); a != nil {
		return mgl64.Clamp(p.Numbers(a.tracks, doc.Channels{own}, t)[0], a.Min, a.Max)
	}
	return own
}

// target returns a rig's target, moved by the offset.
func (p *Poser) target(r *rig, t Time) Pose {
	target := p.nodeInScene(r.target, r.socket(), t)
	if r.Socket != nil {
		target.placement = target.of(new(placed(*r.Socket)))
	}
	if share := p.meetingShare(r, t); share > 0 {
		target.Origin = vectors.Lerp(target.Origin, p.meetingPoint(r, t), share)
	}
	target.Origin = target.Origin.Add(p.offset(r, t))
	return target
}

func (p *Poser) offset(r *rig, t Time) mgl64.Vec3 {
	if len(r.animated) == 0 {
		return vectors.FromDoc(r.Offset)
	}
	return mgl64.Vec3{p.number(r, rigs.Offset[0], t), p.number(r, rigs.Offset[1], t), p.number(r, rigs.Offset[2], t)}
}

// weight returns how far a rig acts: not at all, if it needs a target and has none.
func (p *Poser) weight(r *rig, t Time) float64 {
	if r.target == None && r.kind.Target == rigs.NeedsTarget {
		return 0
	}
	return min(p.number(r, rigs.Weight, t), 1)
}
