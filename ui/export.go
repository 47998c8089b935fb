package ui

import (
	"context"
	"path/filepath"
	"strings"

	"cueline/doc"
	"cueline/internal/export"
	"cueline/internal/pose"
	"cueline/internal/view/words"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/command"
	"cueline/ui/internal/look"
)

func exportCommands(e *editor) (commands []command.Command) {
	variants := &variantsExport{editor: e}
	json := &jsonExport{editor: e, variants: variants}
	for _, format := range export.Formats {
		c := command.Command{
			ID: command.ID("export." + strings.ToLower(format.Name)), Label: "Export " + format.Name + "…",
			Run: func() error { return askExport(e, format) },
		}
		if format == export.JSON {
			c.Keys = "Ctrl+E"
			c.Run = command.Do(json.ask)
		}
		commands = append(commands, c)
	}
	return append(commands, command.Command{ID: "export.variants", Label: "Export All Variants…", Run: variants.ask})
}

// exportable reports whether nothing stops an export, and otherwise shows what does.
func exportable(e *editor) bool {
	const most = 5
	e.session.KeepTrial() // a file holds only what the history does
	blockers := e.context.Scene().Blockers()
	if blockers == nil {
		return languageIsReady(e)
	}
	var lines []string
	for _, issue := range blockers[:min(len(blockers), most)] {
		lines = append(lines, "• "+look.Elided(issue.Message, 240))
	}
	lines = append(lines, "", "Problems lists them all, with fixes. Save works as it is.")
	e.layout.lists.ShowProblems()
	e.dialogs.Tell("Cannot export with "+words.Count(len(blockers), "error"), strings.Join(lines, "\n"))
	return false
}

// exportRequest returns a function that gives the open sequence's request off Fyne's goroutine, where it can wait for models.
func exportRequest(e *editor, settings doc.ExportSettings) (func(output string) export.Request, error) {
	program, err := e.session.FinalProgram()
	if err != nil {
		return nil, err
	}
	models := e.models.loaded()
	path, variant := e.files.Path(), e.session.Variant().Label()
	return func(output string) export.Request {
		return export.Request{Scene: pose.Compile(program, models), Path: path, Output: output, Settings: settings, Variant: variant}
	}, nil
}

// exportName suggests a file's name. It names the variant that is shown, which then does not replace another's export.
func exportName(e *editor, ending string) string {
	if v := e.session.Variant(); !v.IsAuthored() {
		ending = "." + v.Name() + ending
	}
	return e.files.FileName(ending)
}

// askExport asks for a file of a format, unless there is nothing to put in it.
func askExport(e *editor, format *export.Format) error {
	if !exportable(e) {
		return nil
	}
	if format.Check != nil {
		if err := format.Check(e.context.Scene()); err != nil {
			return err
		}
	}
	request, err := exportRequest(e, e.session.Committed().Export)
	if err != nil {
		return err
	}
	e.chooser.Choose(chooser.Request{
		Verb: "Export", Noun: format.Name, Suggested: exportName(e, format.Extensions[0]), Extensions: format.Extensions,
		Chosen: func(path string) {
			exportTo(e, path, request, export.Write)
		},
	})
	return nil
}

// exportTo has write fill a file off Fyne's goroutine.
func exportTo(e *editor, path string, request func(output string) export.Request, write export.WriteFunc) {
	var notes []string
	e.dialogs.Attempt("Exporting", func(ctx context.Context) (err error) {
		notes, err = export.WriteFile(ctx, request(path), write)
		return err
	}, func() { e.dialogs.Finished("Exported "+filepath.Base(path), notes) })
}
