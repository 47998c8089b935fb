package viewport

import (
	"cueline/internal/editor/keymap"
	"cueline/internal/view"
)

// navigate moves the view by any button but the left, or with Alt. Another program's buttons become those that steer takes.
func (v *View) navigate(p view.Pointer) *view.Drag {
	switch {
	case v.Navigation == keymap.MiddleOrbits && p.Button == view.Middle:
		p.Button, p.Alt = view.Left, true
	case v.Navigation == keymap.AltButtons && p.Button == view.Right && p.Alt:
		p.Button, p.Control = view.Left, true
		drag := v.steer(p)
		dolly := drag.Move
		drag.Move = func(to view.Pointer) {
			to.Y = p.Y - (to.X - p.X) - (to.Y - p.Y) // right and down close in
			dolly(to)
		}
		return drag
	}
	return v.steer(p)
}
