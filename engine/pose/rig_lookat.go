package pose

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
)

func lookAt(s *Scene, r *rig) action {
	aspect := s.program.Document().Aspect()
	return func(p *Poser, m *moving, weight float64, t Time) {
		if r.target == None {
			return
		}
		way := p.aimPoint(m.binding, r, t).Sub(vectors.FromDoc(m.Location)).Normalize()
		if !vectors.Finite(way) {
			return
		}
		// The ray through that place in the picture is turned up, and then round, until it lies along the way.
		spread := math.Tan(mgl64.DegToRad(mgl64.Clamp(m.FieldOfView, 0.1, 179)) / 2)
		ray := mgl64.Vec3{1, spread * p.number(r, "screenX", r.ScreenX, t), spread / aspect * p.number(r, "screenY", r.ScreenY, t)}
		ray = euler.Axes(doc.Rotator{Roll: m.Rotation.Roll}).Mul3x1(ray.Normalize())
		pitch := math.Asin(mgl64.Clamp(way[2]/math.Hypot(ray[0], ray[2]), -1, 1)) - math.Atan2(ray[2], ray[0])
		yaw := math.Atan2(way[1], way[0]) - math.Atan2(ray[1], ray[0]*math.Cos(pitch)-ray[2]*math.Sin(pitch))
		m.Rotation.Pitch = turned(m.Rotation.Pitch, mgl64.RadToDeg(pitch), weight)
		m.Rotation.Yaw = turned(m.Rotation.Yaw, mgl64.RadToDeg(yaw), weight)
	}
}

// forgotten is the share of a frame's motion that still shows when damping stops looking back.
// It makes a late frame as cheap as an early one.
const forgotten = 1e-9

// aimPoint returns the point that follows a rig's target by y′ = λ(x − y), from frame 0.
// That is the target less its lag, which each stretch of straight motion adds to and time wears away.
func (p *Poser) aimPoint(binding int, r *rig, t Time) mgl64.Vec3 {
	if t.Scene <= 0 || !(t.Scene <= doc.MaxFrame) || p.number(r, "dampingSeconds", r.DampingSeconds, t) <= 0 {
		return p.target(r, t).Origin
	}
	trail, frame := p.states.at(binding).trail(r), int(math.Ceil(t.Scene))-1
	span, later := t.Scene-float64(frame), trail.at(p, frame+1)
	point := vectors.Lerp(trail.at(p, frame).point, later.point, span)
	for left := 1.0; frame >= 0 && left > forgotten; frame, span = frame-1, 1 {
		earlier := trail.at(p, frame)
		kept := earlier.kept
		if span < 1 {
			kept = math.Exp(-earlier.rate * span)
		}
		for axis, share := 0, left*(1-kept)/earlier.rate; axis < len(point); axis++ {
			point[axis] -= (later.point[axis] - earlier.point[axis]) * share
		}
		later, left = earlier, left*kept
	}
	return point
}

// trail remembers a target on whole frames, since each damped frame looks back over many.
type trail struct {
	rig *rig
	// runs holds the marks of runLength frames each. Looking back stays for long in the one used last.
	runs map[int]*run
	last *run
}

// mark is a target on one frame, with λ for the frame that follows and the share of a lag that outlasts it.
type mark struct {
	point      mgl64.Vec3
	rate, kept float64
	known      bool
}

type run struct {
	number int
	marks  [runLength]mark
}

const runLength = 64

// mostMarks bounds a trail's memory.
const mostMarks = 1 << 16

func (s *state) trail(r *rig) *trail {
	if s.trails == nil {
		s.trails = map[*rig]*trail{}
	}
	if s.trails[r] == nil {
		s.trails[r] = &trail{rig: r, runs: map[int]*run{}}
	}
	return s.trails[r]
}

// at returns the mark of a frame from 0 on.
func (t *trail) at(p *Poser, frame int) *mark {
	if number := frame / runLength; t.last == nil || t.last.number != number {
		t.turnTo(number)
	}
	m := &t.last.marks[frame%runLength]
	if !m.known {
		when := p.scene.earlier(frame)
		frames := p.scene.program.Document().Rate.Frames(p.number(t.rig, "dampingSeconds", t.rig.DampingSeconds, when))
		rate := math.Log(100) / mgl64.Clamp(frames, 0, mostMarks/5)
		*m = mark{p.target(t.rig, when).Origin, rate, math.Exp(-rate), true}
	}
	return m
}

func (t *trail) turnTo(number int) {
	if t.last = t.runs[number]; t.last == nil {
		if len(t.runs) == mostMarks/runLength {
			clear(t.runs)
		}
		t.last = &run{number: number}
		t.runs[number] = t.last
	}
}
