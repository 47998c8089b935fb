package tracklist

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

func drawProperty(l *View, c *paint.Canvas, r rows.Row, room paint.Rect) {
	s, p, y := l.editor.Session, l.editor.Palette, room.Centre().Y
	first := r.Members[0]
	switch {
	case r.Whole != doc.Untyped:
		for channel := range doc.MaxChannels {
			c.FillRect(paint.Box(room.X+float64(channel)*3, y-4, 3, 8), l.editor.ChannelColour(r, channel))
		}
	case s.Program().Track(first).ValueType().ChannelCount() > 0:
		c.FillRect(paint.Box(room.X, y-4, 8, 8), l.editor.CurveColour(first, 0))
	default:
		c.Diamond(paint.Pt(room.X+4, y), 3.5, p.Dim)
	}
	t, value := s.Document().Tracks[first], ""
	if !r.Expanded { // else its channels say it
		value = words.Brief(t, valueOf(s, r))
	}
	l.drawNameAndValue(c, r, words.Property(t), value, room)
}

func drawChannel(l *View, c *paint.Canvas, r rows.Row, room paint.Rect) {
	s, colour := l.editor.Session, l.editor.ChannelColour(r, r.Channel)
	if r.Tracks == nil {
		colour = paint.Fade(colour, 0.35)
	}
	c.FillRect(paint.Box(room.X, room.Centre().Y-4, 8, 8), colour)
	number := doc.FloatValue(valueOf(s, r).Channels()[r.Channel])
	l.drawNameAndValue(c, r, r.ChannelName(), words.Brief(s.Document().Tracks[r.Members[0]], number), room)
}

func (l *View) drawNameAndValue(c *paint.Canvas, r rows.Row, name, value string, room paint.Rect) {
	const swatchWidth = 13
	p, y, width := l.editor.Palette, room.Centre().Y, room.W-swatchWidth
	colour, valueColour := p.Text, l.dim(r)
	if slices.ContainsFunc(r.Tracks, func(i int) bool { return !l.editor.Session.Program().Report().TrackValid(i) }) {
		value, valueColour, colour = "has errors", p.Error, p.Error
	} else if r.Tracks == nil || l.isOn(r, partMute) {
		colour = l.dim(r)
	}
	name = c.Elide(name, style.TextSize, max(width-c.TextWidth(value, style.SmallText)-8, width*0.62))
	spare := width - c.TextWidth(name, style.TextSize) - 8
	if r.Kind == rows.Property && r.Whole != doc.Untyped && valueColour != p.Error && c.TextWidth(value, style.SmallText) > spare {
		value = wholeNumbers(valueOf(l.editor.Session, r)) // three rough numbers tell more than one and a half
	}
	value = c.Elide(value, style.SmallText, spare)
	c.Text(paint.Pt(room.X+swatchWidth, y), name, style.TextSize, colour)
	c.Text(paint.Pt(room.Right()-c.TextWidth(value, style.SmallText), y), value, style.SmallText, valueColour)
}

func wholeNumbers(v doc.Value) string {
	var parts []string
	for _, number := range v.Channels() {
		parts = append(parts, words.Short(math.Round(number), 3))
	}
	return strings.Join(parts, ", ")
}

// valueOf returns the whole value of a row's property at the playhead, or no value where it has none.
func valueOf(s *session.Session, r rows.Row) doc.Value {
	d := s.Document()
	frame := s.Transport().Time().On(d.Tracks[r.Members[0]])
	sample := func(i int) doc.Value {
		sampler := s.Program().Track(i).Sampler()
		return sampler.Sample(frame).Value
	}
	first := d.Tracks[r.Members[0]]
	if !r.Split {
		track := s.Program().Track(r.Members[0])
		before := track.Search(frame)
		onKey := before < track.Len() && track.KeyFrame(before) == frame
		if kind := kinds.Of(first); !onKey && (kind.Has(kinds.Fires) || kind.Has(kinds.BlankBefore) && before == 0) {
			return doc.Value{}
		}
		return sample(r.Members[0])
	}
	var numbers doc.Channels
	if r.Binding != session.None {
		numbers = kinds.Rest(&d.Bindings[r.Binding], first.Path).Channels()
	}
	for _, i := range r.Members {
		if _, channel := d.Tracks[i].Channel.Place(); d.Tracks[i].Keys.Len() > 0 {
			numbers[channel] = sample(i).Channels()[0]
		}
	}
	if r.Whole == doc.TypeRotator {
		return doc.RotatorValue(numbers[0], numbers[1], numbers[2])
	}
	return doc.VectorValue(numbers[0], numbers[1], numbers[2])
}

func trackSwitches(r rows.Row) []part {
	if r.Kind == rows.Channel && (!r.Split || r.Tracks == nil) {
		return nil
	}
	return []part{partLock, partMute}
}

func trackTip(d *doc.Document, r rows.Row) string {
	t, keys := d.Tracks[r.Members[0]], 0
	for _, i := range r.Tracks {
		keys += d.Tracks[i].Keys.Len()
	}
	name := words.Within(t.BindingID, words.Property(t))
	if r.Kind == rows.Channel {
		name += " " + r.ChannelName()
	}
	return name + " · " + cmp.Or(t.Path, string(t.Type)) + " · " + words.Count(keys, "key")
}
