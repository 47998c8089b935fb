package ui

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine/pose"
	"cueline/internal/dev/testkit"
)

func TestExportIsRefusedWithErrorsOrOverTheSource(t *testing.T) {
	r, path := openRig(t, testkit.Floats(5, 1, 5, 2))
	r.do("export.json")
	r.answer("Cannot export with 1 error", "OK")

	r.layout.lists.Problems.Pick(0)
	assert.Equal(t, doc.KeyRef{Track: "T", Key: "K1"}, r.session.Selection().Key)
	r.do("edit.delete", "export.json")
	r.answer("Export JSON", "Export…")
	before := testkit.ReadFile(t, path)
	r.enter(r.field(), path)
	assert.Contains(t, r.labels(), "is the sequence itself; choose another name")
	assert.Equal(t, before, testkit.ReadFile(t, path))
}

func fault(t *testing.T, name string) *doc.Document {
	return testkit.Open(t, testkit.Path("testdata", "cases", "faults", name))
}

// labels returns all the text that a dialog shows.
func (r *rig) labels() (text string) {
	for _, object := range test.LaidOutObjects(r.window.Canvas().Overlays().Top()) {
		if label, ok := object.(*widget.Label); ok && label.Visible() {
			text += label.Text + "\n"
		}
	}
	return text
}

func TestTheExportDialogShowsTheErrorFirstAndKeepsItsSettings(t *testing.T) {
	r, path := openRig(t, fault(t, "whip.json"))
	r.do("export.json")
	assert.Contains(t, r.labels(), "off by 10° on frame 1.5")
	for range 5 {
		r.window.Canvas().FocusNext()
	}
	r.enter(r.field(), "8")
	r.idle()
	require.Equal(t, "Export JSON", r.dialogs.Top().Title, "the new figures show before anything is written")
	assert.NotContains(t, r.labels(), "off by")
	r.answer("Export JSON", "Export…")
	r.enter(r.field(), "game")
	r.idle()
	assert.Equal(t, doc.ExportSettings{Oversample: 8}, r.document().Export)
	assert.Equal(t, 24, testkit.Open(t, filepath.Join(filepath.Dir(path), "game.json")).Duration)
}

func TestAFileWithNoChoiceOfSpaceHasOneWarningWithBothAsFixes(t *testing.T) {
	r, _ := openRig(t, fault(t, "rider.json"))
	problems := r.layout.lists.Problems
	require.Equal(t, 1, problems.Count())
	fixes := problems.Fixes(0)
	require.Len(t, fixes, 2)
	for i, space := range []doc.Space{doc.SpaceWorld, doc.SpaceLocal} {
		require.NoError(t, r.session.Change(fixes[i].Label, fixes[i].Apply))
		assert.Equal(t, space, r.document().Export.Space)
		assert.Zero(t, problems.Count())
	}
}

func TestShowExportFollowsEdits(t *testing.T) {
	r, _ := openRig(t, fault(t, "rider.json"))
	riderInExport := func() mgl64.Vec3 {
		scene := pose.Compile(r.desk.Overlay.Program, nil)
		return scene.Poser().Pose(1, scene.Frame(15)).Origin
	}
	r.do("view.show-export")
	r.until(func() bool { return r.desk.Overlay != nil })
	assert.Equal(t, mgl64.Vec3{100, 0, 0}, riderInExport())

	local, world := r.desk.Overlay, r.layout.lists.Problems.Fixes(0)[0]
	require.NoError(t, r.session.Change(world.Label, world.Apply))
	r.until(func() bool { return r.desk.Overlay != local })
	assert.Equal(t, mgl64.Vec3{150, 100, 0}, riderInExport())
	r.do("view.show-export")
	assert.Nil(t, r.desk.Overlay)
}
