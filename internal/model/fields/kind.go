// Package fields describes a document field by field, and pairs the items of two
// versions of a list. Diff and merge both work from it, so they agree on what a
// field is and on which key is which. So do the file's reader and writer, for the
// fields of scenes.
package fields

import (
	"slices"

	"cueline/doc"
)

// Part names a kind of item in machine-readable output.
type Part string

// Kind describes the items of one kind of list.
type Kind[T any] struct {
	Part Part
	// Noun is what an animator calls such an item.
	Noun string
	// IDMember is the member that holds the id, in files and in machine-readable output.
	IDMember string
	// Blank holds the value of each field that a file leaves out.
	Blank T
	ID    func(*T) string
	// SetID is nil for items that are never given another id.
	SetID func(*T, string)
	// Title is nil for items that go by their id.
	Title func(*T) string
	// Frame is nil for items with no place in time.
	Frame  func(*T) int
	Fields []Field[T]
	// Unknown and SetUnknown are nil for items that keep no unknown members.
	Unknown    func(*T) []doc.Member
	SetUnknown func(*T, []doc.Member)
	// same replaces comparing field by field, where that is slow or not enough.
	same func(a, b *T) bool
	// contents, if not nil, writes out what an item holds besides its fields.
	contents func(*T) string
}

// Equal reports whether two items have the same content.
func (k *Kind[T]) Equal(a, b *T) bool {
	switch {
	case a == b:
		return true
	case k.same != nil:
		return k.same(a, b)
	default:
		return k.SameFields(a, b)
	}
}

// SameFields is Equal, less the keys of a track.
func (k *Kind[T]) SameFields(a, b *T) bool {
	for i := range k.Fields {
		if !k.Fields[i].Equal(a, b) {
			return false
		}
	}
	return k.ID(a) == k.ID(b) && (k.Unknown == nil || slices.Equal(k.Unknown(a), k.Unknown(b)))
}

// Name returns the words that pick an item out, such as `track "T.Walk" (Walk)`.
func (k *Kind[T]) Name(item *T) string {
	id := k.ID(item)
	name := k.Noun + " " + quoted(id)
	if k.Title != nil && k.Title(item) != "" && k.Title(item) != id {
		title := quoted(k.Title(item))
		name += " (" + title[1:len(title)-1] + ")"
	}
	if k.Frame != nil {
		name += " on frame " + whole(k.Frame(item)).Words
	}
	return name
}

// Show returns an item's whole content. The words leave out its frame, which Name
// gives, and whatever is empty.
func (k *Kind[T]) Show(item *T) Value {
	var json, words []byte
	for _, f := range k.Fields {
		blank := f.Equal(item, &k.Blank)
		v := f.Show(item)
		json = appendMember(json, f.Name, v.JSON)
		if !blank && f.Label != frameLabel {
			words = append(append(words, ", "...), f.Label+" "+v.Words...)
		}
	}
	if k.Unknown != nil && len(k.Unknown(item)) > 0 {
		v := members(k.Unknown(item))
		json = appendMember(json, "unknownMembers", v.JSON)
		words = append(words, ", unknown members "+v.Words...)
	}
	return Value{JSON: "{" + string(json) + "}", Words: string(words[min(2, len(words)):])}
}

// InFrameOrder reports whether no item is on an earlier frame than the one before it.
func (k *Kind[T]) InFrameOrder(items []*T) bool {
	for i := 1; i < len(items); i++ {
		if k.Frame(items[i]) < k.Frame(items[i-1]) {
			return false
		}
	}
	return true
}

// Pointers returns the address of each item.
func Pointers[T any](items []T) []*T {
	pointers := make([]*T, len(items))
	for i := range items {
		pointers[i] = &items[i]
	}
	return pointers
}

// KeysOf returns the address of each key of t.
func KeysOf(t *doc.Track) []*doc.Keyframe {
	keys := make([]*doc.Keyframe, t.Keys.Len())
	for i, k := range t.Keys.All() {
		keys[i] = k
	}
	return keys
}
