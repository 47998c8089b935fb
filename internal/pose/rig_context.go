package pose

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/model/vectors"
	"cueline/internal/rigs"
)

// rigContext is what one rig's solver reads through one Poser. It implements rigs.PlaceContext.
type rigContext struct {
	poser   *Poser
	rig     *rig
	damping dampingHistory
	// followers holds, for each subject, the context of a rig that has it as its target.
	followers []*rigContext
}

func (c *rigContext) Document() *doc.Document { return c.poser.scene.program.Document() }

func (c *rigContext) Rig() *doc.Rig { return c.rig.Rig }

func (c *rigContext) Number(n *rigs.Number, t Time) float64 { return c.poser.number(c.rig, n, t) }

func (c *rigContext) Cycles(frequency *rigs.Number, t Time) float64 {
	a := c.rig.animation(frequency)
	if a == nil || a.tracks.Whole == None {
		return frequency.Get(c.rig.Rig) * c.Document().Rate.Seconds(t.Scene)
	}
	a.integrate.Do(func() { a.cycles = ShakeCycles(c.Document().Rate, 0, c.poser.scene.program.Track(a.tracks.Whole)) })
	return a.cycles(t)
}

func (c *rigContext) HasTarget() bool { return c.rig.target != None }

func (c *rigContext) Target(t Time) mgl64.Vec3 {
	if c.rig.node == None && c.rig.Socket == nil { // the common case, which needs no copy of a Pose
		return c.poser.inScene(c.rig.target, t).Origin.Add(c.poser.offset(c.rig, t))
	}
	return c.poser.target(c.rig, t).Origin
}

func (c *rigContext) TargetUp(t Time) mgl64.Vec3 {
	return vectors.Lerp(c.poser.target(c.rig, t).Axes.Col(2), mgl64.Vec3{0, 0, 1}, c.poser.meetingShare(c.rig, t))
}

func (c *rigContext) ArmLength() float64 { return c.rig.armLength }

func (c *rigContext) Measures() *character.Measures { return c.poser.scene.Measures(c.rig.binding) }

func (c *rigContext) DampedTarget(t Time) mgl64.Vec3 {
	return c.poser.dampedTarget(c.rig, &c.damping, t)
}

func (c *rigContext) Damped() bool { return c.rig.damped() }

func (c *rigContext) Spline() *rigs.ArcLengthSpline { return c.rig.spline() }

func (c *rigContext) node() *node { return c.poser.scene.nodes[c.rig.binding] }

func (c *rigContext) FromParent(point mgl64.Vec3, t Time) mgl64.Vec3 {
	space, _, _ := c.poser.holder(c.rig.binding, c.node().attachAt(t.Scene), t)
	return space.Point(point)
}

func (c *rigContext) Parent(t Time) rigs.Parent {
	space, _, held := c.poser.holder(c.rig.binding, c.node().attachAt(t.Scene), t)
	return rigs.Parent{Exists: held, Axes: space.Axes, Rotation: space.facing()}
}

func (c *rigContext) Before(frame float64) (*rigs.Body, Time) {
	t, result := c.poser.scene.lookBack(frame), new(rigs.Body)
	pose := c.poser.held(c.rig.binding, c.node().attachAt(t.Scene), t)
	c.poser.runPlaceRigs(c.rig.binding, c.rig.index, &pose, result, t)
	return result, t
}

func (c *rigContext) WeightOn(frame float64) float64 {
	return c.poser.weight(c.rig, c.poser.scene.lookBack(frame))
}

func (c *rigContext) History() (first, last float64) {
	const maxFrames = 1 << 20
	moves, duration := c.node().moves, float64(max(c.Document().Duration, 0))
	first = mgl64.Clamp(math.Floor(moves.Min), 0, duration)
	return first, mgl64.Clamp(math.Ceil(moves.Max), first, min(duration, first+maxFrames))
}

// lookBack returns a moment that a pose depends on, other than its own.
func (s *Scene) lookBack(frame float64) Time {
	if s.keyedOnEdit {
		return s.Frame(frame)
	}
	return Time{Scene: frame, Edit: frame, Shot: None}
}
