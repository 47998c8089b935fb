package viewport

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/editor/place"
	"cueline/internal/model/euler"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
)

const (
	orbitDegreesPerUnit = 0.35
	// maxPitch is the pitch, short of the pole, at which a flight stops.
	maxPitch = 89
	// A dolly closes in on the subject by a factor of e in so many units.
	dollyUnits = 250
	// defaultDistance, in centimetres, is how far ahead the subject is taken to be where there is none.
	defaultDistance = 400
	// Keys fly the distance to the subject in a second, within these speeds in centimetres a second.
	slowest, fastest = 100, 5000
)

// flight is an eye on its way through the world.
type flight struct {
	at     vec
	facing doc.Rotator
	// subject is what it orbits and closes in on.
	subject vec
	// looked is how far the pointer has turned it, in units.
	looked paint.Point
	lens   *stage.Lens
	// show puts the view or the camera where the flight is.
	show  func()
	keyed bool
	// framed says that a Frame rig places the eye.
	framed bool
}

func (f *flight) reach() float64 { return max(f.subject.Sub(f.at).Len(), 1) }

func (f *flight) turn(yaw, pitch float64) {
	f.facing.Yaw += yaw
	f.facing.Pitch = min(max(f.facing.Pitch+pitch, min(-maxPitch, f.facing.Pitch)), max(maxPitch, f.facing.Pitch))
}

// look turns the eye where it is, at the pace of its lens.
func (f *flight) look(dx, dy float64) {
	pace := f.lens.Spanning(1)
	f.turn(dx*pace, -dy*pace)
	f.looked.X, f.looked.Y = f.looked.X+dx, f.looked.Y+dy
}

// orbit keeps the subject where it is in the picture.
func (f *flight) orbit(dx, dy float64) {
	if f.framed { // the rig aims, so each axis of the drag changes one of its numbers alone
		f.facing = euler.FromAxes(pose.Transform{Axes: mgl64.Mat3FromCols(f.subject.Sub(f.at), vec{}, vec{0, 0, 1})}.Rigid().Axes)
	}
	arm := euler.Axes(f.facing).Transpose().Mul3x1(f.at.Sub(f.subject))
	f.turn(dx*orbitDegreesPerUnit, -dy*orbitDegreesPerUnit)
	f.at = f.subject.Add(euler.Axes(f.facing).Mul3x1(arm))
}

// slide trucks and pedestals, so that the subject follows the pointer.
func (f *flight) slide(dx, dy float64) {
	if f.framed {
		f.looked.X, f.looked.Y = f.looked.X-dx, f.looked.Y-dy
		return
	}
	f.at = f.at.Add(euler.Axes(f.facing).Col(1).Mul(-dx).Add(vec{0, 0, dy}).Mul(f.lens.UnitAt(f.subject)))
}

func (f *flight) dolly(_, dy float64) {
	ahead := euler.Axes(f.facing).Col(0)
	if f.framed {
		ahead = f.subject.Sub(f.at).Mul(1 / f.reach())
	}
	f.at = f.at.Add(ahead.Mul(f.reach() * -math.Expm1(dy/dollyUnits)))
}

// viewer returns the camera that the last picture was taken through, or pose.None.
func (v *View) viewer() int {
	if id, ok := v.Viewer(); ok {
		return v.editor.Scene().Find(id)
	}
	return pose.None
}

// steer moves the free view, or flies the camera that is looked through.
func (v *View) steer(p view.Pointer) *view.Drag {
	if v.viewer() == pose.None {
		return v.steerFreeView(p)
	}
	s := v.subjectNow(v.viewer())
	f := v.cameraFlight(s)
	start, axes := f.at, euler.Axes(f.facing)
	drag := v.editing("Fly camera", s, func(_ view.Pointer, c *place.Change) string {
		c.Move(f.at.Sub(start))
		if r, w := s.Aimer(), f.lens.Window(); r != nil {
			c.Frame(r, -f.looked.X/(w.W/2), f.looked.Y/(w.H/2))
		} else {
			c.Turn(euler.Axes(f.facing).Mul3(axes.Transpose()))
		}
		return ""
	})
	preview := drag.Move
	f.show = func() { preview(p) }
	// Keys can fly it while the pointer never moves.
	drag.Click = func(p view.Pointer) {
		if f.keyed {
			drag.Drop(p)
		}
	}
	return v.flying(f, p, drag)
}

