package place

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
	"cueline/internal/model/override"
	"cueline/internal/model/vectors"
	"cueline/internal/rigs"
)

// Move shifts the binding by so much in the world. On an Orbit, that sets the Orbit's numbers, and under a Frame that rig's.
func (c *Change) Move(by mgl64.Vec3) {
	if r := c.s.Framer(); r != nil {
		c.reframe(r, by)
	} else {
		c.relocate(by)
	}
}

func (c *Change) relocate(by mgl64.Vec3) {
	s := c.s
	switch r := s.Mover(); {
	case by == mgl64.Vec3{}:
	case r == nil:
		from := s.Pose.Keyed.Location
		c.property(kinds.Location, vectorValue(from), vectorValue(c.shifted(from, by)))
		c.remark(moves)
	case r.Kind == doc.RigOrbit:
		arm := s.Arm(r).Add(s.SceneAxes().Transpose().Mul3x1(by))
		c.swing(r, arm, math.Atan2(arm[2], arm.Vec2().Len()))
		c.number(r, "distance", arm.Len(), s.AutoKey)
	default:
		c.overruled = fmt.Errorf("%s sets the location of %s: drag its points, or lower its weight",
			rigName(r), kinds.BindingName(s.Binding().ID))
	}
}

// shifted returns a point of the binding's space after a move in the world.
func (c *Change) shifted(from doc.Vector, by mgl64.Vec3) doc.Vector {
	back, ok := c.s.space.Inverse()
	if !ok {
		c.fail("%s cannot move, because what holds it is scaled to nothing", kinds.BindingName(c.s.Binding().ID))
		return from
	}
	to, moved := vectors.FromDoc(from), back.Axes.Mul3x1(by)
	for axis := range to {
		// A hundredth of a centimetre in the world takes more digits under a parent that is scaled up.
		digits := 2 + min(max(math.Round(math.Log10(c.s.space.Axes.Col(axis).Len())), 0), 10)
		to[axis] = settled(to[axis], to[axis]+moved[axis], int(digits))
	}
	return vectors.ToDoc(to)
}

// remark says so if a rig has only a part of its weight, since the binding then lags behind the pointer.
func (c *Change) remark(passes func(r *doc.Rig) bool) {
	rigs := c.s.Binding().Rigs
	for i := range rigs {
		if r := &rigs[i]; passes(r) && c.s.acts(r) && c.s.Number(r, "weight") > 0 {
			c.remarks = append(c.remarks, "It shows only in part, because of "+rigName(r))
			return
		}
	}
}

// Swing is Move for an Orbit that keeps its distance: a level move sets the yaw, and a rise the pitch.
func (c *Change) Swing(r *doc.Rig, by mgl64.Vec3) {
	arm, pitch := c.s.Arm(r), mgl64.DegToRad(c.s.Number(r, "pitch"))
	by = c.s.SceneAxes().Transpose().Mul3x1(by)
	if math.Abs(by[2]) > 1e-9 && arm.Len() > 0 {
		pitch = math.Asin(mgl64.Clamp((arm[2]+by[2])/arm.Len(), -1, 1))
	} else if math.Cos(pitch) < 0 {
		pitch = math.Asin(math.Sin(pitch))
	}
	c.swing(r, arm.Add(by), pitch)
}

// swing sets an Orbit's yaw to that of an arm, and its pitch to an upright one in radians.
func (c *Change) swing(r *doc.Rig, arm mgl64.Vec3, pitch float64) {
	s := c.s
	last, was := s.Number(r, "yaw"), s.Number(r, "pitch")
	if s.yaw.Set {
		last = s.yaw.Value
	}
	yaw := mgl64.RadToDeg(math.Atan2(arm[1], arm[0]))
	pitch = mgl64.RadToDeg(pitch)
	if math.Abs(math.Remainder(was, 360)) > 90 {
		yaw, pitch = yaw+180, 180-pitch // it is over the pole, and stays so
	}
	if arm.Vec2().Len() < 1e-9 {
		yaw = last
	}
	s.yaw = doc.Some(last + math.Remainder(yaw-last, 360))
	c.number(r, "yaw", s.yaw.Value, s.AutoKey)
	c.number(r, "pitch", was+math.Remainder(pitch-was, 360), s.AutoKey)
}

// Reach lengthens an Orbit's arm.
func (c *Change) Reach(r *doc.Rig, by float64) {
	c.number(r, "distance", c.s.Number(r, "distance")+by, c.s.AutoKey)
}

// Turn rotates the binding about its pivot, by a rotation of the world.
func (c *Change) Turn(by mgl64.Mat3) {
	s := c.s
	outer, facing := s.space.UnitAxes(), s.facing()
	if cmp.Or(s.Aimer(), s.facer()) != nil {
		s.rotation = facing
	}
	s.rotation = euler.Nearest(euler.FromAxes(outer.Transpose().Mul3(by).Mul3(outer).Mul3(euler.Axes(facing))), s.rotation)
	c.face(s.rotation)
}

