package edit_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/quickfix"
)

func TestEveryKindOfBindingAndTrackStartsValid(t *testing.T) {
	d := doc.New(doc.NewSequence("Seq", "", 30, 100))
	for i, kind := range doc.BindingKinds() {
		d = must(t)(edit.AddBinding(d, kind, "Same name"))
		for _, template := range testkit.Templates(kind) {
			d = must(t)(edit.AddTrack(d, d.Bindings[i].ID, template, 10))
		}
	}
	assert.Equal(t, "Binding.Actor.Samename", d.Bindings[0].ID)
	assert.Zero(t, engine.Validate(d).Len())
}

func TestRenamingABindingKeepsItsTracksAndCuts(t *testing.T) {
	d := testkit.WalkShot(t)
	b := d.Bindings[1]
	b.ID = "Binding.Camera.Master"
	out := must(t)(edit.UpdateBinding(d, 1, b))
	assert.Zero(t, engine.Validate(out).Len())
	cuts, _ := out.FindTrack("Track.Cuts")
	assert.Equal(t, doc.NameValue(b.ID), cuts.Keys.At(0).Value)

	b.ID = d.Bindings[0].ID
	_, err := edit.UpdateBinding(d, 1, b)
	require.ErrorContains(t, err, "another binding")
}

func TestParentsMakeNoCycle(t *testing.T) {
	d := testkit.WalkShot(t)
	child, parent := d.Bindings[1], d.Bindings[0]
	child.Parent, parent.Parent = parent.ID, child.ID
	d = must(t)(edit.UpdateBinding(d, 1, child))
	_, err := edit.UpdateBinding(d, 0, parent)
	require.ErrorContains(t, err, "Guard is a child of Wide, which is a child of Guard")

	d = must(t)(edit.DeleteBindings(d, []int{0}))
	assert.Empty(t, d.Bindings[0].Parent)
	assert.Len(t, d.Tracks, 7)
}

func TestANamedSpecChangesEveryKeyThatUsesIt(t *testing.T) {
	d := must(t)(edit.UseSpec(testkit.Floats(0, 0, 10, 100, 20, 0), testkit.Keys("K0", "K1"), doc.SpecLinear))
	d = must(t)(edit.UpdateSpec(d, 0, doc.Spec{ID: "Held", Mode: doc.ModeStep}))
	assert.Equal(t, []float64{0, 100}, []float64{testkit.ValueAt(d, 9).Float(), testkit.ValueAt(d, 19).Float()})
	_, err := edit.DeleteSpec(d, 0)
	require.ErrorContains(t, err, `keys that use "Held": 2`)
}

func TestShorteningNeverStrandsAKey(t *testing.T) {
	d := testkit.WalkShot(t)
	info := edit.InfoOf(d)
	info.Duration = 250
	_, err := edit.SetInfo(d, info)
	require.ErrorContains(t, err, "key on frame 300")
}

func TestUnwindingARotationFlip(t *testing.T) {
	yaw := func(degrees float64) doc.Value { return doc.RotatorValue(0, degrees, 0) }
	d := testkit.OneTrack([]int{0, 10, 20}, yaw(170), yaw(-170), yaw(-100))
	issue := engine.Validate(d).At(0)
	require.Equal(t, engine.RotationFlip, issue.Type)
	d = must(t)(quickfix.For(d, issue)[0].Apply(d))
	assert.Equal(t, []doc.Value{yaw(190), yaw(260)}, []doc.Value{testkit.ValueAt(d, 10), testkit.ValueAt(d, 20)})
	assert.Zero(t, engine.Validate(d).Len())
}

func count(d *doc.Document, issueType engine.IssueType) (n int) {
	for issue := range engine.Validate(d).All() {
		if issue.Type == issueType {
			n++
		}
	}
	return n
}

func TestEachFixMendsItsIssue(t *testing.T) {
	for _, c := range testkit.Cases[struct {
		Name     string
		Document json.RawMessage
	}](t, "validation.json") {
		d := testkit.Decode(t, string(c.Document))
		for issue := range engine.Validate(d).All() {
			for _, fix := range quickfix.For(d, issue) {
				out, err := fix.Apply(d)
				require.NoError(t, err, "%s: %s", c.Name, fix.Label)
				assert.Less(t, count(out, issue.Type), count(d, issue.Type), "%s: %s", c.Name, fix.Label)
			}
		}
		fixed, _ := quickfix.ApplyLossless(d)
		assert.Equal(t, d.CountKeyframes(), fixed.CountKeyframes(), c.Name)
		for _, mended := range []engine.IssueType{engine.UnsortedFrames, engine.InvalidKeyframeID,
			engine.DuplicateTrack, engine.DuplicateBinding, engine.TimeFrameMismatch} {
			assert.Zero(t, count(fixed, mended), c.Name)
		}
	}
}
