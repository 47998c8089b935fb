package settings

import (
	"maps"
	"slices"
	"strings"

	"cueline/internal/editor/keymap"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/dialog"
)

// askKey waits for a key, and gives it to a command after those that it keeps.
func (p *keymapPage) askKey(c command.Listed, kept ...keymap.Keys) {
	var asking *dialog.Dialog
	recorder := newRecorder(p.Dialog, func(keys keymap.Keys) {
		asking.Close()
		p.assign(c, append(slices.Clone(kept), keys)...)
	})
	asking = p.Dialogs.Show("Key for "+c.Name(), 460, recorder, dialog.Choice{Label: "Cancel"})
	asking.Focus(recorder)
}

// assign gives a command its keys, and asks first if other commands have any of them.
func (p *keymapPage) assign(c command.Listed, wanted ...keymap.Keys) {
	apply := func() {
		p.Edit(func() { p.Keymap.Assign(c.ID, wanted...) })
		if own := p.Keymap.Shortcuts()[c.ID]; len(own) > 0 {
			p.tell(c.Name() + " has the key " + labels(own))
		} else {
			p.tell(c.Name() + " has no key.")
		}
	}
	p.Edit(func() {}) // another editor may have given the keys away
	clashes := p.Keymap.Clashes(c.ID, wanted...)
	if len(clashes) == 0 {
		apply()
		return
	}
	var lines []string
	for _, other := range slices.Sorted(maps.Keys(clashes)) {
		lines = append(lines, labels(clashes[other])+" is the key of "+p.Commands.MenuPath(other)+".")
	}
	lines = append(lines, "Replace takes it from there, and gives it to "+c.Name()+".")
	p.Dialogs.Choose("The key is in use", strings.Join(lines, "\n"),
		dialog.Choice{Label: "Cancel"}, dialog.Choice{Label: "Replace", Main: true, Run: apply})
}

func (p *keymapPage) askResetAll() {
	changes := len(p.Keymap.Lines())
	if changes == 0 {
		p.tell("Every key is the preset's already.")
		return
	}
	reset := func() {
		p.Edit(p.Keymap.ResetAll)
		p.tell("Every key is the preset's again.")
	}
	p.Dialogs.Choose("Reset all keys", "This drops your "+words.Count(changes, "change")+" to the "+p.Keymap.Preset().Name+" preset.",
		dialog.Choice{Label: "Cancel"}, dialog.Choice{Label: "Reset All", Main: true, Run: reset})
}