// face changes the keyed rotation by as much as leads from the way that the binding faces to another.
func (c *Change) face(wanted doc.Rotator) {
	s := c.s
	rig, from, facing := cmp.Or(s.Aimer(), s.facer()), s.Pose.Keyed.Rotation, s.facing()
	rotated := func(own, was, now float64) float64 { return settled(own, own+now-was, 3) }
	to := doc.Rotator{
		Pitch: rotated(from.Pitch, facing.Pitch, wanted.Pitch),
		Yaw:   rotated(from.Yaw, facing.Yaw, wanted.Yaw),
		Roll:  rotated(from.Roll, facing.Roll, wanted.Roll),
	}
	switch {
	case rig == nil:
		c.remark(func(r *doc.Rig) bool { return aims(r) || faces(r) })
	case rig == s.Framer() && (to.Pitch != from.Pitch || to.Yaw != from.Yaw):
		to, c.overruled = from, fmt.Errorf("%s sets where %s looks: move it, or set Screen X and Y",
			rigName(rig), kinds.BindingName(s.Binding().ID))
	case aims(rig) && (to.Pitch != from.Pitch || to.Yaw != from.Yaw):
		to, c.overruled = from, fmt.Errorf("%s sets where %s looks: drag its target, or lower its weight",
			rigName(rig), kinds.BindingName(s.Binding().ID))
	case to.Yaw != from.Yaw:
		to.Yaw, c.overruled = from.Yaw,
			fmt.Errorf("%s sets the yaw of %s: stop it facing forward, or lower its weight", rigName(rig), kinds.BindingName(s.Binding().ID))
	}
	c.property(kinds.Rotation, doc.RotatorValue(from.Pitch, from.Yaw, from.Roll), doc.RotatorValue(to.Pitch, to.Yaw, to.Roll))
}

// Scale multiplies the binding's size along its own axes. A size of nothing grows as one of 1 would.
func (c *Change) Scale(by mgl64.Vec3) {
	from := c.s.Pose.Keyed.Scale
	to := vectors.FromDoc(from)
	for axis, size := range to {
		if size == 0 {
			to[axis] = settled(0, by[axis]-1, 3)
		} else {
			to[axis] = settled(size, size*by[axis], 3-int(min(math.Ceil(math.Log10(math.Abs(size))), 0)))
		}
	}
	c.property(kinds.Scale, vectorValue(from), vectorValue(vectors.ToDoc(to)))
}

// SetFieldOfView sets the degrees that a camera sees across.
func (c *Change) SetFieldOfView(degrees float64) {
	from := c.s.Pose.Keyed.FieldOfView
	if r := c.s.Framer(); r != nil && r.Zoom {
		wider := vectors.HalfViewWidth(degrees) / vectors.HalfViewWidth(from)
		c.number(r, rigs.Room.Member, c.s.Number(r, rigs.Room.Member)*wider, c.s.AutoKey)
		return
	}
	c.property(kinds.FieldOfView, doc.FloatValue(from), doc.FloatValue(settled(from, degrees, 3)))
}

// Frame shifts the target of a LookAt or a Frame in the picture, right and up, by fractions of half the picture.
func (c *Change) Frame(r *doc.Rig, right, up float64) {
	c.number(r, "screenX", c.s.Number(r, "screenX")+right, c.s.AutoKey)
	c.number(r, "screenY", c.s.Number(r, "screenY")+up, c.s.AutoKey)
}

// Offset shifts a rig's target by so much in the world. Only an offset that has a track gets a key.
func (c *Change) Offset(r *doc.Rig, by mgl64.Vec3) {
	to := c.s.offset(r).Add(c.s.SceneAxes().Transpose().Mul3x1(by))
	for axis, member := range offsetMembers {
		c.number(r, member, to[axis], false)
	}
}

// MovePoint shifts a point of a Path by so much in the world.
func (c *Change) MovePoint(r *doc.Rig, i int, by mgl64.Vec3) {
	if moved := c.shifted(r.Points[i], by); moved != r.Points[i] {
		c.rig(r, func(r *doc.Rig) {
			r.Points = slices.Clone(r.Points)
			r.Points[i] = moved
		})
		c.reportPoint(moved, i, len(r.Points))
	}
}

// AddPoint gives a Path a new point i, at a location in the world.
func (c *Change) AddPoint(r *doc.Rig, i int, at mgl64.Vec3) {
	beside := r.Points[max(i-1, 0)]
	point := c.shifted(beside, at.Sub(c.s.space.Point(vectors.FromDoc(beside))))
	c.reportPoint(point, i, len(r.Points)+1)
	c.rig(r, func(r *doc.Rig) { override.SplicePoints(r, i, i, point) })
}

func (c *Change) reportPoint(point doc.Vector, i, count int) {
	c.done = append(c.done, fmt.Sprintf("Point %d of %d: %s", i+1, count, numbers(vectorValue(point))))
}

// DeletePoint takes a point from a Path.
func (c *Change) DeletePoint(r *doc.Rig, i int) {
	if least := rigs.Of(r.Kind).MinPoints; len(r.Points) <= least {
		c.fail("%s needs at least %d points", rigName(r), least)
	}
	c.rig(r, func(r *doc.Rig) { override.SplicePoints(r, i, i+1) })
	c.done = append(c.done, fmt.Sprintf("Deleted point %d", i+1))
}

func vectorValue(v doc.Vector) doc.Value { return doc.VectorValue(v.X, v.Y, v.Z) }
