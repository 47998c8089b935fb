package keymap

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

// Keys is a shortcut, such as "Ctrl+Shift+S", "Space", "F" or "[". Modifiers go in the
// order Ctrl, Alt, Shift; Ctrl is Command on macOS. A key has Fyne's name for it.
type Keys string

// Modifiers is the keys that are held with another.
type Modifiers struct{ Ctrl, Alt, Shift bool }

// With returns the shortcut of a key and the modifiers.
func (m Modifiers) With(key string) Keys {
	if m.Shift {
		key = "Shift+" + key
	}
	if m.Alt {
		key = "Alt+" + key
	}
	if m.Ctrl {
		key = "Ctrl+" + key
	}
	return Keys(key)
}

// Split returns the key's name and its modifiers.
func (k Keys) Split() (key string, held Modifiers) {
	key, held.Ctrl = strings.CutPrefix(string(k), "Ctrl+")
	key, held.Alt = strings.CutPrefix(key, "Alt+")
	key, held.Shift = strings.CutPrefix(key, "Shift+")
	return key, held
}

// Plain reports whether the keys arrive as a typed key, and not as a shortcut.
func (k Keys) Plain() bool {
	_, held := k.Split()
	return !held.Ctrl && !held.Alt
}

// EditsText reports whether a text field needs the keys, though they are not plain.
func (k Keys) EditsText() bool {
	key, held := k.Split()
	byWord := held.Ctrl != held.Alt && slices.Contains([]string{"Left", "Right", "BackSpace", "Delete"}, key)
	altGr := held.Ctrl && held.Alt && len(key) == 1 // as Windows reports it
	return byWord || altGr || held == Modifiers{Ctrl: true} && slices.Contains([]string{"A", "C", "V", "X", "Y", "Z"}, key)
}

// Label returns the keys as people know them.
func (k Keys) Label() string {
	label := strings.NewReplacer("Return", "Enter", "Prior", "Page Up", "Next", "Page Down", "BackSpace", "Backspace").Replace(string(k))
	if !strings.HasPrefix(label, "Ctrl") { // these are hard to see, but Ctrl+, is known as it is
		label = strings.NewReplacer(",", "Comma", ".", "Period").Replace(label)
	}
	if runtime.GOOS == "darwin" {
		return strings.Replace(label, "Ctrl", "Cmd", 1)
	}
	return label
}

var namedKeys = strings.Fields("Escape Return BackSpace Insert Delete Right Left Down Up Prior Next Home End Space " +
	"F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12")

var otherNames = map[string]string{
	"esc": "Escape", "enter": "Return", "del": "Delete", "pageup": "Prior", "pagedown": "Next", "comma": ",", "period": ".",
}

// keycapSigns are the signs that the window knows by their key, and so can tell with a modifier.
const keycapSigns = "[]\\',-./*`;+="

// reserved holds the keys that never reach a command.
var reserved = map[Keys]string{
	"Alt+F4": "closes the window", "Shift+Delete": "is another key for Ctrl+X",
	"Ctrl+Insert": "is another key for Ctrl+C", "Shift+Insert": "is another key for Ctrl+V",
}

// ParseKeys reads a shortcut as people write it: in any case, and with its modifiers in any order.
func ParseKeys(text string) (Keys, error) {
	var held Modifiers
	flags := map[string]*bool{"ctrl": &held.Ctrl, "cmd": &held.Ctrl, "alt": &held.Alt, "shift": &held.Shift}
	key := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	for {
		modifier, rest, found := strings.Cut(key, "+")
		if !found || flags[modifier] == nil {
			break
		}
		*flags[modifier], key = true, rest
	}
	name := keyName(key, held)
	if name == "" {
		return "", fmt.Errorf("%.40q is not a key that a shortcut can have", text)
	}
	keys := held.With(name)
	if use := reserved[keys]; use != "" {
		return "", fmt.Errorf("%s %s", keys.Label(), use)
	}
	return keys, nil
}

// keyName returns the name of a key that is given in lower case, or nothing if there is none.
func keyName(key string, held Modifiers) string {
	if i := slices.IndexFunc(namedKeys, func(name string) bool { return strings.EqualFold(name, key) }); i >= 0 {
		return namedKeys[i]
	}
	chars := []rune(key)
	if len(chars) != 1 {
		return otherNames[key]
	}
	switch char := chars[0]; {
	case char >= 'a' && char <= 'z', char >= '0' && char <= '9', strings.ContainsRune(keycapSigns, char):
		return strings.ToUpper(key)
	case held == Modifiers{} && char != unicode.ReplacementChar && (unicode.IsPunct(char) || unicode.IsSymbol(char)):
		return key
	default:
		return ""
	}
}
