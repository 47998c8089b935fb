package settings

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/editor/keymap"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/look"
	"cueline/widgets"
)

// Recorder takes the next key while it has the focus, as the window would read it on any layout.
type Recorder struct {
	widget.Label
	dialog   *Dialog
	keyboard command.Keyboard
	recorded func(keys keymap.Keys)
	// armed is false until a key goes down, since the one that asked for the recorder may repeat.
	armed bool
	// unnamed is the shortcut that the last key stands for by its position, if it does.
	unnamed keymap.Keys
	// candidates is what the last key may stand for, the likeliest first.
	candidates []keymap.Keys
}

// silentKeys only modify others.
var silentKeys = []fyne.KeyName{
	desktop.KeyShiftLeft, desktop.KeyShiftRight, desktop.KeyControlLeft, desktop.KeyControlRight,
	desktop.KeyAltLeft, desktop.KeyAltRight, desktop.KeySuperLeft, desktop.KeySuperRight, desktop.KeyCapsLock,
}

func newRecorder(d *Dialog, recorded func(keys keymap.Keys)) *Recorder {
	r := &Recorder{dialog: d, recorded: recorded}
	r.Text, r.Wrapping = "Press a key, alone or with Ctrl, Alt or Shift. Esc cancels.", fyne.TextWrapWord
	r.keyboard = command.Keyboard{Position: d.Position, Post: d.Shell.Post, Record: func(keys keymap.Keys) {
		r.candidates = append(r.candidates, keys)
	}}
	r.ExtendBaseWidget(r)
	return r
}

// TypedKey is part of fyne.Focusable.
func (r *Recorder) TypedKey(event *fyne.KeyEvent) {
	switch {
	case event.Name == fyne.KeyEscape:
		r.dialog.Shell.TypedKey(event)
	case r.armed && !slices.Contains(silentKeys, event.Name):
		r.armed, r.candidates = false, nil
		r.keyboard.TypedKey(event, widgets.Modifiers()&fyne.KeyModifierShift != 0)
		r.dialog.Shell.Post(r.decide) // after the key's character, which must not land in the search
	}
}

// TypedRune is part of fyne.Focusable.
func (r *Recorder) TypedRune(char rune) { r.keyboard.TypedRune(char) }

// TypedShortcut is part of fyne.Shortcutable.
func (r *Recorder) TypedShortcut(pressed fyne.Shortcut) {
	r.Record(cmp.Or(r.unnamed, command.KeysOf(pressed)))
}

// Record takes a shortcut. The menu bar gets those of its items first, and must pass them on.
func (r *Recorder) Record(keys keymap.Keys) {
	r.candidates = []keymap.Keys{keys}
	r.decide()
}

// decide prefers a candidate that is in use, since that is what the key does now.
func (r *Recorder) decide() {
	var usable []keymap.Keys
	problem := "That key cannot be a shortcut."
	for _, candidate := range r.candidates {
		if keys, err := keymap.ParseKeys(string(candidate)); err == nil {
			usable = append(usable, keys)
		} else if key, _ := candidate.Split(); key != "" {
			problem = words.Sentence(err.Error())
		}
	}
	if len(usable) == 0 {
		look.SetLabel(&r.Label, problem+" Press another, or Esc.", widget.DangerImportance)
		r.dialog.Shell.FitDialogs()
		return
	}
	inUse := slices.IndexFunc(usable, func(keys keymap.Keys) bool { return r.dialog.Commands.Bound(keys) != nil })
	r.recorded(usable[max(inUse, 0)])
}

// KeyDown is part of desktop.Keyable.
func (r *Recorder) KeyDown(event *fyne.KeyEvent) {
	r.armed, r.unnamed = true, r.keyboard.Unnamed(event, widgets.Modifiers())
}

// KeyUp is part of desktop.Keyable.
func (*Recorder) KeyUp(*fyne.KeyEvent) {}

// AcceptsTab keeps the focus here.
func (*Recorder) AcceptsTab() bool { return true }

// FocusGained is part of fyne.Focusable.
func (*Recorder) FocusGained() {}

// FocusLost is part of fyne.Focusable.
func (*Recorder) FocusLost() {}
