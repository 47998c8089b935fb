package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fit"
	"cueline/internal/model/kinds"
	"cueline/internal/model/naming"
	"cueline/internal/model/query"
)

// Keying is a key to set.
type Keying struct {
	Frame int
	// Value is the key's; with the zero Value the key goes on the curve, and keeps its shape.
	Value doc.Value
	// Spared marks the channels of a Vector or Rotator that get no key, and do not change.
	Spared [doc.MaxChannels]bool
	// Smooth makes a new key that shapes a curve Auto-Clamped, except among steps.
	Smooth bool
}

// KeyTrack sets a key, and returns the keys that hold it. A channel whose value is already
// the one given keeps its shape. A track is split if only some of its channels get a new key.
// Beyond the keys of a track that loops, the key goes on the frame that is repeated there.
func KeyTrack(d *doc.Document, trackID string, k Keying) (*doc.Document, Selection, error) {
	index, err := keyableTrack(d, trackID, k.Frame)
	if err != nil {
		return nil, Selection{}, err
	}
	t := d.Tracks[index]
	if k.Value.Type() != doc.Untyped {
		if err := checkValue(t, k.Value); err != nil {
			return nil, Selection{}, err
		}
	}
	looped := inLoop(d, t, k)
	out, keyed, err := keyIncludedChannels(d, t, looped)
	if err == nil && looped.Frame != k.Frame && t.Cycles() && looped.Frame == t.Keys.At(0).Frame {
		out, err = followSeam(out, t)
	}
	return out, keyed, err
}

func keyIncludedChannels(d *doc.Document, t *doc.Track, k Keying) (*doc.Document, Selection, error) {
	if !query.HasChannels(t) || k.Spared == [doc.MaxChannels]bool{} {
		out, ref, err := keyWhole(d, t, k)
		return out, Select(doc.NewKeySet(ref), [doc.MaxChannels]bool{}), err
	}
	if i, found := t.Keys.Search(k.Frame); found {
		own := t.Keys.At(i).Value
		k.Value = k.Value.WithChannels(blended(own.Channels(), k.Value.Channels(), k.Spared))
		out, ref, err := keyWhole(d, t, k)
		return out, Select(doc.NewKeySet(ref), k.Spared), err
	}
	if !slices.Contains(k.Spared[:], false) {
		return nil, Selection{}, errNoChannel
	}
	out, ids, err := SplitChannels(d, t.ID)
	if err != nil {
		return nil, Selection{}, err
	}
	return keyChannels(out, ids, k)
}

var errNoChannel = errors.New("no channel is selected to take the key")

// blended returns given, with own on the spared channels.
func blended(own, given doc.Channels, spared [doc.MaxChannels]bool) doc.Channels {
	for c := range given {
		if spared[c] {
			given[c] = own[c]
		}
	}
	return given
}

// KeyProperty is KeyTrack for a binding's property, whether its track is joined, split or has yet to be
// added. A channel with no track gets one if it alone is keyed, or if the value is not its rest value.
func KeyProperty(d *doc.Document, bindingID, path string, k Keying) (*doc.Document, Selection, error) {
	joined := func(t *doc.Track) bool { return t.BindingID == bindingID && t.Path == path && t.Channel == "" }
	if i := slices.IndexFunc(d.Tracks, joined); i >= 0 {
		return KeyTrack(d, d.Tracks[i].ID, k)
	}
	positions, whole := channelsOf(d, bindingID, path)
	if whole == doc.Untyped {
		return keyNewTrack(d, bindingID, path, k)
	}
	if given := k.Value.Type(); given != doc.Untyped && given != whole {
		return nil, Selection{}, fmt.Errorf("%s holds %s values, not %s", path, whole, given)
	}
	var ids [doc.MaxChannels]string
	like, rest := d.Tracks[slices.Max(positions[:])], restValue(d, bindingID, path, whole)
	_, likeChannel := like.Channel.Place()
	after, out := slices.Max(positions[:]), d
	only, alone := query.OnlyChannel(k.Spared)
	if alone && positions[only] < 0 && k.Value.Type() == doc.Untyped {
		k.Value = rest
	}
	for c, i := range positions {
		switch channel := doc.ChannelsOf(whole)[c]; {
		case i >= 0:
			ids[c] = d.Tracks[i].ID
		case k.Spared[c] || k.Value.Type() == doc.Untyped || !alone && k.Value.Channels()[c] == rest.Channels()[c]:
			k.Spared[c] = true
		default:
			ids[c] = naming.FreeTrackID(out, ChannelTrackID(doc.JoinedTrackIDs(d.Tracks)[like.Property()], channel))
			t := doc.NewTrack(ids[c], "", like.Type, bindingID, path)
			t.Channel, t.OnEdit = channel, like.OnEdit
			if like.Name != "" {
				t.Name = strings.TrimSuffix(like.Name, " "+whole.ChannelName(likeChannel)) + " " + whole.ChannelName(c)
			}
			out, after = out.Clone(), after+1
			out.Tracks = slices.Insert(slices.Clone(out.Tracks), after, t)
		}
	}
	return keyChannels(out, ids, k)
}

func keyNewTrack(d *doc.Document, bindingID, path string, k Keying) (*doc.Document, Selection, error) {
	binding, _ := d.FindBinding(bindingID)
	template := Template{Type: doc.TrackProperty, Path: path}
	for _, usual := range slices.Concat(kinds.For(doc.BindingEntity), kinds.For(doc.BindingCamera), kinds.For(binding.Kind)) {
		if usual.Path == path {
			template = Template{usual.Label, usual.Type, usual.Path, usual.ValueType()}
		}
	}
	if k.Value.Type() != doc.Untyped {
		template.ValueType = k.Value.Type()
	}
	out, err := AddTrack(d, bindingID, template, k.Frame)
	if err != nil {
		return nil, Selection{}, err
	}
	t := out.Tracks[len(out.Tracks)-1]
	if k.Smooth {
		out = out.WithTrack(len(out.Tracks)-1, holding(t, clamped(t, t.Keys.At(0), [doc.MaxChannels]bool{})))
	}
	return KeyTrack(out, t.ID, k)
}

