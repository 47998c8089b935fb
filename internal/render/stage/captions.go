package stage

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
)

const (
	textSize     = 11
	plateHeight  = 16
	plateMargin  = 5
	legendMargin = 8
	// bannerTop keeps a banner under the buttons and the camera's name.
	bannerTop = 34
)

func plateFor(c *paint.Canvas, text string) paint.Rect {
	return paint.Rect{W: c.TextWidth(text, textSize) + 2*plateMargin, H: plateHeight}
}

func (s *drawing) drawPlate(c *paint.Canvas, plate paint.Rect, text string, selected bool) {
	fill, colour := s.palette.plate, s.palette.text
	if selected {
		fill, colour = s.palette.selected, lightPalette.text
	}
	c.FillRoundRect(plate, 4, fill)
	c.Text(paint.Point{X: plate.X + plateMargin, Y: plate.Centre().Y}, text, textSize, colour)
}

// drawCorner writes in the top right corner of the picture, clear of the subtitles.
func (s *Stage) drawCorner(c *paint.Canvas, name string, parts []string) {
	if name != "" {
		parts = slices.Insert(parts, 0, c.Elide(name, textSize, s.lens.window.W/3))
	}
	if len(parts) == 0 {
		return
	}
	text := strings.Join(parts, " · ")
	window, plate := s.lens.window.Inset(legendMargin), plateFor(c, text)
	plate.X, plate.Y = window.Right()-plate.W, window.Y
	s.drawPlate(c, plate, text, false)
}

// drawLegend names the live camera, or shows the free view's axes and the size of its grid.
func (s *Stage) drawLegend(c *paint.Canvas, spacing float64) {
	if s.throughCamera {
		name, angle := c.Elide(kinds.BindingName(s.scene.nodes[s.viewer].binding.ID), textSize, labelWidth), s.eye.FieldOfView
		text := fmt.Sprintf("%s · %.0f mm · %.1f°", name, Millimetres(angle), angle)
		if s.viewer != s.camera {
			text += " · not live"
		}
		write, corner := s.Note, paint.Pt(s.area.X+legendMargin, s.area.Y+legendMargin+plateHeight/2)
		if !s.lens.window.Contains(corner) { // there is room beside the picture
			write = s.Caption
		}
		write(c, corner, text)
		return
	}
	const arm, reach = 17, 24
	hub := paint.Point{X: s.area.X + legendMargin + reach, Y: s.area.Bottom() - legendMargin - reach}
	s.room.TakeAround(reach+3, hub)
	for axis, name := range []string{"X", "Y", "Z"} {
		direction := s.lens.view.Axes.Col(axis)
		if s.lens.far > 0 && math.Abs(direction[0]) > 0.5 {
			continue
		}
		along := func(length float64) paint.Point {
			return paint.Point{X: hub.X + direction[1]*length, Y: hub.Y - direction[2]*length}
		}
		c.Line(hub, along(arm), 1.5, s.palette.axes[axis])
		at := along(arm + 6/max(vec{0, direction[1], direction[2]}.Len(), 0.2))
		at.X -= c.TextWidth(name, 10) / 2
		c.Text(at, name, 10, s.palette.axes[axis])
	}
	if s.NoGrid {
		return
	}
	at, text := paint.Pt(hub.X+reach+legendMargin, s.area.Bottom()-12), "grid "+length(spacing)
	s.room.Take(paint.Box(at.X, at.Y-plateHeight/2, c.TextWidth(text, 10), plateHeight))
	c.Text(at, text, 10, paint.Fade(s.palette.text, 0.7))
}

func length(centimetres float64) string {
	if centimetres < 100 {
		return fmt.Sprintf("%.3g cm", centimetres)
	}
	return fmt.Sprintf("%.0f m", centimetres/100)
}

// Caption writes on a plate that starts at a point of the last picture, and is kept within it.
func (s *drawing) Caption(c *paint.Canvas, at paint.Point, text string) {
	plate, text := s.captionPlate(c, at, text)
	s.room.Take(plate)
	s.drawPlate(c, plate, text, false)
}

// Note is a Caption that moves aside for heads, gizmos and other texts where it can.
func (s *drawing) Note(c *paint.Canvas, at paint.Point, text string) {
	plate, _ := s.captionPlate(c, at, text)
	if free, found := s.room.Nearest(plate, reachAcross, reachDown); found {
		at = paint.Pt(free.X, free.Centre().Y)
	}
	s.Caption(c, at, text)
}

func (s *drawing) captionPlate(c *paint.Canvas, at paint.Point, text string) (plate paint.Rect, elided string) {
	area := s.area.Inset(2)
	elided = c.Elide(text, textSize, area.W-2*plateMargin)
	plate = plateFor(c, elided)
	plate.X = mgl64.Clamp(at.X, area.X, area.Right()-plate.W)
	plate.Y = mgl64.Clamp(at.Y-plate.H/2, area.Y, area.Bottom()-plate.H)
	return plate, elided
}

// Banner says at the top of the last picture that the stage is not in its usual state.
func (s *Stage) Banner(c *paint.Canvas, text string) {
	text = c.Elide(text, textSize, s.area.W-4*legendMargin)
	plate := plateFor(c, text).Inset(-2)
	plate.X, plate.Y = s.area.X+legendMargin, s.area.Y+bannerTop
	s.room.Take(plate)
	c.FillRoundRect(plate, 5, s.palette.selected)
	s.drawPlate(c, plate.Inset(2), text, true)
}
