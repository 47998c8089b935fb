package review_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/check"
	"cueline/internal/dev/checktest"
	"cueline/internal/editor/review"
	"cueline/internal/editor/session"
	"cueline/internal/variant"
)

var giant = variant.Variant{}.With("Hero", "Giant")

func open(t *testing.T, v variant.Variant) *checktest.Window {
	w := checktest.Review(t, session.New(checktest.CloseUp()))
	require.NoError(t, w.Session.SetVariant(v))
	w.Settle()
	return w
}

// lens is an edit of the close-up's field of view.
func lens(degrees float64) session.Edit {
	return session.Plain(func(d *doc.Document) (*doc.Document, error) {
		b, rest := d.Bindings[2], d.Bindings[2].RestPose()
		rest.FieldOfView, b.Rest = degrees, &rest
		return edit.UpdateBinding(d, 2, b)
	})
}

func TestTheVariantThatShowsIsCheckedAfterEachEdit(t *testing.T) {
	w := open(t, variant.Variant{})
	assert.Empty(t, w.Entries())
	require.NoError(t, w.Session.SetVariant(giant))
	w.Settle()
	require.Len(t, w.Findings(), 1)
	assert.Equal(t, check.Identity{Type: check.SubjectOutOfFrame, ShotID: "Close", BindingID: "Hero"}, w.Findings()[0].Identity)
	assert.Equal(t, [2]int{10, 19}, w.Findings()[0].Frames())

	require.NoError(t, w.Session.Apply("Widen", lens(90)))
	assert.Empty(t, w.Findings(), "they are of an earlier document")
	assert.False(t, w.Entries()[0].Current)
	w.Settle()
	assert.Empty(t, w.Entries())
}

func TestAResultThatArrivesAfterTheNextEditIsDropped(t *testing.T) {
	w := checktest.Review(t, session.New(checktest.CloseUp()))
	w.Settle()
	require.NoError(t, w.Session.Apply("Narrow", lens(1)))
	require.NoError(t, w.Session.SetVariant(giant))
	late := w.Next()
	require.NoError(t, w.Session.Apply("Widen", lens(90)))
	late()
	assert.Empty(t, w.Entries())
	w.Settle()
	assert.Empty(t, w.Entries())
}

func TestNothingIsCheckedDuringADragOrAPreview(t *testing.T) {
	w := open(t, giant)
	w.SetEvery(true)
	require.True(t, w.Busy())
	w.SetDragging(true)
	assert.False(t, w.Busy())
	assert.Len(t, w.Findings(), 1, "a scrub changes nothing")
	w.SetDragging(false)
	assert.True(t, w.Busy())

	require.NoError(t, w.Session.Preview(lens(90)))
	assert.False(t, w.Busy())
	assert.Empty(t, w.Findings())
	w.Session.Cancel()
	assert.Len(t, w.Findings(), 1)
	w.Settle()
	text, over := w.Progress()
	assert.True(t, over)
	assert.Equal(t, "1 fault in 4 variants.", text)
}

func TestAFaultOfOtherVariantsIsListedOnceAndLeadsThere(t *testing.T) {
	w := open(t, variant.Variant{})
	w.SetEvery(true)
	w.Settle()
	require.Len(t, w.Entries(), 1)
	fault := w.Entries()[0].Fault
	assert.Equal(t, "whenever Giant is the Hero", fault.When)
	assert.Equal(t, giant, w.Cells()[0].Variant, "the worst is first")

	require.NoError(t, w.GoTo(&fault.Worst))
	w.Settle()
	assert.Equal(t, giant.Cast, w.Session.Variant().Cast)
	assert.Equal(t, 1, w.Session.Transport().Time().Shot)
	assert.NotNil(t, w.Picked())
	assert.Len(t, w.Entries(), 1)
}

func TestAFixIsOneUndoStepAndOnlyForItsDocument(t *testing.T) {
	w := open(t, giant)
	before := w.Session.Authored()
	remedies := w.Remedies(w.Entries()[0].Fault)
	require.NoError(t, remedies.Find(t.Context()))
	require.Equal(t, "Widen the shot for Giant", remedies.Fixes[0].Label)
	require.NoError(t, remedies.Apply(remedies.Fixes[0]))
	w.Settle()
	assert.Empty(t, w.Entries())
	require.ErrorIs(t, remedies.Apply(remedies.Fixes[1]), review.ErrOutdated)
	require.ErrorIs(t, remedies.Waive("Too late"), review.ErrOutdated)
	w.Session.GoToStep(0)
	assert.Same(t, before, w.Session.Authored())
}

func TestAWaiverSaysWhetherItHolds(t *testing.T) {
	w := open(t, giant)
	w.SetEvery(true)
	w.Settle()
	require.Error(t, w.Remedies(w.Entries()[0].Fault).Waive(" "))
	require.NoError(t, w.Remedies(w.Entries()[0].Fault).Waive("He towers"))
	waiver := w.Session.Authored().Waivers[0]
	assert.Regexp(t, `^Hero leaving the frame in shot "Close", up to [\d.]+ cm, with Giant as Hero$`, w.Describe(waiver))
	assert.Equal(t, review.Unchecked, w.Standing(waiver.ID))
	for degrees, want := range map[float64]review.Standing{41: review.InForce, 30: review.Lapsed, 90: review.Unmatched} {
		require.NoError(t, w.Session.Apply("Lens", lens(degrees)))
		w.Settle()
		assert.Equal(t, want, w.Standing(waiver.ID))
		assert.Equal(t, want == review.Lapsed, len(w.Entries()) == 1, want)
	}
	require.NoError(t, w.RemoveWaiver(waiver.ID))
	assert.Empty(t, w.Session.Authored().Waivers)
}

func TestAMissingModelIsNoPass(t *testing.T) {
	w := open(t, variant.Variant{})
	p := checktest.Project()
	p.Characters[0].Model = "cueline:nobody"
	w.Session.SetProject(p, nil)
	w.SetEvery(true)
	w.Settle()
	require.ErrorContains(t, w.Entries()[0].Err, "whenever Ann is the Hero")
	assert.Equal(t, "Ann", w.Cells()[0].Variant.Cast["Hero"])
	require.Error(t, w.Verdict(w.Cells()[0]).Err)
}

func TestABatchFixesEveryCharacterInOneStep(t *testing.T) {
	w := open(t, giant)
	p := checktest.Project()
	p.Characters[0].Scale = 1.7
	w.Session.SetProject(p, nil)
	w.SetEvery(true)
	w.Settle()
	batch := w.Remedies(w.Entries()[0].Fault).Batch()
	require.NoError(t, batch.Find(t.Context()))
	assert.Equal(t, []string{`Widen the shot for Ann (shot "Close", frames 10–19)`, `Widen the shot for Giant (shot "Close", frames 10–19)`},
		batch.Labels)
	assert.Zero(t, batch.Left)
	require.NoError(t, batch.Apply())
	w.Settle()
	assert.Empty(t, w.Entries())
	steps, _ := w.Session.Steps()
	assert.Equal(t, 2, steps)
}
