// Package shots is the edit as a strip: its shots end to end with their thumbnails, under a ruler of its own.
package shots

import (
	"image"
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/check"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/axis"
	"cueline/internal/view/words"
)

const (
	rulerHeight = 19
	// Height is the height of a Strip.
	Height = rulerHeight + 62
)

// What a shot asks of the window, once it is selected.
var (
	Menu = view.NewRequest()
	// Open asks to go to the shot's part of the scene.
	Open = view.NewRequest()
)

// Strip shows the edit, in the edit's frames.
type Strip struct {
	// Units gives what the ruler counts in.
	Units func() words.Units
	// Findings gives those to mark on the shots, and GoTo answers a click on one.
	Findings func() []check.Finding
	GoTo     func(f *check.Finding)

	editor  *view.EditorContext
	thumbs  *thumbnails
	image   *image.RGBA // being drawn
	bounds  paint.Rect
	pointer view.Pointer
	// zoomed is the frames in view; it is unset while they are the whole edit.
	zoomed doc.Optional[engine.Extent]
	// length is the edit's as last committed, so that the axis holds still during a drag.
	length int
	// slide moves the picture by that many frames, so that a rippling start stays under the pointer.
	slide int
	// followed is the playhead that the strip last kept in view.
	followed float64
}

// New returns the strip of an editor context. Each thumbnail is drawn on another goroutine, which
// then gives post a function to run on the editor's; after that the strip must be drawn again.
func New(d *view.EditorContext, post func(func())) *Strip {
	s := &Strip{editor: d, thumbs: newThumbnails(d, post), pointer: view.Nowhere, bounds: paint.Box(0, 0, 800, Height)}
	s.Units = func() words.Units { return words.InFrames }
	s.Findings = func() []check.Finding { return nil }
	s.changed(session.Opened | session.Settled)
	d.Session.Listen(s.changed)
	return s
}

func (s *Strip) changed(c session.Change) {
	if c&session.Opened != 0 {
		s.Fit()
		s.thumbs.forget()
	}
	if c&session.Settled != 0 {
		s.length = pose.EditLength(s.editor.Session.Committed())
		s.show(s.frames())
	}
}

func (s *Strip) transport() *session.Transport { return s.editor.Session.Transport() }

// Fit shows the whole edit.
func (s *Strip) Fit() { s.zoomed = doc.Optional[engine.Extent]{} }

// whole leaves room at the end, to drag the last shot longer.
func (s *Strip) whole() engine.Extent {
	length := float64(max(s.length, 1))
	return engine.Extent{Min: -0.012 * length, Max: 1.04 * length}
}

func (s *Strip) frames() engine.Extent { return s.zoomed.Or(s.whole()) }

// show brings frames into view, and no more than the edit has.
func (s *Strip) show(frames engine.Extent) {
	if whole := s.whole(); frames.Size() >= whole.Size()*0.999 {
		s.Fit()
	} else {
		s.zoomed = doc.Some(axis.Shifted(frames, max(whole.Min-frames.Min, 0)+min(whole.Max-frames.Max, 0)))
	}
}

func (s *Strip) time() axis.Axis {
	frames := axis.Shifted(s.frames(), float64(s.slide))
	return axis.New(frames.Min, frames.Max, 0, s.bounds.W)
}

// X returns the position of a frame of the edit.
func (s *Strip) X(frame float64) float64 { return s.time().At(frame) }

// followPlayhead turns the page when the playhead has moved out of view.
func (s *Strip) followPlayhead() {
	now, frames := s.transport().Time(), s.frames()
	if now.Edit != s.followed && now.Shot != pose.None && !s.editor.Dragging() && (now.Edit < frames.Min || now.Edit > frames.Max) {
		s.show(axis.Shifted(frames, now.Edit-frames.Min-0.1*frames.Size()))
	}
	s.followed = now.Edit
}

// Scroll zooms at the pointer, or with Shift moves through time.
func (s *Strip) Scroll(p view.Pointer, dx, dy float64) {
	if p.Shift || dx != 0 {
		s.pan(2*(dx+dy), 0)
	} else {
		s.show(axis.Zoomed(s.frames(), s.time().Value(p.X), view.ZoomFactor(dy), 8, math.Inf(1)))
	}
}

// Zoom magnifies time about the playhead.
func (s *Strip) Zoom(factor float64) {
	frames := s.frames()
	s.show(axis.Zoomed(frames, min(max(s.transport().Time().Edit, frames.Min), frames.Max), factor, 8, math.Inf(1)))
}

func (s *Strip) pan(dx, _ float64) { s.show(axis.Shifted(s.frames(), -dx/s.time().Scale)) }
