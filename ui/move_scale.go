package ui

import (
	"context"
	"maps"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/editor/tool"
	"cueline/internal/model/kinds"
	"cueline/internal/model/query"
	"cueline/internal/view/layouts"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
)

func moveAndScaleCommands(e *editor) []command.Command {
	return []command.Command{
		{
			ID: "key.move", Label: "Move Keys…", Keys: "G",
			Needs: needMovable(e),
			Run:   openingOver(e, layouts.Timeline, moveTool),
		},
		{
			ID: "key.scale", Label: "Scale Keys…", Keys: "S",
			Needs: needKeys(e),
			Run:   openingOver(e, layouts.Timeline, scaleTool),
		},
	}
}

func moveTool(e *editor) tool.Tool {
	t := tool.Tool{
		Name: "Move Keys", Step: "Move keys",
		Parameters: []tool.Parameter{{Label: "Frames", Unit: tool.Frames, Whole: true}},
		Hint:       "These are added to the selected keys. Other channels stay as they are.",
		NoChange:   "type how far to move them",
	}
	if e.session.Blocks().Any() {
		return movingBlocks(t, e.session.Blocks().Selected())
	}
	var channels []int
	for c, name := range selectedChannels(e) {
		if name != "" {
			channels = append(channels, c)
			t.Parameters = append(t.Parameters, tool.Parameter{Label: name, Unit: selectedUnit(e, c)})
		}
	}
	return keyTool(e, t, func(d *doc.Document, keys doc.KeySet, in tool.Input) (*doc.Document, error) {
		var offsets doc.Channels
		for i, c := range channels {
			offsets[c] = in.Values[1+i]
		}
		return edit.MoveKeys(d, keys, edit.Offset{Frames: int(in.Values[0]), Values: edit.ByChannel(d, keys, offsets)}, in.OnCollision)
	})
}

// movingBlocks completes the tool for clips and lines, which move in time alone, and take any selected keys along.
func movingBlocks(t tool.Tool, blocks edit.Blocks) tool.Tool {
	t.Name, t.Step, t.Subject = "Move", "Move "+session.NameBlocks(blocks), session.CountBlocks(blocks)
	t.Hint = "They move together, and lines take their sounds and lip sync."
	t.Edit = func(_ context.Context, in tool.Input) (tool.Result, error) {
		return in.Run(session.MovingBlocks(blocks, int(in.Values[0])))
	}
	return t
}

// selectedUnit returns the unit that the selected keys of a channel share, if they do. It sets how fast a drag of the field goes.
func selectedUnit(e *editor, channel int) (unit string) {
	found := map[string]bool{}
	for id := range e.session.Keys().Selected()[channel] {
		t, _ := e.session.Program().FindTrack(id)
		unit = string(kinds.UnitOf(t.Source()))
		found[unit] = true
	}
	if len(found) > 1 {
		return ""
	}
	return unit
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

func scaleTool(e *editor) tool.Tool {
	first, _, _ := query.Span(e.document(), e.session.Selection().Keys)
	return keyTool(e, tool.Tool{
		Name: "Scale Keys", Step: "Scale keys",
		Parameters: []tool.Parameter{
			{Label: "Time ×", Start: 1},
			{Label: "About frame", Unit: tool.Frames, Start: float64(first)},
			{Label: "Value ×", Start: 1},
			{Label: "About value"},
		},
		Hint:     "Eases stretch with their keys. Other channels stay as they are.",
		NoChange: "type a factor other than 1, about a pivot that not all the keys are on",
	}, func(d *doc.Document, keys doc.KeySet, in tool.Input) (*doc.Document, error) {
		scale := edit.Scale{Time: in.Values[0], PivotFrame: in.Values[1], Value: in.Values[2], PivotValue: in.Values[3]}
		return edit.ScaleMotion(d, keys, scale, in.OnCollision)
	})
}

// keyTool completes a tool that edits the keys which are selected now.
func keyTool(e *editor, t tool.Tool, change func(d *doc.Document, keys doc.KeySet, in tool.Input) (*doc.Document, error)) tool.Tool {
	selected := e.session.Keys().Only(e.session.Keys().Selected())
	t.Subject = words.Count(e.session.Selection().Keys.Len(), "key")
	if e.session.Blocks().HasClip() {
		t.Hint = "This changes only the keys. The selected clips stay as they are."
	}
	t.Edit = func(_ context.Context, in tool.Input) (tool.Result, error) {
		return in.Run(selected.Editing(func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, error) {
			return change(d, keys, in)
		}))
	}
	return t
}
