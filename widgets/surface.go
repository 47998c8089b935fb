// Package widgets shows the editor's panels in Fyne. A widget paints a view and
// forwards input to it; all that it computes is in the view. It serves the editor alone.
package widgets

import (
	"cmp"
	"image"
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/render/paint"
	"cueline/internal/view"
)

// Input is what the surfaces of an editor share.
type Input struct {
	Editor *view.EditorContext
	// Tip shows a tooltip at a position in the window, or hides it for no text.
	Tip func(text string, at fyne.Position)
	// Pointer is where the mouse last was in the window, and Over the view that it is on, if any.
	Pointer fyne.Position
	Over    view.View
	// Canvas is that of the surface on which the mouse last was, or nil.
	Canvas fyne.Canvas

	last view.Pointer
	// held is the surface last pressed, and origin its position in the window. Fyne sends a right-button drag to whatever it crosses.
	held   *Surface
	origin fyne.Position
	clock  *fyne.Animation
	// altWatch runs from a use of Alt with the mouse until the key is let go.
	altWatch *fyne.Animation
}

// tickDrag passes time to the gesture in progress, until it ends.
func (in *Input) tickDrag() {
	if in.clock != nil {
		return
	}
	last := time.Now()
	in.clock = &fyne.Animation{Duration: time.Second, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
		passed := time.Since(last)
		last = time.Now()
		if in.Editor.Tick(passed) {
			in.held.Redraw()
		} else if !in.Editor.Dragging() {
			in.stopTicking()
		}
	}}
	in.clock.Start()
}

func (in *Input) stopTicking() {
	if in.clock != nil {
		in.clock.Stop()
		in.clock = nil
	}
}

// FinishDrag ends the gesture in progress as releasing the button would.
func (in *Input) FinishDrag() { in.Editor.Release(in.last) }

// buttons leaves out the side buttons, which Fyne reports as none.
var buttons = map[desktop.MouseButton]view.Button{
	desktop.MouseButtonPrimary: view.Left, desktop.MouseButtonSecondary: view.Right, desktop.MouseButtonTertiary: view.Middle,
}

// Guard is a view that passes its input on to another, which counts as the one under the pointer.
type Guard interface{ Guarded() view.View }

// Surface shows one view as a single raster.
type Surface struct {
	widget.BaseWidget
	input    *Input
	view     view.View
	raster   *canvas.Raster
	feedback view.Feedback
}

// NewSurface returns a widget of at least that size, and the surface to redraw it by.
func NewSurface(input *Input, shown view.View, least fyne.Size) (fyne.CanvasObject, *Surface) {
	s := &Surface{input: input, view: shown, raster: newRaster(shown.Draw)}
	s.raster.SetMinSize(least)
	var object fyne.Widget = s
	if scrolling, ok := shown.(view.ScrollingView); ok {
		object = &scrollingSurface{s, scrolling}
	}
	s.ExtendBaseWidget(object)
	return object, s
}

// newRaster paints into one image for as long as its size holds.
func newRaster(draw func(img *image.RGBA, scale float64)) *canvas.Raster {
	raster := &canvas.Raster{ScaleMode: canvas.ImageScalePixels}
	img := &image.RGBA{}
	raster.Generator = func(width, height int) image.Image {
		if bounds := image.Rect(0, 0, max(width, 1), max(height, 1)); img.Rect != bounds {
			img = image.NewRGBA(bounds)
		}
		if width > 0 && height > 0 {
			draw(img, float64(width)/float64(raster.Size().Width))
		}
		return img
	}
	return raster
}

// CreateRenderer is part of fyne.Widget.
func (s *Surface) CreateRenderer() fyne.WidgetRenderer {
	return surfaceRenderer{widget.NewSimpleRenderer(s.raster), s}
}

type surfaceRenderer struct {
	fyne.WidgetRenderer
	surface *Surface
}

func (r surfaceRenderer) Layout(size fyne.Size) { r.surface.fit(size) }

// WholePixels rounds a raster's size; else Fyne may stretch it by one pixel, which kinks every line.
func WholePixels(size fyne.Size) fyne.Size {
	return fyne.NewSize(float32(math.Round(float64(size.Width))), float32(math.Round(float64(size.Height))))
}

// fit sizes the raster, no higher than the view's content.
func (s *Surface) fit(size fyne.Size) {
	if short, ok := s.view.(view.ShortView); ok {
		size.Height = min(size.Height, float32(short.Height()))
	}
	s.raster.Resize(WholePixels(size))
}

// Redraw paints the view again with the window's next frame, however often it is called before that.
func (s *Surface) Redraw() {
	s.fit(s.Size())
	s.raster.Refresh()
}

// SetLeastSize changes the room that the surface asks for.
func (s *Surface) SetLeastSize(least fyne.Size) {
	s.raster.SetMinSize(least)
	s.Redraw()
}

