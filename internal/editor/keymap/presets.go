package keymap

import (
	"maps"
	"slices"
	"strings"
)

// Preset is the keys and the mouse buttons of another program.
type Preset struct {
	Name string
	// Summary names its main keys.
	Summary string
	// Shortcuts replaces the keys of the commands that it lists. One with none is left unbound.
	Shortcuts Shortcuts
	// OverViewport holds the command that a plain key runs in place of its own while the pointer is on the viewport.
	OverViewport map[ID]ID
	Navigation   Navigation
}

// Navigation is which buttons move the view.
type Navigation uint8

// The kinds of navigation. Each keeps the drags of the first that it does not replace.
const (
	// LeftOrbits has the middle button pan, and the right look around.
	LeftOrbits Navigation = iota
	// AltButtons has Alt with the left, middle and right button orbit, pan and dolly.
	AltButtons
	// MiddleOrbits has the middle button orbit, pan with Shift, and dolly with Ctrl.
	MiddleOrbits
)

// Presets lists the presets, the default first.
var Presets = []*Preset{
	{Name: "Cueline", Summary: "Enter sets a key, Space plays, and W, E and R pick a gizmo. A drag orbits."},
	{
		Name: "Maya-like", Navigation: AltButtons,
		Summary:      "S sets a key, Alt+V plays, comma and period step by keys, and Z undoes. Alt+drag orbits.",
		OverViewport: map[ID]ID{"key.add": "viewport.key-pose"},
		Shortcuts: Shortcuts{
			"key.add":             {"S"},
			"edit.undo":           {"Ctrl+Z", "Z"},
			"edit.redo":           {"Ctrl+Y", "Shift+Z", "Ctrl+Shift+Z"},
			"select.all":          {"Ctrl+Shift+A", "Ctrl+A"},
			"select.none":         {"Alt+D", "Escape"},
			"binding.attach":      {"P"},
			"marker.at-playhead":  {"Alt+T", "M"},
			"play.toggle":         {"Alt+V"},
			"play.start":          {"Alt+Shift+V", "Home"},
			"play.previous-key":   {",", "Down"},
			"play.next-key":       {".", "Up"},
			"play.previous-frame": {"Alt+,", "Left"},
			"play.next-frame":     {"Alt+.", "Right"},
			"view.fit-all":        {"A"},
			"view.maximise":       {"Space", "Ctrl+Space"},
			"help.palette":        {"Ctrl+F", "Ctrl+P"},

			// Maya has no keys for these.
			"pose.copy":  {"Ctrl+Shift+C"},
			"pose.paste": {"Ctrl+Shift+P"},
		},
	},
	{
		Name: "Blender-like", Navigation: MiddleOrbits,
		Summary:      "I sets a key, G, R and S transform, X deletes, Shift+A adds, and F3 searches. A middle drag orbits.",
		OverViewport: map[ID]ID{"key.add": "viewport.key-pose", "key.move": "viewport.move", "key.scale": "viewport.scale"},
		Shortcuts: Shortcuts{
			"key.add":                   {"I"},
			"edit.add":                  {"Shift+A"},
			"edit.delete":               {"X", "Delete"},
			"edit.duplicate":            {"Shift+D"},
			"edit.split":                {"K"},
			"edit.redo":                 {"Ctrl+Shift+Z", "Ctrl+Y"},
			"select.all":                {"A", "Ctrl+A"},
			"select.none":               {"Alt+A", "Escape"},
			"binding.attach":            {"Ctrl+P"},
			"track.mute":                {"H"},
			"play.backwards":            {"Ctrl+Shift+Space"},
			"play.start":                {"Shift+Left"},
			"play.end":                  {"Shift+Right"},
			"range.start":               {"Ctrl+Home"},
			"range.end":                 {"Ctrl+End"},
			"view.fit":                  {".", "F"},
			"view.fit-all":              {"Home"},
			"view.handles":              {"Ctrl+H"},
			"view.curves":               {"Shift+F6"},
			"view.dope-sheet":           {"Shift+F12"},
			"view.through-camera":       {"0"},
			"viewport.through-selected": {"Ctrl+0"},
			"viewport.front":            {"1"},
			"viewport.side":             {"3"},
			"viewport.top":              {"7"},
			"viewport.select":           {"W"},
			"viewport.rotate":           {"R"},
			"file.render":               {"Ctrl+F12"},
			"help.palette":              {"F3"},

			// Blender has no keys for these. Those that belong together move together.
			"layout.use-animate":  {"Shift+F3"},
			"layout.use-direct":   {"Shift+F4"},
			"layout.use-review":   {"Shift+F5"},
			"viewport.move":       {"Shift+G"},
			"viewport.scale":      {"Shift+S"},
			"tangent.autoclamped": {"V"},
			"tangent.auto":        {"Shift+V"},
			"key.earlier":         {"Alt+Left"},
			"key.later":           {"Alt+Right"},
			"view.solo-1":         {"4"},
			"view.solo-2":         {"5"},
			"view.solo-3":         {"6"},
			"ease.ease-in":        {"Alt+7"},
			"ease.ease-out":       {"Alt+8"},
			"ease.ease-in-out":    {"Alt+9"},
		},
	},
}

// FindPreset returns the preset with a name, or nil.
func FindPreset(name string) *Preset {
	if i := slices.IndexFunc(Presets, func(p *Preset) bool { return strings.EqualFold(p.Name, name) }); i >= 0 {
		return Presets[i]
	}
	return nil
}

// apply returns the shortcuts under the preset. A command that it does not list, and
// leaves with no key, gets its own with Alt, or else with Alt and Shift, if that is free.
func (p *Preset) apply(defaults Shortcuts) Shortcuts {
	result := defaults.with(p.Shortcuts)
	for _, id := range slices.Sorted(maps.Keys(defaults)) {
		if len(result[id]) > 0 || len(defaults[id]) == 0 || p.Shortcuts.has(id) {
			continue
		}
		key, held := defaults[id][0].Split()
		for _, shift := range []bool{held.Shift, true} {
			keys, err := ParseKeys(string(Modifiers{Alt: true, Shift: shift}.With(key)))
			if err == nil && result.Owner(keys) == "" {
				result[id] = []Keys{keys}
				break
			}
		}
	}
	return result
}
