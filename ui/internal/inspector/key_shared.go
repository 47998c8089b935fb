package inspector

import (
	"cmp"
	"iter"
	"maps"
	"reflect"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
)

// mixed is what a list shows where the selected keys differ.
const mixed = "Mixed"

// keyScope returns the keys that a field shows and changes.
type keyScope func() edit.Selection

func allSelected(in *Context) keyScope { return in.Session.Keys().Selected }

func (scope keyScope) edits(in *Context) session.KeyEdits { return in.Session.Keys().Only(scope()) }

// curveGroup is the curves that share a row of fields: one kind of Vector or Rotator, joined or split, or all single numbers.
type curveGroup struct {
	kind  *kinds.Track
	whole doc.ValueType
}

func groupOf(t *doc.Track) curveGroup {
	whole, _ := t.Channel.Place()
	whole = cmp.Or(whole, t.ValueType())
	if whole.ChannelCount() < doc.MaxChannels {
		return curveGroup{whole: whole}
	}
	return curveGroup{kinds.Of(t), whole}
}

// selectedGroup is a group with selected keys.
type selectedGroup struct {
	curveGroup
	// example is one of its tracks, and channels marks those that have a field.
	example  *doc.Track
	channels [doc.MaxChannels]bool
}

// selectedGroups returns the groups of numeric keys, the leading key's first.
func selectedGroups(in *Context) (groups []selectedGroup) {
	s := in.Session
	add := func(t *doc.Track) {
		if t.ValueType().ChannelCount() == 0 {
			return
		}
		group := groupOf(t)
		i := slices.IndexFunc(groups, func(g selectedGroup) bool { return g.curveGroup == group })
		if i < 0 {
			i = len(groups)
			groups = append(groups, selectedGroup{curveGroup: group, example: t})
		}
		_, first := t.Channel.Place()
		for c := first; c < min(first+t.ValueType().ChannelCount(), doc.MaxChannels); c++ {
			groups[i].channels[c] = true
		}
	}
	add(s.Track())
	for _, t := range s.Document().Tracks {
		if s.Selection().Keys[t.ID] != nil {
			add(t)
		}
	}
	return groups
}

// onChannel is the scope of a field that names one channel of a group: the keys that are selected on that channel
// or, if there are none, that channel of the joined keys.
func onChannel(in *Context, group curveGroup, channel int) keyScope {
	return func() edit.Selection {
		selected := in.Session.Keys().Selected()
		keys := doc.KeySet{}
		joined := doc.KeySet{}
		for id, ids := range in.Session.Selection().Keys {
			t, found := in.Session.Program().FindTrack(id)
			if !found || groupOf(t.Source()) != group {
				continue
			}
			_, place := t.Source().Channel.Place()
			isJoined := t.ValueType().ChannelCount() > 1
			if isJoined {
				joined[id] = ids
			}
			if selected[channel][id] != nil && (isJoined || place == channel) {
				keys[id] = selected[channel][id]
			}
		}
		if len(keys) == 0 {
			keys = joined
		}
		return edit.Select(keys, session.AllBut(channel))
	}
}

// curveKey is one channel of a key.
type curveKey struct {
	*doc.Keyframe
	track          *doc.Track
	index, channel int
}

// keys yields each channel of each key in the scope. A key with one channel, or none, comes once.
func (scope keyScope) keys(in *Context) iter.Seq[curveKey] {
	return func(yield func(curveKey) bool) {
		seen := map[string]bool{}
		for c, keys := range scope() {
			for _, id := range slices.Sorted(maps.Keys(keys)) {
				t, found := in.Session.Program().FindTrack(id)
				if !found || seen[id] {
					continue
				}
				channel := c
				if t.ValueType().ChannelCount() < doc.MaxChannels {
					channel, seen[id] = 0, true
				}
				for i, k := range t.Source().Keys.Among(keys[id]) {
					if !yield(curveKey{k, t.Source(), i, channel}) {
						return
					}
				}
			}
		}
	}
}

// mostCompared is the most keys whose values a field compares. With more, each edit and selection would stall the window.
const mostCompared = 50_000

// shared returns a getter of what read gives for all the keys that it applies to, or of differs. With no such key it gives the zero value.
func shared[T comparable](in *Context, scope keyScope, differs T, read func(k curveKey) (value T, applies bool)) func() T {
	return untilChanged(in, func() (common T) {
		if in.Session.Selection().Keys.Len() > mostCompared {
			return differs
		}
		found := false
		for k := range scope.keys(in) {
			switch own, applies := read(k); {
			case !applies:
			case found && own != common:
				return differs
			default:
				common, found = own, true
			}
		}
		return common
	})
}

// untilChanged returns a getter that computes again only after the document or the selection changes, since a selection may be huge.
func untilChanged[T any](in *Context, compute func() T) func() T {
	type state struct {
		document *doc.Document
		hidden   [doc.MaxChannels]bool
	}
	var (
		seen  state
		keys  doc.KeySet
		value T
	)
	return func() T {
		s := in.Session
		now := state{s.Document(), s.Hidden()}
		if now != seen || reflect.ValueOf(keys).Pointer() != reflect.ValueOf(s.Selection().Keys).Pointer() {
			seen = now
			keys = s.Selection().Keys
			value = compute()
		}
		return value
	}
}

func (k curveKey) isNumeric() bool { return k.Value.Type().ChannelCount() > 0 }

func (k curveKey) spec(in *Context) doc.Spec {
	return in.Session.Program().Resolver().Spec(k.InterpolationID, k.track.Path)
}
