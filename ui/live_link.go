package ui

import (
	"strings"

	"fyne.io/fyne/v2/widget"

	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/link"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

func liveLinkCommands(e *editor) []command.Command {
	l := &liveLink{editor: e}
	e.session.Listen(l.changed)
	return []command.Command{{
		ID: "playback.live-link", Label: "Live Link…",
		Checked: func() bool { return l.server != nil }, Run: l.ask,
	}}
}

// liveLink keeps a running game up with the window.
type liveLink struct {
	editor *editor
	// server is nil while the link is off. Its options outlast it, so that games find it again.
	server  *link.Server
	options link.Options
	sent    exportInputs
	form    *form.Form
}

// exportInputs is all that an export depends on.
type exportInputs struct {
	program *engine.Program
	path    string
	models  uint64
}

func (l *liveLink) start(origins []string) error {
	options := l.options
	options.Origins = origins
	options.Changed = func() { l.editor.shell.Post(l.refresh) }
	server, err := link.Listen(options)
	if err != nil {
		return err
	}
	l.server = server
	l.options = server.Options()
	l.sent = exportInputs{}
	l.changed(session.Settled)
	return nil
}

func (l *liveLink) stop() {
	if l.server != nil {
		l.server.Close()
		l.server = nil
	}
}

// publish sends the variant that shows, unless it has been sent.
func (l *liveLink) publish() {
	e := l.editor
	program, err := e.session.FinalProgram()
	now := exportInputs{program, e.files.Path(), e.models.library.Version()}
	if err != nil {
		l.server.PublishError(err)
	} else if now != l.sent {
		l.server.Publish(program, now.path, e.models.loaded(), e.session.Variant().Label())
	}
	l.sent = now
}

func (l *liveLink) changed(c session.Change) {
	if l.server == nil {
		return
	}
	e := l.editor
	s := e.session
	transport := e.session.Transport()
	if c&session.Settled != 0 && s.Document() == s.Committed() {
		l.publish()
	}
	cursor := transport.Clock()
	playhead := link.Playhead{Frame: transport.Time().Edit, Status: cursor.Status, Direction: cursor.Direction,
		Rate: cursor.Rate, Loop: transport.Settings().Loop, Waiting: cursor.Waiting}
	if transport.OnEdit() || !s.Document().HasEdit() {
		playhead.Start, playhead.End = transport.Range().Start, transport.Range().End
		if loop, looping := transport.WaitLoop(); looping { // so that a client does not take a lap for a wrap of the whole range
			playhead.Start, playhead.End, playhead.Loop = loop.Start, loop.End, true
		}
	}
	l.server.SetPlayhead(playhead)
}

func (l *liveLink) refresh() {
	if l.form != nil {
		l.form.Refresh(false)
		l.editor.shell.FitDialogs()
	}
}

func (l *liveLink) status() string {
	if l.server == nil {
		return "The link is off."
	}
	status := "No game is connected yet. The link stays on when this is closed."
	if clients := l.server.Clients(); clients != nil {
		status = "Connected: " + look.Elided(strings.Join(clients, ", "), 200) + "."
	}
	if _, issues := l.server.Status(); len(issues) > 0 {
		status += " There is no new export: " + look.Elided(words.Sentence(issues[0]), 200)
	}
	return status
}

// ask turns the link on, and shows its address.
func (l *liveLink) ask() error {
	const width = 620
	e := l.editor
	if l.server == nil {
		if err := l.start(l.options.Origins); err != nil {
			l.options.Port = 0 // another program may have taken it meanwhile
			return err
		}
	}
	f := form.New(e.shell)
	address := l.server.Address()
	page := l.server.Page()
	copying := func(text string) func() error {
		return command.Do(func() {
			e.app.Clipboard().SetContent(text)
			e.SetStatus("Copied " + text)
		})
	}
	f.Row("Address", widget.NewLabel(address))
	f.Row("", f.Button("Copy Address", copying(address)), f.Button("Copy Page's Address", copying(page)),
		f.Button("Open Example Page", command.Do(func() { openInBrowser(e, page) })))
	origins := f.Text(func() string { return strings.Join(l.options.Origins, " ") }, func(text string) error {
		l.stop()
		err := l.start(strings.Fields(text))
		if err != nil {
			e.Report(l.start(l.options.Origins))
		}
		return err
	})
	origins.PlaceHolder = "Your game's web page, such as http://localhost:5173"
	f.Row("Also allow", origins)
	f.Note(l.status)
	l.form = f
	e.dialogs.Show("Live Link", width, f.Object, dialog.Choice{Label: "Turn Off", Run: func() {
		l.stop()
		e.SetStatus("The live link is off.")
	}}, dialog.Choice{Label: "Close", Main: true})
	return nil
}
