package edit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/override"
)

var errNotOverridable = errors.New("only values of keys, clips, rigs and rest poses can be overridden; timing, scale and structure are shared")

// AsOverrides returns the document from before an edit, with the values that the edit changed as overrides for one character
// in one part. A key that the edit added stays, on the curve that everyone else had. It refuses an edit of anything else.
func AsOverrides(before, after *doc.Document, bindingID, characterID string) (*doc.Document, error) {
	o := overriding{out: before, who: doc.Override{BindingID: bindingID, CharacterID: characterID}}
	if len(before.Bindings) != len(after.Bindings) || !reflect.DeepEqual(before.Shots, after.Shots) ||
		slices.ContainsFunc(before.Tracks, func(t *doc.Track) bool { return after.TrackIndex(t.ID) < 0 }) {
		return nil, errNotOverridable
	}
	for i := range after.Bindings {
		o.binding(&before.Bindings[i], after.Bindings[i])
	}
	for _, t := range after.Tracks {
		if old, _ := before.FindTrack(t.ID); old != t && o.err == nil {
			o.track(old, t, after)
		}
	}
	if o.err == nil && o.count == 0 {
		return nil, errors.New("the last edit changed no shared value of a key, a clip, a rig or a rest pose")
	}
	return o.out, o.err
}

// overriding is the work of AsOverrides. It stops at the first error.
type overriding struct {
	out   *doc.Document
	who   doc.Override
	count int
	err   error
}

func (o *overriding) set(item override.Item, changes []doc.Override) {
	for i := 0; i < len(changes) && o.err == nil; i++ {
		change := o.who
		change.Member, change.Value = changes[i].Member, changes[i].Value
		o.out, o.err = override.Set(o.out, item, change)
		o.count++
	}
}

// reverted sets the changes of an item as overrides, and returns the item without them.
func reverted[T any](o *overriding, at override.Item, members []override.Member[T], old *T, item T) T {
	o.set(at, override.Differences(members, old, &item))
	for _, m := range members {
		m.Set(&item, m.Get(old))
	}
	return item
}

func (o *overriding) binding(old *doc.Binding, b doc.Binding) {
	if b = reverted(o, override.Item{BindingID: old.ID}, override.OfRest(old), old, b); b.RestPose() == old.RestPose() {
		b.Rest = old.Rest
	}
	b.Clips, b.Rigs = slices.Clone(b.Clips), slices.Clone(b.Rigs)
	for i := range min(len(b.Clips), len(old.Clips)) {
		was := &old.Clips[i]
		b.Clips[i] = reverted(o, override.Item{BindingID: old.ID, ClipID: was.ID}, override.OfClip(was), was, b.Clips[i])
	}
	for i := range min(len(b.Rigs), len(old.Rigs)) {
		was := &old.Rigs[i]
		b.Rigs[i] = reverted(o, override.Item{BindingID: old.ID, RigID: was.ID}, override.OfRig(was), was, b.Rigs[i])
	}
	if o.err == nil && !reflect.DeepEqual(old, &b) {
		o.err = errNotOverridable
	}
}

// track handles a track that was edited, or with no old one added.
func (o *overriding) track(old, t *doc.Track, after *doc.Document) {
	if old == nil {
		old = o.addAtRest(t, after)
	}
	if o.err != nil {
		return
	}
	frames := framesOf(t.Keys.Slice())
	for _, k := range old.Keys.All() {
		if _, stays := slices.BinarySearch(frames, k.Frame); !stays {
			o.err = errNotOverridable
		}
	}
	for _, k := range t.Keys.All() {
		if i, found := old.Keys.Search(k.Frame); o.err != nil || found && old.Keys.At(i).Value == k.Value {
			continue
		}
		var ref doc.KeyRef
		if o.out, ref, o.err = InsertKey(o.out, t.ID, k.Frame); o.err == nil {
			shared, _ := o.out.FindTrack(t.ID)
			was := shared.Keys.At(shared.Keys.Index(ref.Key))
			o.set(override.Item{Key: ref}, override.Differences(override.OfKey(t, k), &was, k))
		}
	}
}

// addAtRest adds a new track with the value that its property had without it.
func (o *overriding) addAtRest(t *doc.Track, after *doc.Document) *doc.Track {
	b, _ := o.out.FindBinding(t.BindingID)
	rest := kinds.Rest(&b, t.Path)
	if _, c := t.Channel.Place(); t.Channel != "" {
		rest = doc.FloatValue(rest.Channels()[c])
	}
	if rest.Type() != t.ValueType() || rest.Type().ChannelCount() == 0 {
		o.err = fmt.Errorf("%q is new, and has no value for the other characters; key it for all, then change it", t.Label())
		return nil
	}
	keys := t.Keys.Slice()
	for i := range keys {
		keys[i].Value = rest
	}
	o.out = o.out.Clone()
	o.out.Specs, o.out.Tracks = after.Specs, plus(o.out.Tracks, holding(t, keys...))
	return o.out.Tracks[len(o.out.Tracks)-1]
}
