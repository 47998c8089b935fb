package ui

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"cueline/internal/editor/session"
	"cueline/internal/manual"
	"cueline/internal/sys/places"
	"cueline/internal/view/start"
	"cueline/ui/internal/command"
	"cueline/widgets"
)

const prefStartScreen = "startScreen"

// startScreen lies over the panels and is no dialog, so menus, shortcuts and dropped files work, and every dialog opens in front of it.
type startScreen struct {
	start.Screen
	editor  *editor
	object  fyne.CanvasObject
	surface *widgets.Surface
	// stops come before and after the panels in the order of Tab.
	stops [2]*tabStop
}

func newStartScreen(e *editor) *startScreen {
	s := &startScreen{editor: e}
	s.object, s.surface = e.shell.Surface(&s.Screen, 0, 0)
	s.stops = [2]*tabStop{newTabStop(e, func() { s.tab(1) }), newTabStop(e, func() { s.tab(-1) })}
	s.setShown(false)
	prefs := e.app.Preferences()
	s.Screen = start.Screen{
		Editor: e.context, Close: s.hide,
		Examples: start.Examples(e.context, e.shell.Post, s.surface.Redraw, func(name string) { e.Report(openExample(e, name)) }),
		Ticked:   func() bool { return prefs.BoolWithFallback(prefStartScreen, true) },
		AtStart:  start.Item{Title: "Show this when Cueline starts", Run: func() { prefs.SetBool(prefStartScreen, !s.Ticked()) }},
	}
	e.session.Listen(func(c session.Change) {
		if c&session.Opened != 0 {
			s.hide()
		}
	})
	return s
}

func startScreenCommands(e *editor) []command.Command {
	return []command.Command{{ID: "file.start", Label: "Start Screen", Run: command.Do(e.start.show)}}
}

// over returns the panels with the screen on top.
func (s *startScreen) over(panels fyne.CanvasObject) fyne.CanvasObject {
	return container.NewStack(s.stops[0], panels, s.stops[1], s.object)
}

func (s *startScreen) setShown(shown bool) {
	for _, object := range []fyne.CanvasObject{s.object, s.stops[0], s.stops[1]} {
		if shown {
			object.Show()
		} else {
			object.Hide()
		}
	}
}

func (s *startScreen) tab(by int) {
	s.Next(by)
	s.surface.Redraw()
}

func (s *startScreen) show() {
	e := s.editor
	item := func(id command.ID, title, note string) start.Item {
		return start.Item{Title: title, Note: note, Run: func() { e.commands.Perform(e.commands.Find(id)) }}
	}
	s.Actions = []start.Item{
		item("file.new", "New Sequence", e.commands.Shortcut("file.new")), item("file.open", "Open…", e.commands.Shortcut("file.open")),
	}
	s.Learn = nil
	for _, t := range manual.Tutorials {
		s.Learn = append(s.Learn, item(tutorialID(t), "Tutorial: "+t.Title, t.Summary))
	}
	const whole = "help.manual"
	s.Learn = append(s.Learn, item(whole, e.context.WithKey("Manual", whole), "Every feature, in your browser, with no network"))
	s.listRecent()
	e.session.Transport().Pause()
	s.setShown(true)
	e.window.Canvas().Refresh(e.window.Content()) // Fyne does not know the canvas of a widget that it has never drawn
}

func (s *startScreen) hide() {
	if s.object.Visible() {
		s.setShown(false)
		s.editor.shell.HideTip()
	}
}

// listRecent keeps a file that is missing, since its drive may come back.
func (s *startScreen) listRecent() {
	e := s.editor
	paths := e.app.Preferences().StringList(prefRecent)
	recent := make([]start.Item, len(paths))
	for i, path := range paths {
		recent[i] = start.Item{Title: filepath.Base(path), Note: places.Short(filepath.Dir(path)), Tip: path, Run: func() { e.files.Open(path) }}
		go func() { // a network drive may take long to answer
			if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
				e.shell.Post(func() {
					recent[i].Missing = true
					s.surface.Redraw()
				})
			}
		}()
	}
	s.Recent = recent
}

// makeWayFor closes the screen before a command that acts on what it covers. One that opens a file closes it only by succeeding.
func (s *startScreen) makeWayFor(id command.ID) {
	stays := []command.ID{"file.start", "file.open", "file.recover", command.Quit}
	if !slices.Contains(stays, id) && !strings.HasPrefix(string(id), "help.") {
		s.hide()
	}
}

// typedKey takes the keys that move over the screen, and reports whether this is one.
func (s *startScreen) typedKey(event *fyne.KeyEvent) bool {
	if !s.object.Visible() {
		return false
	}
	switch event.Name {
	case fyne.KeyEscape:
		s.hide()
	case fyne.KeyReturn, fyne.KeyEnter:
		s.Choose()
	case fyne.KeyUp:
		s.Step(0, -1)
	case fyne.KeyDown:
		s.Step(0, 1)
	case fyne.KeyLeft:
		s.Step(-1, 0)
	case fyne.KeyRight:
		s.Step(1, 0)
	default:
		return false
	}
	s.surface.Redraw()
	return true
}
