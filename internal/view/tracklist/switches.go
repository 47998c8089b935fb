package tracklist

import (
	"image/color"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/render/paint"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
)

var partTips = [...]string{
	partExpand: "Collapse or expand; with Shift, the whole branch", partMute: "Mute in preview",
	partLock: "Lock against edits", partAdd: "Add a track, a clip or a line",
}

// flag returns the field of a track that a switch works.
func flag(t *doc.Track, which part) *bool {
	if which == partMute {
		return &t.Muted
	}
	return &t.Locked
}

// isOn reports whether all of a row's tracks are muted, or locked.
func (l *View) isOn(r rows.Row, which part) bool {
	d := l.editor.Session.Document()
	return which != partAdd && !slices.ContainsFunc(r.Tracks, func(i int) bool { return !*flag(d.Tracks[i], which) })
}

func (l *View) flip(r rows.Row, which part) error {
	on, label := !l.isOn(r, which), "Lock track"
	if which == partMute {
		label = "Mute track"
	}
	return l.editor.Session.Change(label, func(d *doc.Document) (_ *doc.Document, err error) {
		for _, i := range r.Tracks {
			t := *d.Tracks[i]
			*flag(&t, which) = on
			if d, err = edit.UpdateTrack(d, i, t); err != nil {
				return nil, err
			}
		}
		return d, nil
	})
}

func (l *View) switchColour(i int, which part, on bool) color.NRGBA {
	switch p := l.editor.Palette; {
	case on:
		return p.Selected
	case l.hover == rowPart{i, which}:
		return p.Text
	case l.hover.row == i || which == partAdd || which == partExpand:
		return p.Dim
	default:
		return paint.Fade(p.Dim, 0.4)
	}
}

func (l *View) drawSwitch(c *paint.Canvas, i int, r rows.Row, which part, at paint.Point) {
	on := l.isOn(r, which)
	// A channel keeps its switches out of view until they matter, so that split and joined properties look alike.
	if r.Kind == rows.Channel && !on && l.hover.row != i {
		return
	}
	switch x, y, colour := at.X, at.Y, l.switchColour(i, which, on); which {
	case partAdd:
		c.FillRect(paint.Box(x-4.5, y-0.5, 9, 1), colour)
		c.FillRect(paint.Box(x-0.5, y-4.5, 1, 9), colour)
	case partMute:
		c.Text(paint.Pt(x-c.TextWidth("M", style.SmallText)/2, y), "M", style.SmallText, colour)
	default:
		c.FillRoundRect(paint.Box(x-4, y-1, 8, 6), 1, colour)
		c.Polyline([]paint.Point{
			paint.Pt(x-2.3, y-1.5), paint.Pt(x-2.3, y-3.5), paint.Pt(x-1, y-5), paint.Pt(x+1, y-5), paint.Pt(x+2.3, y-3.5), paint.Pt(x+2.3, y-1.5),
		}, 1.1, colour)
	}
}
