package place

import (
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
)

// RestKeyID is the id of a rest key: the only key of a track that holds a value which is not animated, such as a
// light's colour. A binding has no member for such a value, and a game learns it from the track.
const RestKeyID = "Rest"

// HoldsRestKey reports whether all that a track has is a rest key.
func HoldsRestKey(t *doc.Track) bool {
	return t.Channel == "" && t.Keys.Len() == 1 && t.Keys.At(0).ID == RestKeyID
}

// InPose reports whether a binding's rest pose holds a kind of value.
func InPose(kind *kinds.Track) bool { return kind.Has(kinds.Places) || kind == kinds.FieldOfView }

func setRestPose(b *doc.Binding, kind *kinds.Track, v doc.Value) {
	b.Rest = new(b.RestPose())
	switch kind {
	case kinds.Location:
		b.Rest.Location = v.Vector()
	case kinds.Rotation:
		b.Rest.Rotation = v.Rotator()
	case kinds.Scale:
		b.Rest.Scale = v.Vector()
	default:
		b.Rest.FieldOfView = v.Float()
	}
}

// SetRest sets the value that a property has for all time: in the rest pose, in a rig, or else in a rest key.
// A property of the last sort must have at most one key.
func SetRest(d *doc.Document, binding int, path string, v doc.Value, smooth bool) (*doc.Document, error) {
	b := d.Bindings[binding]
	b.Rigs = slices.Clone(b.Rigs)
	if kind := kinds.OfPath(path); InPose(kind) {
		setRestPose(&b, kind, v)
		return edit.UpdateBinding(d, binding, b)
	}
	if rig, number := kinds.RigNumberOf(&b, path); number != nil {
		number.Set(rig, min(max(v.Float(), number.Min), number.Max))
		return edit.UpdateBinding(d, binding, b)
	}
	k := edit.Keying{Value: v, Smooth: smooth}
	if i := trackOn(d, b.ID, path); i >= 0 && d.Tracks[i].Keys.Len() > 0 {
		k.Frame = d.Tracks[i].Keys.At(0).Frame
	}
	d, err := Key(d, b.ID, path, k)
	if err != nil {
		return nil, err
	}
	i := trackOn(d, b.ID, path)
	key := d.Tracks[i].Keys.At(0).AtFrame(0)
	key.ID = RestKeyID
	if d.Tracks[i].Keys.Len() > 1 {
		return d, nil
	}
	return edit.ReplaceKeys(d, i, []doc.Keyframe{key})
}

// Key is edit.KeyProperty that names a morph target's track, and that puts the first real key in the place of a rest key.
func Key(d *doc.Document, bindingID, path string, k edit.Keying) (_ *doc.Document, err error) {
	target, isMorph := kinds.Morph.NameIn(path)
	switch i := trackOn(d, bindingID, path); {
	case i < 0 && isMorph:
		d, err = edit.AddTrack(d, bindingID, edit.MorphTemplate(target), k.Frame)
	case i >= 0 && HoldsRestKey(d.Tracks[i]):
		key := d.Tracks[i].Keys.At(0).AtFrame(k.Frame)
		key.ID = doc.NewID()
		d, err = edit.ReplaceKeys(d, i, []doc.Keyframe{key})
	}
	if err != nil {
		return nil, err
	}
	d, _, err = edit.KeyProperty(d, bindingID, path, k)
	return d, err
}

func trackOn(d *doc.Document, bindingID, path string) int {
	return slices.IndexFunc(d.Tracks, func(t *doc.Track) bool { return t.BindingID == bindingID && t.Path == path })
}
