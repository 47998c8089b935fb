package viewport

import (
	"fmt"
	"math"

	"cueline/doc"
	"cueline/internal/editor/place"
	"cueline/internal/pose"
	"cueline/internal/render/stage"
	"cueline/internal/view"
)

// The wheel keeps a lens within these millimetres.
const widest, longest = 4, 1200

// lensZoom is the last turn of the wheel on a camera, so that a run of them makes one undo step.
type lensZoom struct {
	result *doc.Document
	camera int
	time   pose.Time
}

// Scroll zooms the free view at the pointer, or changes the lens of the camera that is looked through.
func (v *View) Scroll(p view.Pointer, _, dy float64) {
	v.touched, v.framed.binding = true, ""
	switch {
	case v.viewer() == pose.None:
		v.Zoom(view.ZoomFactor(dy), p.Point)
	case dy != 0:
		v.report(v.zoomLens(v.viewer(), math.Sqrt(view.ZoomFactor(dy))))
	}
}

func (v *View) zoomLens(camera int, factor float64) error {
	s := v.editor.Session
	from := stage.Millimetres(v.subjectNow(camera).Pose.Keyed.FieldOfView)
	to := min(max(from*factor, min(widest, from)), max(longest, from))
	if v.lastZoom == (lensZoom{s.Document(), camera, v.editor.Time()}) && s.Dirty() {
		s.Undo()
	}
	before := s.Document()
	err := v.apply("Change lens", v.subjectNow(camera), func(c *place.Change) { c.SetFieldOfView(stage.FieldOfView(to)) })
	v.lastZoom = (lensZoom{})
	if err == nil && s.Document() != before {
		v.lastZoom = lensZoom{s.Document(), camera, v.editor.Time()}
		v.editor.Host.SetStatus(fmt.Sprintf("The focal length is %.0f mm, and the field of view %.1f°.", to, stage.FieldOfView(to)))
	}
	return err
}
