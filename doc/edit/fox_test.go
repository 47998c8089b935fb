package edit_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/euler"
	"cueline/persistence/gltf"
)

// The Fox's upper arms swing through gimbal lock twice in each cycle of its walk.
func TestTheFoxKeepsItsWalk(t *testing.T) {
	file, err := gltf.Open(testkit.Shared(t, "gltf", "files", "Fox.glb"))
	require.NoError(t, err)
	const walk, frames = 1, 17
	fox, _, err := file.Import(t.Context(), walk, 24)
	require.NoError(t, err)
	for _, id := range []string{"Track.b_LeftUpperArm_09.Rotation", "Track.b_RightUpperArm_06.Rotation"} {
		track, found := fox.FindTrack(id)
		require.True(t, found)
		d := fox.Clone()
		d.Tracks = []*doc.Track{track}
		seamless, later := must(t)(edit.MakeSeamless(d, allKeys(d))), must(t)(edit.OffsetCycle(d, allKeys(d), 8))
		for frame := 0.0; frame < frames; frame += 0.25 {
			require.Less(t, euler.Angle(poseAt(d, frame), poseAt(seamless, frame)), 2.5, "only the jolt at the seam goes")
			require.Less(t, euler.Angle(poseAt(d, frame), poseAt(later, math.Mod(frame+8, frames))), 0.1)
		}
		sideways, _, fastest := swingOf(d, frames)
		for _, strength := range []float64{0.2, 0.5, 1} {
			softSideways, _, softFastest := swingOf(must(t)(edit.Smooth(d, allKeys(d), strength)), frames)
			assert.Less(t, softSideways, sideways)
			assert.Less(t, softFastest, fastest)
		}
	}
}
