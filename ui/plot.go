package ui

import (
	"context"
	"errors"
	"io"

	"cueline/internal/sys/atomicfile"
	"cueline/internal/view/timeline"
	"cueline/internal/view/words"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/command"
)

func plotCommands(e *editor) []command.Command {
	return []command.Command{
		{
			ID: "file.plot", Label: "Plot Curves…",
			Needs: needTracks(e), Run: func() error { return askPlot(e) },
		},
	}
}

func askPlot(e *editor) error {
	picture := timeline.Plot{Width: timeline.DefaultWidth, Normalised: e.timeline.Normalised,
		Speed: e.timeline.Speed, Light: e.context.Palette.Light}
	for i, t := range e.document().Tracks {
		if e.timeline.Includes(t) {
			picture.Tracks = append(picture.Tracks, i)
		}
	}
	if len(picture.Tracks) == 0 {
		return errors.New("there is no track to plot")
	}
	e.session.KeepTrial()
	program := e.session.Program()
	e.chooser.Choose(chooser.Request{Verb: "Plot", Noun: "Curves", Suggested: e.files.FileName(".png"),
		Extensions: []string{".png"}, Chosen: func(path string) {
			e.dialogs.Attempt("Plotting", func(ctx context.Context) error {
				return atomicfile.WriteIf(path, func(w io.Writer) error { return picture.Write(w, program) }, ctx.Err)
			}, func() { e.SetStatus("Plotted " + words.Count(len(picture.Tracks), "track") + " to " + path + ".") })
		}})
	return nil
}
