package viewport

import (
	"math"
	"testing"

	"cueline/internal/editor/keymap"
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

func TestTheButtonsOfOtherPrograms(t *testing.T) {
	orbit, orbited := paint.Pt(90/0.35, 0), vec{400, -400, 200}
	pan, panned := paint.Pt(80, 40), vec{0, -100, 250}
	halfway := vec{200, 0, 200}
	for name, c := range map[string]struct {
		navigation keymap.Navigation
		press      view.Pointer
		by         paint.Point
		at         vec
	}{
		"Maya tumbles":   {keymap.AltButtons, view.Pointer{Alt: true}, orbit, orbited},
		"Maya tracks":    {keymap.AltButtons, view.Pointer{Button: view.Middle, Alt: true}, pan, panned},
		"Maya dollies":   {keymap.AltButtons, view.Pointer{Button: view.Right, Alt: true}, paint.Pt(250*math.Ln2, 0), halfway},
		"Blender orbits": {keymap.MiddleOrbits, view.Pointer{Button: view.Middle}, orbit, orbited},
		"Blender pans":   {keymap.MiddleOrbits, view.Pointer{Button: view.Middle, Shift: true}, pan, panned},
		"Blender zooms":  {keymap.MiddleOrbits, view.Pointer{Button: view.Middle, Control: true}, paint.Pt(0, -250*math.Ln2), halfway},
	} {
		t.Run(name, func(t *testing.T) {
			h, v := throughCamera(facingABall)
			v.Navigation = c.navigation
			h.Session.SelectBinding(1)
			h.Draw()
			c.press.Point = sky
			h.Drag(c.press, paint.Pt(sky.X+c.by.X, sky.Y+c.by.Y))
			assertAt(t, h, 0, 0, c.at)
		})
	}
}
