package ui

import (
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/ui/internal/command"
)

func arch() *doc.Document {
	return testkit.OneTrack([]int{0, 10, 20}, doc.VectorValue(0, 0, 0), doc.VectorValue(10, 20, 30), doc.VectorValue(0, 0, 0))
}

func (r *harness) selectProperty() {
	r.context.Rows.Select(slices.IndexFunc(r.context.Rows.All(), func(row rows.Row) bool { return row.Kind == rows.Property }), rows.Alone)
}

func TestDeleteTakesKeysBeforeRowsAndOnlyARowThatWasClicked(t *testing.T) {
	r, _ := openHarness(t, arch())
	r.do("select.all", "edit.delete", "edit.delete")
	require.Len(t, r.document().Tracks, 1)
	assert.Empty(t, r.frames())
	r.do(undo)
	r.selectProperty()
	r.do("edit.duplicate")
	require.Len(t, r.document().Tracks, 2)
	r.do("row.up")
	assert.True(t, r.document().Tracks[0].Muted, "the copy is selected, and moves")
	r.do("edit.delete")
	require.Len(t, r.document().Tracks, 1)
	assert.False(t, r.document().Tracks[0].Muted)
}

func TestToolsChangeOnlyTheShownChannels(t *testing.T) {
	r, _ := openHarness(t, arch())
	r.context.Rows.HideChannels([...]bool{true, true, false})
	track := r.document().Tracks[0]
	r.session.SelectKeys(doc.NewKeySet(doc.KeyRef{Track: track.ID, Key: track.Keys.At(1).ID}), doc.KeyRef{})
	r.do("key.tween")
	r.enter(r.field(), "50")
	r.idle()
	assert.Equal(t, doc.VectorValue(10, 20, 15), testkit.ValueAt(r.session.Committed(), 10))
	r.do("cycle.after.Cycle")
	var modes []doc.Extrapolation
	for _, t := range r.document().Tracks {
		modes = append(modes, t.After)
	}
	assert.Equal(t, []doc.Extrapolation{doc.ExtrapolateHold, doc.ExtrapolateHold, doc.ExtrapolateCycle}, modes)
}

func TestSwappingWithASnapshotCanBeUndoneAndSurvivesASplit(t *testing.T) {
	r, _ := openHarness(t, arch())
	r.selectProperty()
	r.do("compare.snapshot", "track.split-channels")
	require.Len(t, r.session.Selection().Shown, 3)
	r.enter(r.layout.inspector.Form().Entries()[2], "+=7")
	r.do("compare.swap")
	assert.Equal(t, doc.VectorValue(0, 0, 0), testkit.ValueAt(r.document(), 0))
	r.do(undo, "compare.swap", "compare.swap")
	require.Len(t, r.document().Tracks, 3)
	assert.Equal(t, doc.FloatValue(7), r.document().Tracks[2].Keys.At(0).Value)
	r.do("compare.clear")
	assert.Nil(t, r.context.Overlay)
}

func TestTypingAChannelsOwnValueKeysThatChannelAlone(t *testing.T) {
	r, _ := openHarness(t, arch())
	r.selectProperty()
	r.session.Scrub(30)
	r.enter(r.layout.inspector.Form().Entries()[2], "0")
	require.Len(t, r.document().Tracks, 3)
	assert.Equal(t, []int{0, 10, 20}, r.frames())
	assert.Equal(t, []int{0, 10, 20, 30}, testkit.Frames(r.document().Tracks[2]))
}

func TestInsertedTimeHoldsStillAndCanBeDeleted(t *testing.T) {
	r, _ := openHarness(t, testkit.Floats(0, 0, 20, 20))
	before := testkit.ValueAt(r.document(), 5).Float()
	r.do("time.insert")
	r.fill("10", "5")
	r.answer("Insert Time", "Insert")
	assert.InDelta(t, before, testkit.ValueAt(r.document(), 12).Float(), 0.02)
	r.do("time.delete")
	r.fill("5", "5+10")
	r.answer("Delete Time", "Delete")
	assert.Equal(t, 20, slices.Max(r.frames()))
}

func TestEveryMenuFitsASmallWindow(t *testing.T) {
	r := newHarness(t, t.TempDir())
	var check func(name string, m *fyne.Menu)
	check = func(name string, m *fyne.Menu) {
		assert.Less(t, widget.NewMenu(m).MinSize().Height, float32(690), name)
		for _, item := range m.Items {
			if item.ChildMenu != nil {
				check(item.Label, item.ChildMenu)
			}
		}
	}
	for _, m := range r.window.MainMenu().Items {
		check(m.Label, m)
	}
	for _, m := range []command.Menu{onKeys, onCanvas, onTrack, onBinding, onRuler, addMenu} {
		check(string(m), r.commands.PopUp(m))
	}
}

func TestToolsChangeOnlyTheSelectedChannels(t *testing.T) {
	r, _ := openHarness(t, arch())
	track := r.document().Tracks[0]
	middle := doc.KeyRef{Track: track.ID, Key: track.Keys.At(1).ID}
	r.session.Keys().Select(edit.Selection{2: doc.NewKeySet(middle)}, middle)
	r.do("key.tween")
	r.enter(r.field(), "50")
	r.idle()
	assert.Equal(t, doc.VectorValue(10, 20, 15), testkit.ValueAt(r.session.Committed(), 10))
}

func TestSavingDuringADragKeepsWhatIsOnScreen(t *testing.T) {
	r, path := openHarness(t, arch())
	r.do("select.all")
	move := r.session.Keys().Moving()
	v := dragged{drag: r.context.Editing("Move keys", func(view.Pointer) (session.Edit, string) {
		return move(5, func(*doc.Track) doc.Channels { return doc.Channels{} }), ""
	})}
	r.context.Press(v, view.Pointer{}, time.Now())
	r.context.Move(v, view.Pointer{Point: paint.Pt(50, 0)})
	r.do("file.save")
	assert.Equal(t, []int{5, 15, 25}, testkit.Frames(testkit.Open(t, path).Tracks[0]))
}

// dragged is a view that answers every press with one drag.
type dragged struct {
	view.View
	drag *view.Drag
}

func (v dragged) Press(view.Pointer) *view.Drag { return v.drag }
