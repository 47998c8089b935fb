package ui

import (
	"errors"
	"strings"

	"cueline/internal/editor/session"
	"cueline/internal/model/query"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view/bar"
	"cueline/internal/view/layouts"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
	"cueline/ui/internal/panel"
)

func layoutCommands(e *editor) []command.Command {
	l := e.layout
	choice := func(layout layouts.Layout, keys command.Keys) command.Command {
		return command.Command{
			ID: command.ID("layout.use-" + strings.ToLower(layout.String())), Label: layout.String(), Keys: keys,
			Checked: func() bool { return l.dock.Current() == layout },
			Run: command.Do(func() {
				l.use(layout)
				if layout.ShowsPicture() && !e.viewport.ThroughCamera {
					e.Report(errNoCamera)
				}
			}),
		}
	}
	toggle := func(p layouts.Panel, id command.ID, where paint.Rect) command.Command {
		return command.Command{
			ID: id, Label: p.String(), Icon: form.Fixed(bar.PanelIcon(where)),
			Checked: func() bool { return l.shows(p) }, Run: func() error { return l.toggle(p) },
		}
	}
	list := func(tab panel.Tab, c command.Command) command.Command {
		c.Checked = func() bool { return l.shows(layouts.Problems) && l.lists.Tab() == tab }
		c.Run = func() error {
			if l.shows(layouts.Problems) && l.lists.Tab() != tab {
				l.lists.Select(tab)
				return nil
			}
			l.lists.Select(tab)
			return l.toggle(layouts.Problems)
		}
		return c
	}
	strip := toggle(layouts.Shots, "panel.shots", paint.Box(0, 0.42, 1, 0.2))
	strip.Needs = needShots(e)
	e.session.Listen(func(c session.Change) {
		if c&session.Opened != 0 {
			l.opened()
		}
	})
	return []command.Command{
		{ID: "layout.menu", Label: "Layout", Opens: layoutsMenu},
		choice(layouts.Animate, "F3"), choice(layouts.Direct, "F4"), choice(layouts.Review, "F5"),
		{ID: "layout.reset", Label: "Reset Layout", Run: command.Do(func() {
			l.dock.Reset()
			l.use(l.dock.Current())
			e.SetStatus(l.dock.Current().String() + " has its default panels and sizes.")
		})},
		{ID: "panel.menu", Label: "Panels", Opens: panelsMenu},
		toggle(layouts.Tracks, "panel.tracks", paint.Box(0, 0, 0.36, 1)),
		toggle(layouts.Stage, "panel.stage", paint.Box(0, 0, 1, 0.42)),
		strip,
		toggle(layouts.Timeline, "panel.timeline", paint.Box(0, 0.58, 1, 0.42)),
		toggle(layouts.Inspector, "panel.inspector", paint.Box(0.64, 0, 0.36, 1)),
		list(panel.ProblemsTab, command.Command{ID: "panel.problems", Label: "Problems", Keys: "Ctrl+J"}),
		list(panel.EventsTab, command.Command{ID: "panel.events", Label: "Events"}),
		list(panel.HistoryTab, command.Command{ID: "panel.history", Label: "History"}),
	}
}

// start takes up the layout that was left. The very first start shows the example in Direct.
func (l *windowLayout) start(withExample bool) {
	layout := l.dock.Current()
	if withExample && !layouts.Saved(l.editor.app.Preferences()) {
		layout = layouts.Direct
	}
	l.use(layout)
}

// use switches to a layout. Direct and Review look through the live camera, and play the edit.
func (l *windowLayout) use(layout layouts.Layout) {
	e, v := l.editor, l.editor.viewport
	was := l.dock.Current()
	if !was.ShowsPicture() {
		l.animating = cameraView{v.ThroughCamera, v.Camera}
	}
	l.dock.Use(layout)
	switch t := e.session.Transport(); {
	case layout.ShowsPicture():
		l.look(cameraView{through: true})
		if e.document().HasEdit() && t.Time().Shot != pose.None { // from elsewhere in the scene the playhead would jump
			e.Report(t.SetOnEdit(true))
		}
	case was.ShowsPicture():
		l.look(l.animating)
	}
	l.rearrange()
	e.context.Rows.RevealSelection()
}

// cameraView says whether the viewport looks through a camera, and through which; no id is the live one.
type cameraView struct {
	through bool
	id      string
}

func (l *windowLayout) look(view cameraView) {
	v := l.editor.viewport
	v.ThroughCamera, v.Camera = view.through && len(query.Cameras(l.editor.document())) > 0, view.id
}

// opened keeps the layout for another sequence, unless that has no camera to give it a picture.
func (l *windowLayout) opened() {
	l.animating = cameraView{}
	if v := l.editor.viewport; !l.dock.Current().ShowsPicture() {
		l.look(cameraView{v.ThroughCamera, v.Camera}) // which leaves the camera view if there is no camera
		return
	}
	l.look(cameraView{through: true})
	if !l.editor.viewport.ThroughCamera {
		l.dock.Use(layouts.Animate)
	}
	l.outdated = true // the other listeners have yet to hear of the sequence
}

// toggle folds a panel that shows, or unfolds it.
func (l *windowLayout) toggle(p layouts.Panel) error {
	switch away := l.dock.content.StageAway; {
	case away && p == layouts.Stage:
		l.stageWindow.close()
	case away && p == layouts.Timeline:
		return errors.New("the timeline stays while the stage has its own window")
	case l.shows(p):
		l.dock.Fold(p)
	default:
		l.dock.Unfold(p)
	}
	l.rearrange()
	return nil
}
