package inspector

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"

	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/selected"
	"cueline/internal/view/style"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

// control is a small picture that runs something on a click. It never takes the focus, so Tab goes from field to field.
type control struct {
	editor  *view.EditorContext
	draw    func(c *paint.Canvas, p *style.Palette, hovered bool)
	tip     func() string
	click   func()
	hovered bool
}

func (b *control) Draw(img *image.RGBA, scale float64) {
	c := paint.New(img, scale)
	c.FillRect(c.Bounds(), b.editor.Palette.Panel)
	b.draw(c, b.editor.Palette, b.hovered)
}

func (b *control) Hover(p view.Pointer) view.Feedback {
	if b.hovered = p != view.Nowhere; !b.hovered {
		return view.Feedback{}
	}
	return view.Feedback{Cursor: view.Hand, Tip: b.tip()}
}

func (b *control) Press(p view.Pointer) *view.Drag {
	if p.Button != view.Left {
		return nil
	}
	return &view.Drag{Click: func(view.Pointer) { b.click() }}
}

// shown returns a control as an object, and a function that draws it again if its state or the theme has changed.
func shown[T comparable](in *Context, b *control, width, height float32, state func() T) (fyne.CanvasObject, func()) {
	b.editor = in.Shell.Editor
	object, surface := in.Shell.Surface(b, width, height)
	var last T
	palette := b.editor.Palette
	return object, func() {
		if now := state(); now != last || palette != b.editor.Palette {
			last, palette = now, b.editor.Palette
			surface.Redraw()
		}
	}
}

var keyTips = map[selected.KeyState]string{
	selected.NotAnimated: "Not animated. Click to set its first key",
	selected.Animated:    "Animated. Click to set a key on this frame",
	selected.KeyedHere:   "Keyed on this frame. Click to delete the key",
}

// keyButton returns a value's key button, and how to bring it up to date. It is a dot, a hollow key or a full one.
func keyButton(in *Context, value func() selected.Value) (fyne.CanvasObject, func()) {
	var state selected.KeyState
	b := &control{tip: func() string { return keyTips[state] }, click: func() { in.Shell.Report(value().ToggleKey()) }}
	b.draw = func(c *paint.Canvas, p *style.Palette, hovered bool) {
		at, behind := c.Bounds().Centre(), p.Panel
		if hovered {
			behind = p.Raised
			c.FillRoundRect(c.Bounds(), 4, behind)
		}
		switch state {
		case selected.NotAnimated:
			c.Diamond(at, 5, p.Dim)
			c.Diamond(at, 3.5, behind)
		case selected.Animated:
			c.Diamond(at, 7, p.Accent)
			c.Diamond(at, 4, behind)
		case selected.KeyedHere:
			c.Diamond(at, 7, p.Selected)
		}
	}
	return shown(in, b, 20, 20, func() selected.KeyState {
		state = value().State()
		return state
	})
}

// linkRow adds a row that leads to another page, with a dim note at its right.
func linkRow(in *Context, f *form.Form, text func() (name, note string), click func()) {
	var name, note string
	b := &control{tip: form.Fixed(""), click: click}
	b.draw = func(c *paint.Canvas, p *style.Palette, hovered bool) {
		box, y := paint.Box(3, 0, c.Bounds().W-3, c.Bounds().H), c.Bounds().Centre().Y
		c.FillRoundRect(box, 4, map[bool]color.NRGBA{false: p.Raised, true: p.Tinted(p.Raised, 0.2)}[hovered])
		label := c.Elide(look.OneLine(name), style.TextSize, box.W-40)
		c.Text(paint.Pt(10, y), label, style.TextSize, p.Text)
		aside := c.Elide(look.OneLine(note), style.SmallText, box.W-c.TextWidth(label, style.TextSize)-44)
		c.Text(paint.Pt(box.Right()-22-c.TextWidth(aside, style.SmallText), y), aside, style.SmallText, p.Dim)
		drawChevron(c, paint.Pt(box.Right()-10, y), false, p.Text)
	}
	object, refresh := shown(in, b, 100, 23, func() string {
		name, note = text()
		return name + "\n" + note
	})
	f.Watch(refresh)
	f.Add(object)
}

func drawChevron(c *paint.Canvas, at paint.Point, down bool, colour color.NRGBA) {
	points := []paint.Point{{X: at.X - 1.5, Y: at.Y - 3.5}, {X: at.X + 2, Y: at.Y}, {X: at.X - 1.5, Y: at.Y + 3.5}}
	if down {
		points = []paint.Point{{X: at.X - 3.5, Y: at.Y - 1.5}, {X: at.X, Y: at.Y + 2}, {X: at.X + 3.5, Y: at.Y - 1.5}}
	}
	c.Line(points[0], points[1], 1.4, colour)
	c.Line(points[1], points[2], 1.4, colour)
}
