package ui

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"cueline/doc"
	"cueline/internal/check"
	"cueline/internal/editor/session"
	"cueline/internal/model/quickfix"
	"cueline/internal/view/bar"
	"cueline/internal/view/layouts"
	"cueline/internal/view/timeline"
	"cueline/internal/view/tracklist"
	"cueline/ui/internal/form"
	"cueline/ui/internal/inspector"
	"cueline/ui/internal/look"
	"cueline/ui/internal/panel"
	"cueline/widgets"
)

// prefSize is the name under which the window's size is remembered.
const prefSize = "size"

// fieldInterval is how often the inspector follows playback; nobody reads fields faster.
const fieldInterval = 200 * time.Millisecond

// windowLayout is the window's parts.
type windowLayout struct {
	editor    *editor
	viewport  *widgets.Surface
	trackList *widgets.Surface
	timeline  *widgets.Timeline
	filter    *form.Entry
	transport *form.Form
	inspector *inspector.Inspector
	lists     *panel.Lists
	status    *panel.Status

	dock        dock
	followers   []follower
	stageWindow stageWindow
	// animating is Animate's view, while another layout looks through the live camera.
	animating cameraView
	// outdated says that the window must be rearranged with the next change.
	outdated bool
	// shown is what the bars, the track list and the inspector were last brought up to date for.
	shown struct {
		playing        bool
		binding, track int
		fieldsAt       time.Time
	}
}

// newLayout returns the layouts as they were left. They have no objects until build, which needs the commands.
func newLayout(e *editor) *windowLayout {
	return &windowLayout{editor: e, status: panel.NewStatus(), dock: dock{Arrangement: layouts.Load(e.app.Preferences())}}
}

func (l *windowLayout) build() {
	e := l.editor
	tips := panel.NewTooltip(e.shell, e.shell.Canvas)
	e.shell.Input.Tip = func(text string, at fyne.Position) {
		tips.Show(text, at)
		if l.stageWindow.tips != nil {
			l.stageWindow.tips.Show(text, at)
		}
	}

	var viewport, trackList, transport fyne.CanvasObject
	viewport, l.viewport = e.shell.Surface(e.viewport, 200, 60)
	trackList, l.trackList = e.shell.Surface(tracklist.New(e.context), 170, 60)
	transport, l.transport = transportBar(e)
	l.timeline = widgets.NewTimeline(e.shell.Input, e.timeline)
	l.inspector = inspector.New(inspector.Context{
		Shell: e.shell, Session: e.session, Files: e.chooser, Path: e.files.Path,
		AutoKey: func() bool { return e.autoKey }, Channel: func() int { return e.timeline.Channel },
	})
	problems := panel.NewProblems(e.context)
	problems.Reveal = l.reveal
	problems.Inspect = func() { l.show(layouts.Inspector) }
	problems.Offer = func(fixes []quickfix.Fix) { offerFixes(e, fixes) }
	problems.Findings = panel.Findings{
		Review: e.checking.Review,
		GoTo:   func(f *check.Finding) { goToFinding(e, f) },
		Offer:  func(f *check.Fault) { offerRemedies(e, f) },
		Stop:   func() { e.commands.perform(e.commands.Find("check.every")) },
	}
	l.lists = panel.NewLists(e.shell, problems, l.foldButton(layouts.Problems, bar.FoldDownIcon))
	l.lists.Unfold = func() { l.show(layouts.Problems) }

	l.dock.panels = map[layouts.Panel]fyne.CanvasObject{
		layouts.Stage:     withParts(e, viewport, inPlaceOfViewport),
		layouts.Tracks:    look.Stacked(l.trackHeader(), trackList),
		layouts.Timeline:  l.timeline.Object,
		layouts.Shots:     l.withFoldButton(layouts.Shots, withParts(e, layout.NewSpacer(), inShotStrip)),
		layouts.Inspector: l.inspector.Object,
		layouts.Problems:  l.lists.Object,
	}
	l.dock.transport = withParts(e, transport, underTransport)
	l.dock.fill(e.shell.Input)

	buttons := e.commands.Tools(statusButtons)
	l.status.SetButtons(l.lists.Counter(buttons[0]), e.shell.Bar(false, buttons[1:]...))
	whole := container.New(look.Footed{}, look.Stacked(l.topBar(), l.dock.object), l.status.Object)
	e.window.SetPadded(false)
	e.window.SetContent(container.NewStack(e.start.over(whole), tips.Layer))
	e.window.Resize(storedSize(e, prefSize, fyne.NewSize(1280, 720)))
	l.outdated = true
}

