package timeline

import (
	"image/color"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/manipulator"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

func drawDopeSheet(t *Timeline, c *paint.Canvas) {
	p, lanes := t.editor.Palette, t.lanes()
	c.FillRect(c.Bounds(), p.Canvas)
	for _, l := range lanes {
		// A tint would hide the blocks of clips, which have its colour.
		if colour := t.editor.RowColour(l.Row, p.Canvas); colour != p.Canvas && l.Kind.HasKeys() {
			c.FillRect(l.band, colour)
		}
		c.FillRect(paint.Box(0, l.band.Bottom()-1, l.band.W, 1), p.Grid)
	}
	drawTimeGrid(t, c)
	for _, l := range lanes {
		drawLane(t, c, l)
	}
	manipulator.Draw(c, t.editor.Palette, scaleBrackets(t))
}

func drawLane(t *Timeline, c *paint.Canvas, l lane) {
	p, s, y := t.editor.Palette, t.editor.Session, l.y()
	if l.Kind == rows.Clips {
		drawClips(t, c, l)
		return
	} else if l.Kind == rows.Attaches {
		drawAttaches(t, c, l)
		return
	} else if row, loose, ok := audioRow(t, l); ok {
		drawAudioRow(t, c, l, row, loose)
		return
	}
	if l.Kind == rows.Property && hasGradient(s.Document().Tracks[l.Tracks[0]]) {
		drawGradient(t, c, l)
	} else if row, ok := pathRow(t, l); ok {
		row.Draw(c, t.pointer)
	} else if row, ok := weightRow(t, l); ok {
		row.Draw(c, t.pointer)
	} else if l.Track() != session.None {
		drawLaneContent(t, c, l, s.Program().Track(l.Track()))
	}
	drawOverrideMarks(t, c, l)
	drawKeyRow(t, c, t.laneFrames(l), y, keyColour(t, l))
	const mostMembers = 64 // enough to mark a summary, at a cost that does not grow
	selected, members := s.Selection().Keys, 0
	for n := 0; n < len(l.Tracks) && members < min(mostMembers, len(selected)); n++ {
		if selected[s.Document().Tracks[l.Tracks[n]].ID] == nil {
			continue
		}
		members++
		track := s.Program().Track(l.Tracks[n])
		var frames []float64
		for _, key := range t.selectedKeys(track) {
			frames = append(frames, track.KeyFrame(key))
		}
		drawKeyRow(t, c, frameList(frames), y, p.Selected)
	}
	if t.hover.Cursor == view.Hand && t.hover.Spot.Y == y {
		c.Diamond(t.hover.Spot, keyRadius+2.5, paint.Fade(p.Text, 0.35))
	}
}

func keyColour(t *Timeline, l lane) color.NRGBA {
	p, program := t.editor.Palette, t.editor.Session.Program()
	idle := func(i int) bool { return program.Document().Tracks[i].Locked || program.Document().Tracks[i].Muted }
	switch {
	case l.Kind == rows.Binding:
		return p.Dim
	case slices.ContainsFunc(l.Tracks, func(i int) bool { return !program.Report().TrackValid(i) }):
		return p.Error
	case slices.ContainsFunc(l.Tracks, idle):
		return p.Border
	case l.Kind == rows.Channel:
		return t.editor.ChannelColour(l.Row, l.Channel)
	default:
		return paint.Mix(p.Dim, p.Text, 0.5)
	}
}

// drawKeyRow draws a diamond for each key, and a bar where they crowd. It visits
// at most one key for every few pixels.
func drawKeyRow(t *Timeline, c *paint.Canvas, keys keyRow, y float64, colour color.NRGBA) {
	time := t.time()
	crowded := 4 / time.Scale
	first, end := keysBetween(keys, time.Value(-keyRadius), time.Value(t.bounds.W+keyRadius))
	for i := first; i < end; i++ {
		start := i
		for i+1 < end && keys.KeyFrame(i+1)-keys.KeyFrame(i) < crowded {
			i = max(min(keys.Search(keys.KeyFrame(i)+crowded), end)-1, i+1)
		}
		if i > start {
			c.FillRect(paint.Box(time.At(keys.KeyFrame(start)), y-3, (keys.KeyFrame(i)-keys.KeyFrame(start))*time.Scale, 6), colour)
			c.Diamond(paint.Pt(time.At(keys.KeyFrame(start)), y), keyRadius, colour)
		}
		c.Diamond(paint.Pt(time.At(keys.KeyFrame(i)), y), keyRadius, colour)
	}
}

// drawLaneContent draws what lies between a track's keys: sound, labels, or a bar where the value changes.
func drawLaneContent(t *Timeline, c *paint.Canvas, l lane, track *engine.Track) {
	p, source, y := t.editor.Palette, track.Source(), l.y()
	const size = style.SmallText
	if kinds.Of(source) == kinds.Sound {
		for _, cue := range visibleCues(t, source.ID) {
			drawWave(t, c, cue, l.content.Inset(2), t.editor.Palette.Others[0])
		}
	}
	first, end := keysBetween(track, t.frames.Min, t.frames.Max)
	if float64(end-first) > t.bounds.W/8 {
		return
	}
	changes := func(a, b doc.Value) bool {
		if l.Kind == rows.Channel && !l.Split {
			return a.Channels()[l.Channel] != b.Channels()[l.Channel]
		}
		return a != b
	}
	for i := max(first-1, 0); i < end; i++ {
		k, x, next := source.Keys.At(i), t.X(track.KeyFrame(i)), t.bounds.W+300
		if i+1 < track.Len() {
			next = min(next, t.X(track.KeyFrame(i+1)))
		}
		if k.Value.Type().ChannelCount() == 0 {
			c.Text(paint.Pt(x+keyRadius+4, y), c.Elide(words.Brief(source, k.Value), size, next-x-2*keyRadius-8), size, p.Text)
		} else if i+1 < track.Len() && changes(k.Value, source.Keys.At(i+1).Value) {
			c.FillRect(paint.Box(x, y-1, next-x, 2), paint.Fade(p.Dim, 0.35))
		}
	}
}
