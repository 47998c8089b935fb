package ui

import (
	"errors"
	"fmt"

	"cueline/internal/editor/session"
	"cueline/internal/model/query"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

func takeCommands(e *editor) []command.Command {
	edits := session.Shots(e.session)
	return []command.Command{
		{ID: "take.menu", Label: "Takes", Opens: takesMenu},
		{ID: "take.add", Label: "New Take", Run: func() error { return edits.AddTake("") }},
		{ID: "take.add-through", Label: "New Take Through", Items: func() []command.Command { return newTakeItems(e) }},
		{ID: "take.next", Label: "Next Take", Keys: "Shift+T", Run: edits.NextTake},
		{ID: "take.use", Items: func() []command.Command { return takeItems(e) }},
		{ID: "take.disable", Label: "Disable Shot", Run: func() error {
			i, err := edits.Current()
			if err != nil {
				return err
			}
			return edits.SetDisabled(i, true)
		}},
		{ID: "take.enable", Label: "Enable Shot", Items: func() []command.Command { return disabledShotItems(e) }},
	}
}

func newTakeItems(e *editor) (items []command.Command) {
	for _, id := range query.Cameras(e.document()) {
		items = append(items, command.Command{
			Label: words.Binding(e.context.Scene(), id), Run: func() error { return session.Shots(e.session).AddTake(id) },
		})
	}
	return items
}

// mostTakeItems keeps a menu within a small window.
const mostTakeItems = 16

func takeItems(e *editor) (items []command.Command) {
	edits := session.Shots(e.session)
	current, err := edits.Current()
	if err != nil {
		return nil
	}
	for n, i := range edits.Takes(current) {
		items = append(items, command.Command{
			Label: fmt.Sprintf("%d  %s", n+1, e.document().Shots[i].Label()), Checked: form.Fixed(i == current),
			Run: func() error { return edits.UseTake(i) },
		})
	}
	return items[:min(len(items), mostTakeItems)]
}

// disabledShotItems lists the takes that can become shots of their own: the current shot's, or with no edit all.
func disabledShotItems(e *editor) (items []command.Command) {
	edits := session.Shots(e.session)
	if len(e.document().Shots) > 0 {
		current, _ := edits.Current()
		for _, i := range edits.Takes(max(current, 0)) {
			if shot := e.document().Shots[i]; shot.Disabled {
				items = append(items, command.Command{Label: shot.Label(), Run: func() error { return edits.SetDisabled(i, false) }})
			}
		}
	}
	if items == nil {
		refuse := func() error { return errors.New("the shot has no disabled take") }
		return []command.Command{{Label: "No Take Is Disabled", Run: refuse, Needs: refuse}}
	}
	return items[:min(len(items), mostTakeItems)]
}
