package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"cueline/internal/editor/session"
	"cueline/internal/view/layouts"
)

// slot is a position in the window for the parts that features add.
type slot uint8

const (
	// inTopBar is the left of the row under the menus.
	inTopBar slot = iota
	// inPlaceOfViewport hides the viewport while its part shows.
	inPlaceOfViewport
	underTransport
	inShotStrip
)

// slotPanels gives the panel that a slot folds away with.
var slotPanels = map[slot]layouts.Panel{inPlaceOfViewport: layouts.Stage, inShotStrip: layouts.Shots}

// part is a strip or a panel that shows only while it applies.
type part struct {
	Slot   slot
	Object fyne.CanvasObject
	// When is asked after every change, so it must be quick.
	When func() bool
	// Refresh, if set, is called after every change while the part shows.
	Refresh func(c session.Change)

	holder *fyne.Container
	// covered is what it shows in place of, or nil.
	covered fyne.CanvasObject
}

// addPart adds a part to the layout. Call it from a feature's function.
func addPart(e *editor, p part) { e.parts = append(e.parts, &p) }

// withParts puts the parts of a slot in place of an object, or for underTransport under it.
func withParts(e *editor, object fyne.CanvasObject, at slot) fyne.CanvasObject {
	for _, p := range e.parts {
		if p.Slot != at {
			continue
		}
		p.Object.Hide()
		if at == underTransport {
			p.holder = container.NewBorder(nil, p.Object, nil, nil, object)
		} else {
			p.covered, p.holder = object, container.NewStack(object, p.Object)
		}
		object = p.holder
	}
	return object
}

func setVisible(object fyne.CanvasObject, visible bool) {
	if visible {
		object.Show()
	} else {
		object.Hide()
	}
}

func refreshParts(e *editor, c session.Change) {
	e.layout.follow()
	for _, p := range e.parts {
		home, folds := slotPanels[p.Slot]
		shows := (!folds || e.layout.shows(home)) && p.When()
		c := c
		if shows != p.Object.Visible() {
			setVisible(p.Object, shows)
			if p.covered != nil {
				setVisible(p.covered, !shows)
			}
			c = ^session.Change(0) &^ session.Opened // it has missed the changes while it was hidden
			p.holder.Layout.Layout(p.holder.Objects, p.holder.Size())
			e.layout.dock.place()
		}
		if shows && p.Refresh != nil {
			p.Refresh(c)
		}
	}
}
