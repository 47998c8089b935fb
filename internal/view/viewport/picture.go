package viewport

import (
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
)

// Aspect returns the width of a camera's picture over its height.
func (v *View) Aspect() float64 { return stage.Aspect(v.editor.Session.Document()) }

// PictureIn returns where a camera's picture shows in a view of that size.
func (v *View) PictureIn(width, height float64) paint.Rect {
	return stage.Letterbox(paint.Box(0, 0, width, height), v.Aspect())
}

// showsClean reports whether the view is a camera's picture with nothing over it. Picking a joint needs the names.
func (v *View) showsClean() bool {
	return v.Clean && v.ThroughCamera && v.picking == nil && v.HasCamera()
}
