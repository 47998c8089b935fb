package pose_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

func TestASquashedCharacterKeepsItsFeetDownAndItsSwordWhole(t *testing.T) {
	sword := func(amount float64) (hero, sword pose.Transform) {
		d := &doc.Document{Sequence: doc.DefaultSequence()}
		holder, prop := doc.NewBinding("Hero", doc.BindingEntity, "Hero"), doc.NewBinding("Sword", doc.BindingEntity, "Sword")
		holder.Model, holder.Rigs = builtin.Figure, []doc.Rig{doc.NewRig("squash", rigs.Squash)}
		holder.Clips = []doc.Clip{doc.NewClip("Strike", "Strike", 0, 30)}
		rigs.SquashAmount.Set(&holder.Rigs[0], amount)
		prop.Rigs = []doc.Rig{doc.NewRig("hold", doc.RigAttach)}
		prop.Rigs[0].TargetBindingID, prop.Rigs[0].TargetNode = "Hero", "@rightGrip"
		d.Bindings, d.Tracks = []doc.Binding{holder, prop}, nil
		p := pose.Compile(engine.Compile(d), pose.Files("")).Poser()
		return p.Pose(0, p.Scene().Frame(12)).Transform, p.Pose(1, p.Scene().Frame(12)).Transform
	}
	_, before := sword(0)
	hero, after := sword(0.75)
	assert.InDelta(t, 0, hero.Origin.Len(), 0.1)
	assert.InDeltaSlice(t, []float64{2 * before.Origin[0], 2 * before.Origin[1], before.Origin[2] / 4}, after.Origin[:], 0.1)
	assert.InDeltaSlice(t, before.Axes[:], after.Axes[:], 1e-6)
}
