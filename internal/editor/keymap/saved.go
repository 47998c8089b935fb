package keymap

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Lines returns the user's changes as they are saved, such as "edit.undo = Ctrl+Z Z".
func (k *Keymap) Lines() []string {
	lines := []string{}
	for _, id := range slices.Sorted(maps.Keys(k.changes)) {
		words := []string{string(id), "="}
		for _, keys := range k.changes[id] {
			words = append(words, string(keys))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return append(lines, k.unread...)
}

// Load replaces the keymap with a saved one, and returns what it could not use. No name is the first preset.
func (k *Keymap) Load(preset string, lines []string) (faults []error) {
	k.ResetAll()
	found := FindPreset(preset)
	if found == nil {
		found = Presets[0]
		if preset != "" {
			faults = append(faults, fmt.Errorf("there is no preset %.40q", preset))
		}
	}
	for _, line := range lines {
		if err := k.read(line); err != nil {
			faults = append(faults, fmt.Errorf("%.60q: %w", line, err))
			k.unread = append(k.unread, line)
		}
	}
	k.SetPreset(found)
	return faults
}

func (k *Keymap) read(line string) error {
	name, list, found := strings.Cut(line, "=")
	id := ID(strings.TrimSpace(name))
	switch {
	case !found:
		return errors.New("it needs the form command = keys")
	case !k.defaults.has(id):
		return errors.New("there is no such command")
	case k.changes.has(id):
		return errors.New("an earlier line sets that command")
	}
	var own []Keys
	for text := range strings.FieldsSeq(list) {
		keys, err := ParseKeys(text)
		if err != nil {
			return err
		}
		if owner := k.changes.Owner(keys); owner != "" {
			return fmt.Errorf("an earlier line gives %s to %s", keys.Label(), owner)
		}
		if !slices.Contains(own, keys) {
			own = append(own, keys)
		}
	}
	k.changes[id] = own
	return nil
}
