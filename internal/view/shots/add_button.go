package shots

import (
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

// Add asks for the camera of a new shot at the playhead.
var Add = view.NewRequest()

// AddButton is the + of a row of shots.
type AddButton struct {
	Editor *view.EditorContext
	Centre paint.Point
}

func (b AddButton) box() paint.Rect { return paint.Box(b.Centre.X-9, b.Centre.Y-7, 18, 14) }

// Find returns the button's target if the pointer is on it, or nil.
func (b AddButton) Find(p view.Pointer) *view.Target {
	if !b.box().Contains(p.Point) || p.Button == view.Middle {
		return nil
	}
	return &view.Target{
		Feedback: view.Feedback{Cursor: view.Hand, Tip: b.Editor.WithKey("Add a shot at the playhead", "shot.cut")},
		Press:    func(view.Pointer) *view.Drag { return b.Editor.Requesting(Add) },
	}
}

// Draw paints the button.
func (b AddButton) Draw(c *paint.Canvas, pointer view.Pointer) {
	p, at := b.Editor.Palette, b.Centre
	fill := paint.Mix(p.Panel, p.Text, 0.14)
	if b.box().Contains(pointer.Point) {
		fill = paint.Mix(p.Panel, p.Accent, 0.45)
	}
	c.FillRoundRect(b.box(), 3, fill)
	c.Line(paint.Pt(at.X-4, at.Y), paint.Pt(at.X+4, at.Y), 1.5, p.Text)
	c.Line(paint.Pt(at.X, at.Y-4), paint.Pt(at.X, at.Y+4), 1.5, p.Text)
}

// titleRoom is the end of the strip's ruler, which has its title and the button that folds it.
const titleRoom = 52

func (s *Strip) addButton() AddButton {
	return AddButton{s.editor, paint.Pt(s.bounds.W-titleRoom-12, 10)}
}
