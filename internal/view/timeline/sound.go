package timeline

import (
	"image/color"
	"sort"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/audio"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
)

// cuesFrom returns the cues of a track that end after a frame.
func cuesFrom(t *Timeline, trackID string, frame float64) []audio.Cue {
	if t.editor.Soundtrack == nil {
		return nil
	}
	cues := t.editor.Soundtrack.Cues(trackID)
	return cues[sort.Search(len(cues), func(i int) bool { return cues[i].End > frame }):]
}

func visibleCues(t *Timeline, trackID string) []audio.Cue {
	cues := cuesFrom(t, trackID, t.frames.Min)
	return cues[:sort.Search(len(cues), func(i int) bool { return cues[i].Start > t.frames.Max })]
}

// cueOf returns what a key on a frame plays, if its file has loaded.
func cueOf(t *Timeline, key doc.KeyRef, frame int) (audio.Cue, bool) {
	if cues := cuesFrom(t, key.Track, float64(frame)); len(cues) > 0 && cues[0].KeyID == key.Key {
		return cues[0], true
	}
	return audio.Cue{}, false
}

// drawWave draws the part of a cue's waveform that the canvas shows, as high as the room.
func drawWave(t *Timeline, c *paint.Canvas, cue audio.Cue, room paint.Rect, colour color.NRGBA) {
	time, column, reach := t.time(), 1/c.Scale(), room.H/2
	tint := paint.Mix(t.editor.Palette.Canvas, colour, 0.62)
	for x := max(time.At(cue.Start), c.Bounds().X); x < min(time.At(cue.End), c.Bounds().Right()); x += column {
		peak := cue.Peak(time.Value(x), time.Value(x+column))
		c.FillRect(paint.Box(x, room.Centre().Y-peak.Max*reach, column, (peak.Max-peak.Min)*reach), tint)
	}
}

// volumeOf returns a binding's Volume track if it plays and counts the same frames, the edit's or the scene's, and else nil.
func volumeOf(t *Timeline, binding int, onEdit bool) *engine.Track {
	program := t.editor.Session.Program()
	for _, i := range t.editor.Rows.TracksOf(binding) {
		if track := program.Document().Tracks[i]; kinds.Of(track) == kinds.Volume && !track.Muted &&
			track.ValueType() == doc.TypeFloat && track.OnEdit == onEdit {
			return program.Track(i)
		}
	}
	return nil
}

// drawVolume draws a curve, if there is one, over the part of a sound that the canvas shows: 0 at its foot, and 1 just under its top.
func drawVolume(t *Timeline, c *paint.Canvas, volume *engine.Track, room paint.Rect) {
	const column, full = 2, 0.92
	if volume == nil {
		return
	}
	sampler, time := volume.Sampler(), t.time()
	room, t.points = room.Inset(2), t.points[:0]
	for x := c.Bounds().X; x < c.Bounds().Right()+column; x += column {
		fraction := min(max(sampler.Sample(time.Value(x)).Value.Float()*full, 0), 1)
		t.points = append(t.points, paint.Pt(x, room.Bottom()-fraction*room.H))
	}
	c.Polyline(t.points, 1.2, t.editor.Palette.Warning)
}
