package viewport

import (
	"math"

	"cueline/internal/check"
	"cueline/internal/check/report"
	"cueline/internal/render/paint"
)

// ShowFinding turns to where a finding of the variant on the stage is best seen: through the live camera, or from beside it.
func (v *View) ShowFinding(f *check.Finding) {
	v.ThroughCamera, v.Camera = !f.Type.OnStage && v.HasCamera(), ""
	if scene := v.editor.Scene(); f.Type.OnStage && scene.Find(f.BindingID) >= 0 {
		v.touched = true
		v.SetViewpoint(report.Viewpoint(scene, f))
	}
	v.Switched()
}

// drawFinding marks the picked finding on its worst frame, which is the one whose place is known.
func (v *View) drawFinding(c *paint.Canvas) {
	if f := v.Finding(); f != nil && f.Frame == int(math.Floor(v.editor.Time().Edit)) {
		report.Mark(c, v.Lens(), f)
	}
}
