package timeline

import (
	"image"
	"math"

	"cueline/internal/render/paint"
	"cueline/internal/view/axis"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

func rulerStep(t *Timeline) float64 {
	room := [...]float64{words.InFrames: 56, words.InSeconds: 64, words.InTimecode: 76}[t.Units]
	return t.Units.Step(max(room, 9*math.Log10(math.Abs(t.frames.Max)+1)+20)/t.time().Scale, t.editor.Session.Document().Rate)
}

// drawTimeGrid shades the time beyond the sequence, and draws a line under each label of the ruler.
func drawTimeGrid(t *Timeline, c *paint.Canvas) {
	p, area, time := t.editor.Palette, c.Bounds(), t.time()
	start, end := time.At(0), time.At(float64(max(lastFrame(t), 0)))
	if start > 0 {
		c.FillRect(paint.Box(0, area.Y, start, area.H), paint.Fade(p.Outside, 0.7))
	}
	if end < area.W {
		c.FillRect(paint.Box(max(end, 0), area.Y, area.W, area.H), paint.Fade(p.Outside, 0.7))
	}
	for frame := range axis.Multiples(rulerStep(t), t.frames) {
		c.FillRect(paint.Box(time.At(frame)-0.5, area.Y, 1, area.H), paint.Fade(p.GridStrong, 0.5))
	}
}

func drawHeader(t *Timeline, c *paint.Canvas) {
	p, time := t.editor.Palette, t.time()
	c.FillRect(paint.Box(0, 0, t.bounds.W, HeaderHeight), p.Panel)
	step := rulerStep(t)
	minor := step
	for _, parts := range [...]float64{2, 5, 10} {
		if part := step / parts; part*time.Scale >= 6 && (part == math.Trunc(part) || t.Units == words.InSeconds) {
			minor = part
		}
	}
	for frame := range axis.Multiples(minor, t.frames) {
		c.FillRect(paint.Box(time.At(frame)-0.5, rulerHeight-3, 1, 3), paint.Fade(p.Dim, 0.6))
	}
	for frame := range axis.Multiples(step, t.frames) {
		c.FillRect(paint.Box(time.At(frame)-0.5, rulerHeight-6, 1, 6), p.Dim)
		// a cut label reads as another
		if label, box := rulerLabel(t, c, frame); box.X >= 0 && box.Right() <= t.bounds.W {
			c.Text(paint.Pt(box.X, box.Centre().Y), label, style.SmallText, p.Dim)
		}
	}

	drawRange(t, c)
	drawMarkers(t, c)
	drawShots(t, c)
	if add, ok := addShotButton(t); ok {
		add.Draw(c, t.pointer)
	}
	c.FillRect(paint.Box(0, HeaderHeight-1, t.bounds.W, 1), p.GridStrong)
}

func rulerLabel(t *Timeline, c *paint.Canvas, frame float64) (string, paint.Rect) {
	label := t.Units.Label(frame, t.editor.Session.Document().Rate)
	width := c.TextWidth(label, style.SmallText)
	return label, paint.Box(t.time().At(frame)-width/2, 2, width, 14)
}

func drawRange(t *Timeline, c *paint.Canvas) {
	p, r := t.editor.Palette, t.playRange()
	if rulerIsEditTime(t) {
		text := "The ruler counts the edit's frames, since the selected track is on the edit."
		c.FillRect(paint.Box(0, rulerHeight, t.bounds.W, markerHeight), paint.Mix(p.Canvas, p.Warning, 0.22))
		c.Text(paint.Pt(8, rulerHeight+markerHeight/2.0), c.Elide(text, style.SmallText, t.bounds.W-16), style.SmallText, p.Text)
		return
	}
	start, end := t.X(float64(r.Start)), t.X(float64(r.End))
	c.FillRect(paint.Box(0, rulerHeight, t.bounds.W, markerHeight), p.Canvas)
	c.FillRect(paint.Box(start, rulerHeight, end-start, markerHeight), p.Tinted(p.Canvas, 0.16))
	c.FillRect(paint.Box(start-3, rulerHeight, 3, markerHeight), p.Tinted(p.Canvas, 0.7))
	c.FillRect(paint.Box(end, rulerHeight, 3, markerHeight), p.Tinted(p.Canvas, 0.7))
}

// PlayheadLabel is the playhead's label on the ruler.
type PlayheadLabel struct{ *Timeline }

// Draw paints the label in the middle of img, and blanks the rest of any number of the ruler that it covers in part.
func (b PlayheadLabel) Draw(img *image.RGBA, scale float64) {
	clear(img.Pix)
	c, s := paint.New(img, scale), b.editor.Session
	frame := math.Round(b.Playhead()*100) / 100
	if s.Playing() {
		frame = math.Floor(frame)
	}
	label := b.Units.Label(frame, s.Document().Rate)
	width, middle := max(c.TextWidth(label, style.SmallText)+10, 20), c.Bounds().Centre()
	step, left := rulerStep(b.Timeline), math.Floor(b.X(b.Playhead()))-middle.X
	before := math.Floor(b.Playhead()/step) * step
	for _, beside := range [...]float64{before, before + step} {
		_, box := rulerLabel(b.Timeline, c, beside)
		if box.X -= left; math.Abs(box.Centre().X-middle.X) < (width+box.W)/2 {
			c.FillRect(paint.Box(box.X-1, box.Y, box.W+2, box.H), b.editor.Palette.Panel)
		}
	}
	c.FillRoundRect(paint.Box(middle.X-width/2, 1, width, 16), 4, b.editor.Palette.Accent)
	c.Text(paint.Pt(middle.X-c.TextWidth(label, style.SmallText)/2, 9), label, style.SmallText, b.editor.Palette.Canvas)
}
