package widgets

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"cueline/internal/view/timeline"
)

// The badge has room for a timecode, and for one of the ruler's on each side.
const badgeWidth, badgeHeight = 240, 18

// Timeline is a cached picture of the ruler and keys under a playhead that moves by itself.
type Timeline struct {
	// Object is what goes in the window.
	Object fyne.CanvasObject

	view    *timeline.Timeline
	surface *Surface
	line    *canvas.Rectangle
	badge   *canvas.Raster
}

// NewTimeline returns the widget of a timeline.
func NewTimeline(input *Input, shown *timeline.Timeline) *Timeline {
	t := &Timeline{view: shown, line: canvas.NewRectangle(input.Editor.Palette.Accent),
		badge: newRaster(timeline.PlayheadLabel{Timeline: shown}.Draw)}
	var object fyne.CanvasObject
	object, t.surface = NewSurface(input, shown, fyne.NewSize(200, timeline.HeaderHeight))
	// Whatever makes the picture be drawn may have moved the time axis.
	draw := t.surface.raster.Generator
	t.surface.raster.Generator = func(width, height int) image.Image {
		defer t.placePlayhead()
		return draw(width, height)
	}
	t.badge.Resize(fyne.NewSize(badgeWidth, badgeHeight))
	t.Object = container.NewClip(container.NewStack(object, container.NewWithoutLayout(t.line, t.badge)))
	return t
}

// Redraw paints all again.
func (t *Timeline) Redraw() {
	t.line.FillColor = t.surface.input.Editor.Palette.Accent
	t.surface.Redraw()
	t.badge.Refresh()
}

// ShowPlayhead moves the playhead, and paints the rest only if the view must scroll.
func (t *Timeline) ShowPlayhead() {
	if t.view.FollowPlayhead() {
		t.surface.Redraw()
	}
	t.placePlayhead()
	t.badge.Refresh()
}

func (t *Timeline) placePlayhead() {
	x := float32(math.Floor(min(max(t.view.X(t.view.Playhead()), -1000), 1e5)))
	t.line.Resize(fyne.NewSize(1, t.surface.Size().Height-badgeHeight+1))
	t.line.Move(fyne.NewPos(x, badgeHeight-1))
	t.badge.Move(fyne.NewPos(x-badgeWidth/2, 0))
}
