package shots

import (
	"image"
	"math"
	"strconv"

	"golang.org/x/image/draw"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view/axis"
	"cueline/internal/view/style"
)

const (
	// nameHeight is the top of a shot, where its name is.
	nameHeight = 16
	inset      = 3
	// narrowestThumbnail is the least of a picture that is worth drawing.
	narrowestThumbnail = 14
)

// Draw paints the strip, with the thumbnails that are ready.
func (s *Strip) Draw(img *image.RGBA, scale float64) {
	c, p := paint.New(img, scale), s.editor.Palette
	s.bounds, s.image = c.Bounds(), img
	s.followPlayhead()
	c.FillRect(s.bounds, p.Canvas)
	s.drawRuler(c)
	s.row(&held{}).Draw(c, s.pointer)
	s.drawBlends(c)
	s.drawSpeedCurves(c)
	s.drawTakes(c)
	s.drawHandles(c)
	s.drawFindings(c)
	s.drawPlayhead(c)
	s.addButton().Draw(c, s.pointer)
	c.FillRect(paint.Box(0, s.bounds.H-1, s.bounds.W, 1), p.GridStrong)
}

func (s *Strip) drawRuler(c *paint.Canvas) {
	const title = "Edit"
	p, rate, time := s.editor.Palette, s.editor.Session.Document().Rate, s.time()
	c.FillRect(paint.Box(0, 0, s.bounds.W, rulerHeight), p.Panel)
	c.FillRect(paint.Box(0, 0, s.bounds.W, 1), p.GridStrong)
	c.Text(paint.Pt(s.bounds.W-titleRoom+3, 9), title, style.SmallText, p.Text)
	last := min(time.Value(s.bounds.W), float64(s.transport().Edit().Length()))
	room := max(c.TextWidth(s.Units().Label(math.Ceil(last), rate), style.SmallText)+30, 56)
	_, tag := s.playheadLabel(c) // a number that it covered in part would read as another
	for frame := range axis.Multiples(s.Units().Step(room/time.Scale, rate), engine.Extent{Min: max(time.Value(0), 0), Max: last}) {
		x, label := time.At(frame), s.Units().Label(frame, rate)
		c.FillRect(paint.Box(x-0.5, rulerHeight-4, 1, 4), p.Dim)
		if half := c.TextWidth(label, style.SmallText) / 2; x >= half && x+half < s.addButton().box().X && (x+half <= tag.X || x-half >= tag.Right()) {
			c.Text(paint.Pt(x-half, 9), label, style.SmallText, p.Dim)
		}
	}
}

// drawPlayhead marks the edit's frame. While the scene plays, a faint line says where the edit shows the same.
func (s *Strip) drawPlayhead(c *paint.Canvas) {
	p, now := s.editor.Palette, s.transport().Time()
	x := math.Floor(s.X(now.Edit))
	if !s.transport().OnEdit() {
		if now.Shot != pose.None {
			c.FillRect(paint.Box(x, rulerHeight-6, 1, s.bounds.H), p.Dim)
		}
		return
	}
	c.FillRect(paint.Box(x, 2, 1, s.bounds.H), p.Accent)
	if label, box := s.playheadLabel(c); label != "" {
		c.FillRoundRect(box, 4, p.Accent)
		c.Text(paint.Pt(box.Centre().X-c.TextWidth(label, style.SmallText)/2, 9.5), label, style.SmallText, p.Canvas)
	}
}

// playheadLabel returns the label that the playhead has on the ruler, or nothing.
func (s *Strip) playheadLabel(c *paint.Canvas) (string, paint.Rect) {
	now := s.transport().Time().Edit
	x := math.Floor(s.X(now))
	if !s.transport().OnEdit() || x < 0 || x > s.bounds.W {
		return "", paint.Rect{}
	}
	label := s.Units().Label(math.Floor(now), s.editor.Session.Document().Rate)
	width := max(c.TextWidth(label, style.SmallText)+10, 20)
	return label, paint.Box(max(min(x-width/2, s.bounds.W-width), 0), 2, width, 15)
}

