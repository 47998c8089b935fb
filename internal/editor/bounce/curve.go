package bounce

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine/curve"
	"cueline/internal/model/handles"
)

// shape is how far a segment's two handles are from its first value to its second, at a third and two thirds of its time.
type shape [2]float64

// Rising and falling are the halves of a parabola, level at the top.
var (
	straight = shape{1.0 / 3, 2.0 / 3}
	rising   = shape{2.0 / 3, 1}
	falling  = shape{0, 1.0 / 3}
)

// point is a key to be, with the shape of the segment that arrives at it.
type point struct {
	frame   int
	value   float64
	arrives shape
}

// replaceChannel puts a curve in place of those frames of one channel, or of a Float property if the channel is empty.
// What comes before keeps its shape, and what comes after moves in value to go on from the curve's end.
func replaceChannel(d *doc.Document, bindingID, path string, channel doc.Channel, points []point) (*doc.Document, error) {
	points = slices.CompactFunc(points, func(a, b point) bool { return a.frame == b.frame })
	first, last := points[0].frame, points[len(points)-1].frame
	d, index, err := channelTrack(d, bindingID, path, channel, first)
	if err != nil {
		return nil, err
	}
	if t := d.Tracks[index]; t.Muted || t.OnEdit || t.Before != doc.ExtrapolateHold || t.After != doc.ExtrapolateHold {
		return nil, fmt.Errorf("%q must hold past its keys, follow the scene and not be muted", t.Label())
	}
	for _, frame := range []int{first, last} {
		if d, _, err = edit.KeyTrack(d, d.Tracks[index].ID, edit.Keying{Frame: frame}); err != nil {
			return nil, err
		}
	}
	t := d.Tracks[index]
	from, _ := t.Keys.Search(first)
	to, _ := t.Keys.Search(last)
	old := t.Keys.Slice()
	keys := append(slices.Clone(old[:from]), handles.Held(t, from))
	keys[from].Value, keys[from].InterpolationID, keys[from].Slice = doc.FloatValue(points[0].value), "", nil
	for _, p := range points[1:] {
		next := doc.NewKeyframe(p.frame, doc.Value{}, "")
		if p.frame == last {
			next = handles.Held(t, to)
		}
		next.Value = doc.FloatValue(mgl64.Round(p.value, 4) + 0)
		previous := &keys[len(keys)-1]
		a, b := previous.Value.Channels()[0], next.Value.Channels()[0]
		segment := curve.Bezier{X1: 1.0 / 3, X2: 2.0 / 3, Y0: a, Y1: a + (b-a)*p.arrives[0], Y2: a + (b-a)*p.arrives[1], Y3: b}
		*previous, next = handles.Shaped(*previous, next, [doc.MaxChannels]curve.Bezier{segment})
		keys = append(keys, next)
	}
	shift := keys[len(keys)-1].Value.Channels()[0] - old[to].Value.Channels()[0]
	for _, k := range old[to+1:] {
		k.Value = doc.FloatValue(k.Value.Channels()[0] + shift)
		keys = append(keys, k)
	}
	return edit.ReplaceKeys(d, index, keys)
}

// channelTrack returns the position of the track that holds one channel alone, which it adds or splits off if need be.
func channelTrack(d *doc.Document, bindingID, path string, channel doc.Channel, frame int) (_ *doc.Document, index int, err error) {
	find := func(c doc.Channel) int {
		return slices.IndexFunc(d.Tracks, func(t *doc.Track) bool { return t.BindingID == bindingID && t.Path == path && t.Channel == c })
	}
	if find(channel) < 0 && find("") < 0 {
		keying := edit.Keying{Frame: frame, Value: doc.FloatValue(0)}
		if channel != "" {
			_, c := channel.Place()
			keying = edit.Keying{Frame: frame, Spared: [doc.MaxChannels]bool{c != 0, c != 1, c != 2}}
		}
		if d, _, err = edit.KeyProperty(d, bindingID, path, keying); err != nil {
			return nil, 0, err
		}
	}
	if find(channel) < 0 {
		if d, _, err = edit.SplitChannels(d, d.Tracks[find("")].ID); err != nil {
			return nil, 0, err
		}
	}
	return d, find(channel), nil
}
