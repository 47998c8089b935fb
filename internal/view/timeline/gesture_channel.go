package timeline

import (
	"slices"

	"cueline/doc"
	"cueline/internal/view"
)

// switchChannel hides, shows or solos a channel by its chip.
func switchChannel(t *Timeline, p *probe) *view.Target {
	if p.zone != onCurves {
		return nil
	}
	chips := t.chips()
	channel := slices.IndexFunc(chips, func(c chip) bool { return c.box.Contains(p.Point) })
	if channel < 0 {
		return nil
	}
	return &view.Target{
		Feedback: view.Feedback{Cursor: view.Hand, Tip: "Hide or show this channel; right-click to solo it"},
		Press: func(p view.Pointer) *view.Drag {
			if p.Control || p.Button == view.Right {
				t.Solo(channel)
			} else {
				toggleChip(t, chips, channel)
			}
			t.editor.Host.Redraw()
			return nil
		},
	}
}

func toggleChip(t *Timeline, chips []chip, channel int) {
	var hidden [doc.MaxChannels]bool
	for c, chip := range chips {
		hidden[c] = chip.on == (c == channel)
	}
	if hidden == [...]bool{true, true, true} {
		hidden = [doc.MaxChannels]bool{}
	}
	t.editor.Rows.HideChannels(hidden)
	if !hidden[channel] && !t.chips()[channel].on {
		t.editor.Host.SetStatus(chips[channel].name + " has no keys, so it stays at rest.")
	}
}

// Solo shows one channel alone; if it is alone already, it shows all.
func (t *Timeline) Solo(channel int) {
	alone := [...]bool{true, true, true}
	alone[channel] = false
	if t.Hidden == alone {
		alone = [doc.MaxChannels]bool{}
	}
	t.Channel = channel
	t.editor.Rows.HideChannels(alone)
}
