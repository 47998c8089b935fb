package ui

import (
	"maps"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/query"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

func moveAndScaleCommands(e *editor) []command.Command {
	return []command.Command{
		{
			ID: "key.move", Label: "Move Keys…", Keys: "G",
			Needs: needKeys(e),
			Run:   command.Do(func() { askMove(e) }),
		},
		{
			ID: "key.scale", Label: "Scale Keys…", Keys: "S",
			Needs: needKeys(e),
			Run:   func() error { return askScale(e) },
		},
	}
}

func askMove(e *editor) {
	frames := 0
	offsets := doc.Channels{}
	f := form.New(e.shell)
	f.Row("Frames", f.FrameCount(form.Var(&frames)))
	for c, name := range selectedChannels(e) {
		if name != "" {
			f.Row(name, f.Number(form.Var(&offsets[c])))
		}
	}
	f.Note(form.Fixed("These are added to the selected keys. Other channels stay as they are."))
	e.dialogs.Ask("Move Keys", "Move", f, func() error {
		return e.session.Keys().Change("Move keys", func(d *doc.Document, keys doc.KeySet, policy edit.OnCollision) (*doc.Document, error) {
			return edit.MoveKeys(d, keys, edit.Offset{Frames: frames, Values: edit.ByChannel(d, keys, offsets)}, policy)
		})
	})
}

// selectedChannels names each channel that has selected keys, such as "Y / Yaw". Single numbers go with the first.
func selectedChannels(e *editor) (names [doc.MaxChannels]string) {
	for c, keys := range e.session.Keys().Selected() {
		found := map[string]bool{}
		for id := range keys {
			t, _ := e.session.Program().FindTrack(id)
			whole, place := t.Source().Channel.Place()
			if whole == doc.Untyped {
				whole = t.ValueType()
				place = c
			}
			if place == c && c < whole.ChannelCount() {
				found[whole.ChannelName(c)] = true
			}
		}
		names[c] = strings.Join(slices.Sorted(maps.Keys(found)), " / ")
	}
	return names
}

func askScale(e *editor) error {
	first, _, ok := query.Span(e.document(), e.session.Selection().Keys)
	if !ok {
		return session.ErrNoKeys
	}
	scale := edit.Scale{PivotFrame: float64(first), Time: 1, Value: 1}
	f := form.New(e.shell)
	f.Row("Time ×", f.Number(form.Var(&scale.Time)))
	f.Row("About frame", f.FractionalFrame(form.Var(&scale.PivotFrame)))
	f.Row("Value ×", f.Number(form.Var(&scale.Value)))
	f.Row("About value", f.Number(form.Var(&scale.PivotValue)))
	f.Note(form.Fixed("Eases stretch with their keys. Other channels stay as they are."))
	e.dialogs.Ask("Scale Keys", "Scale", f, func() error {
		return e.session.Keys().Change("Scale keys", func(d *doc.Document, keys doc.KeySet, policy edit.OnCollision) (*doc.Document, error) {
			return edit.ScaleMotion(d, keys, scale, policy)
		})
	})
	return nil
}
