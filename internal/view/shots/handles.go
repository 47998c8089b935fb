package shots

import (
	"slices"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

// handleReach is small, so that the end of a shot stays easy to grab beside a handle.
const handleReach = 6

// handle is a point on a shot that can be dragged: the end of a blend or a hold, or a point of a speed curve.
type handle struct {
	at paint.Point
	// shot is selected by a press. It may be None.
	shot   int
	square bool
	cursor view.Cursor
	// label names the undo step.
	label, hint string
	describe    func(d *doc.Document) string
	// drag edits the document from before the press, for a pointer that has gone that far.
	drag   func(d *doc.Document, dx, dy float64) (*doc.Document, error)
	remove func(d *doc.Document) (*doc.Document, error)
}

func (s *Strip) handles() []handle { return slices.Concat(s.blendHandles(), s.speedHandles()) }

// handleAt returns the handle nearest to a point, if one is within reach.
func (s *Strip) handleAt(p paint.Point) (found *handle) {
	nearest := float64(handleReach)
	for _, h := range s.handles() {
		if distance := paint.Distance(h.at, p); distance <= nearest {
			found, nearest = &h, distance
		}
	}
	return found
}

func (s *Strip) drawHandles(c *paint.Canvas) {
	p, hovered := s.editor.Palette, s.handleAt(s.pointer.Point)
	for _, h := range s.handles() {
		radius, colour := 3.0, p.Text
		if hovered != nil && hovered.at == h.at {
			radius, colour = 4, p.Selected
		}
		if h.square {
			box := paint.Box(h.at.X-radius, h.at.Y-radius, 2*radius, 2*radius)
			c.FillRect(box.Inset(-1), p.Canvas)
			c.FillRect(box, colour)
		} else {
			c.Disc(h.at, radius+1, p.Canvas)
			c.Disc(h.at, radius, colour)
		}
	}
}

func (s *Strip) pressHandle(h *handle, from view.Pointer) *view.Drag {
	if h.shot != pose.None {
		session.Shots(s.editor.Session).Select(h.shot)
	}
	if from.Button == view.Right {
		return &view.Drag{Click: func(view.Pointer) { s.editor.Host.Report(s.editor.Session.Change(h.label, h.remove)) }}
	}
	return s.editor.Editing(h.label, func(p view.Pointer) (session.Edit, string) {
		dx, dy := view.Travel(from, p)
		out, err := h.drag(s.editor.Session.Committed(), dx, dy)
		status := ""
		if err == nil {
			status = h.describe(out)
		}
		return session.Plain(func(*doc.Document) (*doc.Document, error) { return out, err }), status
	})
}
