package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/quickfix"
)

func actors(names ...string) *doc.Document {
	d := doc.New(doc.NewSequence("Seq", "Seq", 30, 120))
	for i, name := range names {
		b := doc.NewBinding("Binding.Actor."+name, doc.BindingEntity, "Actor."+name)
		b.Rest = new(doc.DefaultPose())
		b.Rest.Location.X = 200 * float64(i)
		d.Bindings = append(d.Bindings, b)
	}
	return d
}

func TestShotsOfTheSelection(t *testing.T) {
	r, _ := openHarness(t, actors("Hero", "Rival", "Guard"))
	lastRig := func() doc.Rig { return r.document().Bindings[len(r.document().Bindings)-1].Rigs[0] }
	assert.Equal(t, errNothingToFrame, r.commands.Unavailable(r.commands.Find("shot.frame-close-up")))

	r.session.SelectBinding(0)
	r.do("shot.frame-two-shot")
	r.answer("Two-Shot: who is with Hero?", "Add")
	assert.Equal(t, []string{"Binding.Actor.Hero", "Binding.Actor.Rival"}, lastRig().Subjects)
	assert.True(t, r.viewport.ThroughCamera)

	r.session.Scrub(40)
	r.session.SelectBinding(0)
	r.context.Rows.ToggleBinding(2)
	r.do("shot.frame-over-shoulder")
	assert.Equal(t, []string{"Binding.Actor.Guard", "Binding.Actor.Hero"}, append(lastRig().Subjects, lastRig().TargetBindingID))
	require.Len(t, r.document().Shots, 2)
	assert.Equal(t, 1, r.context.Time().Shot)

	r.do("edit.undo")
	assert.Len(t, r.document().Shots, 1)
	assert.Len(t, r.document().Bindings, 4)
}

func TestCuttingAndPastingBindings(t *testing.T) {
	d := actors("Hero", "Hat", "Rival")
	d.Bindings[1].Parent = d.Bindings[0].ID
	r, _ := openHarness(t, d)
	labels := func() (all []string) {
		for _, b := range r.document().Bindings {
			all = append(all, b.Label())
		}
		return all
	}
	r.session.SelectBinding(0)
	r.do("edit.cut")
	assert.Equal(t, []string{"Actor.Rival"}, labels())
	r.do("edit.paste", "edit.paste")
	assert.Equal(t, []string{"Actor.Rival", "Actor.Hero", "Actor.Hat", "Actor.Hero.2", "Actor.Hat.2"}, labels())
	r.do("edit.undo")
	assert.Len(t, labels(), 3)
}

func TestAShotThatIsAddedInAVariantIsSavedForEveryCast(t *testing.T) {
	r, _ := openCast(t)
	r.session.SelectBinding(0)
	r.do("shot.frame-close-up")
	shown, authored := r.document().Bindings[1].Rigs[0], r.session.Authored().Bindings[1].Rigs[0]
	assert.Equal(t, []string{r.session.Authored().Bindings[0].ID}, authored.Subjects)
	assert.Equal(t, []float64{-0.2, 0.2}, []float64{shown.ScreenX, authored.ScreenX})
	assert.Len(t, r.session.Authored().Shots, 1)
}

func TestTheFixForAMissingPartnerKeepsTheFrame(t *testing.T) {
	d, rig := actors("Hero"), doc.NewRig("Frame", doc.RigFrame)
	rig.Subjects, rig.TargetBindingID, rig.OverShoulder = []string{"Binding.Actor.Hero", "Gone"}, "Lost", true
	d.Bindings = append(d.Bindings, doc.NewBinding("Cam", doc.BindingCamera, "Cam"))
	d.Bindings[1].Rigs = []doc.Rig{rig}
	for issue := range engine.Validate(d).All() {
		if issue.Type == engine.UnknownRigTarget {
			fixed, err := quickfix.For(d, issue)[0].Apply(d)
			require.NoError(t, err)
			rig = fixed.Bindings[1].Rigs[0]
		}
	}
	assert.Equal(t, []string{"Binding.Actor.Hero", ""}, append(rig.Subjects, rig.TargetBindingID))
	assert.False(t, rig.OverShoulder)
}
