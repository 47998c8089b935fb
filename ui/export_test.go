package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

func TestExportIsRefusedWithErrorsOrOverTheSource(t *testing.T) {
	r, path := openHarness(t, testkit.Floats(5, 1, 5, 2))
	r.do("export.json")
	r.answer("Cannot export with 1 error", "OK")

	r.layout.lists.Problems.Pick(0)
	assert.Equal(t, doc.KeyRef{Track: "T", Key: "K1"}, r.session.Selection().Key)
	r.do("edit.delete", "export.json")
	r.tap("Change…")
	before := testkit.ReadFile(t, path)
	r.enter(r.field(), path)
	assert.Contains(t, r.labels(), "is the sequence itself; choose another name")
	assert.Equal(t, before, testkit.ReadFile(t, path))
}

func loadErr(t *testing.T, name string) *doc.Document {
	return testkit.Open(t, testkit.Path("testdata", "cases", "faults", name))
}

// labels returns all the text that a dialog shows.
func (r *harness) labels() (text string) {
	for _, object := range test.LaidOutObjects(r.window.Canvas().Overlays().Top()) {
		if label, ok := object.(*widget.Label); ok && label.Visible() {
			text += label.Text + "\n"
		}
	}
	return text
}

// tap presses a button of the dialog in front.
func (r *harness) tap(label string) {
	for _, object := range test.LaidOutObjects(r.window.Canvas().Overlays().Top()) {
		if button, ok := object.(*widget.Button); ok && button.Text == label {
			test.Tap(button)
			return
		}
	}
	require.Fail(r.t, "no such button", label)
}

func TestExportTakesOneKeyAndAsksBeforeReplacingAnotherFile(t *testing.T) {
	r, path := openHarness(t, loadErr(t, "whip.json"))
	target := strings.TrimSuffix(path, ".json") + ".export.json"
	require.NoError(t, os.WriteFile(target, []byte("notes"), 0o600))
	r.do("export.json")
	r.until(func() bool {
		return strings.Contains(r.labels(), "The game gets 0.1 s with 1 track, which play as the stage does.")
	})
	r.answer("Export JSON", "Export")
	r.answer("Replace "+filepath.Base(target)+"?", "Replace")
	r.idle()
	assert.Equal(t, 6, testkit.Open(t, target).Duration)
	assert.False(t, r.session.Undo(), "the sequence is as it was")

	require.NoError(t, os.Truncate(target, 0))
	r.do("export.json")
	r.answer("Export JSON", "Export")
	r.idle()
	assert.Equal(t, 6, testkit.Open(t, target).Duration)
}

func TestTheExportDialogKeepsItsSettings(t *testing.T) {
	r, path := openHarness(t, loadErr(t, "whip.json"))
	r.do("export.json")
	r.tap("Settings and errors")
	for !strings.Contains(fmt.Sprintf("%T", r.window.Canvas().Focused()), "Entry") || r.field().Text != "auto" {
		r.window.Canvas().FocusNext()
	}
	r.enter(r.field(), "1")
	r.until(func() bool { return strings.Contains(r.labels(), "off by 10° on frame 1.5") })
	require.Equal(t, "Export JSON", r.dialogs.Top().Title, "the new figures show before anything is written")
	r.tap("Change…")
	r.enter(r.field(), "game")
	r.answer("Export JSON", "Export")
	r.idle()
	assert.Equal(t, doc.ExportSettings{Oversample: 1}, r.document().Export)
	assert.Equal(t, 3, testkit.Open(t, filepath.Join(filepath.Dir(path), "game.json")).Duration)
}

func TestProblemsListsAnEventThatNoShotShows(t *testing.T) {
	r, _ := openHarness(t, testkit.Open(t, testkit.Path("testdata", "cases", "scene-faults", "event-at-out.json")))
	problems := r.layout.lists.Problems
	require.Equal(t, 1, problems.Count())
	problems.Pick(0)
	assert.Equal(t, doc.KeyRef{Track: "Track.E", Key: "Key.E.0"}, r.session.Selection().Key)
}

func TestShowExportFollowsEdits(t *testing.T) {
	r, _ := openHarness(t, loadErr(t, "rider.json"))
	riderInExport := func() mgl64.Vec3 {
		scene := pose.Compile(r.context.Overlay.Program, nil)
		return scene.Poser().Pose(1, scene.Frame(15)).Origin
	}
	r.do("view.show-export")
	r.until(func() bool { return r.context.Overlay != nil })
	assert.Equal(t, mgl64.Vec3{150, 100, 0}, riderInExport())

	before := r.context.Overlay
	require.NoError(t, r.session.Change("Raise", func(d *doc.Document) (*doc.Document, error) {
		d = d.Clone()
		d.Origin.Location.Z = 7
		return d, nil
	}))
	r.until(func() bool { return r.context.Overlay != before })
	assert.Equal(t, mgl64.Vec3{150, 100, 7}, riderInExport())
	r.do("view.show-export")
	assert.Nil(t, r.context.Overlay)
}
