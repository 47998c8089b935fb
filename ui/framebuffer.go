package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// newWindow returns a window with no depth or stencil buffer. Fyne uses neither, and clears them on every frame.
func newWindow(app fyne.App) fyne.Window {
	window := app.NewWindow("Cueline") // which starts GLFW; the hints hold until the window shows
	if _, onScreen := app.Driver().(desktop.Driver); onScreen {
		glfw.WindowHint(glfw.DepthBits, 0)
		glfw.WindowHint(glfw.StencilBits, 0)
	}
	return window
}
