// Package override sets, lists and applies the values that keys, clips, rigs and rest poses have for one character.
package override

import (
	"errors"
	"fmt"
	"slices"

	"cueline/doc"
)

// Item is a clip, a rig or the rest pose of a binding, or a key of a track. The ids that do not apply are empty.
type Item struct {
	BindingID, ClipID, RigID string
	Key                      doc.KeyRef
}

// IsRest reports whether it is the rest pose of its binding.
func (i Item) IsRest() bool { return i == Item{BindingID: i.BindingID} }

// holder is how one type of item keeps its overrides.
type holder[T any] struct {
	members func(*T) []Member[T]
	get     func(*T) []doc.Override
	set     func(*T, []doc.Override)
}

var (
	inClip = holder[doc.Clip]{OfClip, func(c *doc.Clip) []doc.Override { return c.Overrides },
		func(c *doc.Clip, list []doc.Override) { c.Overrides = list }}
	inRig = holder[doc.Rig]{OfRig, func(r *doc.Rig) []doc.Override { return r.Overrides },
		func(r *doc.Rig, list []doc.Override) { r.Overrides = list }}
	// A binding with overrides has a rest pose of its own, so that Swap gives back what it was given.
	inRest = holder[doc.Binding]{OfRest, func(b *doc.Binding) []doc.Override { return b.Overrides },
		func(b *doc.Binding, list []doc.Override) { b.Overrides, b.Rest = list, new(b.RestPose()) }}
)

func inKey(t *doc.Track) holder[doc.Keyframe] {
	return holder[doc.Keyframe]{
		func(k *doc.Keyframe) []Member[doc.Keyframe] { return OfKey(t, k) }, (*doc.Keyframe).Overrides,
		func(k *doc.Keyframe, list []doc.Override) { *k = k.WithOverrides(list) },
	}
}

// Set gives an item an override, in place of any that it replaces. An Untyped value removes that one.
// Values are as the file has them: not mirrored, and for the model that was authored.
func Set(d *doc.Document, item Item, o doc.Override) (*doc.Document, error) {
	if item.Key.Track != "" {
		return setOnKey(d, item.Key, o)
	}
	i := d.BindingIndex(item.BindingID)
	if i < 0 {
		return nil, fmt.Errorf("there is no binding with the id %q", item.BindingID)
	}
	d = d.Clone()
	d.Bindings = slices.Clone(d.Bindings)
	b := &d.Bindings[i]
	b.Clips, b.Rigs = slices.Clone(b.Clips), slices.Clone(b.Rigs)
	err := fmt.Errorf("%s has no clip or rig %q", b.Label(), item.ClipID+item.RigID)
	if item.IsRest() {
		err = inRest.put(b, b.ID, o)
	} else if c := slices.IndexFunc(b.Clips, func(c doc.Clip) bool { return c.ID == item.ClipID }); c >= 0 {
		err = inClip.put(&b.Clips[c], b.ID, o)
	} else if r := slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return r.ID == item.RigID }); r >= 0 {
		err = inRig.put(&b.Rigs[r], b.ID, o)
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

func setOnKey(d *doc.Document, ref doc.KeyRef, o doc.Override) (*doc.Document, error) {
	i := d.TrackIndex(ref.Track)
	if i < 0 || d.Tracks[i].Keys.Index(ref.Key) < 0 {
		return nil, fmt.Errorf("there is no key %q on the track %q", ref.Key, ref.Track)
	}
	t := d.Tracks[i]
	if t.Locked {
		return nil, fmt.Errorf("the track %q is locked", t.Label())
	}
	at := t.Keys.Index(ref.Key)
	k := t.Keys.At(at)
	if err := inKey(t).put(&k, t.BindingID, o); err != nil {
		return nil, err
	}
	return d.WithTrack(i, t.WithKeys(t.Keys.Splice(at, at+1, []doc.Keyframe{k}))), nil
}

func (h holder[T]) put(item *T, bindingID string, o doc.Override) error {
	list := h.get(item)
	if o.BindingID == bindingID || o.BindingID == "" { // a file may spell the item's own binding either way
		list = doc.WithOverride(list, doc.Override{CharacterID: o.CharacterID, BindingID: bindingID, Member: o.Member})
		o.BindingID = ""
	}
	if o.Value.Type() == doc.TypeName {
		o.Value = doc.StringValue(o.Value.Text())
	}
	if o.Value.Type() != doc.Untyped {
		if fault := Fault(h.members(item), o); fault != "" {
			return errors.New("the override " + fault)
		}
	}
	h.set(item, doc.WithOverride(list, o))
	return nil
}

// Fault says why an item with those members cannot have an override, as the end of a sentence; or nothing.
func Fault[T any](members []Member[T], o doc.Override) string {
	m := find(members, o.Member)
	switch {
	case o.CharacterID == "":
		return "names no character"
	case m == nil:
		var names []string
		for _, m := range members {
			names = append(names, m.Name)
		}
		const most = 40 // a path has three for each point
		if len(names) > most {
			names = append(names[:most], "…")
		}
		return fmt.Sprintf("is of %q, which is none of %v", o.Member, names)
	case o.Value.Type() == doc.Untyped && m.Optional:
	case o.Value.Type() != m.Type || !o.Value.Finite():
		return fmt.Sprintf("needs a %s value for %s", m.Type, o.Member)
	}
	return ""
}

// For returns a copy of an item as it is for the character, and the part, of one of its overrides.
func For[T any](members []Member[T], item T, list []doc.Override, like doc.Override) T {
	for _, o := range list {
		if o.CharacterID == like.CharacterID && o.BindingID == like.BindingID && Fault(members, o) == "" {
			find(members, o.Member).Set(&item, o.Value)
		}
	}
	return item
}
