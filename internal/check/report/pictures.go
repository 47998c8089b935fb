package report

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/check"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
)

// longerSide is that of a picture, in pixels.
const longerSide = 560

// view is a picture and what it is of.
type view struct {
	caption string
	image   *image.RGBA
}

// viewsOf draws a finding's worst frame through the camera, and beside it whatever else explains the fault.
func viewsOf(scene *pose.Scene, f *check.Finding) (views []view) {
	s := stage.New(scene.Program())
	s.SetScene(scene)
	s.Edit, s.NoLabels = true, true
	aspect := mgl64.Clamp(scene.Program().Document().Aspect(), 0.25, 4)
	bounds := image.Rect(0, 0, int(longerSide*min(aspect, 1)), int(longerSide/max(aspect, 1)))
	draw := func(caption string, frame int, f *check.Finding) {
		img := image.NewRGBA(bounds)
		s.Draw(img, 1, float64(frame))
		Mark(paint.New(img, 1), s.Lens(), f)
		views = append(views, view{fmt.Sprintf(caption, frame), img})
	}
	if s.HasCamera() || f.Type.IsOfLine() {
		s.ThroughCamera, s.NoOverlays = true, true
		if f.Type == check.CrossesLine {
			draw("Frame %d, before the cut", f.Frame-1, headsOn(scene, f, f.Frame-1))
		}
		draw("Frame %d", f.Frame, f)
	}
	if f.Type.OnStage {
		s.ThroughCamera, s.NoOverlays, s.NoSubtitles = false, f.Type != check.CameraInsideGeometry, true
		s.SetViewpoint(Viewpoint(scene, f))
		draw("Frame %d, on the stage", f.Frame, f)
	}
	return views
}

// headsOn returns a finding about two heads with their places on another frame.
func headsOn(scene *pose.Scene, f *check.Finding, frame int) *check.Finding {
	head := func(id string) mgl64.Vec3 {
		return scene.Poser().Landmarks(scene.Find(id), scene.EditFrame(float64(frame))).Head
	}
	moved := *f
	moved.Location, moved.Offset = head(f.BindingID), head(f.OtherBindingID).Sub(head(f.BindingID))
	return &moved
}

// Viewpoint returns a free view of a finding's place, from the side of its subject.
func Viewpoint(scene *pose.Scene, f *check.Finding) stage.Viewpoint {
	t, subject, poser := scene.EditFrame(float64(f.Frame)), scene.Find(f.BindingID), scene.Poser()
	forward, body := poser.Pose(subject, t).Axes.Col(0), poser.Landmarks(subject, t)
	v := stage.Viewpoint{
		Target: vectors.ToDoc(f.Location), Yaw: mgl64.RadToDeg(math.Atan2(forward[1], forward[0])) - 105, Pitch: -18,
		Distance: 2.6*body.Crown.Sub(body.Feet[0]).Len() + 2*f.Offset.Len(),
	}
	if f.Type == check.CameraInsideGeometry {
		v.Yaw, v.Pitch, v.Distance = v.Yaw+30, -35, 1200
	}
	return v
}

var (
	markColour = paint.RGB(0xff4d4d)
	markEdge   = paint.RGBA(0x000000c0)
)

// Mark draws where a finding is on a picture of its worst frame: a ring, or an arrow at the edge if that is outside the picture.
func Mark(c *paint.Canvas, lens *stage.Lens, f *check.Finding) {
	const inset = 8
	window := lens.Window()
	radius := min(22, window.H/7)
	stroke := func(points ...paint.Point) {
		c.Polyline(points, 5, markEdge)
		c.Polyline(points, 2.5, markColour)
	}
	at, _, inFront := lens.Project(f.Location)
	switch {
	case f.Type.IsOfLine(), lens.Eye().Origin.ApproxEqualThreshold(f.Location, 1e-6):
		left, top, right, bottom := window.X+2, window.Y+2, window.Right()-2, window.Bottom()-2
		stroke(paint.Pt(left, top), paint.Pt(right, top), paint.Pt(right, bottom), paint.Pt(left, bottom), paint.Pt(left, top))
	case inFront && window.Contains(at):
		stroke(ring(at, radius)...)
		if end, _, shows := lens.Project(f.Location.Add(f.Offset)); shows && f.Offset.Len() > 0 {
			stroke(at, end)
			stroke(ring(end, 4)...)
		}
	default:
		aside := lens.Eye().Axes.Transpose().Mul3x1(f.Location.Sub(lens.Eye().Origin))
		y, x := math.Sincos(math.Atan2(-aside[2], aside[1]))
		reach, centre := min((window.W/2-inset)/math.Abs(x), (window.H/2-inset)/math.Abs(y)), window.Centre()
		point := func(back, side float64) paint.Point {
			return paint.Pt(centre.X+x*(reach-back)-y*side, centre.Y+y*(reach-back)+x*side)
		}
		arrow := []paint.Point{point(0, 0), point(20, 14), point(20, 4), point(44, 4), point(44, -4), point(20, -4), point(20, -14), point(0, 0)}
		c.Polyline(arrow, 3, markEdge)
		c.FillPolygon(arrow, markColour)
	}
}

func ring(centre paint.Point, radius float64) (points []paint.Point) {
	const sides = 32
	for i := range sides + 1 {
		y, x := math.Sincos(2 * math.Pi * float64(i) / sides)
		points = append(points, paint.Pt(centre.X+radius*x, centre.Y+radius*y))
	}
	return points
}
