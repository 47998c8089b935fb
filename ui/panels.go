package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view/layouts"
	"cueline/widgets"
)

// dock is the fyne.Layout that puts the panels where package layouts says.
type dock struct {
	*layouts.Arrangement
	object    *fyne.Container
	panels    map[layouts.Panel]fyne.CanvasObject
	transport fyne.CanvasObject
	dividers  [layouts.SplitCount]fyne.CanvasObject

	// content and showing are what the window was last arranged for.
	content layouts.Content
	showing layouts.Set
	placed  layouts.Placement
}

// fill makes the dock's object, once it has its panels.
func (d *dock) fill(input *widgets.Input) {
	d.object = container.NewWithoutLayout()
	// The order is that of the Tab key.
	for p := range layouts.PanelCount {
		if p == layouts.Tracks {
			d.object.Add(d.transport)
		}
		if d.panels[p] != nil {
			d.panels[p] = container.NewStack(newPointerWatch(input), d.panels[p])
			d.object.Add(d.panels[p])
		}
	}
	for split := range layouts.SplitCount {
		d.dividers[split] = widgets.NewDivider(split.Upright(), func() func(float64) {
			from := d.placed
			return func(by float64) {
				d.Drag(split, from, by)
				d.place()
			}
		})
		d.object.Add(d.dividers[split])
	}
	d.object.Layout = d
}

// MinSize is part of fyne.Layout.
func (d *dock) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(layouts.LeastWidth, layouts.LeastHeight)
}

// Layout is part of fyne.Layout.
func (d *dock) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	content := d.content
	content.Transport = float64(d.transport.MinSize().Height)
	d.placed = d.Place(float64(size.Width), float64(size.Height), content)
	for p, object := range d.panels {
		put(object, d.placed.Panels[p])
	}
	for split, object := range d.dividers {
		put(object, d.placed.Dividers[split])
	}
	put(d.transport, d.placed.Transport)
}

func (d *dock) place() { d.Layout(nil, d.object.Size()) }

// put hides an object that has no room, so that it is not painted.
func put(object fyne.CanvasObject, box paint.Rect) {
	shown := box.W > 0 && box.H > 0
	if shown {
		object.Move(fyne.NewPos(float32(box.X), float32(box.Y)))
		object.Resize(fyne.NewSize(float32(box.W), float32(box.H)))
	}
	if shown != object.Visible() {
		setVisible(object, shown)
		object.Refresh()
	}
}

// shows reports whether any of the panels is in the window.
func (l *windowLayout) shows(panels ...layouts.Panel) bool { return l.dock.showing.Has(panels...) }

// show unfolds a panel that has the result of a command. Choosing a layout folds it again.
func (l *windowLayout) show(p layouts.Panel) {
	absent := p == layouts.Stage && l.dock.content.StageAway || p == layouts.Shots && !l.dock.content.HasShots
	if !l.shows(p) && !absent {
		l.dock.Reveal(p)
		l.rearrange()
	}
}

// showRuler unfolds the timeline, unless its ruler shows without it.
func (l *windowLayout) showRuler() {
	if !l.dock.panels[layouts.Timeline].Visible() {
		l.show(layouts.Timeline)
	}
}

// content returns what the document and the features ask of the layout now.
func (l *windowLayout) content() layouts.Content {
	e := l.editor
	covers := func(p *part) bool { return p.Slot == inPlaceOfViewport && p.When() }
	return layouts.Content{
		HasShots: len(e.document().Shots) > 0, Aspect: e.viewport.Aspect(),
		Wall: e.checking.wallShows, Faults: e.checking.asked || e.checking.wallShows,
		StageAway: l.stageWindow.isOpen() && !slices.ContainsFunc(e.parts, covers),
	}
}

// follow rearranges the window if the document or a feature needs that.
func (l *windowLayout) follow() {
	if l.outdated || l.content() != l.dock.content {
		l.rearrange()
	}
}

// rearrange brings the window up to date with the arrangement.
func (l *windowLayout) rearrange() {
	e, d := l.editor, &l.dock
	was := d.showing
	d.content, l.outdated = l.content(), false
	d.showing = d.Showing(d.content)
	e.timeline.SetViews(l.shows(layouts.Curves), d.Views().Has(layouts.DopeSheet))
	e.viewport.Clean = d.Current().ShowsPicture()
	for _, follower := range l.followers {
		setVisible(follower.object, l.shows(follower.panel))
		follower.holder.Refresh()
	}
	d.panels[layouts.Tracks].Refresh() // its header has another height beside the stage
	d.place()
	if (was &^ d.showing).Has(layouts.Inspector, layouts.Tracks) {
		e.shell.Canvas.Unfocus() // a field that has gone must not keep the keyboard
	}
	e.shell.HideTip()
	e.shell.RedrawBars()
	l.timeline.Redraw()
	l.changed(session.Played) // what was folded has not followed the playhead
	e.commands.updateMenus()
}

// follower is a control that shows only with a panel.
type follower struct {
	panel          layouts.Panel
	object, holder fyne.CanvasObject
}

// showWith has an object show only while a panel does. Its holder is laid out again when that changes.
func (l *windowLayout) showWith(p layouts.Panel, object, holder fyne.CanvasObject) {
	l.followers = append(l.followers, follower{p, object, holder})
}
