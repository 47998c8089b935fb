package ui

import (
	"path/filepath"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/persistence"
	"cueline/ui/internal/command"
)

// startScaling opens Scale Keys on all keys, and types a factor for their time.
func (r *harness) startScaling(factor string) {
	r.do("select.all", "key.scale")
	test.Type(r.field(), factor)
	r.idle()
}

// openScaling has a tool open that takes keys on frames 0, 10 and 20 to 0, 20 and 40.
func openScaling(t *testing.T) (r *harness, path string) {
	r, path = openHarness(t, testkit.Floats(0, 0, 10, 5, 20, 0))
	r.startScaling("2")
	require.Equal(t, doubled, r.frames())
	return r, path
}

var unscaled, doubled = []int{0, 10, 20}, []int{0, 20, 40}

func framesIn(t *testing.T, path string) []int {
	return testkit.Frames(testkit.Open(t, path).Tracks[0])
}

func TestAToolLeavesThePlayheadTheViewAndTheRangeFree(t *testing.T) {
	r, _ := openScaling(t)
	r.press(fyne.KeySpace)
	assert.True(t, r.session.Playing(), "Space plays from the tool's field")
	r.do("play.toggle", "play.start", "play.next-key", "range.end", "view.zoom-in", "view.dope-sheet", "view.light")
	assert.Equal(t, 20, r.session.Range().End)
	assert.Equal(t, doubled, r.frames())
	require.True(t, r.tools.IsOpen())
	r.press(fyne.KeyEscape)
	assert.Equal(t, unscaled, r.frames())
	assert.Equal(t, 3, r.session.Selection().Keys.Len(), "Esc was the tool's")
	assert.Equal(t, 20, r.session.Range().End)
}

func TestEnterAppliesAToolAndGivesTheKeyboardBack(t *testing.T) {
	r, _ := openScaling(t)
	r.press(fyne.KeyReturn)
	assert.Equal(t, "Applied Scale Keys to 3 keys.", r.layout.status.Message())
	assert.Nil(t, r.window.Canvas().Focused())
	assert.False(t, r.tools.Object.Visible())
	assert.Equal(t, doubled, r.frames(), "and Enter added no key")
	r.do(undo)
	assert.Equal(t, unscaled, r.frames())
}

func TestUndoCancelsAToolAndNoEarlierEdit(t *testing.T) {
	r, _ := openHarness(t, testkit.Floats(0, 0, 10, 5))
	r.do("select.all", "key.later", "key.scale")
	r.fill("3")
	r.do(undo)
	assert.Equal(t, "Cancelled Scale Keys.", r.layout.status.Message())
	assert.Equal(t, []int{1, 11}, r.frames())
}

func TestAFieldThatIsRefusedKeepsItsToolOpen(t *testing.T) {
	r, _ := openHarness(t, testkit.Floats(0, 0, 10, 5, 20, 0))
	r.do("select.all", "key.smooth")
	r.enter(r.field(), "500")
	assert.Equal(t, "This goes from 0 to 100.", r.layout.status.Message())
	assert.True(t, r.tools.IsOpen())
}

func TestReduceCountsTheKeysBeforeAndAfter(t *testing.T) {
	r, _ := openHarness(t, testkit.Floats(0, 0, 10, 1, 20, 2, 30, 3))
	r.do("key.reduce")
	assert.Contains(t, r.tools.Result(), "From 4 to 2 keys")
	r.press(fyne.KeyReturn)
	assert.Equal(t, []int{0, 30}, r.frames())
}

func TestSaveAndExportApplyAnOpenTool(t *testing.T) {
	r, path := openScaling(t)
	r.do("file.save")
	assert.Equal(t, doubled, framesIn(t, path))
	assert.False(t, r.tools.IsOpen() || r.session.Dirty())

	r, path = openScaling(t)
	r.do("export.json")
	r.answer("Export JSON", "Export")
	assert.Equal(t, doubled, framesIn(t, filepath.Join(filepath.Dir(path), "a shot.export.json")))
	assert.Equal(t, doubled, testkit.Frames(r.session.Applied().Tracks[0]))
}

