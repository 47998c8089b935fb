package panel

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2"

	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/bar"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

// Tally is how many problems there are of each kind.
type Tally struct{ Errors, Warnings, Findings int }

// Tally counts what is listed. Whatever stops an export or the check is an error.
func (p *Problems) Tally() (t Tally) {
	first := 0
	if len(p.blockers)+len(p.Findings.stopping)+len(p.dismissed) == 0 && p.own() > 0 {
		// The report has counted its own, which may be very many.
		first, t.Errors = p.own(), p.editor.Session.Program().Report().Errors()
	}
	for i := first; i < p.issues(); i++ {
		if p.isError(p.issue(i)) {
			t.Errors++
		}
	}
	t.Warnings = p.issues() - t.Errors
	for _, e := range p.Findings.entries {
		if e.Err != nil {
			t.Errors++
		} else {
			t.Findings++
		}
	}
	return t
}

// Counter returns a button that shows the tally in place of its label.
func (p *Lists) Counter(button bar.Tool) fyne.CanvasObject {
	p.counter = counter{editor: p.shell.Editor, button: button}
	var object fyne.CanvasObject
	object, p.counterSurface = p.shell.Surface(&p.counter, float32(math.Ceil(p.counter.width())), 0)
	p.shell.RedrawWithBars(p.counterSurface)
	return object
}

func (p *Lists) count() {
	if tally := p.Problems.Tally(); p.counterSurface != nil && tally != p.counter.tally {
		p.counter.tally = tally
		p.counterSurface.SetLeastSize(fyne.NewSize(float32(math.Ceil(p.counter.width())), 0))
	}
}

// counter is the status bar's button for Problems.
type counter struct {
	editor *view.EditorContext
	tally  Tally
	// button gives what it does, and its tip.
	button bar.Tool

	hovered bool
}

type count struct {
	text   string
	colour color.NRGBA
}

func (b *counter) counts() (counts []count) {
	p := b.editor.Palette
	add := func(n int, noun string, colour color.NRGBA) {
		if n > 0 {
			counts = append(counts, count{words.Count(n, noun), colour})
		}
	}
	add(b.tally.Errors, "error", p.Error)
	add(b.tally.Warnings, "warning", p.Warning)
	add(b.tally.Findings, "finding", p.Warning)
	if counts == nil {
		return []count{{"No problems", p.Success}}
	}
	return counts
}

const counterMargin, dotRoom = 8, 12

var measuring = paint.New(image.NewRGBA(image.Rect(0, 0, 1, 1)), 1)

func (n count) width() float64 {
	return dotRoom + measuring.TextWidth(n.text, style.TextSize) + counterMargin
}

func (b *counter) width() float64 {
	width := float64(counterMargin)
	for _, n := range b.counts() {
		width += n.width()
	}
	return width
}

func (b *counter) Draw(img *image.RGBA, scale float64) {
	c, p := paint.New(img, scale), b.editor.Palette
	c.FillRect(c.Bounds(), p.Panel)
	if b.button.On() {
		c.FillRoundRect(c.Bounds().Inset(1), 4, p.Tinted(p.Panel, 0.32))
	} else if b.hovered {
		c.FillRoundRect(c.Bounds().Inset(1), 4, p.Raised)
	}
	at := paint.Pt(counterMargin, c.Bounds().Centre().Y)
	for _, n := range b.counts() {
		c.Disc(paint.Pt(at.X+4, at.Y), 4, n.colour)
		colour := n.colour
		if b.button.On() || b.tally == (Tally{}) {
			colour = p.Text
		}
		c.Text(paint.Pt(at.X+dotRoom, at.Y), n.text, style.TextSize, colour)
		at.X += n.width()
	}
}

func (b *counter) Hover(p view.Pointer) view.Feedback {
	if b.hovered = p != view.Nowhere; !b.hovered {
		return view.Feedback{}
	}
	return view.Feedback{Cursor: view.Hand, Tip: b.editor.WithKey(b.button.Tip, b.button.Command)}
}

func (b *counter) Press(p view.Pointer) *view.Drag {
	if p.Button != view.Left {
		return nil
	}
	return &view.Drag{Click: func(view.Pointer) { b.button.Run() }}
}
