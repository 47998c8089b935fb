package ui

import (
	"context"
	"errors"
	"path/filepath"

	"cueline/internal/manual"
	"cueline/internal/sys/browser"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/dialog"
)

func manualCommands(e *editor) []command.Command {
	open := func(page string) func() error { return command.Do(func() { openManual(e, page) }) }
	all := []command.Command{{ID: "help.manual", Label: "Manual", Keys: "Shift+F1", Run: open(manual.Contents)}}
	for _, t := range manual.Tutorials {
		all = append(all, command.Command{ID: tutorialID(t), Label: "Tutorial: " + t.Title, Run: open(t.Page)})
	}
	return all
}

func tutorialID(t manual.Tutorial) command.ID { return command.ID("help.tutorial-" + t.Name) }

func openManual(e *editor, page string) {
	folder, noFolder := manual.Folder()
	e.dialogs.Work("Writing the manual", func(ctx context.Context) error {
		if noFolder != nil {
			return noFolder
		}
		return manual.Write(ctx, e.manual, folder)
	}, func(err error) {
		switch {
		case err == nil:
			openInBrowser(e, filepath.Join(folder, filepath.FromSlash(page)))
		case !errors.Is(err, context.Canceled):
			e.dialogs.Tell("Cannot write the manual's pages", words.Sentence(err.Error()))
		}
	})
}

// openInBrowser shows a web address or a file, or else tells the user where the page is.
func openInBrowser(e *editor, page string) {
	e.SetStatus("Opening in your browser: " + page)
	go func() {
		if err := browser.Open(page); err != nil {
			e.shell.Post(func() {
				e.SetStatus("")
				e.dialogs.Choose("No browser could be started", "Open this page in a browser yourself:\n"+page+"\n\nThe cause: "+err.Error(),
					dialog.Choice{Label: "Close"}, dialog.Choice{Label: "Copy Address", Main: true, Run: func() {
						e.app.Clipboard().SetContent(page)
						e.SetStatus("Copied " + page)
					}})
			})
		}
	}()
}
