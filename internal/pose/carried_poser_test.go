package pose_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/assets"
	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

func TestAPoserCarriedOverEditsFramesAsAFreshOne(t *testing.T) {
	duel, err := assets.Example("duel")
	require.NoError(t, err)
	poser := pose.Compile(engine.Compile(duel), pose.Files("")).Poser()
	var floats []int
	for i, track := range duel.Tracks {
		if track.ValueType() == doc.TypeFloat {
			floats = append(floats, i)
		}
	}
	testkit.Property(t, func(t *rapid.T) {
		program := poser.Scene().Program()
		track := program.Document().Tracks[rapid.SampledFrom(floats).Draw(t, "track")]
		key := track.Keys.At(rapid.IntRange(0, track.Keys.Len()-1).Draw(t, "key"))
		at := poser.Scene().Frame(float64(key.Frame))
		poser.LiveCamera(at)
		by := edit.Offset{Values: map[string]doc.Channels{track.ID: {(0.5 - key.Value.Float()) * testkit.Number(t, 0.01, 0.2)}}}
		d, err := edit.MoveKeys(program.Document(), doc.NewKeySet(doc.KeyRef{Track: track.ID, Key: key.ID}), by, edit.Refuse)
		require.NoError(t, err)
		poser = poser.For(poser.Scene().Update(program.Update(d)))
		want, _ := poser.Scene().Poser().LiveCamera(at)
		got, _ := poser.LiveCamera(at)
		require.Equal(t, want, got)
	})
}
