package cast

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	public "cueline/engine/pose"
	"cueline/internal/character/builtin"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// facing has two idle figures face each other. The hero picks the sword up from where it lies, on frame 5.
func facing(t *testing.T, apart float64) *doc.Document {
	d := duel(t).Clone()
	d.Tracks, d.Bindings = nil, d.Bindings[:camera]
	for i, x := range []float64{0, apart, -80} {
		b := &d.Bindings[i]
		b.Rest, b.Clips = new(doc.DefaultPose()), nil
		b.Rest.Location.X, b.Rest.Rotation.Yaw = x, 180*float64(i)
		if b.Model == builtin.Figure {
			b.Clips = []doc.Clip{{ID: "C", Animation: "Idle", EndFrame: 120, Speed: 1, Loop: true}}
		}
	}
	return valid(t)(at(d, 5).Attach(sword, heroHand, false))
}

func handedOver(t *testing.T) *doc.Document {
	d, to, err := at(facing(t, 95), 60).HandOver(sword)
	assert.Equal(t, Target{rivalHand.BindingID, "@rightGrip"}, to)
	return valid(t)(d, err)
}

func nodeOn(p *pose.Poser, binding int, name string, frame float64) vec {
	node, _ := p.Node(binding, name, p.Scene().Frame(frame))
	return node.Origin
}

func assertNoJump(t *testing.T, p *pose.Poser, from, to float64) {
	tip := func(frame float64) vec { return p.Pose(sword, p.Scene().Frame(frame)).Point(vec{0, 0, 80}) }
	for frame := from; frame < to; frame += 0.05 {
		require.Less(t, tip(frame).Sub(tip(frame+0.05)).Len(), 2.0, "frame %g", frame)
	}
}

func TestHandOver(t *testing.T) {
	p := at(handedOver(t), 0).Poser
	for frame := 60.0; frame <= 72; frame++ {
		assert.Less(t, nodeOn(p, hero, "@rightGrip", frame).Sub(nodeOn(p, rival, "@rightGrip", frame)).Len(), 0.1, frame)
	}
	assertNoJump(t, p, 30, 100)
	assert.Less(t, p.Pose(sword, p.Scene().Frame(100)).Origin.Sub(nodeOn(p, rival, "@rightGrip", 100)).Len(), 1e-6)
	assert.Equal(t, nodeOn(at(facing(t, 95), 0).Poser, hero, "@rightGrip", 40), nodeOn(p, hero, "@rightGrip", 40))

	_, _, err := at(facing(t, 300), 60).HandOver(sword)
	assert.ErrorContains(t, err, "cm closer")
	_, _, err = at(facing(t, 95), 2).HandOver(sword)
	assert.ErrorContains(t, err, "nothing holds")
}

func TestABlendedPickUpStartsWhereThePropLies(t *testing.T) {
	d := valid(t)(ChangeRig(facing(t, 95), sword, 0, func(r *doc.Rig) { r.BlendFrames = 20 }))
	assertNoJump(t, at(d, 0).Poser, 0, 30)
}

func TestJointRigsStartOnLikelyTargets(t *testing.T) {
	s := at(facing(t, 95), 30)
	assert.Equal(t, Target{rivalHand.BindingID, "@head"}, s.JointTarget(hero, doc.RigAim))
	d := valid(t)(s.AddRig(hero, doc.RigIK, s.JointTarget(hero, doc.RigIK)))
	assert.Equal(t, "@leftGrip", d.Bindings[hero].Rigs[0].Node, "the right hand holds the sword")
	for frame, weight := range map[int]float64{15: 0, 30: 1, 60: 1, 75: 0} {
		assert.InDelta(t, weight, at(d, frame).Poser.Value(hero, "Rig.IK.weight", at(d, frame).time()).Float(), 1e-9)
	}
	_, err := s.AddRig(sword, doc.RigIK, heroHand)
	assert.ErrorContains(t, err, "no chain of joints")
}

func TestTheExportPosesJointsAsTheRigsDo(t *testing.T) {
	d := valid(t)(at(handedOver(t), 50).AddRig(hero, doc.RigAim, Target{rivalHand.BindingID, "@leftFoot"})).Clone()
	d.Tracks = append(d.Tracks, doc.NewTrack("Nod", "", doc.TrackProperty, heroHand.BindingID, doc.JointPropertyPath("@head"),
		doc.Keyframe{ID: "N0", Value: doc.RotatorValue(0, 0, 0)}, doc.Keyframe{ID: "N1", Frame: 90, Value: doc.RotatorValue(20, 5, 0)}))
	stage := at(d, 0).Poser
	result, err := bake.ExportScene(t.Context(), (*public.Scene)(stage.Scene()), doc.ExportSettings{Oversample: 8})
	require.NoError(t, err)

	// The game is the clips, with no rigs, under the exported joint tracks.
	game, joints := d.Clone(), map[string]int{}
	game.Rate, game.Duration, game.Tracks = result.Document.Rate, result.Document.Duration, nil
	game.Bindings = []doc.Binding{d.Bindings[hero], d.Bindings[rival]}
	for i := range game.Bindings {
		game.Bindings[i].Rigs, game.Bindings[i].Clips = nil, []doc.Clip{{ID: "C", Animation: "Idle", EndFrame: 960, Speed: 1, Loop: true}}
	}
	game.Specs, game.Curves = result.Document.Specs, result.Document.Curves
	for _, track := range result.Document.Tracks {
		if kinds.Of(track) == kinds.JointRotation {
			game.Tracks = append(game.Tracks, track)
			joints[track.BindingID]++
		}
	}
	assert.Equal(t, map[string]int{heroHand.BindingID: 7, rivalHand.BindingID: 4}, joints, "an arm and the spine; three more up to the head")
	played := pose.Compile(engine.Compile(game), models).Poser()
	for frame := 0.0; frame < 120; frame += 0.37 {
		for binding := range game.Bindings {
			for _, name := range []string{"@rightGrip", "@leftGrip", "@head"} {
				off := nodeOn(stage, binding, name, frame).Sub(nodeOn(played, binding, name, 8*frame))
				require.Less(t, off.Len(), 0.1, "%s on %g", name, frame)
			}
		}
	}
}
