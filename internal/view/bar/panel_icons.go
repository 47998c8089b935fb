package bar

import "cueline/internal/render/paint"

// The icons of the buttons that fold a panel towards an edge of the window.
var (
	FoldLeftIcon  Icon = func(p pen) { p.stroke(2, -4, -2, 0, 2, 4) }
	FoldUpIcon    Icon = func(p pen) { p.stroke(-4, 2, 0, -2, 4, 2) }
	FoldDownIcon  Icon = func(p pen) { p.stroke(-4, -2, 0, 2, 4, -2) }
	FoldRightIcon      = FoldLeftIcon.Mirrored()
)

// PanelIcon returns a window with a part filled in. The part is in fractions of the window.
func PanelIcon(part paint.Rect) Icon {
	return func(p pen) {
		window := paint.Box(p.middle.X-7, p.middle.Y-6, 14, 12)
		p.c.StrokeRect(window, p.colour)
		p.c.FillRect(paint.Box(window.X+part.X*window.W, window.Y+part.Y*window.H, part.W*window.W, part.H*window.H), p.colour)
	}
}
