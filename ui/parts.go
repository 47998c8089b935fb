package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"cueline/internal/editor/session"
	"cueline/internal/view/layouts"
)

// slot is a position in the window for the parts that features add.
type slot uint8

const (
	// inTopBar is the left of the row under the menus.
	inTopBar slot = iota
	aboveViewport
	besideViewport
	// inPlaceOfViewport hides the viewport while its part shows.
	inPlaceOfViewport
	// underViewport lies between the viewport and the transport bar.
	underViewport
	underTransport
	inShotStrip
	// underTimeline is as wide as the track list and the timeline together.
	underTimeline
)

// slotPanels gives the panel that a slot folds away with.
var slotPanels = map[slot]layouts.Panel{
	aboveViewport: layouts.Stage, besideViewport: layouts.Stage, inPlaceOfViewport: layouts.Stage, underViewport: layouts.Stage,
	inShotStrip: layouts.Shots,
}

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

// withParts puts the parts of some slots around an object.
func withParts(e *editor, middle fyne.CanvasObject, sides map[slot]side) fyne.CanvasObject {
	for _, p := range e.parts {
		if at, ok := sides[p.Slot]; ok && at == covering {
			p.Object.Hide()
			p.covered, p.holder = middle, container.NewStack(middle, p.Object)
			middle = p.holder
		} else if ok {
			var edges [3]fyne.CanvasObject
			edges[at] = p.Object
			p.Object.Hide()
			p.holder = container.New(layout.NewBorderLayout(edges[topSide], edges[bottomSide], nil, edges[rightSide]), middle, p.Object)
			middle = p.holder
		}
	}
	return middle
}

type side uint8

const (
	topSide side = iota
	bottomSide
	rightSide
	covering
)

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
