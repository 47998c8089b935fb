package ui

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/view"
	"cueline/internal/view/layouts"
	"cueline/ui/internal/command"
	"cueline/ui/internal/panel"
)

func editedHarness(t *testing.T) *harness {
	r, _ := openHarness(t, testkit.Open(t, testkit.Scenes(t, "edited")))
	return r
}

func TestTheFirstStartDirectsAndANewSequenceAnimates(t *testing.T) {
	r := editedHarness(t)
	r.layout.start(true)
	assert.Equal(t, layouts.Direct, r.layout.dock.Current())
	assert.True(t, r.viewport.ThroughCamera && r.viewport.Clean)
	r.do("file.new")
	assert.True(t, r.layout.shows(layouts.Curves))
	assert.False(t, r.viewport.ThroughCamera || r.viewport.Clean)
	r.layout.remember()
	r.layout.start(true)
	assert.Equal(t, layouts.Animate, r.layout.dock.Current(), "a later start is as the last one ended")
}

func TestANewSequenceLeavesTheCameraView(t *testing.T) {
	r := editedHarness(t)
	r.do("view.through-camera")
	require.True(t, r.viewport.ThroughCamera)
	r.do("file.new")
	assert.False(t, r.viewport.ThroughCamera)
}

func TestAnimateKeepsItsOwnView(t *testing.T) {
	r := editedHarness(t)
	r.do("layout.use-direct", "layout.use-review")
	assert.True(t, r.viewport.ThroughCamera)
	r.do("layout.use-animate")
	assert.False(t, r.viewport.ThroughCamera)
}

func TestACommandUnfoldsThePanelOfItsResult(t *testing.T) {
	r := editedHarness(t)
	r.session.SelectTrack(0, false)
	for id, p := range map[command.ID]layouts.Panel{
		"view.curves": layouts.Curves, "view.dope-sheet": layouts.DopeSheet, "view.speed": layouts.Curves, "select.track": layouts.Timeline,
		"check.every": layouts.Problems, "row.expand-all": layouts.Tracks, "range.end": layouts.Timeline,
	} {
		r.do("layout.use-direct", "layout.reset", "panel.tracks")
		require.False(t, r.layout.shows(p), id)
		r.do(id)
		assert.True(t, r.layout.shows(p), id)
	}
	r.do("layout.use-animate", "panel.stage", "check.wall")
	assert.True(t, r.layout.shows(layouts.Stage))
	r.do("panel.inspector")
	r.Request(view.EditKey)
	assert.True(t, r.layout.shows(layouts.Inspector))
}

func TestSlowMotionInAnimateAddsNoSecondRuler(t *testing.T) {
	r := editedHarness(t)
	r.session.Scrub(20)
	r.do("shot.slow-motion")
	assert.False(t, r.layout.shows(layouts.Shots))
	assert.Contains(t, r.layout.status.Message(), "F4 shows it in the shot strip")
}

func TestAKeyAddedInDirectLeavesThePictureAndSaysWhereItIs(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.session.Scrub(7)
	before := r.document()
	r.do("layout.use-direct", "key.add")
	require.NotSame(t, before, r.document())
	assert.False(t, r.layout.shows(layouts.Timeline))
	assert.Equal(t, "The keys are in the timeline, which is folded. V shows their curves.", r.layout.status.Message())
}

func TestResultsNameCommands(t *testing.T) {
	r := newHarness(t, t.TempDir())
	for _, start := range slices.Concat(append(slices.Collect(maps.Values(resultsIn)), resultsOnRuler, resultsInStrip, keyEdits)...) {
		named := func(c command.Listed) bool { return strings.HasPrefix(string(c.ID), start) }
		assert.True(t, slices.ContainsFunc(r.commands.Listed(), named), start)
	}
}

func TestProblemsIsFoldedUntilItIsAskedFor(t *testing.T) {
	d := testkit.Floats(0, 1, 9000, 2)
	d.Duration = 100
	r, _ := openHarness(t, d)
	assert.Equal(t, panel.Tally{Errors: 1}, r.layout.lists.Problems.Tally())
	assert.False(t, r.layout.shows(layouts.Problems))
	r.do("panel.history", "panel.problems")
	assert.True(t, r.layout.shows(layouts.Problems))
	assert.Equal(t, panel.ProblemsTab, r.layout.lists.Tab())
	r.do("panel.problems")
	assert.False(t, r.layout.shows(layouts.Problems))

	r.do("layout.use-review")
	r.layout.lists.Problems.Pick(0)
	assert.True(t, r.layout.shows(layouts.Timeline), "the key is there")
}

func TestFoldedPanelsAreHidden(t *testing.T) {
	r := editedHarness(t)
	r.do("layout.use-review")
	for p, object := range r.layout.dock.panels {
		assert.Equal(t, layouts.Of(layouts.Stage, layouts.Shots, layouts.Problems).Has(p), object.Visible(), p)
	}
}

func TestTheStageComesBackFromItsWindow(t *testing.T) {
	r := editedHarness(t)
	docked := r.layout.viewport
	r.do("panel.stage-window")
	assert.False(t, r.layout.shows(layouts.Stage))
	assert.NotSame(t, docked, r.layout.viewport)
	r.do("panel.timeline")
	assert.True(t, r.layout.shows(layouts.Timeline))
	assert.NotEmpty(t, r.layout.status.Message())
	r.do("check.wall")
	assert.True(t, r.layout.shows(layouts.Stage), "the wall stays in the main window")
	r.do("check.wall", "panel.stage-window")
	assert.True(t, r.layout.shows(layouts.Stage))
	assert.Same(t, docked, r.layout.viewport)
}

func TestTheFrameFieldStaysWhereItIs(t *testing.T) {
	r := newHarness(t, t.TempDir())
	at := func() fyne.Position { return r.app.Driver().AbsolutePositionForObject(r.layout.transport.Entries()[0]) }
	before := at()
	require.Positive(t, before.X)
	r.do("shot.add")
	require.True(t, r.document().HasEdit())
	require.NoError(t, r.session.Change("Skip", func(d *doc.Document) (*doc.Document, error) {
		out := *d
		out.Markers = []doc.Marker{{ID: "M", Name: "Skip", Frame: 5, Kind: doc.MarkerSkip}}
		return &out, nil
	}))
	assert.Equal(t, before, at())
}

func TestTheWindowCanBeSmall(t *testing.T) {
	least := editedHarness(t).window.Content().MinSize()
	assert.LessOrEqual(t, least.Width, float32(900))
	assert.LessOrEqual(t, least.Height, float32(480))
}

func TestASequenceWithShotsOpensOnTheScenesPage(t *testing.T) {
	sel := editedHarness(t).session.Selection()
	assert.Equal(t, engine.PartSequence, sel.Subject)
	assert.NotEmpty(t, sel.Shown, "the curve editor still has a curve")
}

func TestDeleteDeletesNothingWhileTheInspectorShowsTheScene(t *testing.T) {
	r := editedHarness(t)
	opened := r.document()
	r.do("edit.delete")
	assert.Same(t, opened, r.document())

	r.session.SelectTrack(0, false)
	session.Shots(r.session).Select(1)
	r.do("edit.delete")
	withoutShot := r.document()
	assert.Len(t, withoutShot.Shots, len(opened.Shots)-1)
	r.do("edit.delete")
	assert.Same(t, withoutShot, r.document(), "the track that was selected before the shot")
}
