package wall

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"

	"cueline/internal/render/paint"
	"cueline/internal/variant"
	"cueline/internal/view"
	"cueline/internal/view/bar"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

const lineHeight = 14

// Draw paints the cells in view, with the pictures that are ready, and asks for those that are out of date.
func (w *Wall) Draw(img *image.RGBA, scale float64) {
	c, p := paint.New(img, scale), w.editor.Palette
	w.bounds, w.hint = c.Bounds(), button{}
	c.FillRect(w.bounds, p.Canvas)
	source := w.editor.Session.Source()
	parts := source.Parts()
	switch {
	case len(source.Project.CharacterIDs()) == 0:
		w.drawHint(c, "The wall shows this scene with every pairing of your characters. Add some to the roster first.",
			button{label: "Roster…", run: w.actions.Roster})
		return
	case len(parts) == 0:
		w.drawHint(c, "The roster has no part to play in this scene. Make a character rebindable first.",
			button{label: "Choose Characters…", run: w.actions.Cast})
		return
	}
	if w.held && w.pointer == view.Nowhere {
		w.Update()
	}
	w.arrange()
	w.wantPictures(scale)
	for i := range w.tiles {
		w.drawPicture(img, c.Clipped(w.grid()), &w.tiles[i])
		w.drawLabel(c.Clipped(w.grid()), &w.tiles[i], parts)
	}
	below := img.SubImage(image.Rect(0, int(bar.Height*scale), img.Rect.Dx(), img.Rect.Dy())).(*image.RGBA)
	below.Rect = below.Rect.Sub(below.Rect.Min)
	w.scroller.DrawBar(paint.New(below, scale), p)
	w.drawHeader(c, parts)
}

func (w *Wall) drawHint(c *paint.Canvas, text string, b button) {
	middle := w.bounds.Centre()
	lines := c.Wrap(text, style.TextSize, w.bounds.W-40, 3)
	for n, line := range lines {
		at := paint.Pt(middle.X-c.TextWidth(line, style.TextSize)/2, middle.Y-float64(len(lines)-n)*(lineHeight+2))
		c.Text(at, line, style.TextSize, w.editor.Palette.Text)
	}
	width := c.TextWidth(b.label, style.TextSize) + 28
	b.box = paint.Box(middle.X-width/2, middle.Y+4, width, 26)
	w.hint, w.tiles = b, nil
	w.drawButton(c, b, style.TextSize)
}

func (w *Wall) drawHeader(c *paint.Canvas, parts []string) {
	p := w.editor.Palette
	c.FillRect(paint.Box(0, 0, w.bounds.W, bar.Height), p.Panel)
	c.FillRect(paint.Box(0, 0, w.bounds.W, 1), p.GridStrong)
	left := w.bounds.W - w.buttons.Width() - gap
	w.buttons.Paint(c.Clipped(paint.Box(left, 0, w.buttons.Width(), bar.Height)))
	progress, _ := w.review.Progress()
	progress = c.Elide(progress, style.TextSize, left-20)
	c.Text(paint.Pt(10, bar.Height/2), progress, style.TextSize, p.Text)
	names := make([]string, len(parts))
	for i, id := range parts {
		names[i] = variant.PartName(id)
	}
	note, colour := strings.Join(names, " · ")+", worst first", p.Dim
	if w.held {
		note, colour = "Move the pointer off the pictures to sort them, worst first", p.Warning
	}
	x := 24 + max(c.TextWidth(progress, style.TextSize), 170)
	c.Text(paint.Pt(x, bar.Height/2), c.Elide(note, style.TextSize, max(left-x-10, 0)), style.TextSize, colour)
}

func pixels(r paint.Rect, scale float64) image.Rectangle {
	round := func(v float64) int { return int(math.Round(v * scale)) }
	return image.Rect(0, 0, round(r.W), round(r.H)).Add(image.Pt(round(r.X), round(r.Y)))
}

