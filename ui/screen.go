package ui

import (
	"image"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.4/glfw"

	"cueline/internal/view/layouts"
)

// fitScreen keeps a window that shows, with its title bar, within its screen's work area. Fyne knows of neither.
func fitScreen(window fyne.Window) {
	drawn, onScreen := window.(interface{ RunWithContext(func()) })
	if !onScreen || glfw.GetPlatform() == glfw.PlatformWayland { // where only the compositor places windows
		return
	}
	var native *glfw.Window
	drawn.RunWithContext(func() { native = glfw.GetCurrentContext() })
	if native == nil {
		return
	}
	x, y := native.GetPos()
	width, height := native.GetSize()
	left, top, right, bottom := native.GetFrameSize()
	outline := image.Rect(x-left, y-top, x+width+right, y+height+bottom)
	if fitted := layouts.OnScreen(outline, workAreaAround(outline)); fitted != outline {
		native.SetSize(fitted.Dx()-left-right, fitted.Dy()-top-bottom)
		native.SetPos(fitted.Min.X+left, fitted.Min.Y+top)
	}
}

// workAreaAround returns the work area of the screen that has most of a window.
func workAreaAround(window image.Rectangle) (best image.Rectangle) {
	most := -1
	for _, monitor := range glfw.GetMonitors() {
		x, y, width, height := monitor.GetWorkarea()
		area := image.Rect(x, y, x+width, y+height)
		if shared := area.Intersect(window); shared.Dx()*shared.Dy() > most {
			best, most = area, shared.Dx()*shared.Dy()
		}
	}
	return best
}
