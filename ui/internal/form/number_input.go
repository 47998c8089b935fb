package form

import (
	"cmp"
	"errors"
	"math"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/editor/session"
	"cueline/widgets"
)

const numberTip = "Drag sideways to change it. Or click it, and type, turn the wheel, or press Up or Down. Shift is ×10, and Ctrl ÷10."

// numberInput changes the number of a field by dragging, the wheel and the arrow keys.
type numberInput struct {
	steps
	entry *Entry
	// run makes one undo step of the steps since the field got the focus. It is nil before the first.
	run     *session.Adjustment
	runSize float64
	// hovered is true when the pointer has moved onto the field, and not when the field has scrolled under it.
	hovered bool
	// clicked is true when a click has put the caret in the field, so that a drag selects text.
	clicked bool
	// pressed is where the button went down, if a drag from there changes the number.
	pressed *fyne.Position
	drag    *scrub
	// turned is the part of a notch that a touchpad has scrolled so far.
	turned float32
}

// scrubs reports whether a drag that starts now changes the number.
func (n *numberInput) scrubs() bool {
	en := n.entry
	return en.commit != nil && !en.Disabled() && (!en.focused() || !n.clicked && !en.typed)
}

// takesWheel is false for a field that the pointer only passes while a page scrolls. A compact form is in no such page.
func (n *numberInput) takesWheel() bool {
	return n.hovered && (n.entry.focused() || n.entry.compact())
}

// step moves the number by a count of steps, or as far as its limit.
func (n *numberInput) step(count float64, held fyne.KeyModifier) {
	en := n.entry
	if en.Disabled() || en.commit == nil || !en.commit() || en.commit == nil || en.shell.Editor.Dragging() {
		return
	}
	start := n.read(en.get())
	if n.run == nil {
		n.run = en.shell.Editor.Session.Adjust()
		n.runSize, _ = n.at(start)
	}
	size := n.runSize * factor(held)
	if n.whole {
		size = max(size, 1)
	}
	var applied float64
	var replaceable error
	reached, refusal := furthest(0, count*size, min(size, n.grid(n.runSize, 10, 1)), func(offset float64) error {
		err := n.run.Apply(func() error { return en.set(changeText(start, offset, applied)) })
		if errors.As(err, new(*session.ReplaceError)) {
			replaceable = cmp.Or(replaceable, err)
			return nil
		}
		if err == nil {
			applied = offset
		}
		return err
	})
	en.reload()
	if en.focused() {
		en.SelectAll()
	}
	if reached != 0 {
		refusal = replaceable
	}
	en.shell.Report(refusal)
}

// changeText is what one would type to be at an offset from start. With no start, that is a change from the offset applied so far.
func changeText(start, offset, applied float64) string {
	if math.IsNaN(start) {
		return "+=" + decimal(offset-applied)
	}
	return decimal(start + offset)
}

// arrow steps for Up and Down, and reports whether the key is one of them.
func (n *numberInput) arrow(key fyne.KeyName, held fyne.KeyModifier) bool {
	count := map[fyne.KeyName]float64{fyne.KeyUp: 1, fyne.KeyDown: -1}[key]
	if n == nil || count == 0 {
		return false
	}
	n.step(count, held)
	return true
}

// MouseIn is part of desktop.Hoverable.
func (en *Entry) MouseIn(event *desktop.MouseEvent) {
	if n := en.number; n != nil {
		n.hovered = true
		if !en.focused() && en.shell.Overlay() == nil {
			en.shell.Input.Tip(numberTip, event.AbsolutePosition)
		}
	}
}

// MouseMoved is part of desktop.Hoverable.
func (en *Entry) MouseMoved(*desktop.MouseEvent) {}

// MouseOut ends a run of the wheel over a field that has no focus.
func (en *Entry) MouseOut() {
	if n := en.number; n != nil {
		n.hovered = false
		if !en.focused() {
			n.run = nil
		}
		en.shell.HideTip()
	}
}

// inputArea is an invisible widget over a field. Fyne gives an event to the topmost widget that could take it.
type inputArea struct {
	widget.BaseWidget
	number *numberInput
}

func (*inputArea) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(&fyne.Container{})
}

// cover returns the widget that the area is part of, sized to the number's field.
func (a *inputArea) cover(n *numberInput, whole fyne.Widget) fyne.CanvasObject {
	a.number = n
	a.ExtendBaseWidget(whole)
	a.Resize(n.entry.Size())
	return whole
}

// wheelArea lies over a field while the wheel changes its number.
type wheelArea struct{ inputArea }

func (w *wheelArea) Scrolled(event *fyne.ScrollEvent) {
	n := w.number
	n.entry.shell.HideTip()
	n.turned += cmp.Or(event.Scrolled.DY, event.Scrolled.DX) // macOS turns the wheel sideways with Shift
	// Fyne makes a quick turn many times as long, so an event is at most one step.
	if math.Abs(float64(n.turned)) >= notch() {
		count := math.Copysign(1, float64(n.turned))
		n.turned = 0
		n.step(count, widgets.Modifiers())
	}
}

// notch is how far Fyne scrolls for one notch of the wheel.
func notch() float64 {
	if runtime.GOOS == "darwin" {
		return 10
	}
	return 25
}
