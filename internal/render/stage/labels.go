package stage

import (
	"slices"

	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
)

const (
	labelWidth = 150
	// A name goes at most this far across, and up or down, from its place over what it names.
	reachAcross, reachDown = 90, 70
	// maxLabels is how many names are tried, besides the selected one.
	maxLabels = 32
	// In a scene of up to this many bindings, every joint has its name.
	fewBindings = 6
)

// label is the plate on which a node's name was drawn.
type label struct {
	node  int
	plate paint.Rect
}

// drawLabels names the stand-ins in the order of the bindings, which keeps names from flickering in playback.
func (s *Stage) drawLabels(c *paint.Canvas) {
	for _, key := range s.keys {
		at, _, _ := s.lens.Project(key.World)
		s.room.TakeAround(keyRadius+2, at)
	}
	for i := 0; i < len(s.poses) && len(s.poses) <= crowd; i++ {
		if shape := s.scene.nodes[i].shape; (shape == shapeCamera || shape == shapeLight) && s.shows(i) {
			if at, _, inFront := s.lens.Project(s.poses[i].Origin); inFront {
				s.room.TakeAround(bulbRadius, at)
			}
		}
	}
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

// drawLabel reports whether node i is in the picture. Its name is left out where there is no room near it.
func (s *Stage) drawLabel(c *paint.Canvas, i int) bool {
	top, inPicture := s.labelAnchor(i)
	if !inPicture {
		return false
	}
	name := c.Elide(kinds.BindingName(s.scene.nodes[i].binding.ID), textSize, labelWidth)
	if !s.poses[i].Visible {
		name += " (hidden)"
	}
	wish := plateFor(c, name)
	wish.X, wish.Y = top.X-wish.W/2, top.Y-wish.H-6
	if s.scene.nodes[i].shape == shapeJoint {
		wish.X, wish.Y = top.X+10, top.Y+4
	}
	plate, found := s.room.Nearest(wish, reachAcross, reachDown)
	if !found {
		return true
	}
	top = s.lens.window.Nearest(top)
	const apart = 13
	if end := plate.Nearest(top); plate != wish && (paint.Distance(end, top) > apart || end.X != top.X) {
		s.drawLeader(c, end, top)
	}
	s.room.Take(plate)
	s.labels = append(s.labels, label{i, plate})
	c.FillRoundRect(plate, 4, s.palette.plate) // with the plate itself, dense enough to hide the wires behind
	s.drawPlate(c, plate, name, i == s.selected)
	return true
}

// drawLeader joins a name that had to move to what it names. It passes behind heads, gizmos and other names.
func (s *Stage) drawLeader(c *paint.Canvas, from, to paint.Point) {
	s.outline = s.outline[:0]
	steps := firstFrom(paint.Distance(from, to)/wireStep, 1, 1<<10)
	for step := range steps + 1 {
		along := float64(step) / float64(steps)
		at := paint.Pt(from.X+(to.X-from.X)*along, from.Y+(to.Y-from.Y)*along)
		if !s.room.Free(paint.Box(at.X, at.Y, 0.5, 0.5)) {
			at = gap
		}
		s.outline = append(s.outline, at)
	}
	c.Polyline(s.outline, 1, paint.Fade(s.palette.text, 0.55))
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

// OnLabel reports whether a point of the last picture is on a binding's name.
func (s *Stage) OnLabel(at paint.Point) bool {
	return slices.ContainsFunc(s.labels, func(l label) bool { return l.plate.Contains(at) })
}