// clearRoom returns the part of a shot's box that is under its name, in view, and under no blend or speed curve.
func (s *Strip) clearRoom(box paint.Rect, i int) paint.Rect {
	scene := s.editor.Scene()
	left, right := max(box.X+float64(scene.BlendFrames(i))*s.time().Scale, 0), min(box.Right(), s.bounds.W)
	if _, out, length := scene.GameplayBlends(); out > 0 {
		right = min(right, s.X(float64(length-out)))
	}
	if len(s.editor.Session.Document().Shots[i].SpeedCurve) > 0 {
		right = left
	}
	return paint.Box(left+inset, box.Y+nameHeight, right-left-2*inset, box.H-nameHeight-inset)
}

// drawShot puts a whole thumbnail under a shot's name, with its camera, length and speed.
func (s *Strip) drawShot(c *paint.Canvas, box paint.Rect, i int) {
	d, p, room := s.editor.Session.Document(), s.editor.Palette, s.clearRoom(box, i)
	if room.W < narrowestThumbnail || room.H < narrowestThumbnail {
		return
	}
	aspect := min(max(d.Aspect(), 0.5), 3)
	picture := s.drawDetails(c, room, d.Shots[i], aspect)
	picture.Y, picture.H = picture.Y+(picture.H-picture.W/aspect)/2, picture.W/aspect
	c.FillRect(picture, p.Outside)
	pixels := func(x, y float64) image.Point {
		return image.Pt(int(math.Round(x*c.Scale())), int(math.Round(y*c.Scale())))
	}
	if thumb := s.thumbs.of(i, pixels(picture.W, picture.H)); thumb != nil {
		to := image.Rectangle{Min: pixels(picture.X, picture.Y), Max: pixels(picture.Right(), picture.Bottom())}
		drawWhole(s.image, to, thumb)
	}
}

// drawWhole scales a thumbnail that was made for another size, as during a trim, since cropping it would misstate the framing.
func drawWhole(into *image.RGBA, to image.Rectangle, thumb *image.RGBA) {
	if off := to.Size().Sub(thumb.Rect.Size()); max(off.X, -off.X, off.Y, -off.Y) > 1 { // more than rounding
		draw.ApproxBiLinear.Scale(into, to, thumb, thumb.Rect, draw.Src, nil)
		return
	}
	draw.Draw(into, to, thumb, image.Point{}, draw.Src)
}

// drawDetails writes a shot's camera, length and speed beside its picture or under it, whichever leaves that larger,
// and returns the picture's room. With too little room for both it writes nothing.
func (s *Strip) drawDetails(c *paint.Canvas, room paint.Rect, shot doc.Shot, aspect float64) paint.Rect {
	const gap, lineHeight = 5, 14
	p, retimed := s.editor.Palette, shot.Length() != shot.OutFrame-shot.InFrame
	quiet := paint.Mix(p.Text, p.Dim, 0.4)
	lines := [...]string{cameraName(shot), strconv.Itoa(shot.Length()) + " f", speedOf(shot)}
	width := func(line int) float64 { return c.TextWidth(lines[line], style.SmallText) }
	text := max(min(width(0), room.W/2), width(1), width(2)) // the camera's name may be cut short, but no number
	whole := min(room.H*aspect, room.W)
	beside, over := min(whole, room.W-text-gap), min(whole, (room.H-lineHeight)*aspect)
	numbers := lines[1]
	if retimed {
		numbers += " · " + lines[2]
	}
	switch {
	case over > beside && over >= 2*narrowestThumbnail && c.TextWidth(numbers, style.SmallText) < room.W:
		line := numbers + " · " + lines[0]
		if c.TextWidth(numbers+" · MM", style.SmallText) > room.W {
			line = numbers
		}
		c.Text(paint.Pt(room.X, room.Bottom()-lineHeight/2+1), c.Elide(line, style.SmallText, room.W), style.SmallText, quiet)
		return paint.Box(room.X, room.Y, over, room.H-lineHeight)
	case beside >= 2*narrowestThumbnail:
		for n, line := range lines {
			colour := quiet
			if n == len(lines)-1 && retimed {
				colour = p.Text
			}
			at := paint.Pt(room.X+beside+gap, room.Centre().Y+float64(n-1)*min(room.H/3, lineHeight+2))
			c.Text(at, c.Elide(line, style.SmallText, room.W-beside-gap+1), style.SmallText, colour)
		}
		whole = beside
	}
	return paint.Box(room.X, room.Y, whole, room.H)
}
