package edit

import (
	"fmt"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/query"
)

// ChannelTrackID returns the id that SplitChannels gives channel c of a track, unless another track has it.
func ChannelTrackID(trackID string, c doc.Channel) string { return trackID + "." + string(c) }

// SplitChannels puts a Float track for each channel in the place of a Vector or Rotator
// track, and returns their ids. No shape changes, and each channel's keys keep their ids.
func SplitChannels(d *doc.Document, trackID string) (*doc.Document, [doc.MaxChannels]string, error) {
	if _, err := findTrack(d, trackID); err != nil {
		return nil, [doc.MaxChannels]string{}, err
	}
	out, ids, err := splitTracks(d, map[string]bool{trackID: true})
	return out, ids[trackID], err
}

func splitTracks(d *doc.Document, selected map[string]bool) (*doc.Document, map[string][doc.MaxChannels]string, error) {
	if len(selected) == 0 {
		return d, nil, nil
	}
	taken, ids := make(map[string]bool, len(d.Tracks)), map[string][doc.MaxChannels]string{}
	for _, t := range d.Tracks {
		taken[strings.ToLower(t.ID)] = true
	}
	out := d.Clone()
	out.Tracks = nil
	for _, t := range d.Tracks {
		if !selected[t.ID] {
			out.Tracks = append(out.Tracks, t)
			continue
		}
		if err := checkSplit(t); err != nil {
			return nil, nil, err
		}
		if contests(d, t) {
			return nil, nil, fmt.Errorf("another track drives %s as well as %q; mute or delete one of them first", t.Path, t.Label())
		}
		var parts [doc.MaxChannels]string
		for c, channel := range doc.ChannelsOf(t.ValueType()) {
			parts[c] = doc.UniqueID(ChannelTrackID(t.ID, channel), func(id string) bool { return taken[strings.ToLower(id)] })
			taken[strings.ToLower(parts[c])] = true
			out.Tracks = append(out.Tracks, channelTrack(t, c, parts[c]))
		}
		ids[t.ID] = parts
	}
	return out, ids, nil
}

func checkSplit(t *doc.Track) error {
	if kind := kinds.Of(t); query.HasChannels(t) && kind.ValueType() != doc.Untyped && kind.ValueType() != t.ValueType() {
		return fmt.Errorf("%q holds %s keys, but %s takes a %s; convert them first", t.Label(), t.ValueType(), t.Path, kind.ValueType())
	}
	switch {
	case t.Locked:
		return lockedError(t)
	case !query.HasChannels(t) || t.Path == "":
		return fmt.Errorf("%q has no channels; only a Vector or Rotator property has", t.Label())
	}
	whole := t.ValueType()
	for _, k := range t.Keys.All() {
		if k.Value.Type() != whole {
			return fmt.Errorf("the keys of %q differ in type; fix them from the problems panel first", t.Label())
		}
	}
	return nil
}

// channelTrack returns channel c of a Vector or Rotator track as a track of its own.
func channelTrack(t *doc.Track, c int, id string) *doc.Track {
	var keys doc.KeysBuilder
	channel := doc.ChannelsOf(t.ValueType())[c]
	for _, whole := range t.Keys.All() {
		k := ofChannel(*whole, channel)
		k.Value = doc.FloatValue(k.Value.Channels()[c])
		if k.Tangents != nil {
			k.Tangents =
				&doc.Tangents{In: k.Tangents.In, Out: k.Tangents.Out, Channels: [doc.MaxChannels]doc.Tangent{k.Tangents.Channels[c]}}
		}
		if k.Slice != nil {
			k.Slice = &doc.CurveSlice{From: k.Slice.From, To: k.Slice.To, Amplitude: doc.Channels{k.Slice.Amplitude[c]}}
		}
		keys.Add(k)
	}
	part := t.WithKeys(keys.Keys())
	part.ID, part.Channel = id, channel
	if t.Name != "" {
		part.Name += " " + t.ValueType().ChannelName(c)
	}
	return part
}

// zipped returns the keys of three channel tracks as whole values, if they differ in nothing that such keys have in common.
func zipped(parts [doc.MaxChannels]*doc.Track, whole doc.ValueType) (list []doc.Keyframe, ok bool) {
	list = parts[0].Keys.Slice()
	for c, t := range parts {
		if t == nil || t.Keys.Len() != len(list) || t.Before != parts[0].Before || t.After != parts[0].After {
			return nil, false
		}
		for i, k := range t.Keys.All() {
			joined := &list[i]
			if c == 0 {
				joined.Value = doc.ZeroValue(whole)
				if k.Tangents != nil {
					joined.Tangents = new(*k.Tangents)
				}
				if k.Slice != nil {
					joined.Slice = new(*k.Slice)
				}
			}
			if k.ID != joined.ID || k.Frame != joined.Frame || k.Value.Type() != doc.TypeFloat || !shapedAlike(k, joined) {
				return nil, false
			}
			numbers := joined.Value.Channels()
			numbers[c] = k.Value.Float()
			joined.Value = joined.Value.WithChannels(numbers)
			if k.Tangents != nil {
				joined.Tangents.Channels[c] = k.Tangents.Channels[0]
			}
			if k.Slice != nil {
				joined.Slice.Amplitude[c] = k.Slice.Amplitude[0]
			}
		}
	}
	return list, true
}

func shapedAlike(a, b *doc.Keyframe) bool {
	return a.InterpolationID == b.InterpolationID && freeSides(*a) == freeSides(*b) &&
		(a.Tangents == nil) == (b.Tangents == nil) && sameSlice(a.Slice, b.Slice)
}

// sameSlice reports whether two segments play the same part of a custom curve.
func sameSlice(a, b *doc.CurveSlice) bool {
	return a == b || a != nil && b != nil && a.From == b.From && a.To == b.To
}

// freeSides marks the sides of a key that follow its tangents, by handles.Side.
func freeSides(k doc.Keyframe) [2]bool {
	if k.Tangents == nil {
		return [2]bool{}
	}
	return [...]bool{k.Tangents.In, k.Tangents.Out}
}

// channelsOf returns the positions of the tracks that drive the channels of a property, or -1, and the type that they make.
func channelsOf(d *doc.Document, bindingID, path string) (positions [doc.MaxChannels]int, whole doc.ValueType) {
	positions = [...]int{-1, -1, -1}
	for i, t := range d.Tracks {
		if t.BindingID != bindingID || t.Path != path {
			continue
		}
		if of, c := t.Channel.Place(); of != doc.Untyped && (whole == doc.Untyped || of == whole) && positions[c] < 0 {
			positions[c], whole = i, of
		}
	}
	return positions, whole
}

// restValue returns what a property of that type is where no track drives it.
func restValue(d *doc.Document, bindingID, path string, whole doc.ValueType) doc.Value {
	if rest := StartingValue(d, &doc.Track{BindingID: bindingID, Path: path}); rest.Type() == whole {
		return rest
	}
	return doc.ZeroValue(whole)
}
