package place

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// Framer returns the Frame that composes the camera's picture, or nil.
func (s *Subject) Framer() *doc.Rig {
	if r := s.Aimer(); r != nil && rigs.Of(r.Kind).HasSubjects {
		return r
	}
	return nil
}

// Heads returns where in the world the heads of a rig's subjects are.
func (s *Subject) Heads(r *doc.Rig) (heads []mgl64.Vec3) {
	for _, id := range r.Subjects {
		if i := s.poser.Scene().Find(id); i != pose.None {
			heads = append(heads, s.poser.Landmarks(i, s.time).Head)
		}
	}
	return heads
}

// Focus returns the point between the Heads of a Framer, about which its camera moves.
func (s *Subject) Focus(r *doc.Rig) (focus mgl64.Vec3) {
	heads := s.Heads(r)
	for _, head := range heads {
		focus = focus.Add(head.Mul(1 / float64(len(heads))))
	}
	return focus
}

// reframe is Move for a camera that a Frame places. The move becomes a direction and an amount of room, which suit any cast.
func (c *Change) reframe(r *doc.Rig, by mgl64.Vec3) {
	s := c.s
	focus, toScene := s.Focus(r), s.SceneAxes().Transpose()
	from := toScene.Mul3x1(s.Pose.Origin.Sub(focus))
	to := from.Add(toScene.Mul3x1(by))
	if from.Len() == 0 || to.Len() == 0 {
		return
	}
	if !r.Zoom {
		c.number(r, rigs.Room.Member, s.Number(r, rigs.Room.Member)*to.Len()/from.Len(), s.AutoKey)
	}
	if rigs.SetsDirection(r) {
		yaw := func(v mgl64.Vec3) float64 { return mgl64.RadToDeg(math.Atan2(v[1], v[0])) }
		pitch := func(v mgl64.Vec3) float64 { return mgl64.RadToDeg(math.Atan2(v[2], v.Vec2().Len())) }
		turned := s.yaw.Value + math.Remainder(yaw(to)-yaw(from)-s.yaw.Value, 360)
		s.yaw = doc.Some(turned)
		c.number(r, rigs.Azimuth.Member, s.Number(r, rigs.Azimuth.Member)+turned, s.AutoKey)
		c.number(r, rigs.Elevation.Member, s.Number(r, rigs.Elevation.Member)+pitch(to)-pitch(from), s.AutoKey)
		return
	}
	if r.Zoom {
		c.relocate(by)
		return
	}
	// The camera's own location only gives the direction, so it swings round and keeps its distance.
	own := s.space.Point(vectors.FromDoc(s.Pose.Keyed.Location))
	if mover := s.Mover(); mover != nil && mover.Kind == doc.RigOrbit {
		_, target, _ := s.Target(mover)
		own = target.Add(s.SceneAxes().Mul3x1(s.Arm(mover)))
	}
	if turn := to.Normalize().Sub(from.Normalize()); turn.Len() > 1e-6 {
		c.relocate(s.SceneAxes().Mul3x1(turn).Mul(own.Sub(focus).Len()))
	}
}

// keyFraming keys the numbers that compose a Frame's picture.
func (c *Change) keyFraming(r *doc.Rig) {
	members := []string{rigs.Room.Member, "screenX", "screenY"}
	if rigs.SetsDirection(r) {
		members = append(members, rigs.Azimuth.Member, rigs.Elevation.Member)
	}
	for _, member := range members {
		path, label := doc.RigPropertyPath(r.ID, member), rigs.Of(r.Kind).Number(member).Label
		property, _ := c.tracks(path, label)
		c.key(path, edit.Keying{Frame: c.frame(property), Value: doc.FloatValue(c.s.Number(r, member))})
		c.done = append(c.done, label+" "+c.keyedOn(property))
	}
}
