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
	asking = p.Dialogs.Show("Shortcut for "+strings.TrimSuffix(c.Label, "…"), 460, recorder, dialog.Choice{Label: "Cancel"})
	asking.Focus(recorder)
}

// assign gives a command its keys, and asks first if other commands have any of them.
func (p *keymapPage) assign(c command.Listed, wanted ...keymap.Keys) {
	apply := func() {
		p.Edit(func() { p.Keymap.Assign(c.ID, wanted...) })
		if own := p.Keymap.Shortcuts()[c.ID]; len(own) > 0 {
			p.tell(c.Name() + " has the shortcut " + labels(own))
		} else {
			p.tell(c.Name() + " has no shortcut.")
		}
	}
	p.Reload()
	clashes := p.Keymap.Clashes(c.ID, wanted...)
	if len(clashes) == 0 {
		apply()
		return
	}
	var lines []string
	for _, other := range slices.Sorted(maps.Keys(clashes)) {
		lines = append(lines, labels(clashes[other])+" is the shortcut of "+p.Commands.MenuPath(other)+".")
	}
	lines = append(lines, "Replace takes it from there, and gives it to "+c.Name()+".")
	p.Dialogs.Choose("The shortcut is in use", strings.Join(lines, "\n"),
		dialog.Choice{Label: "Cancel"}, dialog.Choice{Label: "Replace", Main: true, Run: apply})
}

func (p *keymapPage) askResetAll() {
	reset := func() {
		p.Edit(p.Keymap.ResetAll)
		p.tell("Every shortcut is the preset's.")
	}
	p.Reload()
	changes := len(p.Keymap.Lines())
	if changes == 0 {
		reset()
		return
	}
	p.Dialogs.Choose("Reset all shortcuts?", "This drops your "+words.Count(changes, "change")+" to the "+p.Keymap.Preset().Name+" preset.",
		dialog.Choice{Label: "Cancel"}, dialog.Choice{Label: "Reset All", Main: true, Run: reset})
}
