package pose_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/assets"
	"cueline/engine"
	"cueline/internal/pose"
)

func TestPosingDoesNotAllocate(t *testing.T) {
	d, err := assets.Example("duel")
	require.NoError(t, err)
	scene := pose.Compile(engine.Compile(d), builtIn)
	poser := scene.Poser()
	assert.Zero(t, testing.AllocsPerRun(1, func() { // after one run that fills the caches
		for frame := range d.Duration {
			at := scene.Frame(float64(frame))
			poser.LiveCamera(at)
			for i := range d.Bindings {
				poser.Pose(i, at)
				poser.Nodes(i, at)
			}
		}
	}))
}
