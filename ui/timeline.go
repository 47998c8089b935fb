package ui

import (
	"strconv"

	"cueline/doc"
	"cueline/internal/view/layouts"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
)

func timelineViewCommands(e *editor) []command.Command {
	t := e.timeline
	views := func(shown layouts.Set, c command.Command) command.Command {
		l := e.layout
		c.Checked = func() bool { return l.shows(layouts.Timeline) && l.dock.Views() == shown }
		c.Run = command.Do(func() {
			l.dock.SetViews(shown)
			l.rearrange()
		})
		return c
	}
	all := []command.Command{
		views(layouts.Of(layouts.Curves), command.Command{ID: "view.curves", Label: "Curves", Keys: "V"}),
		views(layouts.Of(layouts.DopeSheet), command.Command{ID: "view.dope-sheet", Label: "Dope Sheet", Keys: "D", Text: "Dope sheet"}),
		views(layouts.Of(layouts.Curves, layouts.DopeSheet),
			command.Command{ID: "view.both", Label: "Dope Sheet and Curves", Keys: "Shift+D", Text: "Both"}),
		command.Command{ID: "view.normalised", Label: "Normalised", Keys: "N", Text: "Normalise"}.Toggling(&t.Normalised),
		command.Command{ID: "view.speed", Label: "Speed Graph", Keys: "Shift+N", Text: "Speed"}.Toggling(&t.Speed),
		remembered(e, "all handles", &t.AllHandles, command.Command{ID: "view.handles", Label: "Handles of All Keys", Keys: "H"}),
		{ID: "view.solo", Label: "Solo Channel", Opens: soloMenu},
		{ID: "view.ruler", Label: "Ruler", Opens: rulerMenu},
		{ID: "view.snap", Label: "Snap", Opens: snapMenu},
		command.Choosing(&t.Units, words.InFrames, command.Command{ID: "ruler.frames", Label: "Frames"}),
		command.Choosing(&t.Units, words.InSeconds, command.Command{ID: "ruler.seconds", Label: "Seconds"}),
		command.Choosing(&t.Units, words.InTimecode, command.Command{ID: "ruler.timecode", Label: "Timecode"}),
		command.Command{ID: "snap.frames", Label: "Playhead to Frames"}.Toggling(&t.Snap.Frames),
		command.Command{ID: "snap.keys", Label: "To Keys"}.Toggling(&t.Snap.Keys),
		command.Command{ID: "snap.markers", Label: "To Markers"}.Toggling(&t.Snap.Markers),
		command.Command{ID: "snap.playhead", Label: "To the Playhead"}.Toggling(&t.Snap.Playhead),
	}
	for c := range doc.MaxChannels {
		number := strconv.Itoa(c + 1)
		all = append(all, command.Command{
			ID: command.ID("view.solo-" + number), Label: "Solo " + doc.TypeVector.ChannelName(c) + " or " + doc.TypeRotator.ChannelName(c),
			Keys: command.Keys(number), Run: movingView(e, func() { t.Solo(c) }),
		})
	}
	return all
}
