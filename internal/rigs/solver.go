package rigs

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/model/timemap"
	"cueline/internal/model/vectors"
)

// Context is what a solver reads: one rig, and the scene around it. Points are in the scene's axes, before its origin.
type Context interface {
	Document() *doc.Document
	Rig() *doc.Rig
	// Number returns one of the rig's numbers: its track's, kept within its bounds, or else the rig's own.
	Number(n *Number, t timemap.Time) float64
	// Cycles returns the integral of a frequency over the seconds up to t.
	Cycles(frequency *Number, t timemap.Time) float64
	// HasTarget reports whether there is a target to ask for. The solver of a kind that needs one is not run without it.
	HasTarget() bool
	// Target returns the target's location plus the offset. In the joint stage, that is as if no joint rig had acted,
	// so that characters can follow each other with no loop.
	Target(t timemap.Time) mgl64.Vec3
	// TargetUp returns the direction of that target's up axis.
	TargetUp(t timemap.Time) mgl64.Vec3
	// DampedTarget is Target, lagging by the numbers Damping and TimeOffset, if Damped.
	DampedTarget(t timemap.Time) mgl64.Vec3
	Damped() bool
}

// PlaceContext is the Context of the place stage.
type PlaceContext interface {
	Context
	// FromParent takes a point from the space of the binding's parent or holder into the scene.
	FromParent(point mgl64.Vec3, t timemap.Time) mgl64.Vec3
	Parent(t timemap.Time) Parent
	// Subjects returns those of the rig's subjects that exist, and after any its target if it HasTarget, in out if it has room.
	Subjects(t timemap.Time, out []Subject) []Subject
	// Spline returns the curve through the rig's points, of which there must be one.
	Spline() *ArcLengthSpline
	// ArmLength returns that of the binding at rest, in its parent's centimetres, for a rig that has StopShort.
	ArmLength() float64
	// Measures returns the binding's own proportions.
	Measures() *character.Measures
	// Faced returns the frame on which a Path ends, and where the binding that it faces is once both have arrived.
	// That is as if no Path had turned to anyone, so that two can face each other with no loop.
	Faced() (location mgl64.Vec3, arrival float64, ok bool)
	// Before returns the pose that the rig starts from on another scene frame, and that moment.
	Before(frame float64) (*Body, timemap.Time)
	// WeightOn returns the rig's weight on another scene frame.
	WeightOn(frame float64) float64
	// History returns the first and last whole frames that a solver need look at: nothing changes outside them.
	History() (first, last float64)
}

// Parent is the space of a binding's parent or holder, if Exists. Rotation is Axes without scale or mirroring.
type Parent struct {
	Exists         bool
	Axes, Rotation mgl64.Mat3
}

// PlaceSolver moves a binding from the pose so far, by a weight in (0, 1]. The result must depend on nothing but the time.
type PlaceSolver func(b *Body, weight float64, t timemap.Time)

// JointSolver is a joint rig that has been fitted to a model.
type JointSolver struct {
	// Rotates lists the nodes that Solve may rotate, from the top down. Export gives each a track.
	Rotates []int
	// RotatesWith adds a node to those, for a rig in which a number is not always 0.
	RotatesWith map[*Number]int
	// Solve rotates them from the pose so far, by a weight in (0, 1]. The result must depend on nothing but the time.
	Solve func(c Context, s *Skeleton, weight float64, t timemap.Time)
}

// Skeleton is the pose of a binding's model in the joint stage.
type Skeleton struct {
	Pose *character.Pose
	// FromScene takes the scene's space into the model's.
	FromScene mgl64.Mat4
}

// InModel takes a point from the scene's space into the model's.
func (s *Skeleton) InModel(point mgl64.Vec3) mgl64.Vec3 {
	return s.FromScene.Mul4x1(point.Vec4(1)).Vec3()
}

// Instant is a time, in frames, too short for anything to move but by a jump.
const Instant = 1e-6

// Body is a binding on its way through the place stage, in the scene's axes.
type Body struct {
	doc.Pose
	// Strain is the logarithm of what rigs have multiplied each axis of the scale by.
	Strain mgl64.Vec3
	// orbit is the Orbit that has just located the binding, if any has, and orbitYaw its yaw.
	orbit    *doc.Rig
	orbitYaw float64
}

// MoveTo blends the location towards a goal.
func (b *Body) MoveTo(goal mgl64.Vec3, weight float64) {
	if weight < 1 {
		goal = vectors.Lerp(vectors.FromDoc(b.Location), goal, weight)
	}
	b.Location = vectors.ToDoc(goal)
	b.orbit = nil
}
