package ui

import (
	"errors"
	"io/fs"

	"fyne.io/fyne/v2"

	"cueline/assets"
	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/editor/workspace"
	"cueline/internal/model/sources"
	"cueline/internal/view"
	"cueline/internal/view/layouts"
	"cueline/internal/view/timeline"
	"cueline/internal/view/viewport"
	"cueline/internal/view/words"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/shell"
	"cueline/ui/internal/toolbar"
)

// editor is the window, and what its features share. It belongs to Fyne's goroutine.
// A feature is functions that take an editor, and adds no method or field to it.
type editor struct {
	app    fyne.App
	window fyne.Window

	session  *session.Session
	files    *workspace.Workspace
	context  *view.EditorContext
	timeline *timeline.Timeline
	viewport *viewport.View
	autoKey  bool

	shell    *shell.Shell
	dialogs  *dialog.Stack
	chooser  *chooser.Chooser
	commands *commands
	layout   *windowLayout
	playback *playback
	models   *models
	project  *projectFile
	checking *checking
	tools    *toolbar.Bar
	start    *startScreen
	// manual holds the sources of the manual.
	manual fs.FS

	// Features add to these.
	subjects        []subject
	parts           []*part
	requestHandlers map[view.Request]func()
	// dropHandlers are offered the models that are dropped on the window.
	dropHandlers []func(models []string) (taken bool)
}

// newEditor makes a window that shows the named example.
func newEditor(app fyne.App, example, recoveryFolder string, post func(func())) *editor {
	first, err := assets.Example(example)
	if err != nil {
		first = session.Untitled()
	}
	e := &editor{app: app, window: newWindow(app), session: session.New(first), autoKey: true, requestHandlers: map[view.Request]func(){}}
	e.session.Transport().SetLoop(true)
	e.context = view.NewEditorContext(e.session, e)
	e.timeline = timeline.New(e.context)
	e.viewport = viewport.New(e.context)
	e.shell = shell.New(e.window.Canvas(), e.context, post)
	e.files = workspace.New(e.session, fileHost{e}, recoveryFolder)
	e.dialogs = dialog.NewStack(e.shell)
	e.session.Worker = e.dialogs
	e.dialogs.OnPanic = func() { _ = e.files.Flush() } // nobody is left to tell
	e.chooser = &chooser.Chooser{Shell: e.shell, Dialogs: e.dialogs, Preferences: app.Preferences(), Near: e.files.Path, Inputs: e.inputs}
	e.playback = newPlayback(e)
	e.models = newModels(e)
	e.project = newProjectFile(e)
	e.checking = newChecking(e)
	e.tools = newToolBar(e)
	e.start = newStartScreen(e)

	setTheme(e, app.Preferences().Bool(prefLight))
	e.layout = newLayout(e)
	e.commands = newCommands(e)
	e.layout.build()
	e.window.SetMaster()
	e.window.SetCloseIntercept(func() { quit(e) })
	e.window.SetOnDropped(func(_ fyne.Position, files []fyne.URI) { dropped(e, files) })
	e.session.Listen(e.changed)
	e.changed(^session.Change(0))
	return e
}

func (e *editor) close() error {
	e.layout.remember()
	e.checking.Close()
	err := e.files.Close()
	e.playback.close()
	e.models.library.Close()
	e.project.watcher.Close()
	e.project.translations.Close()
	return err
}

// inputs returns the open sequence and the files that it uses or was imported from, which no dialog may overwrite.
func (e *editor) inputs() (guard sources.Guard) {
	guard.Protect(sources.Sequence, e.files.Path())
	guard.ProtectUsed(e.session.Authored(), e.files.ProjectAnchor())
	for _, path := range e.files.Imported() {
		guard.ProtectModel(path)
	}
	return guard
}

func (e *editor) document() *doc.Document { return e.session.Document() }

// changed brings up to date what a change of the session outdates, and no more: it runs on each frame of playback.
func (e *editor) changed(c session.Change) {
	if c&session.Settled != 0 {
		e.window.SetTitle(e.files.Title() + map[bool]string{true: " •"}[e.session.Dirty()] + " – Cueline")
	}
	e.models.changed(c)
	e.project.changed()
	e.playback.changed(c)
	e.checking.Update(c)
	e.layout.changed(c)
	if c&(session.Settled|session.Selected) != 0 && !e.context.Dragging() {
		e.commands.updateMenus()
	}
}

// Report is part of view.Host.
func (e *editor) Report(err error) {
	var refusal *session.ReplaceError
	switch {
	case errors.As(err, &refusal):
		e.offerReplace(refusal)
	case err != nil:
		e.layout.status.Warn(words.Sentence(err.Error()))
	default:
		e.SetStatus("")
	}
}

func (e *editor) offerReplace(refusal *session.ReplaceError) {
	text := words.Collisions(e.document(), refusal.Collisions) + "Nothing has changed yet. Replacing deletes " +
		words.Count(len(refusal.Collisions), "key") + "."
	e.dialogs.Choose("Keys would share a frame", text, dialog.Choice{Label: "Replace", Run: func() { e.Report(refusal.Replace()) }},
		dialog.Choice{Label: "Cancel", Main: true})
}

// SetStatus is part of view.Host.
func (e *editor) SetStatus(status string) { e.layout.status.Show(status) }

// Redraw is part of view.Host.
func (e *editor) Redraw() {
	e.layout.trackList.Redraw()
	e.layout.timeline.Redraw()
	e.layout.inspector.Refresh(false)
	refreshParts(e, 0)
}

// Request is part of view.Host.
func (e *editor) Request(r view.Request) {
	switch sel := e.session.Selection(); {
	case e.requestHandlers[r] != nil:
		e.requestHandlers[r]()
	case r == view.KeyMenu && len(sel.Keys) > 0:
		e.commands.popUp(onKeys)
	case r == view.KeyMenu:
		e.commands.popUp(onCanvas)
	case r == view.RowMenu && sel.Subject == engine.PartBinding:
		e.commands.popUp(onBinding)
	case r == view.RowMenu:
		e.commands.popUp(onTrack)
	case r == view.RulerMenu:
		e.commands.popUp(onRuler)
	case r == view.AddTrackMenu && sel.Subject == engine.PartBinding:
		e.commands.popUp(addTrackMenu)
	case r == view.AddTrackMenu:
		e.commands.popUp(addMenu)
	case r == view.RenameRow:
		e.Report(askRename(e))
	case r == view.EditMarker:
		askMarker(e, e.timeline.Marker, e.timeline.Frame)
	case r == view.EditKey:
		e.layout.show(layouts.Inspector)
		e.layout.inspector.FocusValue()
	}
}
