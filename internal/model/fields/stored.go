package fields

import (
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/rigs"
)

func (f Field[T]) always() Field[T] {
	f.Always = true
	return f
}

// rigNumbers describes the numbers that the table of rig kinds lists, less the parts of an offset.
func rigNumbers() (list []Field[doc.Rig]) {
	for _, kind := range rigs.All() {
		for _, n := range kind.Numbers {
			if !strings.Contains(n.Member, ".") && Index(list, n.Member) < 0 {
				list = append(list, rigNumber(n))
			}
		}
	}
	return list
}

// RigNumber is what Field.At gives for a number of a rig, which may have no address.
type RigNumber struct {
	Rig    *doc.Rig
	Number *rigs.Number
}

func rigNumber(n *rigs.Number) Field[doc.Rig] {
	f := derived(n.Member, lowerFirst(n.Label), n.Get, n.Set, number)
	f.At = func(r *doc.Rig) any { return RigNumber{r, n} }
	return f
}

// withRigSettings adds to list each flag and integer of a kind of rig that it lacks.
func withRigSettings(list []Field[doc.Rig]) []Field[doc.Rig] {
	for _, kind := range rigs.All() {
		list = withSettings(withSettings(list, kind.Flags, flag), kind.Integers, whole)
	}
	return list
}

func withSettings[T bool | int](list []Field[doc.Rig], settings []rigs.Setting[T], show func(T) Value) []Field[doc.Rig] {
	for _, s := range settings {
		if Index(list, s.Member) < 0 {
			list = append(list, plain(s.Member, lowerFirst(s.Label), s.Field, show))
		}
	}
	return list
}

func lowerFirst(label string) string { return strings.ToLower(label[:1]) + label[1:] }

// Index returns the position of the field with that name, in any case, or -1.
func Index[T any](list []Field[T], name string) int {
	return slices.IndexFunc(list, func(f Field[T]) bool { return strings.EqualFold(f.Name, name) })
}

// IsEditorMember reports whether scenes give that name to a member of any editor object.
func IsEditorMember(name string) bool {
	return max(Index(SequenceEditor, name), Index(BindingEditor, name), Index(TrackEditor, name)) >= 0
}

// UsesScenes reports whether d holds anything that needs a file of SceneVersion or later.
func UsesScenes(d *doc.Document) bool {
	noBinding, noTrack := new(doc.Binding), new(doc.Track)
	for i := range d.Bindings {
		if usesScenes(BindingEditor, &d.Bindings[i], noBinding) {
			return true
		}
	}
	return usesScenes(SequenceEditor, d, new(doc.Document)) ||
		slices.ContainsFunc(d.Tracks, func(t *doc.Track) bool { return usesScenes(TrackEditor, t, noTrack) })
}

func usesScenes[T any](list []Field[T], item, blank *T) bool {
	for i := range list {
		if f := &list[i]; !f.Equal(item, blank) && !slices.Contains(membersOfVersion1, f.Name) {
			return true
		}
	}
	return false
}
