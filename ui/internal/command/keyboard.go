package command

import (
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Keyboard finds the commands of plain keys on any layout. A letter goes by its
// name or, where the layout has no Latin letter there, by its position. A digit or
// a sign goes by the character that it types, since layouts reach those in different ways.
type Keyboard struct {
	Table *Table
	// Position returns what a US keyboard has at a scan code, for letters, some signs and the keypad with Num Lock off.
	Position func(scanCode int) fyne.KeyName
	// Post runs a function after the character that a key types, if it types one.
	Post func(func())
	// Run gets each command found, and whether its key's character is still to come.
	Run func(c *Command, typing bool)
	// Record, if set, gets each shortcut that a key may stand for, the likeliest first, and nothing runs.
	Record func(keys Keys)

	// waiting is the digit or sign whose character has not come yet.
	waiting *waitingKey
	// taken is true when the last key has run a command, so that its character must not.
	taken bool
}

type waitingKey struct{ named, silent Keys }

// TypedKey takes a key that no field or dialog wants.
func (k *Keyboard) TypedKey(event *fyne.KeyEvent, shift bool) {
	k.settle(k.waiting)
	name := event.Name
	prefix := Keys("")
	if shift {
		prefix = "Shift+"
	}
	if name == fyne.KeyEnter {
		name = fyne.KeyReturn
	}
	if len(name) == 1 && (name < fyne.KeyA || name > fyne.KeyZ) {
		key := &waitingKey{named: prefix + Keys(name)}
		if position := k.Position(event.Physical.ScanCode); len(position) > 1 {
			key.silent = prefix + Keys(position)
		}
		k.waiting, k.taken = key, false
		k.Post(func() { k.settle(key) })
		return
	}
	if name == fyne.KeyUnknown {
		name = k.Position(event.Physical.ScanCode)
	}
	k.taken = k.run(prefix+Keys(name), len(name) == 1)
}

// Unnamed returns the shortcut of a key that goes by its position, where Fyne does not see to that: it does only for Ctrl with a letter.
// For any other key it returns nothing. Ctrl with Alt is left alone, since on Windows that is AltGr, which types.
func (k *Keyboard) Unnamed(event *fyne.KeyEvent, held fyne.KeyModifier) Keys {
	if event.Name != fyne.KeyUnknown {
		return ""
	}
	position := k.Position(event.Physical.ScanCode)
	isLetter := position >= fyne.KeyA && position <= fyne.KeyZ
	if main := held &^ fyne.KeyModifierShift; len(position) == 1 && (main == fyne.KeyModifierAlt || main == fyne.KeyModifierShortcutDefault && !isLetter) {
		return KeysOf(&desktop.CustomShortcut{KeyName: position, Modifier: held})
	}
	return ""
}

// TypedRune takes a character that no field wants.
func (k *Keyboard) TypedRune(char rune) {
	key, taken := k.waiting, k.taken
	k.waiting, k.taken = nil, false
	if !taken && (unicode.IsLetter(char) || !k.run(Keys(char), false)) && key != nil {
		k.run(key.named, false)
	}
}

// settle ends the wait for a key that has typed nothing, as those of the keypad do with Num Lock off.
func (k *Keyboard) settle(key *waitingKey) {
	if key != nil && key == k.waiting {
		k.waiting = nil
		k.run(key.silent, false)
	}
}

func (k *Keyboard) run(keys Keys, typing bool) bool {
	if k.Record != nil {
		k.Record(keys)
		return false
	}
	c := k.Table.Bound(keys)
	if c != nil {
		k.Run(c, typing)
	}
	return c != nil
}
