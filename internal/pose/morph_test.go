package pose_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/pose"
)

func TestAMorphTrackSetsItsTargetInEveryMeshOverAnyClip(t *testing.T) {
	model := character.New([]character.Node{
		{Name: "face", Parent: character.None, Rest: character.Identity(), Weights: []float64{0, 0, 0},
			MorphNames: []string{"Smile", "Jaw"}},
		{Name: "teeth", Rest: character.Identity(), Weights: []float64{0}, MorphNames: []string{"Jaw"}},
	})
	model.AddAnimation("Talk", []character.Channel{{Property: character.Weights, Times: []float32{0}, Values: []float64{0.3, 0.3, 0.3}}})
	d := sceneOf(at("a", "", 0, 0, 0, playing(doc.NewClip("A", "Talk", 0, 5))))
	animate(d, "a", "Morph.Jaw", doc.FloatValue(0), doc.FloatValue(1))
	animate(d, "a", "Morph.2", doc.FloatValue(0.75))
	animate(d, "a", "Morph.Frown", doc.FloatValue(1))
	scene := pose.Compile(engine.Compile(d), func(string) (*pose.Model, error) { return model, nil })

	posed, _ := scene.Poser().Nodes(0, scene.Frame(5))
	assert.Equal(t, []float64{0.3, 0.5, 0.75, 0.5}, posed.Weights)
	assert.Equal(t, 10.0, scene.ModelMoves(0).Max)
	assert.Equal(t, []string{"Smile", "Jaw", "2"}, model.MorphTargets())
	require.Len(t, scene.Missing(), 1)
	assert.Contains(t, scene.Missing()[0].Message, `"Frown"`)
}

func TestLipSyncChangesNoPoseUnlessTheModelMovesForLonger(t *testing.T) {
	d, b := doc.New(doc.NewSequence("S", "", 30, 100)), doc.NewBinding("Speaker", doc.BindingEntity, "Actor.Speaker")
	b.Model, b.Clips = "cueline:figure", []doc.Clip{doc.NewClip("C", "Idle", 0, 50)}
	d.Bindings = []doc.Binding{b}
	models := pose.Files("")
	speakingUntil := func(frame int) *pose.Scene {
		d := d.Clone()
		keys := []doc.Keyframe{doc.NewKeyframe(10, doc.FloatValue(1), ""), doc.NewKeyframe(frame, doc.FloatValue(0), "")}
		d.Tracks = []*doc.Track{doc.NewTrack("Mouth", "", doc.TrackProperty, b.ID, "Morph.viseme_aa", keys...)}
		return pose.Compile(engine.Compile(d), models)
	}
	assert.Equal(t, []pose.Change{{}}, speakingUntil(30).ChangesSince(speakingUntil(20)))
	assert.Equal(t, []pose.Change{{Pose: true}}, speakingUntil(90).ChangesSince(speakingUntil(20)))
}
