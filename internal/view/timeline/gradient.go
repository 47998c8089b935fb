package timeline

import (
	"image/color"
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
)

// hasGradient reports whether a track is a colour, a channel of one, or a fade.
func hasGradient(track *doc.Track) bool {
	whole, _ := track.Channel.Place()
	kind, own := kinds.Of(track), track.ValueType()
	return kind.Has(kinds.Colour) && (own == doc.TypeVector || whole == doc.TypeVector) || kind == kinds.Fade && own == doc.TypeFloat
}

// drawGradient paints a lane's colour on each frame of the sequence, and a ground for its keys. A fade runs from white to black.
func drawGradient(t *Timeline, c *paint.Canvas, l lane) {
	const column = 2
	program, time := t.editor.Session.Program(), t.time()
	d := program.Document()
	first, samplers := d.Tracks[l.Tracks[0]], make([]engine.Sampler, len(l.Tracks))
	for n, i := range l.Tracks {
		samplers[n] = program.Track(i).Sampler()
	}
	var rgb doc.Channels
	if l.Binding != session.None {
		rgb = kinds.Rest(&d.Bindings[l.Binding], first.Path).Channels()
	}
	left, right := max(time.At(0), 0), min(time.At(float64(d.Duration)), t.bounds.W)
	strip, fades := paint.Box(left, l.y()-5, right-left, 10), kinds.Of(first) == kinds.Fade
	if strip.W <= 0 {
		return
	}
	for x := left; x < right; x += column {
		for n, i := range l.Tracks {
			switch numbers := samplers[n].Sample(time.Value(x + column/2)).Value.Channels(); {
			case d.Tracks[i].Keys.Len() == 0:
			case fades:
				rgb = doc.Channels{1 - numbers[0], 1 - numbers[0], 1 - numbers[0]}
			case l.Split:
				_, channel := d.Tracks[i].Channel.Place()
				rgb[channel] = numbers[0]
			default:
				rgb = numbers
			}
		}
		level := func(channel int) uint8 { return uint8(math.Round(255 * min(max(rgb[channel], 0), 1))) }
		c.FillRect(paint.Box(x, strip.Y, min(column, right-x), strip.H), color.NRGBA{R: level(0), G: level(1), B: level(2), A: 0xff})
	}
	c.StrokeRect(strip.Inset(-1), t.editor.Palette.GridStrong)
	frames := t.laneFrames(l)
	if from, end := keysBetween(frames, t.frames.Min, t.frames.Max); float64(end-from) < t.bounds.W/8 {
		for i := from; i < end; i++ {
			c.Diamond(paint.Pt(time.At(frames.KeyFrame(i)), l.y()), keyRadius+2.5, t.editor.Palette.Canvas)
		}
	}
}
