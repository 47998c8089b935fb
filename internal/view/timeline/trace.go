package timeline

import (
	"image/color"
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/axis"
	"cueline/internal/view/words"
)

// overallSpeed is the channel of a speed graph that shows how fast a vector moves in any direction.
const overallSpeed = doc.MaxChannels

// trace is one channel of one track, as the canvas plots it. It reads the sampler
// that playback reads, so the curve drawn is the curve played.
type trace struct {
	index, channel int
	// whole is the type of the property, and place the channel's position in it. They differ from the track's own in a split property.
	whole doc.ValueType
	place int
	// frameScale is how many of the track's frames make one of the timeline's; 1 but in an overlay.
	frameScale float64
	track      *engine.Track
	sampler    *engine.Sampler
	// perSecond is the frame rate in a speed graph, else 0.
	perSecond float64
	// normal is the extent that a normalised view plots as -1..1.
	normal engine.Extent
	axis   axis.Axis
	colour color.NRGBA
}

// placeOf returns the type of the property that a track's channel is part of, and its position there.
func placeOf(track *engine.Track, channel int) (whole doc.ValueType, place int) {
	whole, place = track.Source().Channel.Place()
	if whole != doc.Untyped && track.ValueType() == doc.TypeFloat {
		return whole, place
	}
	return track.ValueType(), channel
}

func (tr *trace) channelName() string {
	if tr.channel == overallSpeed {
		return "Speed"
	}
	return words.Channel(tr.track.Source().Path, tr.whole, tr.place)
}

// speedStep is the time over which a speed is measured, in frames.
const speedStep = 1e-4

func (tr *trace) at(frame float64) float64 {
	here := tr.sampler.Channels(frame)
	if tr.perSecond == 0 {
		return here[tr.channel]
	}
	next := tr.sampler.Channels(frame + speedStep)
	if tr.channel == overallSpeed {
		return math.Hypot(math.Hypot(next[0]-here[0], next[1]-here[1]), next[2]-here[2]) / speedStep * tr.perSecond
	}
	return (next[tr.channel] - here[tr.channel]) / speedStep * tr.perSecond
}

// measure returns the extent of the curve between two frames.
func (tr *trace) measure(from, to float64) engine.Extent {
	const samples = 400
	extent := engine.EmptyExtent()
	if tr.perSecond == 0 {
		first, end := keysBetween(tr.track, from, to)
		extent = tr.track.KeyExtent(tr.channel, first, end)
	}
	for i := range samples + 1 {
		extent = extent.With(tr.at(from + (to-from)*float64(i)/samples))
	}
	return extent
}

// plotted returns an extent of the channel's values in the units of the value axis.
func (tr *trace) plotted(e engine.Extent) engine.Extent {
	if tr.normal.Size() == 0 {
		return e
	}
	unit := axis.New(tr.normal.Min, tr.normal.Max, -1, 1)
	return engine.Extent{Min: unit.At(e.Min), Max: unit.At(e.Max)}
}

type extentKey struct {
	track   *engine.Track
	channel int
	speed   bool
}

func (t *Timeline) extentOf(tr *trace) engine.Extent {
	key := extentKey{tr.track, tr.channel, t.Speed}
	extent, known := t.extents[key]
	if !known {
		if len(t.extents) > 500 {
			clear(t.extents)
		}
		extent = tr.measure(tr.track.KeyFrame(0), tr.track.KeyFrame(tr.track.Len()-1))
		t.extents[key] = extent
	}
	return extent
}

// traces returns the shown channels.
func (t *Timeline) traces() (traces []trace) {
	values, s := t.valueAxis(), t.editor.Session
	for _, i := range t.editor.ShownTracks() {
		for _, c := range t.channelsOf(s.Program().Track(i)) {
			tr := newTrace(t, i, c)
			tr.axis = values
			if t.Normalised {
				tr.normal = normalOf(t, tr)
				tr.axis = axis.New(tr.normal.Min, tr.normal.Max, values.At(-1), values.At(1))
			}
			traces = append(traces, tr)
		}
	}
	return traces
}

// normalOf measures a curve as it was before any drag, since axes do not move during one.
func normalOf(t *Timeline, tr trace) engine.Extent {
	if steady := t.editor.Session.BeforeGesture(); steady != nil {
		if before, ok := counterpart(t, &view.Overlay{Program: steady}, tr); ok {
			tr = before
		}
	}
	normal := t.extentOf(&tr)
	if normal.Size() <= 1e-9*math.Abs(normal.Max) {
		return padded(normal)
	}
	return normal
}

// channelsOf lists the channels that show, with the leading one last, on top.
func (t *Timeline) channelsOf(track *engine.Track) (channels []int) {
	valueType := track.ValueType()
	for c := range valueType.ChannelCount() {
		if whole, place := placeOf(track, c); whole == doc.TypeFloat || !t.Hidden[place] {
			channels = append(channels, c)
		}
	}
	if i := slices.Index(channels, t.Channel); i >= 0 {
		channels = append(slices.Delete(channels, i, i+1), t.Channel)
	}
	if t.Speed && valueType == doc.TypeVector {
		channels = append(channels, overallSpeed)
	}
	return channels
}

func newTrace(t *Timeline, index, channel int) trace {
	p, program := t.editor.Palette, t.editor.Session.Program()
	track := program.Track(index)
	tr := trace{index: index, channel: channel, frameScale: 1, track: track, sampler: new(track.Sampler())}
	tr.whole, tr.place = placeOf(track, channel)
	tr.colour = p.Text
	if channel != overallSpeed {
		tr.colour = t.editor.CurveColour(index, channel)
	}
	if rate := program.Document().Rate; t.Speed {
		tr.perSecond = 1
		if rate.Valid() {
			tr.perSecond = rate.Frames(1)
		}
	}
	return tr
}

// padded gives a level curve some height to be dragged in.
func padded(e engine.Extent) engine.Extent {
	reach := max(math.Abs(e.Max)/2, 1)
	if e.Max == 0 {
		reach = 100
	}
	return engine.Extent{Min: e.Min - reach, Max: e.Max + reach}
}

// crowded reports whether a curve has too many keys in view to draw one by one, and which are in view.
func (t *Timeline) crowded(tr *trace) (first, end int, crowded bool) {
	first, end = keysBetween(tr.track, t.frames.Min*tr.frameScale, t.frames.Max*tr.frameScale)
	return first, end, float64(end-first) > t.bounds.W/3
}

// timeOf returns the axis of a trace's own frames.
func (t *Timeline) timeOf(tr *trace) axis.Axis {
	return axis.New(t.frames.Min*tr.frameScale, t.frames.Max*tr.frameScale, 0, t.bounds.W)
}

func (t *Timeline) keyPoint(tr *trace, key int) paint.Point {
	frame := tr.track.KeyFrame(key)
	if tr.perSecond != 0 {
		return paint.Pt(t.timeOf(tr).At(frame), tr.axis.At(tr.at(frame)))
	}
	return paint.Pt(t.timeOf(tr).At(frame), tr.axis.At(tr.track.KeyNumber(key, tr.channel)))
}
