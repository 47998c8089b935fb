package ui

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"cueline/engine"
	"cueline/engine/pose"
	"cueline/internal/export"
	"cueline/internal/sys/atomicfile"
	"cueline/internal/view/words"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/command"
	"cueline/ui/internal/look"
)

func init() { register(exportCommands) }

func exportCommands(e *editor) []command.Command {
	return []command.Command{
		{
			ID: "export.json", Label: "Export JSON…", Keys: "Ctrl+E",
			In:  command.In(command.File.At(30, 20)),
			Run: command.Do(func() { askExportSettings(e) }),
		},
		{ID: "export.gltf", Label: "Export glTF…", In: command.In(command.File.At(30, 30)), Run: command.Do(func() { askExport(e, ".glb", ".gltf") })},
		{ID: "export.csv", Label: "Export CSV…", In: command.In(command.File.At(30, 40)), Run: command.Do(func() { askExport(e, ".csv") })},
	}
}

// exportable reports whether the sequence has no errors, and otherwise shows them.
func exportable(e *editor) bool {
	const most = 5
	report := e.session.Program().Report()
	if report.Valid() {
		return true
	}
	var lines []string
	for issue := range report.All() {
		if issue.Severity() == engine.SeverityError && len(lines) < most {
			lines = append(lines, "• "+look.Elided(issue.Message, 240))
		}
	}
	e.layout.lists.ShowProblems()
	e.dialogs.Tell("Cannot export with "+words.Count(report.Errors(), "error"), strings.Join(lines, "\n")+"\nThe problems panel lists them all, with fixes. Save works as it is.")
	return false
}

// askExport asks for a file with one of those extensions, which decides the format.
func askExport(e *editor, extensions ...string) {
	if !exportable(e) {
		return
	}
	program, models := e.session.Program(), e.models.loaded()
	exportTo(e, extensions, func(ctx context.Context, w io.Writer, path string) ([]string, error) {
		return export.Write(ctx, w, path, pose.Compile(program, models), program.Document().Export)
	})
}

// exportTo asks for a file, and has write fill it off Fyne's goroutine.
func exportTo(e *editor, extensions []string, write func(ctx context.Context, w io.Writer, path string) (notes []string, err error)) {
	name := e.files.FileName(strings.Replace(extensions[0], ".json", ".export.json", 1))
	e.chooser.Choose(chooser.Request{Verb: "Export", Suggested: name, Extensions: extensions, Chosen: func(path string) {
		var notes []string
		e.dialogs.Attempt("Exporting", func(ctx context.Context) error {
			return atomicfile.Write(path, func(w io.Writer) (err error) {
				notes, err = write(ctx, w, path)
				return err
			})
		}, func() { e.dialogs.Finished("Exported "+filepath.Base(path), notes) })
	}})
}
