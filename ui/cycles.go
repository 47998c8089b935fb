package ui

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/tool"
	"cueline/internal/view/selected"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
)

func cycleCommands(e *editor) []command.Command {
	curves := &e.commands.curves
	needLoop := func() error {
		if slices.ContainsFunc(curves.Get(&e.commands.Table).Tracks, func(t *doc.Track) bool { return t.Keys.Len() > 1 }) {
			return nil
		}
		return errors.New("a loop needs a curve with two keys or more")
	}
	all := []command.Command{
		{
			ID: "cycle", Label: "Cycle", Opens: cycleMenu,
			Needs: needCurves(e),
		},
		{ID: "cycle.before", Label: "Before the Keys", Opens: beforeMenu},
		{ID: "cycle.offset", Label: "Offset with Wrap…", Needs: needLoop, Run: opening(e, offsetTool)},
		{
			ID: "cycle.seamless", Label: "Make Seamless", Needs: needLoop,
			Run: func() error {
				scope := selected.Curves(e.context)
				return applyWithStatus(e, "Make seamless", scope.InBatches(edit.MakeSeamless),
					"The ends of "+scope.Name()+" now match in value and slope.")
			},
		},
	}
	for _, mode := range doc.Extrapolations() {
		all = append(all, extrapolating(e, curves, mode, false), extrapolating(e, curves, mode, true))
	}
	return all
}

func extrapolating(e *editor, curves *command.Shared[selected.Scope], mode doc.Extrapolation, before bool) command.Command {
	side := "after"
	label := words.Extrapolation(mode) + " After"
	sides := [2]doc.Optional[doc.Extrapolation]{1: doc.Some(mode)}
	if before {
		side = "before"
		label = words.Extrapolation(mode) + " Before"
		sides = [2]doc.Optional[doc.Extrapolation]{0: doc.Some(mode)}
	}
	return command.Command{
		ID: command.ID(fmt.Sprintf("cycle.%s.%v", side, mode)), Label: label,
		Checked: func() bool {
			tracks := curves.Get(&e.commands.Table).Tracks
			return len(tracks) > 0 && !slices.ContainsFunc(tracks, func(t *doc.Track) bool {
				return sides[0].Or(t.Before) != t.Before || sides[1].Or(t.After) != t.After
			})
		},
		Run: func() error {
			scope := selected.Curves(e.context)
			return applyWithStatus(e, "Set cycle", scope.InBatches(func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
				return edit.SetExtrapolation(d, keys, sides[0], sides[1])
			}), fmt.Sprintf("%s, %s the keys: %s.", scope.Name(), side, words.Extrapolation(mode)))
		},
	}
}

func offsetTool(e *editor) tool.Tool {
	scope := selected.Curves(e.context)
	period := 1
	for _, t := range scope.Tracks {
		if t.Keys.Len() > 0 {
			period = max(period, t.Keys.At(t.Keys.Len()-1).Frame-t.Keys.At(0).Frame)
		}
	}
	return curveTool(tool.Tool{
		Name: "Offset with Wrap", Step: "Offset cycle",
		Parameters: []tool.Parameter{
			{
				Label: "Frames later", Unit: tool.Frames, Start: float64(period / 2),
				Min: -float64(period), Max: float64(period), Step: 1, Slider: true,
			},
		},
		Hint:     "Whole tracks shift between their first and last keys. Keys that pass the end wrap to the start.",
		NoChange: "a shift by a whole cycle, or by none, plays the same",
	}, scope, func(d *doc.Document, keys doc.KeySet, frames float64) (*doc.Document, error) {
		return edit.OffsetCycle(d, keys, int(math.Round(frames)))
	})
}