// storedSize returns the remembered size of a window, unless that makes no sense.
func storedSize(e *editor, key string, usual fyne.Size) fyne.Size {
	const least, most = 100, 16384
	size := e.app.Preferences().FloatList(key)
	if len(size) != 2 || !(min(size[0], size[1]) >= least && max(size[0], size[1]) <= most) {
		return usual
	}
	return fyne.NewSize(float32(size[0]), float32(size[1]))
}

func (l *windowLayout) remember() {
	prefs := l.editor.app.Preferences()
	l.dock.Save(prefs)
	for key, window := range map[string]fyne.Window{prefSize: l.editor.window, prefStageSize: l.stageWindow.window} {
		if window != nil {
			size := window.Canvas().Size()
			prefs.SetFloatList(key, []float64{float64(size.Width), float64(size.Height)})
		}
	}
}

// trackHeader is as high as the timeline's header, so that the rows of the list and the dope sheet line up.
func (l *windowLayout) trackHeader() fyne.CanvasObject {
	e := l.editor
	filter := form.NewEntry(e.shell)
	l.filter = filter
	filter.PlaceHolder = "Filter tracks"
	filter.OnChanged = func(text string) {
		e.context.Rows.SetFilter(text)
		e.commands.updateMenus() // commands leave out the rows that it hides
		e.Redraw()
	}
	filter.Escaped = func() { filter.SetText("") }
	add := e.shell.Bar(false, bar.Tool{Label: form.Fixed("+ Add"), Tip: "Add a binding or a track", Run: func() { e.commands.popUp(addMenu) }},
		l.foldButton(layouts.Tracks, bar.FoldLeftIcon))
	tabs := e.shell.Bar(true, e.commands.Tools(timelineTabs)...)
	inset := container.New(layout.NewCustomPaddedLayout(0, 0, 3, 0), filter)
	header := container.New(layout.NewCustomPaddedVBoxLayout(0),
		look.WithHeight(timeline.HeaderHeight-bar.Height, tabs), look.WithHeight(bar.Height, container.NewBorder(nil, nil, nil, add, inset)))
	l.showWith(layouts.Timeline, header.Objects[0], header)
	return header
}

// reveal shows a track's row, even where the filter or a collapsed binding hides it, and a frame. Either may be nil.
func (l *windowLayout) reveal(t *doc.Track, frame *int) {
	if rows := l.editor.context.Rows; t != nil {
		if !rows.MatchesFilter(t) {
			l.filter.SetText("")
		}
		rows.Expand(t.BindingID)
		l.show(layouts.Tracks)
		rows.RevealSelection()
	}
	if frame != nil {
		l.show(layouts.Timeline)
		l.editor.timeline.Reveal(*frame)
	}
}

func (l *windowLayout) changed(c session.Change) {
	s := l.editor.session
	l.follow()
	stageHolds := c == session.Selected && l.editor.viewport.ShowsSelection()
	if !stageHolds && (l.shows(layouts.Stage) || l.stageWindow.isOpen()) {
		l.viewport.Redraw()
	}
	if l.shows(layouts.Tracks) {
		l.trackList.Redraw()
	}
	if sel := s.Selection(); sel.Track != l.shown.track || sel.Binding != l.shown.binding {
		l.shown.track, l.shown.binding = sel.Track, sel.Binding
		l.editor.context.Rows.RevealSelection()
	}
	if c&session.Opened != 0 {
		l.filter.SetText(l.editor.context.Rows.Filter())
	}
	if c&(session.Edited|session.Selected) != 0 {
		l.timeline.Redraw()
	}
	if c&(session.Edited|session.Settled|session.Selected) != 0 {
		l.status.Summarise(l.editor.context)
	}
	if c&session.Played != 0 && l.dock.panels[layouts.Timeline].Visible() {
		l.timeline.ShowPlayhead()
	}
	if c != session.Played || !s.Playing() || l.shows(layouts.Inspector) && time.Since(l.shown.fieldsAt) > fieldInterval {
		l.shown.fieldsAt = time.Now()
		l.inspector.Refresh(c&session.Selected != 0)
	}
	if c&(session.Settled|session.Selected) != 0 || s.Playing() != l.shown.playing {
		l.shown.playing = s.Playing()
		l.editor.shell.RedrawBars()
	}
	l.transport.Refresh(c&session.Selected != 0)
	l.lists.Changed(c)
	refreshParts(l.editor, c)
}