// flying has a drag work a flight as the button and the modifiers say.
func (v *View) flying(f *flight, p view.Pointer, drag *view.Drag) *view.Drag {
	move := f.orbit
	switch {
	case p.Button == view.Middle || p.Shift:
		move = f.slide
	case p.Control:
		move = f.dolly
	case p.Button == view.Right:
		move, v.flight = f.look, f
	}
	drag.Move = view.Following(p, func(dx, dy float64) {
		move(dx, dy)
		f.show()
	}).Move
	drag.Done = func() { v.flight = nil }
	return drag
}

// cameraFlight starts from a camera. Its subject is a rig's target, else the selected binding, else what it points at.
func (v *View) cameraFlight(s *place.Subject) *flight {
	f := &flight{at: s.Pose.Origin, facing: euler.FromAxes(s.Axes()), lens: v.Lens()}
	if r := s.Framer(); r != nil {
		f.subject, f.framed = s.Focus(r), true
		return f
	}
	for _, r := range [...]*doc.Rig{s.Mover(), s.Aimer()} {
		if r != nil && r.Kind != doc.RigPath {
			_, f.subject, _ = s.Target(r)
			return f
		}
	}
	middle, found := v.Subject()
	f.subject = middle
	if !found {
		f.subject = f.at.Add(s.Axes().Col(0).Mul(defaultDistance))
	}
	return f
}

func (v *View) steerFreeView(p view.Pointer) *view.Drag {
	at := v.Viewpoint()
	v.framed.binding = ""
	switch {
	case v.viewer() != pose.None:
		return &view.Drag{}
	case p.Control:
		return view.Following(p, func(_, dy float64) { v.Zoom(math.Exp(-dy/dollyUnits), v.Lens().Window().Centre()) })
	case p.Button == view.Middle || p.Shift || at.Orthographic && !p.Alt:
		return view.Following(p, v.Pan)
	case p.Button == view.Left:
		return view.Following(p, v.Orbit)
	}
	f := &flight{at: v.Lens().Eye().Origin, facing: doc.Rotator{Pitch: at.Pitch, Yaw: at.Yaw},
		subject: vec{at.Target.X, at.Target.Y, at.Target.Z}, lens: v.Lens()}
	f.show = func() {
		f.subject = f.at.Add(euler.Axes(f.facing).Col(0).Mul(at.Distance))
		v.SetViewpoint(stage.Viewpoint{
			Target: doc.Vector{X: f.subject[0], Y: f.subject[1], Z: f.subject[2]}, Yaw: f.facing.Yaw, Pitch: f.facing.Pitch, Distance: at.Distance,
		})
	}
	return v.flying(f, p, &view.Drag{})
}

// Flying reports whether the right button is held for a flight, which keys may then steer.
func (v *View) Flying() bool { return v.flight != nil }

// Fly moves the flight for some time: ahead, right and straight up, each from -1 to 1 at the usual speed.
func (v *View) Fly(ahead, right, up float64, passed time.Duration) {
	f := v.flight
	if f == nil || ahead == 0 && right == 0 && up == 0 {
		return
	}
	by := euler.Axes(f.facing).Mul3x1(vec{ahead, right, 0}).Add(vec{0, 0, up}).Mul(min(max(f.reach()/2, slowest), fastest) * passed.Seconds())
	f.at, f.subject, f.keyed = f.at.Add(by), f.subject.Add(by), true
	f.show()
}
