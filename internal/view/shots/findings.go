package shots

import (
	"cueline/internal/check"
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

// findingHeight is that of the band at the foot of the shots, in which the frames of findings are marked.
const findingHeight = 7

// markOf returns the mark of some frames, which is wide enough to point at.
func (s *Strip) markOf(frames [2]int) paint.Rect {
	const narrowest = 7
	left, right := s.X(float64(frames[0])), s.X(float64(frames[1]+1))
	width := max(right-left, narrowest)
	return paint.Box((left+right-width)/2, s.bounds.H-findingHeight-2, width, findingHeight)
}

func (s *Strip) drawFindings(c *paint.Canvas) {
	for _, f := range s.Findings() {
		for _, frames := range f.Ranges {
			c.FillRoundRect(s.markOf(frames).Inset(-1), 3, s.editor.Palette.Canvas)
			c.FillRoundRect(s.markOf(frames), 2, s.editor.Palette.Error)
		}
	}
}

// findingAt returns the mark under the pointer. Of several it is the shortest, which could not be reached otherwise.
func (s *Strip) findingAt(p view.Pointer) (target view.Target, found bool) {
	var under *check.Finding
	var mark paint.Rect
	for _, f := range s.Findings() {
		for _, frames := range f.Ranges {
			if box := s.markOf(frames); box.Inset(-1).Contains(p.Point) && (under == nil || box.W < mark.W) {
				under, mark = &f, box
			}
		}
	}
	if under == nil {
		return target, false
	}
	target.Feedback = view.Feedback{Cursor: view.Hand, Tip: under.Message(), Spot: mark.Centre()}
	target.Press = func(view.Pointer) *view.Drag { return &view.Drag{Click: func(view.Pointer) { s.GoTo(under) }} }
	return target, true
}
