package start

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"cueline/internal/render/paint"
	"cueline/internal/sys/version"
	"cueline/internal/view/style"
)

const (
	cardWidth, cardHeight = 920, 540
	sideWidth             = 290
	margin, gap           = 24, 12
	headerHeight          = 84
	footerHeight          = 40
	headingHeight         = 28
	rowHeight             = 40
	titleText             = 13
)

// drawing is one painting of the screen.
type drawing struct {
	*Screen
	*paint.Canvas
	image   *image.RGBA
	palette *style.Palette
}

// Draw paints the card, which drops the rows that a small window has no room for.
func (s *Screen) Draw(img *image.RGBA, scale float64) {
	d := drawing{s, paint.New(img, scale), img, s.Editor.Palette}
	draw.Draw(img, img.Rect, image.NewUniform(color.RGBA{A: 120}), image.Point{}, draw.Src)
	window := d.Bounds()
	width, height := min(cardWidth, window.W-2*gap), min(cardHeight, window.H-2*gap)
	s.card, s.spots = paint.Box(math.Round((window.W-width)/2), math.Round((window.H-height)/2), width, height), nil
	d.FillRoundRect(s.card, 10, d.palette.GridStrong)
	d.FillRoundRect(s.card.Inset(1), 9, d.palette.Panel)
	d.header()
	body := paint.Box(s.card.X+margin, s.card.Y+headerHeight, width-2*margin, height-headerHeight-footerHeight)
	side := paint.Box(body.X, body.Y, min(sideWidth, body.W/3), body.H)
	rest := paint.Box(side.Right()+margin, body.Y, body.W-side.W-margin, body.H)
	d.rows(d.heading(d.buttons(d.heading(side, "Start")), "Recent"), s.Recent, "Sequences that you open or save are listed here.")
	d.rows(d.heading(d.examples(d.heading(rest, "Examples")), "Learn"), s.Learn, "")
	d.footer()
}

func below(area paint.Rect, by float64) paint.Rect {
	return paint.Box(area.X, area.Y+by, area.W, area.H-by)
}

// place notes where an item is, and paints its background.
func (d drawing) place(item Item, box paint.Rect, background color.NRGBA) {
	d.spots = append(d.spots, spot{item, box})
	if d.current == len(d.spots) {
		background = d.palette.Tinted(background, 0.24)
	}
	d.FillRoundRect(box, 6, background)
}

func (d drawing) line(at paint.Point, text string, size, width float64, colour color.NRGBA) {
	d.Text(at, d.Elide(text, size, width), size, colour)
}

// header has the name, and an eased curve between two keys as its mark.
func (d drawing) header() {
	const markSize, segments = 40, 20
	mark := paint.Box(d.card.X+margin, d.card.Y+margin, markSize, markSize)
	curve := make([]paint.Point, segments+1)
	for i := range curve {
		t := float64(i) / segments
		curve[i] = paint.Pt(mark.X+4+t*(markSize-8), mark.Bottom()-6-t*t*(3-2*t)*(markSize-12))
	}
	d.Polyline(curve, 2.5, d.palette.Others[0])
	d.Diamond(curve[0], 5.5, d.palette.Selected)
	d.Diamond(curve[segments], 5.5, d.palette.Selected)
	left := mark.Right() + 16
	d.Text(paint.Pt(left, mark.Y+10), "Cueline", 24, d.palette.Text)
	d.Text(paint.Pt(left+d.TextWidth("Cueline", 24)+8, mark.Y+14), version.Number, style.TextSize, d.palette.Dim)
	d.Text(paint.Pt(left, mark.Y+35), "Stage a cutscene, shape its curves, and export it for your game.", style.TextSize, d.palette.Dim)
}

func (d drawing) heading(area paint.Rect, text string) paint.Rect {
	if area.H >= headingHeight+rowHeight {
		d.Text(paint.Pt(area.X, area.Y+headingHeight/2), text, titleText, d.palette.Dim)
	}
	return below(area, headingHeight)
}

func (d drawing) buttons(area paint.Rect) paint.Rect {
	const height = 34
	for _, item := range d.Actions {
		box := paint.Box(area.X, area.Y, area.W, height)
		d.place(item, box, d.palette.Tinted(d.palette.Panel, 0.2))
		keys := d.TextWidth(item.Note, style.SmallText)
		d.line(paint.Pt(box.X+gap, box.Centre().Y), item.Title, titleText, box.W-keys-3*gap, d.palette.Text)
		d.Text(paint.Pt(box.Right()-gap-keys, box.Centre().Y), item.Note, style.SmallText, d.palette.Text)
		area = below(area, height+6)
	}
	return below(area, 6)
}

