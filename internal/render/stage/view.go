package stage

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
)

const (
	// freeFocal is the free view's focal length as a multiple of its shorter side: about 26°.
	freeFocal      = 2.2
	degreesPerUnit = 0.35
	minDistance    = 0.1
	maxDistance    = 1e9
	// fitFraction is how much of the view's width and height a fitted scene fills.
	fitFraction = 0.8
)

// Viewpoint is where the free view is: Distance centimetres from Target, looking at it.
type Viewpoint struct {
	Target     doc.Vector
	Yaw, Pitch float64
	Distance   float64
	// Orthographic shows everything at the size that it would have at the Target. The view must look along an axis.
	Orthographic bool
}

// defaultViewpoint looks down a little on the front of whatever faces forward.
func defaultViewpoint() Viewpoint {
	return Viewpoint{Target: doc.Vector{Z: figureHeight / 2}, Yaw: 206, Pitch: -20, Distance: 900}
}

// Lens returns the view's lens for an area.
func (v Viewpoint) Lens(area paint.Rect) Lens {
	axes := euler.Axes(doc.Rotator{Pitch: v.Pitch, Yaw: v.Yaw})
	eye := func(back float64) transform {
		return transform{Axes: axes, Origin: vectors.FromDoc(v.Target).Sub(axes.Col(0).Mul(back))}
	}
	focal := freeFocal * min(area.W, area.H)
	if !v.Orthographic {
		return newLens(eye(v.Distance), focal, v.Distance/1000, 0, area)
	}
	// The lens is well back, so that zooming in cuts nothing away.
	back := max(10*v.Distance, 20_000)
	return newLens(eye(back), focal/v.Distance, cameraNear, 2*back, area)
}

func (v *Viewpoint) aim(target vec) {
	if vectors.Finite(target) {
		v.Target = vectors.ToDoc(target)
	}
}

// Viewpoint returns the free view's place.
func (s *Stage) Viewpoint() Viewpoint { return s.viewpoint }

// SetViewpoint puts the free view at a place.
func (s *Stage) SetViewpoint(v Viewpoint) { s.viewpoint, s.needsFit = v, false }

// Orbit turns the free view about its target, for a pointer that moved by so many units.
func (s *Stage) Orbit(dx, dy float64) {
	if s.steerable() {
		s.viewpoint.Orthographic = false
		s.viewpoint.Yaw = math.Mod(s.viewpoint.Yaw+dx*degreesPerUnit, 360)
		s.viewpoint.Pitch = mgl64.Clamp(s.viewpoint.Pitch-dy*degreesPerUnit, -90, 90)
	}
}

// Pan slides the free view so that its target follows a pointer that moved by so many units.
func (s *Stage) Pan(dx, dy float64) {
	if s.steerable() {
		l := s.viewpoint.Lens(s.area)
		shift := l.eye.Axes.Mul3x1(vec{0, -dx, dy}).Mul(l.UnitAt(vectors.FromDoc(s.viewpoint.Target)))
		s.viewpoint.aim(vectors.FromDoc(s.viewpoint.Target).Add(shift))
	}
}

// Zoom makes the scene that many times larger in the free view, about a point of the canvas.
func (s *Stage) Zoom(factor float64, at paint.Point) {
	if !s.steerable() || !(factor > 0) {
		return
	}
	v, l := &s.viewpoint, s.viewpoint.Lens(s.area)
	from, along := l.Ray(at)
	pivot := from.Add(along.Mul(l.view.Point(vectors.FromDoc(v.Target))[0]))
	distance := mgl64.Clamp(v.Distance/factor, minDistance, maxDistance)
	v.aim(vectors.Lerp(pivot, vectors.FromDoc(v.Target), distance/v.Distance))
	v.Distance = distance
}

// Fit makes the next Draw frame every stand-in, and all that it travels, in the free view.
func (s *Stage) Fit() { s.needsFit, s.fitOnly = true, "" }

// FitBinding makes the next Draw frame one binding, as it is then, and what hangs from it.
func (s *Stage) FitBinding(id string) { s.needsFit, s.fitOnly, s.fitPath = true, id, false }

// FitTravel is FitBinding, with the binding's motion path too.
func (s *Stage) FitTravel(id string) { s.needsFit, s.fitOnly, s.fitPath = true, id, true }

// steerable reports whether the free view is the one that shows.
func (s *Stage) steerable() bool { return !s.ThroughCamera || !s.HasCamera() }

// landmarks yields points that surround the stand-ins, at this frame and across the sequence.
func (s *Stage) landmarks(yield func(vec) bool) {
	const moments = 24
	if only := s.scene.Find(s.fitOnly); only != none {
		points := s.surroundings(only)
		if s.fitPath {
			points = append(points, s.pathOf(only).points...)
		}
		slices.Values(points)(yield)
		return
	}
	times := []pose.Time{s.time}
	for moment := range moments + 1 {
		times = append(times, s.scene.Frame(float64(s.scene.program.Document().Duration)*float64(moment)/moments))
	}
	var points []vec
	for _, t := range times {
		for _, i := range s.scene.Order() {
			points = s.scene.bounds(points[:0], i, t, s.scene.nodes[i].shape.place(new(s.scene.poser.Pose(i, t))))
			for _, point := range points {
				if !yield(point) {
					return
				}
			}
		}
	}
}

// surroundings returns points round a node and its descendants, with some room even where they have no size.
func (s *drawing) surroundings(top int) (points []vec) {
	const room = 30
	below := make([]bool, len(s.poses))
	for _, i := range s.scene.Order() {
		n := &s.scene.nodes[i]
		below[i] = i == top || n.parent != none && below[n.parent]
		if below[i] {
			points = s.scene.bounds(points, i, s.time, n.shape.place(&s.poses[i]))
		}
	}
	return append(points, s.poses[top].Origin.Add(vec{room, room, room}), s.poses[top].Origin.Sub(vec{room, room, room}))
}

// fitted returns v, facing as it does, as near as it can be with all the points in the area.
func (v Viewpoint) fitted(points iter.Seq[vec], area paint.Rect) Viewpoint {
	l, focal := v.Lens(area), freeFocal*min(area.W, area.H)
	across, down := fitFraction*area.W/2/focal, fitFraction*area.H/2/focal
	// Each side of the picture is a plane, pushed in until it touches a point.
	depth := engine.EmptyExtent()
	left, right, bottom, top := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for world := range points {
		if !(world.Len() < maxDistance) {
			continue
		}
		p := l.view.Axes.Mul3x1(world)
		depth = depth.With(p[0])
		if v.Orthographic {
			p[0] = 0
		}
		left, right = min(left, p[1]+across*p[0]), max(right, p[1]-across*p[0])
		bottom, top = min(bottom, p[2]+down*p[0]), max(top, p[2]-down*p[0])
	}
	if depth == engine.EmptyExtent() {
		v.Target, v.Distance = defaultViewpoint().Target, defaultViewpoint().Distance
		return v
	}
	eye := min((left-right)/2/across, (bottom-top)/2/down, depth.Min-depth.Size()/10)
	middle := (depth.Min + depth.Max) / 2
	if v.Orthographic {
		eye = middle + min((left-right)/2/across, (bottom-top)/2/down)
	}
	v.aim(l.eye.Axes.Mul3x1(vec{middle, (left + right) / 2, (bottom + top) / 2}))
	v.Distance = min(middle-eye, maxDistance)
	if !(v.Distance >= minDistance) {
		v.Distance = defaultViewpoint().Distance
	}
	return v
}
