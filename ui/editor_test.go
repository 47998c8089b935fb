package ui

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
)

func TestABadEntryIsMarkedAndChangesNothing(t *testing.T) {
	r, _ := openHarness(t, testkit.Floats(0, 1))
	r.do("select.all")
	frame := r.layout.inspector.Form().Entries()[0]
	for text, why := range map[string]string{"soon": "not a finite number", "1.5": "whole number", "-3": "before the start"} {
		r.enter(frame, text)
		require.ErrorContains(t, frame.Err(), why)
		r.press(fyne.KeyEscape)
		assert.Equal(t, "0", frame.Text)
	}
	assert.False(t, r.session.Dirty())
}

func TestWhatIsTypedStaysWhileThePlayheadMoves(t *testing.T) {
	r, _ := openHarness(t, testkit.Floats(0, 0, 300, 300))
	value := r.layout.inspector.Form().Entries()[0]
	r.window.Canvas().Focus(value)
	test.Type(value, "7")
	r.session.Scrub(30)
	r.press(fyne.KeyReturn)
	assert.Equal(t, doc.FloatValue(7), testkit.ValueAt(r.document(), 30))
}

func TestAShortcutsLetterStaysOutOfItsDialog(t *testing.T) {
	r, _ := openHarness(t, testkit.Floats(0, 1))
	r.press(fyne.KeyM)
	r.window.Canvas().Focused().TypedRune('m')
	r.enter(r.field(), "Beat")
	assert.Equal(t, "Beat", r.document().Markers[0].Name)
}

func TestAnOpenMenuKeepsTheDocumentThatItWasMadeFor(t *testing.T) {
	r, _ := openHarness(t, testkit.Floats(0, 1))
	r.do("select.all", "edit.delete")
	offerFixes(r.editor, r.layout.lists.Problems.Fixes(0))
	r.do("edit.undo", "file.new")
	assert.Empty(t, r.frames())
}

func TestRippleRetimeOfTheWalkShotIsOneStep(t *testing.T) {
	r, _ := openHarness(t, testkit.WalkShot(t))
	r.do("time.retime")
	r.fill("100", "200", "200")
	r.answer("Ripple Retime", "Retime")
	d := r.document()
	assert.Equal(t, [][]int{{0, 100, 200, 300, 400}, {0, 260}, {60, 202, 370}},
		[][]int{r.frames(), testkit.Frames(d.Tracks[7]), testkit.Frames(d.Tracks[8])})
	assert.Equal(t, 400, d.Duration)
	r.do("edit.undo")
	assert.False(t, r.session.Dirty())
}

func TestAHundredThousandProblemsAreListedAndFixed(t *testing.T) {
	pairs := make([]float64, 0, 200_002)
	for frame := 100_000.0; frame >= 0; frame-- {
		pairs = append(pairs, frame, 1)
	}
	d := testkit.Floats(pairs...)
	d.Duration = 100_000
	r, _ := openHarness(t, d)
	require.Equal(t, 100_000, r.layout.lists.Problems.Count())
	r.layout.lists.Problems.Pick(99_999)
	assert.Equal(t, "K100000", r.session.Selection().Key.Key)
	r.do("edit.fix-all")
	assert.Zero(t, r.layout.lists.Problems.Count())
}

func TestAProblemLeadsToItsKeyWhereverThatIs(t *testing.T) {
	d := testkit.Floats(-500, 1, 50, 2, 9000, 3)
	d.Duration = 100
	r, _ := openHarness(t, d)
	r.layout.filter.SetText("no such track")
	require.Equal(t, 2, r.layout.lists.Problems.Count())
	for i, frame := range []float64{-500, 9000} {
		r.layout.lists.Problems.Pick(i)
		assert.Positive(t, r.timeline.X(frame))
		assert.Less(t, r.timeline.X(frame), float64(r.layout.timeline.Object.Size().Width))
		assert.True(t, r.context.Rows.MatchesFilter(r.session.Track()))
	}
}

func TestEveryCommandAndPageSurvivesEveryBrokenDocument(t *testing.T) {
	r := newHarness(t, t.TempDir())
	for _, c := range testkit.Cases[struct{ Document json.RawMessage }](t, "validation.json") {
		d := testkit.Decode(t, string(c.Document))
		r.files.Replace(d)
		before := testkit.Encode(t, d)
		for issue := range engine.Validate(d).All() {
			r.session.Reveal(issue)
		}
		r.do("select.all")
		for _, c := range r.commands.Listed() {
			if menu, _, _ := strings.Cut(c.Path, " "); slices.Contains([]string{"Edit", "Track", "Key", "Time"}, menu) {
				r.commands.Perform(c.Command)
				r.idle()
				if r.dialogs.Top() != nil {
					r.press(fyne.KeyReturn)
				}
				r.idle()
				r.dialogs.CloseAll()
			}
		}
		for _, subject := range []engine.Part{engine.PartKey, engine.PartTrack, engine.PartBinding, engine.PartSpec, engine.PartSequence} {
			r.session.Inspect(subject)
		}
		r.session.GoToStep(0)
		require.Equal(t, before, testkit.Encode(t, r.document()))
	}
}

func TestNoTwoListedCommandsReadTheSame(t *testing.T) {
	seen := map[string]bool{}
	for _, c := range newHarness(t, t.TempDir()).commands.Listed() {
		assert.False(t, seen[c.Path+c.Label], c.Label)
		seen[c.Path+c.Label] = true
	}
}

func TestANewSequenceHasNoProblemAndTheAddMenuStartsIt(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("file.new")
	assert.Zero(t, r.layout.lists.Problems.Count())
	r.do("binding.add-camera")
	r.enter(r.field(), "Wide")
	add := r.commands.PopUp(addMenu).Items
	tracks := add[len(add)-1]
	require.Equal(t, "Add Track to Wide", tracks.Label)
	i := slices.IndexFunc(tracks.ChildMenu.Items, func(item *fyne.MenuItem) bool { return item.Label == "Field of View" })
	tracks.ChildMenu.Items[i].Action()
	assert.Equal(t, doc.PathFieldOfView, r.session.Track().Path)
	assert.True(t, r.session.Program().Report().Valid())
}

func TestRenamingATrackToItsOwnNameKeepsRedo(t *testing.T) {
	r, _ := openHarness(t, testkit.Floats(0, 1))
	r.do("select.all", "key.later", "edit.undo", "row.rename")
	r.answer("Rename Track", "Rename")
	r.do("edit.redo")
	assert.Equal(t, []int{1}, r.frames())
}
