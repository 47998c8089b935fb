package shots

import (
	"fmt"
	"slices"
	"strconv"

	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view/style"
)

const (
	takeWidth = 15
	// takeMargin keeps the buttons clear of a shot's end, and nameRoom is what they leave at least for its name.
	takeMargin, nameRoom = 8, 36
)

// takeButton switches a shot to one of its takes.
type takeButton struct {
	box   paint.Rect
	label string
	take  int
	inUse bool
}

// takeButtons returns a button for each take of shot i, beside its name. Where they do not fit, one button goes to the next take.
func (s *Strip) takeButtons(i int) (buttons []takeButton) {
	takes, laid := session.Shots(s.editor.Session).Takes(i), s.transport().Edit()
	if len(takes) == 1 {
		return nil
	}
	left, right := max(s.X(float64(laid.Start(i))), 0), min(s.X(float64(laid.Start(i+1))), s.bounds.W)-takeMargin
	box := func(x, width float64) paint.Rect { return paint.Box(x, rulerHeight+3, width, nameHeight-3) }
	if first := right - takeWidth*float64(len(takes)); first >= left+nameRoom {
		for n, take := range takes {
			buttons = append(buttons, takeButton{box(first+takeWidth*float64(n), takeWidth-1), strconv.Itoa(n + 1), take, take == i})
		}
	} else if first := right - 2*takeWidth; first >= left {
		n := slices.Index(takes, i)
		buttons = append(buttons, takeButton{box(first, 2*takeWidth), fmt.Sprintf("%d/%d", n+1, len(takes)), takes[(n+1)%len(takes)], true})
	}
	return buttons
}

func (s *Strip) takeButtonAt(p paint.Point) *takeButton {
	for i := range s.shotsInView() {
		for _, b := range s.takeButtons(i) {
			if b.box.Contains(p) {
				return &b
			}
		}
	}
	return nil
}

func (s *Strip) drawTakes(c *paint.Canvas) {
	p := s.editor.Palette
	if d := s.editor.Session.Document(); !d.HasEdit() {
		const note = "Every shot is disabled, so the scene plays as it is. To put one back, choose Time > Shots > Takes > Enable Shot."
		c.Text(paint.Pt(12, s.body().Centre().Y-nameHeight/2), note, style.SmallText, p.Dim)
	}
	for i := range s.shotsInView() {
		for _, b := range s.takeButtons(i) {
			fill, text := p.Canvas, p.Text
			if b.inUse {
				fill, text = p.Accent, p.Canvas
			}
			c.FillRoundRect(b.box, 3, fill)
			c.Text(paint.Pt(b.box.Centre().X-c.TextWidth(b.label, style.SmallText)/2, b.box.Centre().Y), b.label, style.SmallText, text)
		}
	}
}