func keyChannels(d *doc.Document, ids [doc.MaxChannels]string, k Keying) (_ *doc.Document, keyed Selection, err error) {
	if !slices.Contains(k.Spared[:], false) {
		return nil, keyed, errNoChannel
	}
	for c, id := range ids {
		if k.Spared[c] {
			continue
		}
		one := Keying{Frame: k.Frame, Smooth: k.Smooth}
		if k.Value.Type() != doc.Untyped {
			one.Value = doc.FloatValue(k.Value.Channels()[c])
		}
		var key Selection
		if d, key, err = KeyTrack(d, id, one); err != nil {
			return nil, Selection{}, err
		}
		keyed[c] = key[0]
	}
	return d, keyed, nil
}

// keyWhole keys every channel of a track.
func keyWhole(d *doc.Document, t *doc.Track, k Keying) (*doc.Document, doc.KeyRef, error) {
	return keyNear(d, t.ID, k.Frame, func(d *doc.Document) (*doc.Document, doc.KeyRef, error) {
		return keyAllChannels(d, d.Tracks[d.TrackIndex(t.ID)], t, k)
	})
}

// keyAllChannels keys t, which is the whole track or a window of it.
func keyAllChannels(d *doc.Document, t, whole *doc.Track, k Keying) (out *doc.Document, ref doc.KeyRef, err error) {
	i, found := t.Keys.Search(k.Frame)
	resolver := engine.NewResolver(d)
	compiled := resolver.Compile(t)
	sampler := compiled.Sampler()
	now := sampler.Sample(float64(k.Frame)).Value
	if k.Value.Type() == doc.Untyped {
		out, ref, err = InsertKey(d, t.ID, k.Frame)
		k.Value = now
	} else {
		out, ref, err = SetKey(d, t.ID, k.Frame, k.Value)
	}
	inside := i > 0 && i < t.Keys.Len()
	if err != nil || found || !query.HasCurve(t) || k.Value.Type().ChannelCount() == 0 || inside && k.Value == now {
		return out, ref, err
	}
	same := alike(k.Value, now)
	smoothed := func(d *doc.Document, spared [doc.MaxChannels]bool) *doc.Document {
		index := d.TrackIndex(t.ID)
		list := d.Tracks[index].Keys.Slice()
		if !k.Smooth || resolver.Spec(list[i].InterpolationID, t.Path).Mode == doc.ModeStep {
			return d
		}
		for c := range k.Value.Type().ChannelCount() {
			if spared[c] {
				list[i].Tangents =
					withTangent(list[i].Tangents, c, shownTangent(engine.NewResolver(d), d.Tracks[index], i, c, doc.TangentBroken))
			}
		}
		list[i] = clamped(t, list[i], spared)
		if len(list) == 2 && list[1-i].Tangents == nil && list[1-i].InterpolationID == "" {
			list[1-i] = clamped(t, list[1-i], [doc.MaxChannels]bool{}) // a lone key had no shape to keep
		}
		return withKeys(d, index, list)
	}
	out = smoothed(out, [doc.MaxChannels]bool{})
	if !query.HasChannels(t) || k.Value == now || keepsChannels(compiled, out, k.Frame, same) {
		return out, ref, nil
	}
	if t != whole && keepsChannels(resolver.Compile(whole), out, k.Frame, same) {
		return out, ref, nil // what counts as noise goes by the largest value of all
	}
	// A key on the curve keeps every shape, and then only the channels that differ move.
	if out, ref, err = InsertKey(d, t.ID, k.Frame); err != nil {
		return nil, ref, err
	}
	out, err = SetValues(out, doc.NewKeySet(ref), func(doc.Value) doc.Value { return k.Value })
	if err != nil {
		return nil, ref, err
	}
	return smoothed(out, same), ref, nil
}

// keepsChannels reports whether a new key on that frame has left those channels of a track as they were.
func keepsChannels(old *engine.Track, d *doc.Document, frame int, channels [doc.MaxChannels]bool) bool {
	t, _ := d.FindTrack(old.Source().ID)
	i, _ := t.Keys.Search(frame)
	motion, now := fit.Of(doc.Tolerance{Share: doc.Some(0.0)}, old), engine.NewResolver(d).Compile(t).Sampler()
	motion.MostSamples = longSegment
	_, holds := motion.Holds(t.Keys.At(max(i-2, 0)).Frame, t.Keys.At(min(i+2, t.Keys.Len()-1)).Frame,
		fit.ByFrame(func(frame float64) doc.Channels {
			return blended(now.Channels(frame), motion.At(frame), channels)
		}))
	return holds
}

// clamped returns k Auto-Clamped on all but the spared channels.
func clamped(t *doc.Track, k doc.Keyframe, spared [doc.MaxChannels]bool) doc.Keyframe {
	for c := range k.Value.Type().ChannelCount() {
		if !spared[c] && query.HasCurve(t) {
			k.Tangents = withTangent(k.Tangents, c, doc.Tangent{Mode: doc.TangentClamped})
		}
	}
	return k
}

// withTangent returns tangents that are free on both sides, with that one on channel c.
func withTangent(old *doc.Tangents, c int, tangent doc.Tangent) *doc.Tangents {
	t := doc.Tangents{In: true, Out: true}
	if old != nil {
		t.Channels = old.Channels
	}
	t.Channels[c] = tangent
	return &t
}
