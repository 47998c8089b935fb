package ui

import (
	"cmp"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"cueline/doc"
	"cueline/internal/check"
	"cueline/internal/editor/session"
	"cueline/internal/model/quickfix"
	"cueline/internal/view/bar"
	"cueline/internal/view/timeline"
	"cueline/internal/view/tracklist"
	"cueline/ui/internal/form"
	"cueline/ui/internal/inspector"
	"cueline/ui/internal/look"
	"cueline/ui/internal/panel"
	"cueline/widgets"
)

// The names under which the layout is remembered between runs.
const (
	prefSize   = "size"
	prefSplits = "splits"
)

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
	splits    []*container.Split
	// usual holds the offsets of the splits that are moved to make room for a while.
	usual  map[*container.Split]float64
	panels panels
	// shown is what the bars, the track list and the inspector were last brought up to date for.
	shown struct {
		playing        bool
		binding, track int
		fieldsAt       time.Time
	}
}

func newLayout(e *editor) *windowLayout {
	l := &windowLayout{editor: e, status: panel.NewStatus(), usual: map[*container.Split]float64{}}
	tips := panel.NewTooltip(e.shell)
	e.shell.Input.Tip = tips.Show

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
	problems.Offer = func(fixes []quickfix.Fix) { offerFixes(e, fixes) }
	problems.Findings = panel.Findings{
		Review: e.checking.Review,
		GoTo:   func(f *check.Finding) { goToFinding(e, f) },
		Offer:  func(f *check.Fault) { offerRemedies(e, f) },
		Stop:   func() { e.commands.perform(e.commands.Find("check.every")) },
	}
	l.lists = panel.NewLists(e.shell, problems)

	buttons := container.NewPadded(container.NewHBox(layout.NewSpacer(), e.commands.bar(viewportButtons)))
	upper := withParts(e, container.NewStack(viewport, container.NewVBox(buttons)), map[slot]side{besideViewport: rightSide})
	upper = withParts(e, upper, map[slot]side{inPlaceOfViewport: covering})
	upper = withParts(e, upper, map[slot]side{aboveViewport: topSide, underViewport: bottomSide})
	lower := container.NewHSplit(look.Stacked(l.trackHeader(), trackList), l.timeline.Object)
	lowerWithParts := withParts(e, lower, map[slot]side{underTransport: topSide, underTimeline: bottomSide})
	left := container.NewVSplit(l.panels.add(e, upper), l.panels.add(e, look.Stacked(transport, lowerWithParts)))
	right := container.NewVSplit(l.panels.add(e, l.inspector.Object), l.panels.add(e, l.lists.Object))
	whole := container.NewHSplit(left, right)
	l.splits = []*container.Split{whole, left, lower, right}
	l.panels.whole = whole
	l.panels.holder = container.NewStack(whole)

	e.window.SetPadded(false)
	e.window.SetContent(container.NewStack(container.NewBorder(nil, l.status.Object, nil, nil, l.panels.holder), tips.Layer))
	l.restore()
	return l
}

func (l *windowLayout) restore() {
	e := l.editor
	prefs := e.app.Preferences()
	offsets, size := prefs.FloatList(prefSplits), prefs.FloatList(prefSize)
	if len(offsets) != len(l.splits) {
		offsets = []float64{0.765, 0.34, 0.26, 0.72}
	}
	for i, split := range l.splits {
		split.SetOffset(offsets[i])
	}
	if len(size) != 2 {
		size = []float64{1280, 720}
	}
	e.window.Resize(fyne.NewSize(float32(size[0]), float32(size[1])))
}

func (l *windowLayout) remember() {
	e := l.editor
	var offsets []float64
	for _, split := range l.splits {
		offsets = append(offsets, cmp.Or(l.usual[split], split.Offset))
	}
	size := e.window.Canvas().Size()
	e.app.Preferences().SetFloatList(prefSplits, offsets)
	e.app.Preferences().SetFloatList(prefSize, []float64{float64(size.Width), float64(size.Height)})
}

// makeRoom enlarges the viewport's place for the wall, and Problems for a list of faults, or puts them back.
func (l *windowLayout) makeRoom(forWall, forFaults bool) {
	move := func(split *container.Split, wanted bool, offset float64) {
		if usual, moved := l.usual[split]; moved && !wanted {
			delete(l.usual, split)
			split.SetOffset(usual)
		} else if wanted && !moved {
			l.usual[split] = split.Offset
			split.SetOffset(offset)
		}
	}
	left, right := l.splits[1], l.splits[3]
	move(left, forWall, max(left.Offset, 0.68))
	move(right, forFaults, min(right.Offset, 0.45))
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
	add := e.shell.Bar(false, bar.Tool{Label: form.Fixed("+ Add"), Tip: "Add a binding or a track", Run: func() { e.commands.popUp(addMenu) }})
	tabs := e.shell.Bar(true, e.commands.Tools(timelineTabs)...)
	inset := container.New(layout.NewCustomPaddedLayout(0, 0, 3, 0), filter)
	return look.WithHeight(timeline.HeaderHeight, look.Stacked(tabs, container.NewBorder(nil, nil, nil, add, inset)))
}

// reveal shows a track's row, even where the filter or a collapsed binding hides it, and a frame. Either may be nil.
func (l *windowLayout) reveal(t *doc.Track, frame *int) {
	if rows := l.editor.context.Rows; t != nil {
		if !rows.MatchesFilter(t) {
			l.filter.SetText("")
		}
		rows.Expand(t.BindingID)
		rows.RevealSelection()
	}
	if frame != nil {
		l.editor.timeline.Reveal(*frame)
	}
}

func (l *windowLayout) changed(c session.Change) {
	s := l.editor.session
	l.viewport.Redraw()
	l.trackList.Redraw()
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
	if c&session.Played != 0 {
		l.timeline.ShowPlayhead()
	}
	if c != session.Played || !s.Playing() || time.Since(l.shown.fieldsAt) > fieldInterval {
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
