package ui

import (
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
)

func init() { register(clipboardCommands) }

func clipboardCommands(e *editor) []command.Command {
	s := e.session
	copyKeys := func() error {
		text, err := s.Keys().Copy()
		if err == nil {
			e.app.Clipboard().SetContent(text)
			e.Say("Copied " + words.Count(s.Selection().Keys.Len(), "key") + ".")
		}
		return err
	}
	offerSubject(e, subject{
		Rank: rankKeys, Chosen: func() bool { return len(s.Selection().Keys) > 0 },
		Delete: s.Keys().Delete, Duplicate: s.Keys().Duplicate, Copy: copyKeys,
	})
	cut := func(chosen subject) func() error {
		if chosen.Copy == nil {
			return nil
		}
		return func() error {
			if err := chosen.Copy(); err != nil {
				return err
			}
			return chosen.Delete()
		}
	}
	return []command.Command{
		{
			ID: "edit.cut", Label: "Cut", Keys: "Ctrl+X",
			In:  command.In(command.Edit.At(20, 10), command.OnKeys.At(20, 20), onClip.At(15, 10)),
			Run: onSubject(e, "select some keys or a clip to cut first", cut),
		},
		{
			ID: "edit.copy", Label: "Copy", Keys: "Ctrl+C",
			In:  command.In(command.Edit.At(20, 20), command.OnKeys.At(20, 30), onClip.At(15, 20)),
			Run: onSubject(e, "select some keys or a clip to copy first", func(chosen subject) func() error { return chosen.Copy }),
		},
		{
			ID: "edit.paste", Label: "Paste", Keys: "Ctrl+V",
			In: command.In(command.Edit.At(20, 30), command.OnKeys.At(20, 40), command.OnCanvas.At(10, 20), onClip.At(15, 30)),
			Run: func() error {
				switch copied, err := session.ReadClipboard(e.app.Clipboard().Content()); {
				case err != nil:
					return err
				case edit.HoldsClip(copied):
					return pasteClip(e, copied)
				default:
					return s.Keys().Paste(copied)
				}
			},
		},
		{
			ID: "edit.paste-ease", Label: "Paste Ease", Keys: "Ctrl+Shift+V",
			In:  command.In(command.Edit.At(20, 40), command.OnKeys.At(20, 50)),
			Run: func() error { return s.Keys().PasteEase(e.app.Clipboard().Content()) },
		},
	}
}
