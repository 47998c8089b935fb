// Package place turns what the user does in the world, such as a move of so many centimetres,
// into the keys, rest poses and rig numbers that give that result. It knows no picture.
package place

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// Subject is a binding as it was when a gesture began. Every change is
// measured from there, so a step of a drag never builds on the step before.
type Subject struct {
	// AutoKey allows new keys, and Smooth is edit.Keying's.
	AutoKey, Smooth bool
	// Pose is where it is in the world.
	Pose pose.Pose

	poser *pose.Poser
	index int
	time  pose.Time
	space pose.Transform
	// rotation and yaw are the latest that were set, which keep a long turn from wrapping.
	rotation doc.Rotator
	yaw      doc.Optional[float64]
}

// Take takes hold of a binding at a moment.
func Take(p *pose.Poser, binding int, t pose.Time) *Subject {
	s := &Subject{Pose: p.Pose(binding, t), poser: p, index: binding, time: t, space: p.Space(binding, t)}
	s.rotation = s.Pose.Keyed.Rotation
	return s
}

// Binding returns the binding, which must not be written to.
func (s *Subject) Binding() *doc.Binding { return &s.document().Bindings[s.index] }

func (s *Subject) document() *doc.Document { return s.poser.Scene().Program().Document() }

// Has reports whether a binding of its kind has a property.
func (s *Subject) Has(kind *kinds.Track) bool {
	return slices.Contains(kinds.For(s.Binding().Kind), kind)
}

// Space returns what takes its keyed pose, and the points of its Path, into the world.
func (s *Subject) Space() pose.Transform { return s.space }

// Pivot returns the point that it rotates about. A clip that travels leaves that behind.
func (s *Subject) Pivot() mgl64.Vec3 {
	if s.Mover() != nil || s.Framer() != nil {
		return s.Pose.Origin
	}
	return s.space.Point(vectors.FromDoc(s.Pose.Keyed.Location))
}

// Axes returns how it faces in the world, less any shake where keys alone rotate it.
func (s *Subject) Axes() mgl64.Mat3 {
	if s.Aimer() != nil || s.facer() != nil {
		return s.Pose.Rigid().Axes
	}
	return s.space.Of(pose.Transform{Axes: euler.Axes(s.Pose.Keyed.Rotation)}).Rigid().Axes
}

// Number returns one of a rig's numbers, as its track or the rig itself has it.
func (s *Subject) Number(r *doc.Rig, member string) float64 {
	number, property := rigs.Of(r.Kind).Number(member), s.poser.Scene().PropertyTracks(s.index, doc.RigPropertyPath(r.ID, member))
	return min(max(s.poser.Numbers(&property, doc.Channels{number.Get(r)}, s.time)[0], number.Min), number.Max)
}

// Target returns where a rig's target is in the world, without its offset and with it.
func (s *Subject) Target(r *doc.Rig) (anchor, point mgl64.Vec3, found bool) {
	i := s.poser.Scene().Find(r.TargetBindingID)
	if i == pose.None || rigs.Of(r.Kind).Target == rigs.NoTarget {
		return anchor, point, false
	}
	anchor = s.poser.Pose(i, s.time).Origin
	if node, ok := s.poser.Node(i, r.TargetNode, s.time); ok && r.TargetNode != "" {
		anchor = node.Origin
	}
	return anchor, anchor.Add(s.SceneAxes().Mul3x1(s.offset(r))), true
}

// Source returns where in the world the node is that a rig moves, or else the binding.
func (s *Subject) Source(r *doc.Rig) mgl64.Vec3 {
	if kind := rigs.Of(r.Kind); kind.Node != rigs.NoNode {
		if node, found := s.poser.Node(s.index, kind.NodeOf(r), s.time); found {
			return node.Origin
		}
	}
	return s.Pose.Origin
}

var offsetMembers = [...]string{"offset.x", "offset.y", "offset.z"}

func (s *Subject) offset(r *doc.Rig) (offset mgl64.Vec3) {
	for axis, member := range offsetMembers {
		offset[axis] = s.Number(r, member)
	}
	return offset
}

// SceneAxes returns the scene's axes in the world, which its origin rotates.
func (s *Subject) SceneAxes() mgl64.Mat3 { return euler.Axes(s.document().Origin.Rotation) }

// Arm returns the way from an Orbit's target to the binding, in the scene's axes.
func (s *Subject) Arm(r *doc.Rig) mgl64.Vec3 {
	return euler.Axes(doc.Rotator{Pitch: s.Number(r, "pitch"), Yaw: s.Number(r, "yaw")}).Col(0).Mul(s.Number(r, "distance"))
}

// ruling returns the last rig that passes and acts with its whole weight, or nil.
func (s *Subject) ruling(passes func(r *doc.Rig) bool) *doc.Rig {
	rigs := s.Binding().Rigs
	for i := range slices.Backward(rigs) {
		if r := &rigs[i]; passes(r) && s.acts(r) && s.Number(r, "weight") >= 1 {
			return r
		}
	}
	return nil
}

func (s *Subject) acts(r *doc.Rig) bool {
	kind := rigs.Of(r.Kind)
	if kind.HasSubjects {
		return slices.ContainsFunc(r.Subjects, func(id string) bool { return s.poser.Scene().Find(id) != pose.None })
	}
	hasTarget := s.poser.Scene().Find(r.TargetBindingID) != pose.None
	return (kind.MinPoints == 0 || len(r.Points) > 0) && (kind.Target != rigs.NeedsTarget || hasTarget)
}

func moves(r *doc.Rig) bool { return rigs.Of(r.Kind).Effect == rigs.Locates }
func aims(r *doc.Rig) bool  { return rigs.Of(r.Kind).Gizmo.Has(rigs.FramingGizmo) }
func faces(r *doc.Rig) bool { return moves(r) && rigs.Of(r.Kind).SetsFacing(r) }

// Mover returns the Path or Orbit that overrules its location, or nil.
func (s *Subject) Mover() *doc.Rig { return s.ruling(moves) }

// Aimer returns the LookAt or Frame that overrules its pitch and yaw, or nil.
func (s *Subject) Aimer() *doc.Rig { return s.ruling(aims) }

func (s *Subject) facer() *doc.Rig { return s.ruling(faces) }

// Holder returns the Attach that has started last, or nil.
func (s *Subject) Holder() (latest *doc.Rig) {
	rigs := s.Binding().Rigs
	for i := range rigs {
		if r := &rigs[i]; r.Kind == doc.RigAttach && float64(r.StartFrame) <= s.time.Scene &&
			(latest == nil || r.StartFrame >= latest.StartFrame) {
			latest = r
		}
	}
	return latest
}

// settled returns a number that has changed without the digits that are only noise, and one that has not exactly as it was.
func settled(from, to float64, digits int) float64 {
	steps := math.Pow10(digits)
	if math.Abs(to-from)*steps < 0.5 {
		return from
	}
	return math.Round(to*steps)/steps + 0 // adding 0 turns -0 into 0
}