// Modifiers returns the keys held now; drag, scroll and key events do not carry them.
func Modifiers() fyne.KeyModifier {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return driver.CurrentKeyModifiers()
	}
	return 0
}

func (s *Surface) pointer(e fyne.PointEvent, held fyne.KeyModifier) view.Pointer {
	s.input.Pointer, s.input.Canvas = e.AbsolutePosition, fyne.CurrentApp().Driver().CanvasForObject(s.raster)
	if s.input.Editor.Dragging() && s.input.held != s {
		e.Position = e.AbsolutePosition.Subtract(s.input.origin)
	}
	s.input.last = view.Pointer{
		Point: paint.Point{X: float64(e.Position.X), Y: float64(e.Position.Y)},
		Shift: held&fyne.KeyModifierShift != 0, Control: held&(fyne.KeyModifierControl|fyne.KeyModifierSuper) != 0,
		Alt: held&fyne.KeyModifierAlt != 0,
	}
	return s.input.last
}

// MouseDown starts a gesture. Fyne's drag starts too late to hit-test, and never for the right button.
func (s *Surface) MouseDown(e *desktop.MouseEvent) {
	button, known := buttons[e.Button]
	if !known {
		return
	}
	// A field that is being typed in commits first, while its subject is still selected.
	if c := fyne.CurrentApp().Driver().CanvasForObject(s.raster); c != nil {
		c.Unfocus()
	}
	s.input.held = s
	s.input.origin = e.AbsolutePosition.Subtract(e.Position)
	p := s.pointer(e.PointEvent, e.Modifier)
	p.Button = button
	s.input.noteAlt()
	s.input.Tip("", e.AbsolutePosition)
	s.input.Editor.Press(s.view, p, time.Now())
	s.Redraw()
}

// Dragged continues a gesture of the left or middle button.
func (s *Surface) Dragged(e *fyne.DragEvent) { s.input.move(s.pointer(e.PointEvent, Modifiers())) }

func (in *Input) move(p view.Pointer) {
	if in.held != nil && in.Editor.Dragging() {
		in.noteAlt()
		in.Editor.Move(in.held.view, p)
		in.held.Redraw()
		in.tickDrag()
	}
}

// DragEnd is part of fyne.Draggable; MouseUp has ended the gesture by then.
func (s *Surface) DragEnd() {}

// MouseUp ends a gesture.
func (s *Surface) MouseUp(e *desktop.MouseEvent) {
	if _, known := buttons[e.Button]; known {
		s.input.stopTicking()
		s.input.Editor.Release(s.pointer(e.PointEvent, e.Modifier))
		s.input.noteAlt()
		cmp.Or(s.input.held, s).Redraw()
	}
}

// MouseIn is part of desktop.Hoverable.
func (s *Surface) MouseIn(e *desktop.MouseEvent) { s.MouseMoved(e) }

// MouseMoved gives hover feedback, or continues a gesture of the right button.
func (s *Surface) MouseMoved(e *desktop.MouseEvent) {
	s.input.Over = s.view
	if guard, ok := s.view.(Guard); ok {
		s.input.Over = guard.Guarded()
	}
	switch p := s.pointer(e.PointEvent, Modifiers()); {
	case !s.input.Editor.Dragging():
		s.hover(p)
	case e.Button == 0: // it was released over another widget
		s.input.Editor.CancelDrag()
	default:
		s.input.move(p)
	}
}

// MouseOut clears the hover feedback.
func (s *Surface) MouseOut() {
	s.input.Over = nil
	s.hover(view.Nowhere)
}

func (s *Surface) hover(p view.Pointer) {
	if feedback := s.view.Hover(p); feedback != s.feedback {
		s.feedback = feedback
		s.input.Tip(feedback.Tip, s.input.Pointer)
		s.Redraw()
	}
}

// Cursor is part of desktop.Cursorable.
func (s *Surface) Cursor() desktop.Cursor {
	return [...]desktop.StandardCursor{view.Arrow: desktop.DefaultCursor, view.Hand: desktop.PointerCursor,
		view.Sideways: desktop.HResizeCursor, view.UpDown: desktop.VResizeCursor}[s.feedback.Cursor]
}

type scrollingSurface struct {
	*Surface
	scrolling view.ScrollingView
}

func (s *scrollingSurface) Scrolled(e *fyne.ScrollEvent) {
	if !s.input.Editor.Dragging() { // axes do not move during a drag
		s.hover(view.Nowhere)
		s.scrolling.Scroll(s.pointer(e.PointEvent, Modifiers()), float64(e.Scrolled.DX), float64(e.Scrolled.DY))
		s.input.noteAlt()
		s.Redraw()
	}
}
