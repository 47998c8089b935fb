package timeline

import (
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/axis"
	"cueline/internal/view/manipulator"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

func drawCurves(t *Timeline, c *paint.Canvas) {
	s, p := t.editor.Session, t.editor.Palette
	c.FillRect(c.Bounds(), p.Canvas)
	drawTimeGrid(t, c)
	lanes, traces := t.lanes(), t.traces()
	for _, l := range lanes {
		c.FillRect(paint.Box(0, l.band.Bottom()-1, l.band.W, 1), p.GridStrong)
		drawLane(t, c, l)
		if !t.isPlot && l.Kind.HasKeys() {
			c.Text(paint.Pt(5, l.band.Y+8), c.Elide(words.Track(s.Document().Tracks[l.Track()]), style.SmallText, l.band.W-10),
				style.SmallText, p.Dim)
		}
	}
	area := c.Clipped(t.curveArea())
	if len(traces) == 0 {
		drawHint(t, area, slices.ContainsFunc(lanes, func(l lane) bool { return l.Kind.HasKeys() }))
		drawChips(t, area)
		manipulator.Draw(c, t.editor.Palette, scaleBrackets(t))
		return
	}
	handles := tangentHandles(t, traces, t.AllHandles)
	_, corners := scaleBox(t, traces)
	reserveKeys(t, traces, slices.Concat(handles, corners))
	plot := c.Clipped(t.plotArea())
	drawLegendStrip(t, area)
	drawValueGrid(t, plot)
	drawOverlays(t, plot, traces, false)
	for _, tr := range traces {
		width, colour := 1.1, tr.colour
		if tr.index == s.Selection().Track {
			width = 1.9
		}
		if tr.track.Source().Muted {
			colour = paint.Mix(colour, p.Canvas, 0.5)
		}
		drawTrace(t, plot, &tr, width, colour)
	}
	drawOverlays(t, plot, traces, true)
	drawChips(t, area)
	drawLegend(t, area, traces)
	t.room.Take(paint.Box(0, t.curveArea().Y, t.bounds.W, t.plotArea().Y-t.curveArea().Y))
	drawLabels(t, area, layOutLabels(t, area, traces))
	drawScaleBox(t, plot, traces)
	manipulator.Draw(plot, t.editor.Palette, handles)
	for _, tr := range traces {
		drawKeys(t, plot, &tr)
	}
	if t.hover.Cursor == view.Hand && t.hover.Spot != (paint.Point{}) {
		plot.Disc(t.hover.Spot, keyRadius+3, paint.Fade(p.Text, 0.28))
	}
	drawToolbar(t, area, traces)
}

func drawHint(t *Timeline, c *paint.Canvas, hasLanes bool) {
	if t.isPlot {
		return
	}
	hint := "Select a track in the list to see its curves."
	switch d, binding := t.editor.Session.Document(), t.editor.Session.Selection().Binding; {
	case t.editor.Session.Track() != nil && t.editor.Session.Track().Keys.Len() == 0:
		hint = "This track has no keys. Press " + t.editor.KeyFor("key.add") + " to add one at the playhead."
	case t.Hidden != [doc.MaxChannels]bool{} && !hasLanes:
		hint = "This channel has no keys, so it stays at rest. Press " + t.editor.KeyFor("key.add") + " to add one at the playhead."
	case hasLanes:
		hint = "These values step from key to key. Double-click a lane, or press " + t.editor.KeyFor("key.add") + ", to add a key."
	case t.editor.Session.Selection().Joint != "":
		hint = "This joint has no keys. Drag it on the stage, or click a key button in the inspector."
	case binding != session.None && len(t.editor.Rows.TracksOf(binding)) == 0:
		hint = "To animate a value, click its key button in the inspector: the diamond beside it."
	case len(d.Tracks) == 0:
		hint = "Press Add to bring in an actor or a camera."
	}
	middle := c.Bounds().Centre()
	c.Text(paint.Pt(middle.X-c.TextWidth(hint, style.TextSize)/2, middle.Y), hint, style.TextSize, t.editor.Palette.Dim)
}

func drawValueGrid(t *Timeline, c *paint.Canvas) {
	p, values := t.editor.Palette, t.valueAxis()
	for value := range axis.Multiples(axis.RoundStep(min(34, max(c.Bounds().H/8, 16))/math.Abs(values.Scale)), t.values) {
		y, colour := values.At(value), paint.Fade(p.GridStrong, 0.5)
		if value == 0 {
			colour = p.GridStrong
		}
		c.FillRect(paint.Box(0, y-0.5, t.bounds.W, 1), colour)
		if y-labelHeight <= c.Bounds().Y {
			continue
		}
		text := words.Short(value, 9)
		if box, found := placeText(t, c, text, paint.Pt(5, y-7), legendLeft, 0); found {
			c.Text(paint.Pt(box.X+labelMargin, box.Centre().Y), text, style.SmallText, p.Dim)
		}
	}
}

func drawKeys(t *Timeline, c *paint.Canvas, tr *trace) {
	p, selected := t.editor.Palette, t.selectionOn(tr.track, tr.channel).positions
	first, end, crowded := t.crowded(tr)
	if tr.channel == overallSpeed {
		return
	}
	radius := float64(keyRadius)
	if float64(end-first) > t.bounds.W/12 {
		radius = 2.5
	}
	for i := first; i < end && !crowded; i++ {
		if len(tr.track.Source().Keys.At(i).Overrides()) > 0 {
			drawOverrideMark(t, c, t.keyPoint(tr, i))
		}
		c.Diamond(t.keyPoint(tr, i), radius+1.5, p.Canvas)
		c.Diamond(t.keyPoint(tr, i), radius, tr.colour)
	}
	from, _ := slices.BinarySearch(selected, first)
	to, _ := slices.BinarySearch(selected, end)
	// Where selected keys would run together, only some are marked, so that the curve keeps its colour.
	last := paint.Pt(math.Inf(-1), 0)
	for n := from; n < to; n += (to-from)/int(t.bounds.W+1) + 1 {
		if point := t.keyPoint(tr, selected[n]); paint.Distance(point, last) > 2*radius+3 || radius == keyRadius {
			c.Diamond(point, radius*1.4, p.Selected)
			last = point
		}
	}
	if crowded && tr.index == t.editor.Session.Selection().Track {
		drawKeyRow(t, c, tr.track, t.bounds.H-keyRadius-1, p.GridStrong)
	}
}
