package rigs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
)

const (
	// fitSteps is how often direction and distance are refined by turns. A fixed count keeps the result continuous.
	fitSteps = 12
	// sideMargin is how far out a subject may reach, on a picture from -1 to 1.
	sideMargin = 0.88
	// clearance, in centimetres, keeps the camera off the floor and away from what is solid.
	clearance = 15
	// The fields of view that a zoom stays between, in degrees.
	narrowest, widest = 1, 120
)

// view is a camera that shows a composition. halfWidth is half of what it sees across at a depth of one.
type view struct {
	eye       mgl64.Vec3
	rotation  doc.Rotator
	halfWidth float64
}

// solve returns the view of the composition that a camera arrives at from its pose so far.
func (s *composition) solve(b *Body) view {
	v := view{eye: vectors.FromDoc(b.Location), halfWidth: vectors.HalfViewWidth(b.FieldOfView)}
	v.rotation.Roll = b.Rotation.Roll
	arm, directed := v.eye.Sub(s.pivot), s.overShoulder || s.rig.TurnWithSubjects
	stays := s.rig.Zoom && !directed
	from, distance, floor := s.bearing(arm), s.height*s.aspect/v.halfWidth/2, s.floor
	if !directed {
		floor = min(floor, max(v.eye[2], 0)) // a camera that was put below a balcony stays there
	}
	if s.rig.Zoom {
		distance = arm.Len()
	}
	if s.rig.Zoom && directed {
		distance = max(distance, s.leastZoomDistance())
	}
	if stays && distance > 0 {
		from = bearingOf(arm)
	}
	lowest := floor + min(clearance, s.height/4)
	// seen is the direction in which the camera sees the pivot, in its own axes.
	seen := mgl64.Vec3{1, 0, 0}
	for step := 0; ; step++ {
		direction := from
		if s.overShoulder {
			direction = s.pastShoulder(distance, v.halfWidth)
		} else if s.partner != nil && directed {
			direction = s.clearOfPartner(from, distance)
		}
		if !stays {
			direction.elevation = max(direction.elevation, math.Asin(mgl64.Clamp((lowest-s.pivot[2])/distance, -1, 1)))
			direction = direction.offPoles()
			v.eye = s.pivot.Add(direction.vector().Mul(distance))
		}
		v.rotation.Pitch, v.rotation.Yaw = aimThrough(seen, v.rotation.Roll, direction.vector().Mul(-1), direction.yaw+math.Pi)
		if step == fitSteps {
			return v
		}
		f := s.fit(euler.Axes(v.rotation), v.halfWidth)
		if !s.rig.Zoom {
			seen = f.pivotAt(max(f.depth, f.leastDepth))
			distance = seen.Len()
			continue
		}
		depth := distance * seen.Normalize()[0]
		v.halfWidth = mgl64.Clamp(v.halfWidth*f.depth/depth, vectors.HalfViewWidth(narrowest), vectors.HalfViewWidth(widest))
		f = s.fit(euler.Axes(v.rotation), v.halfWidth)
		seen = f.pivotAt(depth)
	}
}

// leastZoomDistance is how near a camera may be that is moved round its subjects and not dollied.
func (s *composition) leastZoomDistance() (least float64) {
	for _, m := range s.marks {
		least = max(least, m.at.Sub(s.pivot).Len()+2*max(m.width, m.height)+clearance)
	}
	return least
}

// wedge is what the marks ask of one axis of the picture. Two planes through the eye have slopes high and low.
// Moved until each touches a mark, they cross the plane of the pivot at upper and lower.
type wedge struct{ high, low, upper, lower float64 }

func newWedge(high, low float64) wedge { return wedge{high, low, math.Inf(-1), math.Inf(1)} }

func (w *wedge) keepBelow(at, depth float64) { w.upper = max(w.upper, at-w.high*depth) }
func (w *wedge) keepAbove(at, depth float64) { w.lower = min(w.lower, at-w.low*depth) }

// depth returns how far behind the pivot the two planes meet.
func (w *wedge) depth() float64 { return (w.upper - w.lower) / (w.high - w.low) }

// spare returns by how much the eye could shift at a depth, and tight where it is when the upper plane touches.
func (w *wedge) spare(depth float64) float64 { return (depth - w.depth()) * (w.high - w.low) }
func (w *wedge) tight(depth float64) float64 { return w.upper - w.high*depth }

// fitting is the marks as a camera with one rotation and one lens sees them.
type fitting struct {
	across, up wedge
	// depth is that of the pivot where the picture is filled, and leastDepth where the camera is clear of the marks.
	depth, leastDepth float64
	// above is that of the margins, and crop is how much of a head a tight picture may lose.
	above, crop float64
}

func (s *composition) fit(axes mgl64.Mat3, halfWidth float64) fitting {
	halfHeight, reach := halfWidth/s.aspect, max(sideMargin-math.Abs(s.screenX), 0.3)
	f := fitting{
		across: newWedge((s.screenX+reach)*halfWidth, (s.screenX-reach)*halfWidth),
		up:     newWedge((s.screenY+s.top)*halfHeight, (s.screenY+s.bottom)*halfHeight),
		above:  s.above, crop: s.bodies[0].HeadSize[2] / 2,
	}
	toView := axes.Transpose()
	for i := range s.marks {
		m := &s.marks[i]
		depth, right, up := toView.Mul3x1(m.at.Sub(s.pivot)).Elem()
		if m.inside&topEdge != 0 {
			f.up.keepBelow(up+m.height, depth)
		}
		if m.inside&bottomEdge != 0 {
			f.up.keepAbove(up-m.height, depth)
		}
		if m.inside&sideEdges != 0 {
			f.across.keepBelow(right+m.width, depth)
			f.across.keepAbove(right-m.width, depth)
		}
		if m.solid {
			f.leastDepth = max(f.leastDepth, 1.25*max(m.width, m.height)+clearance-depth)
		}
	}
	f.depth = max(f.up.depth(), f.across.depth(), s.height/(f.up.high-f.up.low))
	if s.overShoulder && !s.rig.Zoom {
		f.depth = max(f.depth, depthBehind(s.partner, &s.bodies[0], halfWidth, halfHeight)-toView.Mul3x1(s.partner.Head.Sub(s.pivot))[0])
	}
	f.depth *= s.room
	return f
}

// pivotAt returns where the pivot is, in the camera's axes, when it is at a depth.
func (f *fitting) pivotAt(depth float64) mgl64.Vec3 {
	right := f.across.tight(depth) + f.across.spare(depth)/2
	up := f.up.tight(depth) + max(f.up.spare(depth)*f.above, -f.crop)
	return mgl64.Vec3{depth, -right, -up}
}