func TestLeavingAFileAsksAboutAnOpenToolsResult(t *testing.T) {
	for _, id := range []command.ID{"file.new", command.Quit} {
		r, _ := openScaling(t)
		r.do(id)
		r.answer("Save your changes?", "Cancel")
		assert.Equal(t, doubled, testkit.Frames(r.session.Applied().Tracks[0]), id)
	}
}

func TestAChangeOnDiskMergesWithAnOpenToolsResult(t *testing.T) {
	r, path := openScaling(t)
	require.NoError(t, persistence.Save(t.Context(), path, renamed(testkit.Open(t, path))))
	r.answer("The file changed on disk", "Merge")
	assert.Equal(t, "Theirs", r.document().Name)
	assert.Equal(t, doubled, r.frames())
}

func TestAutosaveLeavesOutAnOpenToolsResult(t *testing.T) {
	crashed, _ := openScaling(t)
	crashed.session.MarkSaved(nil) // as when the file is deleted, which autosaves
	require.NoError(t, crashed.files.Close())
	r := newHarness(t, crashed.recoveryFolder)
	r.files.Start("")
	r.answer("Recover unsaved work?", "Recover")
	assert.Equal(t, unscaled, r.frames())
}

func TestAToolWorksOnAVariantAndSwitchingItAppliesTheTool(t *testing.T) {
	r, _ := openCast(t)
	before, shown := r.session.Authored(), r.document()
	r.startScaling("3")
	assert.Equal(t, doc.VectorValue(-100, 0, 0), testkit.ValueAt(r.document(), 30), "it shows mirrored")
	r.press(fyne.KeyEscape)
	assert.Same(t, before, r.session.Authored())
	assert.Equal(t, shown.Tracks, r.document().Tracks)

	r.startScaling("3")
	r.do("variant.authored")
	assert.False(t, r.tools.IsOpen())
	assert.Equal(t, []int{0, 30}, r.frames())
	assert.Equal(t, doc.VectorValue(100, 0, 0), testkit.ValueAt(r.session.Applied(), 30))
}

func TestTheBarKeepsItsRoomUntilTheDragThatAppliedItsToolEnds(t *testing.T) {
	r, _ := openScaling(t)
	v := dragged{drag: r.context.Editing("Move keys", func(view.Pointer) (session.Edit, string) {
		return r.session.Keys().Moving()(5, func(*doc.Track) doc.Channels { return doc.Channels{} }), ""
	})}
	to := view.Pointer{Point: paint.Pt(50, 0)}
	r.context.Press(v, view.Pointer{}, time.Now())
	r.context.Move(v, to)
	require.False(t, r.tools.IsOpen())
	assert.True(t, r.tools.Object.Visible())
	r.context.Release(to)
	assert.False(t, r.tools.Object.Visible())
	assert.Equal(t, []int{5, 25, 45}, r.frames())
}

func TestTheRangeCanStartUnderAToolThatLengthensTheSequence(t *testing.T) {
	d := testkit.Floats(0, 0, 10, 5, 20, 0)
	d.Duration = 20
	r, _ := openHarness(t, d)
	r.startScaling("2")
	r.do("play.next-frame", "range.start")
	assert.Equal(t, doc.FrameRange{Start: 1, End: 40}, r.session.Range())
}

func TestALoopShiftsThoughOneOfItsCurvesIsConstant(t *testing.T) {
	d := testkit.Floats(0, 0, 10, 5, 20, 0)
	d.Tracks = append(d.Tracks, doc.NewTrack("Still", "", d.Tracks[0].Type, d.Tracks[0].BindingID, "Still", d.Tracks[0].Keys.At(1)))
	r, _ := openHarness(t, d)
	r.session.SelectTrack(1, true)
	r.do("select.all", "cycle.offset")
	r.idle()
	r.press(fyne.KeyReturn)
	assert.Equal(t, doc.FloatValue(5), testkit.ValueAt(r.document(), 0), "half a cycle later")
	assert.Equal(t, []int{10}, testkit.Frames(r.document().Tracks[1]))
}
