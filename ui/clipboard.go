package ui

import (
	"cmp"
	"errors"
	"strings"

	"cueline/doc"
	"cueline/internal/editor/clipboard"
	"cueline/internal/editor/session"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
)

const paste command.ID = "edit.paste"

func clipboardCommands(e *editor) []command.Command {
	s := e.session
	copyKeys := func(then func() error) error {
		return s.Keys().Copy(func(text string) error {
			setClipboard(e, text)
			e.SetStatus("Copied " + words.Count(s.Selection().Keys.Len(), "key") + ".")
			return then()
		})
	}
	addSubject(e, subject{
		Rank: rankKeys, Selected: func() bool { return len(s.Selection().Keys) > 0 },
		Delete: s.Keys().Delete, Duplicate: s.Keys().Duplicate,
		Copy:       func() error { return copyKeys(func() error { return nil }) },
		CopyAndCut: func() error { return copyKeys(s.Keys().Cut) },
	})
	cut := func(target subject) func() error {
		if target.Copy == nil || target.CopyAndCut != nil {
			return target.CopyAndCut
		}
		return func() error {
			if err := target.Copy(); err != nil {
				return err
			}
			if target.Cut != nil {
				return target.Cut()
			}
			return target.Delete()
		}
	}
	needCopied := needClipboard(e)
	commands := []command.Command{
		onSubject(e, "select keys, clips, shots or a binding to cut first", cut, command.Command{
			ID: "edit.cut", Label: "Cut", Keys: "Ctrl+X",
		}),
		onSubject(e, "select keys, clips, shots or a binding to copy first", func(s subject) func() error { return s.Copy }, command.Command{
			ID: "edit.copy", Label: "Copy", Keys: "Ctrl+C",
		}),
		{
			ID: paste, Label: "Paste", Keys: "Ctrl+V",
			Needs: needCopied,
			Run: func() error {
				return s.WithClipboard(e.app.Clipboard().Content(), func(copied *doc.Document) error {
					switch {
					case clipboard.HoldsBindings(copied):
						return pasteBindings(e, copied)
					case clipboard.HoldsBlocks(copied):
						return pasteBlocks(e, copied)
					case clipboard.HoldsShots(copied):
						return session.Shots(s).Paste(copied)
					default:
						return s.Keys().Paste(copied)
					}
				})
			},
		},
		{
			ID: "edit.paste-ease", Label: "Paste Ease", Keys: "Ctrl+Shift+V",
			Needs: func() error { return cmp.Or(needKeys(e)(), needCopied()) },
			Run:   func() error { return s.Keys().PasteEase(e.app.Clipboard().Content()) },
		},
	}
	for i, c := range commands {
		commands[i] = asAuthored(e, c) // what is copied in one variant may be pasted in another
	}
	return commands
}

// needClipboard asks for a clipboard that may hold a sequence. Reading it waits for the program
// that owns it, so the menu bar goes by the last reading: at a copy, a paste or a return to the window.
func needClipboard(e *editor) func() error {
	holdsJSON := false
	e.app.Lifecycle().SetOnEnteredForeground(func() { clipboardChanged(e) })
	return need(func() bool {
		if !e.commands.Updating() {
			holdsJSON = strings.HasPrefix(strings.TrimLeft(e.app.Clipboard().Content(), "\ufeff \t\r\n"), "{")
		}
		return holdsJSON
	}, errors.New("the clipboard holds no keys and no clip"))
}

// clipboardChanged has Paste read the clipboard again.
func clipboardChanged(e *editor) {
	_ = e.commands.Unavailable(e.commands.Find(paste)) // the menu bar shows the answer
	e.commands.updateMenus()
}

func setClipboard(e *editor, text string) {
	e.app.Clipboard().SetContent(text)
	clipboardChanged(e)
}
