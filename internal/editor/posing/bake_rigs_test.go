package posing_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/editor/posing"
)

func TestIKAndAimBakeToKeys(t *testing.T) {
	d := scene(builtin.Figure, doc.NewClip("Idle", "Idle", 0, 30))
	d.Duration = 30
	aim, reach := doc.NewRig("Aim", doc.RigAim), doc.NewRig("IK", doc.RigIK)
	aim.TargetBindingID, aim.Offset = "A", doc.Vector{X: 100, Y: 100, Z: 100}
	reach.Node, reach.TargetBindingID, reach.Offset = "@rightGrip", "A", doc.Vector{X: 35, Y: 15, Z: 130}
	d.Bindings[0].Rigs = []doc.Rig{aim, reach}
	baked, err := posing.BakeJointRigs(t.Context(), d, models, 0, []int{0, 1})
	require.NoError(t, err)
	assert.Empty(t, baked.Document.Bindings[0].Rigs)
	assert.Empty(t, baked.Notes)
	assert.Equal(t, 6, baked.Tracks, "two for the arm, and four from spine to head")
	for _, frame := range []float64{0, 11.5, 30} {
		p := poser(baked.Document)
		grip, _ := p.Node(0, "@rightGrip", p.Scene().Frame(frame))
		assertNear(t, vec{35, 15, 130}, grip.Origin, 0.1)
		assertNear(t, at(d, "@head", frame), at(baked.Document, "@head", frame), 0.1)
	}
}