func (w *Wall) wantPictures(scale float64) {
	if w.editor.Session.BeforeGesture() != nil { // a drag changes the document too often to keep up with
		return
	}
	source, version := w.review.Source()
	var wanted []request
	for i := range w.tiles {
		t := &w.tiles[i]
		r := request{cell: t.cell, subject: subject{
			version: version, time: t.time, size: pixels(t.picture, scale).Size(), scale: scale, light: w.editor.Palette.Light,
		}}
		if f := t.here(); f != nil && f.Frame == t.frame() {
			r.mark, r.marked = f, f.Identity
		}
		wanted = append(wanted, r)
	}
	w.pictures.want(source, wanted)
}

func (w *Wall) drawPicture(img *image.RGBA, c *paint.Canvas, t *tile) {
	p := w.editor.Palette
	face := p.Panel
	if w.tileAt(w.pointer) == t {
		face = p.Raised
	}
	c.FillRect(t.box, face)
	if t.variant.Equal(w.editor.Session.Variant()) {
		c.FillRect(paint.Box(t.box.X, t.picture.Bottom(), t.box.W, 19), p.Tinted(face, 0.4))
	}
	c.FillRect(t.picture, p.Outside)
	if picture := w.pictures.kept[t.cell].image; picture != nil {
		whole := pixels(t.picture, c.Scale())
		to := whole.Intersect(pixels(w.grid(), c.Scale()))
		centring := picture.Rect.Size().Sub(whole.Size()).Div(2) // it has another size until it is drawn again
		draw.Draw(img, to, picture, to.Min.Sub(whole.Min).Add(centring), draw.Src)
	}
	if t.Current && (t.Err != nil || t.lead != nil) {
		c.StrokeRect(t.box, w.colourOf(t))
	}
	for _, b := range t.buttons {
		w.drawButton(c, b, style.SmallText)
	}
}

// colourOf is red for a fault in the picture, and amber for one elsewhere in the scene.
func (w *Wall) colourOf(t *tile) color.NRGBA {
	switch p := w.editor.Palette; {
	case !t.Current:
		return p.Dim
	case t.Err != nil && t.lead == nil, t.here() != nil:
		return p.Error
	case t.lead != nil:
		return p.Warning
	default:
		return p.Success
	}
}

func (w *Wall) drawLabel(c *paint.Canvas, t *tile, parts []string) {
	p := w.editor.Palette
	x, y, width := t.box.X+6, t.picture.Bottom()+10, t.box.W-12
	side := ""
	if t.variant.Mirrored {
		side = " mirrored"
	}
	sideWidth := c.TextWidth(side, style.SmallText)
	c.Text(paint.Pt(x, y), c.Elide(w.castOf(t.variant, parts), style.TextSize, width-sideWidth), style.TextSize, p.Text)
	c.Text(paint.Pt(x+width-sideWidth, y), side, style.SmallText, p.Dim)
	text := "No faults"
	switch {
	case !t.Current:
		text = "Checking…"
	case t.Err != nil && t.lead == nil:
		text = "Not checked: " + t.Err.Error()
	case len(t.Findings) > 1:
		text = words.Count(len(t.Findings), "fault") + ". " + w.sentence(t, t.lead)
	case t.lead != nil:
		text = w.sentence(t, t.lead)
	}
	for n, line := range c.Wrap(text, style.SmallText, width, 2) {
		c.Text(paint.Pt(x, y+float64(n+1)*lineHeight+1), line, style.SmallText, w.colourOf(t))
	}
}

func (w *Wall) drawButton(c *paint.Canvas, b button, size float64) {
	p, tint := w.editor.Palette, 0.35
	if b.box.Contains(w.pointer.Point) {
		tint = 0.6
	}
	label := c.Elide(b.label, size, b.box.W-8)
	c.FillRoundRect(b.box, 4, p.Tinted(p.Canvas, tint))
	c.Text(paint.Pt(b.box.Centre().X-c.TextWidth(label, size)/2, b.box.Centre().Y), label, size, p.Text)
}
