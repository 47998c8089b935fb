package timeline

import (
	"cueline/doc"
	"cueline/internal/render/paint"
	"cueline/internal/view/rows"
)

// drawOverrideMark puts a ring behind a key that has another value for some character.
func drawOverrideMark(t *Timeline, c *paint.Canvas, at paint.Point) {
	c.Disc(at, keyRadius+4.5, t.editor.Palette.Success)
	c.Disc(at, keyRadius+3, t.editor.Palette.Canvas)
}

// drawOverrideMarks marks such keys in a property's row, unless they crowd.
func drawOverrideMarks(t *Timeline, c *paint.Canvas, l lane) {
	if l.Kind == rows.Binding || len(l.Tracks) > doc.MaxChannels {
		return
	}
	for _, i := range l.Tracks {
		track := t.editor.Session.Program().Track(i)
		first, end := keysBetween(track, t.frames.Min, t.frames.Max)
		for key := first; key < end && float64(end-first) <= t.bounds.W/8; key++ {
			if len(track.Source().Keys.At(key).Overrides()) > 0 {
				drawOverrideMark(t, c, paint.Pt(t.X(track.KeyFrame(key)), l.y()))
			}
		}
	}
}
