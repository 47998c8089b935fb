package cast

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

func TestWalksOnAPathMatchTheirStridesByDefault(t *testing.T) {
	walk, idle := doc.NewClip("A", "Walk", 0, 30), doc.NewClip("B", "Idle", 30, 60)
	d := testkit.Walking(builtin.Figure, "Walk")
	d.Bindings[0].Clips, d.Bindings[0].Rigs, d.Tracks = []doc.Clip{walk, idle}, nil, nil
	scene := pose.Compile(engine.Compile(d), pose.Files(""))
	assert.Equal(t, walk, WithDefaultStride(scene, 0, walk), "with no Path")

	onPath, err := Stage{Poser: scene.Poser()}.AddRig(0, doc.RigPath, Target{})
	require.NoError(t, err)
	want := walk
	want.MatchStride, want.Loop = true, true
	assert.Equal(t, []doc.Clip{want, idle}, onPath.Bindings[0].Clips)

	scene = pose.Compile(engine.Compile(onPath), pose.Files(""))
	assert.Equal(t, want, WithDefaultStride(scene, 0, walk))
	assert.Equal(t, idle, WithDefaultStride(scene, 0, idle))
	_, err = MatchStride(scene, 0, idle)
	assert.EqualError(t, err, "Idle has no stride to match: its feet take no steps over the ground")
}
