package ui

import (
	"context"
	"errors"
	"slices"

	"cueline/doc"
	"cueline/internal/export/subtitles"
	"cueline/ui/internal/command"
)

func init() { register(subtitleExportCommands) }

func subtitleExportCommands(e *editor) []command.Command {
	hasSubtitles := func() bool {
		return slices.ContainsFunc(e.document().Tracks, func(t *doc.Track) bool { return t.Path == doc.PathSubtitle && !t.Muted })
	}
	return []command.Command{
		{
			ID: "export.subtitles", Label: "Export Subtitles…", In: command.In(command.File.At(30, 45)),
			Needs: need(hasSubtitles, subtitles.ErrNone), Run: func() error { return askExportSubtitles(e) },
		},
	}
}

// askExportSubtitles asks for no file's name when there is nothing to put in it.
func askExportSubtitles(e *editor) error {
	if _, err := subtitles.Cues(context.Background(), e.session.Program()); errors.Is(err, subtitles.ErrNone) {
		return err
	}
	askExport(e, ".srt", ".vtt")
	return nil
}
