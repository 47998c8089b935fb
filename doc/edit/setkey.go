package edit

import (
	"errors"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/query"
)

// SetKey gives a track that value on a frame. A key already there keeps its id and
// ease; a new one takes the ease and tangent modes of its neighbour.
func SetKey(d *doc.Document, trackID string, frame int, value doc.Value) (*doc.Document, doc.KeyRef, error) {
	return keyNear(d, trackID, frame, func(d *doc.Document) (*doc.Document, doc.KeyRef, error) { return setKey(d, trackID, frame, value) })
}

func setKey(d *doc.Document, trackID string, frame int, value doc.Value) (*doc.Document, doc.KeyRef, error) {
	index, list, err := trackToKey(d, trackID, frame)
	if err != nil {
		return nil, doc.KeyRef{}, err
	}
	t := d.Tracks[index]
	if err := checkValue(t, value); err != nil {
		return nil, doc.KeyRef{}, err
	}
	i, found := t.Keys.Search(frame)
	if sampler := engine.NewResolver(d).Compile(t).Sampler(); len(list) > 0 && sampler.Sample(float64(frame)).Value == value {
		return InsertKey(d, trackID, frame)
	}
	var spared [doc.MaxChannels]bool
	if found {
		spared = alike(list[i].Value, value)
		list[i] = list[i].WithValue(value)
	} else {
		k := doc.NewKeyframe(frame, value, "")
		if len(list) > 0 {
			neighbour := list[max(i-1, 0)]
			k.InterpolationID, k.Tangents = neighbour.InterpolationID, inheritedTangents(neighbour)
		}
		list = slices.Insert(list, i, k)
	}
	releaseChannels(list, i-1, i+1, spared)
	releaseSeam(t, list)
	out, err := finished(d, withKeys(d, index, list), nil)
	return out, doc.KeyRef{Track: trackID, Key: list[i].ID}, err
}

// trackToKey returns the position and the keys of a track that can take a key on that frame.
func trackToKey(d *doc.Document, trackID string, frame int) (int, []doc.Keyframe, error) {
	index, err := keyableTrack(d, trackID, frame)
	if err != nil {
		return 0, nil, err
	}
	return index, d.Tracks[index].Keys.Slice(), nil
}

func keyableTrack(d *doc.Document, trackID string, frame int) (int, error) {
	index, err := findTrack(d, trackID)
	if err != nil {
		return 0, err
	}
	switch t := d.Tracks[index]; {
	case t.Locked:
		return 0, lockedError(t)
	case !t.Keys.Rising() && !query.InOrder(t.Keys.Slice()):
		return 0, unsortedError(t)
	}
	return index, checkFrame(frame)
}

func unsortedError(t *doc.Track) error {
	return fmt.Errorf("the keys of %q are out of order; sort them from the problems panel first", t.Label())
}

func checkFrame(frame int) error {
	if frame < 0 || frame > doc.MaxFrame {
		return fmt.Errorf("frame %d is outside 0 to %d", frame, doc.MaxFrame)
	}
	return nil
}

func checkValue(t *doc.Track, value doc.Value) error {
	switch has := t.ValueType(); {
	case value.Type() == doc.Untyped || !value.Finite():
		return errors.New("a value must have a type, and finite numbers")
	case t.Channel != "" && value.Type() != doc.TypeFloat:
		return fmt.Errorf("%q is one channel, and holds Float values, not %s", t.Label(), value.Type())
	case has != doc.Untyped && has != value.Type():
		return fmt.Errorf("%q holds %s values, not %s", t.Label(), has, value.Type())
	}
	return nil
}

// inheritedTangents returns the tangents of a new key beside k: automatic, if k has any.
func inheritedTangents(k doc.Keyframe) *doc.Tangents {
	if k.Tangents == nil {
		return nil
	}
	t := &doc.Tangents{In: true, Out: true}
	for c := range k.Value.Type().ChannelCount() {
		t.Channels[c].Mode = k.Tangents.Channels[c].Mode
		if placesHandles(t.Channels[c].Mode) {
			t.Channels[c].Mode = doc.TangentClamped
		}
	}
	return t
}

// SetValues gives each of the keys the value that change makes of its own.
func SetValues(d *doc.Document, keys doc.KeySet, change func(doc.Value) doc.Value) (*doc.Document, error) {
	return changeKeysWithin(d, keys, around(keys), func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error) {
		list := t.Keys.Slice()
		for i, k := range list {
			if !selected[k.ID] {
				continue
			}
			if value := change(k.Value); value != k.Value {
				if err := checkValue(t, value); err != nil {
					return nil, err
				}
				list[i] = list[i].WithValue(value)
				releaseChannels(list, i-1, i+1, alike(k.Value, value))
			}
		}
		releaseSeam(t, list)
		return list, nil
	})
}

// RenameKey gives a key another id.
func RenameKey(d *doc.Document, ref doc.KeyRef, id string) (*doc.Document, error) {
	track, key, err := findKey(d, ref)
	if err != nil {
		return nil, err
	}
	keys := d.Tracks[track].Keys
	if err := checkNewID("key of this track", id, ref.Key, keys.Index(id) >= 0); err != nil {
		return nil, err
	}
	list := keys.Slice()
	list[key].ID = id
	return withKeys(d, track, list), nil
}

// checkNewID lets an id that does not change pass, so that other fields can be fixed first.
func checkNewID(what, id, old string, taken bool) error {
	switch {
	case id == old:
		return nil
	case id == "":
		return errors.New("an id cannot be empty")
	case taken:
		return fmt.Errorf("another %s has the id %q", what, id)
	}
	return nil
}

// ConvertValue returns the value of another type that is most like v.
func ConvertValue(v doc.Value, to doc.ValueType) doc.Value {
	switch from := v.Type(); {
	case from == to:
		return v
	case from == doc.Untyped:
		return doc.ZeroValue(to)
	case to == doc.TypeName:
		return doc.NameValue(v.String())
	case to == doc.TypeString:
		return doc.StringValue(v.String())
	case to == doc.TypeBool:
		return doc.BoolValue(v.Float() != 0 || v.Text() == "true")
	default:
		return doc.ZeroValue(to).WithChannels(v.Channels())
	}
}
