// Package keymap says which keys run which command: the commands' own, then a preset's, then the user's changes.
package keymap

import (
	"maps"
	"slices"
)

// ID names a command for code and for saved keymaps, such as "key.reverse". Its label is free to change.
type ID string

// Shortcuts holds the keys of commands. A command's first is the one that menus show.
type Shortcuts map[ID][]Keys

// Owner returns the command that has a shortcut, or nothing.
func (s Shortcuts) Owner(keys Keys) ID {
	for id, own := range s {
		if slices.Contains(own, keys) {
			return id
		}
	}
	return ""
}

// with returns the shortcuts with some replaced, whose keys the others lose. It ignores the ids that s lacks.
func (s Shortcuts) with(replaced Shortcuts) Shortcuts {
	known := maps.Clone(replaced)
	maps.DeleteFunc(known, func(id ID, _ []Keys) bool { return !s.has(id) })
	result := Shortcuts{}
	for id, own := range s {
		result[id] = slices.DeleteFunc(slices.Clone(own), func(keys Keys) bool { return known.Owner(keys) != "" })
	}
	maps.Copy(result, known)
	return result
}

func (s Shortcuts) has(id ID) bool {
	_, found := s[id]
	return found
}

// Keymap is a preset and the user's changes. No two commands ever have the same keys.
type Keymap struct {
	preset *Preset
	// defaults lists every command that can have a shortcut. base is those under the preset, and current under the changes too.
	defaults, base, changes, current Shortcuts
	// unread is the saved lines that could not be used. They may be of another release, so they are saved again.
	unread []string
}

// New returns the keymap of commands that have those keys of their own.
func New(defaults Shortcuts) *Keymap {
	k := &Keymap{defaults: defaults, changes: Shortcuts{}}
	k.SetPreset(Presets[0])
	return k
}

// Preset returns the preset in use.
func (k *Keymap) Preset() *Preset { return k.preset }

// SetPreset changes the preset, and keeps the user's changes over it.
func (k *Keymap) SetPreset(p *Preset) {
	k.preset, k.base = p, p.apply(k.defaults)
	k.current = k.base.with(k.changes)
}

// Shortcuts returns the keys of every command. They must not be changed.
func (k *Keymap) Shortcuts() Shortcuts { return k.current }

// PresetKeys returns the keys that a command has with no changes.
func (k *Keymap) PresetKeys(id ID) []Keys { return k.base[id] }

// Changed reports whether a command has other keys than the preset gives it.
func (k *Keymap) Changed(id ID) bool { return !slices.Equal(k.current[id], k.base[id]) }

// Clashes returns those of some keys that commands other than id have, by command.
func (k *Keymap) Clashes(id ID, wanted ...Keys) Shortcuts {
	clashes := Shortcuts{}
	for _, keys := range wanted {
		if owner := k.current.Owner(keys); owner != "" && owner != id {
			clashes[owner] = append(clashes[owner], keys)
		}
	}
	return clashes
}

// Assign gives a command those keys and no others, and takes them from the commands that have them.
func (k *Keymap) Assign(id ID, wanted ...Keys) {
	var own []Keys
	for _, keys := range wanted {
		if !slices.Contains(own, keys) {
			own = append(own, keys)
		}
	}
	k.changes[id] = nil
	k.changes = k.changes.with(Shortcuts{id: own})
	if slices.Equal(own, k.base[id]) {
		delete(k.changes, id)
	}
	k.current = k.base.with(k.changes)
}

// ResetAll drops every change, and the saved lines that could not be used.
func (k *Keymap) ResetAll() {
	k.changes, k.unread, k.current = Shortcuts{}, nil, k.base
}
