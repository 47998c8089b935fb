package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/model/kinds"
	"cueline/internal/model/naming"
)

// Template describes a track to add.
type Template struct {
	Name      string
	Type      doc.TrackType
	Path      string
	ValueType doc.ValueType
}

// AddTrack adds a track last in the list, with one key on that frame, so that it is valid at once.
func AddTrack(d *doc.Document, bindingID string, template Template, frame int) (*doc.Document, error) {
	name := cmp.Or(strings.TrimSpace(template.Name), kinds.RigTrackName(template.Path), naming.LastPart(template.Path),
		string(template.Type))
	t := doc.NewTrack(naming.FreeTrackID(d, "Track."+naming.LastPart(bindingID)+"."+naming.IDPart(name)),
		name, template.Type, bindingID, template.Path)
	if err := checkTrack(d, nil, t); err != nil {
		return nil, err
	}
	value := StartingValue(d, t)
	if template.ValueType != doc.Untyped && template.ValueType != value.Type() {
		value = doc.ZeroValue(template.ValueType)
	}
	out := d.Clone()
	out.Tracks = plus(d.Tracks, t)
	out, _, err := SetKey(out, t.ID, frame, value)
	if err != nil || kinds.Of(t) != kinds.RigNumber && !contests(d, t) {
		return out, err
	}
	return withoutNewErrors(d, out)
}

// contests reports whether t and another unmuted track of d drive the same numbers.
func contests(d *doc.Document, t *doc.Track) bool {
	return !t.Muted && slices.ContainsFunc(d.Tracks, func(o *doc.Track) bool {
		overlap := o.Channel == t.Channel || o.Channel == "" || t.Channel == ""
		return o != t && !o.Muted && o.Path == t.Path && o.BindingID == t.BindingID && overlap
	})
}

// StartingValue returns a fitting first value for a track: its binding's rest pose, where the path is known.
func StartingValue(d *doc.Document, t *doc.Track) doc.Value {
	binding, _ := d.FindBinding(t.BindingID)
	kind, value := kinds.Of(t), kinds.Rest(&binding, t.Path)
	switch whole, channel := t.Channel.Place(); {
	case kind.Has(kinds.Fires):
		value = kind.Default
	case kind.Has(kinds.NamesCamera):
		if i := slices.IndexFunc(d.Bindings, func(b doc.Binding) bool { return b.Kind == doc.BindingCamera }); i >= 0 {
			value = doc.NameValue(d.Bindings[i].ID)
		}
		if t.ValueType() == doc.TypeString {
			value = doc.StringValue(value.Text())
		}
	case whole != doc.Untyped || value.Type() == doc.Untyped:
		value = doc.FloatValue(value.Channels()[channel])
	}
	if has := t.ValueType(); has != doc.Untyped && has != value.Type() {
		return doc.ZeroValue(has)
	}
	return value
}

// UpdateTrack gives track i the fields of t, all but its keys. A locked track can only be muted or unlocked.
func UpdateTrack(d *doc.Document, i int, t doc.Track) (*doc.Document, error) {
	old := d.Tracks[i]
	t.Keys = old.Keys
	allowed := *old
	allowed.Muted, allowed.Locked, allowed.Unknown = t.Muted, t.Locked, t.Unknown
	if old.Locked && !fields.Track.SameFields(&allowed, &t) {
		return nil, lockedError(old)
	}
	if err := checkNewID("track", t.ID, old.ID, t.ID != old.ID && trackIDTaken(withoutItem(d.Tracks, i), t.ID)); err != nil {
		return nil, err
	}
	if err := checkTrack(d, old, &t); err != nil {
		return nil, err
	}
	out := d.WithTrack(i, &t)
	sameProperty := t.Path == old.Path && t.BindingID == old.BindingID && t.Channel == old.Channel && t.Type == old.Type
	if sameProperty && t.OnEdit == old.OnEdit && (!old.Muted || !contests(out, &t)) {
		return out, nil // which spares a validation for each of many tracks that are muted or locked together
	}
	return withoutNewErrors(d, out)
}

// checkTrack checks the fields that differ from old's; all, if old is nil.
func checkTrack(d *doc.Document, old, t *doc.Track) error {
	switch {
	case (old == nil || t.Type != old.Type) && !slices.Contains(doc.TrackTypes(), t.Type):
		return fmt.Errorf("%q is no type of track", t.Type)
	case (old == nil || t.BindingID != old.BindingID) && d.BindingIndex(t.BindingID) < 0:
		return fmt.Errorf("there is no binding with the id %q", t.BindingID)
	case (old == nil || t.Path != old.Path || t.Type != old.Type) && t.Path == "" && t.Type.NeedsPath():
		return fmt.Errorf("a %s track needs a property path, such as %s", t.Type, doc.PathLocation)
	}
	return nil
}

// ConvertTrack gives all keys of track i values of one type, as like their own as can be.
func ConvertTrack(d *doc.Document, i int, to doc.ValueType) (*doc.Document, error) {
	out, err := changeTracks(d, []int{i}, func(t *doc.Track) ([]doc.Keyframe, error) {
		list := t.Keys.Slice()
		for j, k := range list {
			list[j] = k.WithValue(ConvertValue(k.Value, to))
		}
		return list, nil
	})
	if err != nil {
		return nil, err
	}
	return withoutNewErrors(d, out)
}

// DeleteTrack is DeleteTracks for track i alone.
func DeleteTrack(d *doc.Document, i int) (*doc.Document, error) { return DeleteTracks(d, []int{i}) }

// DeleteTracks removes the tracks at those positions, unless any is locked.
func DeleteTracks(d *doc.Document, positions []int) (*doc.Document, error) {
	var conflict ConflictError
	selected, out := setOf(positions), d.Clone()
	out.Tracks = nil
	for i, t := range d.Tracks {
		if !selected[i] {
			out.Tracks = append(out.Tracks, t)
		} else if t.Locked {
			conflict.Locked = append(conflict.Locked, t.ID)
		}
	}
	if conflict.Locked != nil {
		return nil, &conflict
	}
	return withJoinedIDs(withoutUnusedSpecs(d, out), doc.JoinedTrackIDs(d.Tracks)), nil
}

// DeleteEmptyTracks deletes the tracks that held those keys, and now hold none.
func DeleteEmptyTracks(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
	positions, err := tracksOf(d, keys)
	if err != nil {
		return nil, err
	}
	return DeleteTracks(d, slices.DeleteFunc(positions, func(i int) bool { return d.Tracks[i].Keys.Len() > 0 }))
}

// MoveTrack puts track i at another position in the list.
func MoveTrack(d *doc.Document, i, to int) *doc.Document {
	d = d.Clone()
	d.Tracks = moved(d.Tracks, i, to)
	return d
}

// ReplaceKeys gives track i those keys exactly as they are, without sorting them or checking their frames.
func ReplaceKeys(d *doc.Document, i int, keys []doc.Keyframe) (*doc.Document, error) {
	out, err := changeTracks(d, []int{i}, func(*doc.Track) ([]doc.Keyframe, error) { return keys, nil })
	return finished(d, out, err)
}
