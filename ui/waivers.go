package ui

import (
	"errors"

	"cueline/internal/editor/review"
	"cueline/internal/view/list"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
)

// waiverDialog returns what lists the waivers. Every variant is checked while it shows, to tell which have lapsed.
func waiverDialog(e *editor) (show func()) {
	c := e.checking
	var refresh func()
	c.listeners = append(c.listeners, func() {
		if c.waiversShow && e.dialogs.Top() == nil { // as when another file opens
			c.set(&c.waiversShow, false)
		} else if c.waiversShow {
			refresh()
		}
	})
	return func() {
		var items []list.Item
		rows := &list.List{
			Editor: e.context, Lines: 2, Len: func() int { return len(items) }, Item: func(i int) list.Item { return items[i] },
			Empty: "There are none. To accept a finding, press its Fix in Problems, and choose Waive.",
		}
		object, surface := e.shell.Surface(rows, 300, 260)
		rows.Pick = func(i int, _ bool) { rows.Select(i) }
		refresh = func() {
			items = waiverItems(e)
			rows.Select(rows.Current)
			surface.Redraw()
		}
		f := form.New(e.shell)
		f.Add(object)
		report := f.Footer()
		remove := func() {
			if waivers := e.session.Authored().Waivers; rows.Current < 0 || rows.Current >= len(waivers) {
				report(errors.New("select a waiver first"))
			} else {
				report(c.RemoveWaiver(waivers[rows.Current].ID))
			}
		}
		done := func() { c.set(&c.waiversShow, false) }
		shown := e.dialogs.Show("Waivers", 760, f.Object,
			dialog.Choice{Label: "Remove", Stays: true, Run: remove}, dialog.Choice{Label: "Close", Main: true, Run: done})
		shown.Dismissed = done
		c.set(&c.waiversShow, true)
	}
}

func waiverItems(e *editor) (items []list.Item) {
	p := e.context.Palette
	for _, w := range e.session.Authored().Waivers {
		standing := e.checking.Standing(w.ID)
		item := list.Item{Text: "“" + w.Reason + "”: " + e.checking.Describe(w), Note: string(standing), Dot: p.Dim}
		switch standing {
		case review.InForce:
			item.Dot = p.Success
		case review.Lapsed:
			item.Dot = p.Error
		case review.Unchecked, review.Unmatched:
		}
		items = append(items, item)
	}
	return items
}
