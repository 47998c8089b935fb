package stage

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/render/paint"
)

const (
	textSize    = 11
	plateHeight = 16
	plateMargin = 5
	labelWidth  = 150
	// maxLabels is how many names are tried, besides the selected one.
	maxLabels = 32
	// In a scene of up to this many bindings, every joint has its name.
	fewBindings  = 6
	legendMargin = 8
	// bannerTop keeps a banner under the buttons and the camera's name.
	bannerTop = 34
)

// label is the plate on which a node's name was drawn.
type label struct {
	node  int
	plate paint.Rect
}

// drawLabels names the stand-ins in the order of the bindings, which keeps names from flickering in playback.
func (s *Stage) drawLabels(c *paint.Canvas) {
	if i := s.selected; i != none && s.scene.nodes[i].shape != shapeNone && (s.shows(i) || !s.poses[i].Visible) {
		s.drawLabel(c, i)
	}
	limit := maxLabels
	if len(s.poses) > crowd {
		limit /= 4
	}
	for i, tried := 0, 0; i < len(s.poses) && tried < limit; i++ {
		unnamed := s.scene.nodes[i].innerJoint() && len(s.poses) > fewBindings || s.scene.nodes[i].heldProp()
		if i != s.selected && s.shows(i) && !unnamed && s.drawLabel(c, i) {
			tried++
		}
	}
}

// drawLabel reports whether node i is in the picture. Its name is left out where it would cover another.
func (s *Stage) drawLabel(c *paint.Canvas, i int) bool {
	top, inPicture := s.labelAnchor(i)
	if !inPicture {
		return false
	}
	name := c.Elide(s.scene.nodes[i].binding.Label(), textSize, labelWidth)
	if !s.poses[i].Visible {
		name += " (hidden)"
	}
	if i == s.selected && s.LabelClearance > 0 {
		if origin, _, inFront := s.lens.Project(s.place(i).Origin); inFront {
			top.Y = min(top.Y, origin.Y-s.LabelClearance)
		}
	}
	window := s.lens.window.Inset(2)
	plate := plateFor(c, name)
	plate.X = mgl64.Clamp(top.X-plate.W/2, window.X, window.Right()-plate.W)
	plate.Y = mgl64.Clamp(top.Y-plate.H-6, window.Y, window.Bottom()-plate.H)
	if s.scene.nodes[i].shape == shapeJoint {
		plate.X, plate.Y = min(top.X+10, window.Right()-plate.W), top.Y+4
	}
	for range 2 {
		if !slices.ContainsFunc(s.labels, func(l label) bool { return l.plate.Overlaps(plate) }) {
			s.labels = append(s.labels, label{i, plate})
			s.drawPlate(c, plate, name, i == s.selected)
			break
		}
		plate.Y -= plateHeight + 2
		if plate.Y < window.Y {
			break
		}
	}
	return true
}

// labelAnchor returns the point over a stand-in, if some of the stand-in is in the picture.
func (s *Stage) labelAnchor(i int) (top paint.Point, inPicture bool) {
	s.corners = s.scene.bounds(s.corners[:0], i, s.time, s.place(i))
	var left, right, bottom float64
	for n, corner := range s.corners {
		at, _, inFront := s.lens.Project(corner)
		if !inFront {
			return top, false
		}
		if n == 0 {
			left, right, top.Y, bottom = at.X, at.X, at.Y, at.Y
		}
		left = min(left, at.X)
		right = max(right, at.X)
		top.Y = min(top.Y, at.Y)
		bottom = max(bottom, at.Y)
	}
	top.X = (left + right) / 2
	return top, s.lens.window.Overlaps(paint.Rect{X: top.X, Y: top.Y, H: bottom - top.Y})
}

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
		name, angle := c.Elide(s.scene.nodes[s.viewer].binding.Label(), textSize, labelWidth), s.eye.FieldOfView
		text := fmt.Sprintf("%s · %.0f mm · %.1f°", name, Millimetres(angle), angle)
		if s.viewer != s.camera {
			text += " · not live"
		}
		s.Caption(c, paint.Pt(s.area.X+legendMargin, s.area.Y+legendMargin+plateHeight/2), text)
		return
	}
	const arm, reach = 17, 24
	hub := paint.Point{X: s.area.X + legendMargin + reach, Y: s.area.Bottom() - legendMargin - reach}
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
	c.Text(paint.Point{X: hub.X + reach + legendMargin, Y: s.area.Bottom() - 12},
		"grid "+length(spacing), 10, paint.Fade(s.palette.text, 0.55))
}

func length(centimetres float64) string {
	if centimetres < 100 {
		return fmt.Sprintf("%.3g cm", centimetres)
	}
	return fmt.Sprintf("%.0f m", centimetres/100)
}

// OnLabel reports whether a point of the last picture is on a binding's name.
func (s *Stage) OnLabel(at paint.Point) bool {
	return slices.ContainsFunc(s.labels, func(l label) bool { return l.plate.Contains(at) })
}

// Caption writes on a plate that starts at a point of the last picture, and is kept within it.
func (s *drawing) Caption(c *paint.Canvas, at paint.Point, text string) {
	area := s.area.Inset(2)
	text = c.Elide(text, textSize, area.W-2*plateMargin)
	plate := plateFor(c, text)
	plate.X = mgl64.Clamp(at.X, area.X, area.Right()-plate.W)
	plate.Y = mgl64.Clamp(at.Y-plate.H/2, area.Y, area.Bottom()-plate.H)
	s.drawPlate(c, plate, text, false)
}

// Banner says at the top of the last picture that the stage is not in its usual state.
func (s *Stage) Banner(c *paint.Canvas, text string) {
	text = c.Elide(text, textSize, s.area.W-4*legendMargin)
	plate := plateFor(c, text).Inset(-2)
	plate.X, plate.Y = s.area.X+legendMargin, s.area.Y+bannerTop
	c.FillRoundRect(plate, 5, s.palette.selected)
	s.drawPlate(c, plate.Inset(2), text, true)
}