func (d drawing) rows(area paint.Rect, items []Item, empty string) {
	if len(items) == 0 {
		d.paragraph(area, empty, style.TextSize, 2)
	}
	for _, item := range items[:min(len(items), max(int(area.H/rowHeight), 0))] {
		box := paint.Box(area.X, area.Y, area.W, rowHeight-3)
		d.place(item, box, d.palette.Canvas)
		width, colour := box.W-2*gap, d.palette.Text
		if item.Missing {
			const mark = "not found"
			width, colour = width-d.TextWidth(mark, style.SmallText)-6, d.palette.Dim
			d.Text(paint.Pt(box.X+gap+width+6, box.Y+12), mark, style.SmallText, d.palette.Warning)
		}
		d.line(paint.Pt(box.X+gap, box.Y+12), item.Title, titleText, width, colour)
		d.line(paint.Pt(box.X+gap, box.Y+27), item.Note, style.SmallText, box.W-2*gap, d.palette.Dim)
		area = below(area, rowHeight)
	}
}

func (d drawing) paragraph(area paint.Rect, text string, size float64, most int) {
	for i, line := range d.Wrap(text, size, area.W, most) {
		d.Text(paint.Pt(area.X, area.Y+8+15*float64(i)), line, size, d.palette.Dim)
	}
}

func (d drawing) examples(area paint.Rect) paint.Rect {
	const textHeight, inset = 68, 6
	count := float64(len(d.Examples))
	width := math.Floor((area.W - gap*(count-1)) / count)
	room := area.H - textHeight - 2*inset - gap - headingHeight - rowHeight*float64(len(d.Learn))
	pictureHeight := math.Floor(max(min(width-2*inset, room), 0))
	height := pictureHeight + 2*inset + textHeight
	for i, item := range d.Examples {
		box := paint.Box(area.X+float64(i)*(width+gap), area.Y, width, height)
		d.place(item, box, d.palette.Canvas)
		d.picture(item, paint.Box(box.X+inset, box.Y+inset, width-2*inset, pictureHeight))
		text := paint.Box(box.X+10, box.Y+inset+pictureHeight+30, width-20, 0)
		d.line(paint.Pt(text.X, text.Y-12), item.Title, titleText, text.W, d.palette.Text)
		d.paragraph(text, item.Note, style.SmallText, 3)
	}
	return below(area, height+gap)
}

func (d drawing) picture(item Item, box paint.Rect) {
	pixels := func(x, y float64) image.Point {
		return image.Pt(int(math.Round(x*d.Scale())), int(math.Round(y*d.Scale())))
	}
	to := image.Rectangle{Min: pixels(box.X, box.Y), Max: pixels(box.Right(), box.Bottom())}
	if to.Empty() {
		return
	}
	d.FillRect(box, d.palette.Outside)
	if picture := item.Picture(to.Size()); picture != nil {
		draw.Draw(d.image, to, picture, picture.Rect.Min, draw.Src)
	}
}

func (d drawing) footer() {
	const hint = "Esc or a click outside closes this"
	y := d.card.Bottom() - footerHeight/2 - 2
	tick := paint.Box(d.card.X+margin, y-7, 14, 14)
	d.place(d.AtStart, paint.Box(tick.X-6, y-12, d.TextWidth(d.AtStart.Title, style.TextSize)+34, 24), d.palette.Panel)
	d.FillRoundRect(tick, 3, d.palette.Dim)
	d.FillRoundRect(tick.Inset(1), 2, d.palette.Canvas)
	if d.Ticked() {
		d.Polyline([]paint.Point{paint.Pt(tick.X+3, y), paint.Pt(tick.X+6, y+3), paint.Pt(tick.X+11, y-3.5)}, 1.8, d.palette.Text)
	}
	d.Text(paint.Pt(tick.Right()+8, y), d.AtStart.Title, style.TextSize, d.palette.Dim)
	d.Text(paint.Pt(d.card.Right()-margin-d.TextWidth(hint, style.TextSize), y), hint, style.TextSize, d.palette.Dim)
}
