package tracklist

import (
	"image/color"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/render/paint"
	"cueline/internal/view/bar"
	"cueline/internal/view/rows"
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
		return paint.Mix(p.Selected, p.Text, 0.25)
	case l.hover == rowPart{i, which}:
		return p.Text
	default:
		return p.Dim
	}
}

func (l *View) drawSwitch(c *paint.Canvas, i int, r rows.Row, which part, at paint.Point) {
	on := l.isOn(r, which)
	// A channel keeps its switches out of view until they matter, so that split and joined properties look alike.
	if r.Kind == rows.Channel && !on && l.hover.row != i {
		return
	}
	icon := bar.PlusIcon
	switch {
	case which == partMute && on:
		icon = bar.MutedIcon
	case which == partMute:
		icon = bar.SpeakerIcon
	case which == partLock && on:
		icon = bar.LockedIcon
	case which == partLock:
		icon = bar.UnlockedIcon
	}
	icon.Draw(c, paint.Pt(math.Round(at.X), math.Round(at.Y)), l.switchColour(i, which, on))
}
