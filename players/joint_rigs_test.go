package players_test

import (
	"testing"

	"cueline/doc"
	"cueline/internal/dev/testkit"
)

func TestThePlayerPlaysWhatIKAndAimAdd(t *testing.T) {
	needThree(t)
	t.Run("duel", func(t *testing.T) { comparePoses(t, testkit.Path("assets", "examples", "duel.json")) })
	for _, name := range []string{"Knight.glb", "human-female.glb", "robot.glb"} {
		t.Run(name, func(t *testing.T) {
			d := testkit.Retargeted(t, name)
			hero := &d.Bindings[0]
			hero.Clips = hero.Clips[:1]
			aim, reach := doc.NewRig("Aim", doc.RigAim), doc.NewRig("IK", doc.RigIK)
			aim.TargetBindingID, aim.Offset = hero.ID, doc.Vector{X: 200, Y: 150, Z: 100}
			reach.Node, reach.TargetBindingID, reach.TargetNode = "@rightGrip", hero.ID, "@head"
			reach.Offset = doc.Vector{X: 20, Y: 10, Z: -15}
			hero.Rigs = []doc.Rig{reach, aim}
			comparePoses(t, testkit.TempFile(t, "scene.json", []byte(testkit.Encode(t, d))))
		})
	}
}

func TestThePlayerPlantsFeetAsTheStageDoes(t *testing.T) {
	needThree(t)
	for model, walk := range map[string]string{"Knight.glb": "Walking_A", "robot.glb": "Robot_Walking"} {
		t.Run(model, func(t *testing.T) {
			d := testkit.Walking(testkit.Shared(t, "models", model), walk)
			d.Tracks = append(d.Tracks, doc.NewTrack("Hips", "", doc.TrackProperty, "Hero", "Joint.@hips.Location",
				doc.Keyframe{ID: "A", Value: doc.VectorValue(0, 0, 0)}, doc.Keyframe{ID: "B", Frame: 90, Value: doc.VectorValue(0.02, 0, 0)}))
			comparePoses(t, testkit.TempFile(t, "scene.json", []byte(testkit.Encode(t, d))))
		})
	}
}
