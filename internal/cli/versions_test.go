package cli

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
)

// The poses beside each frozen file are what `cueline pose` printed for it in the release that first wrote it, or for
// version 1 in release 2.
func TestFrozenFilesOpenWholeAndPoseAsTheyDid(t *testing.T) {
	type wholePose struct {
		printedPose
		Scale       doc.Vector
		FieldOfView float64
		BVisible    bool
	}
	for _, version := range []string{"1", "2", "3"} {
		t.Run(version, func(t *testing.T) {
			file := testkit.Path("testdata", "versions", version+".json")
			var saved, reopened any
			require.NoError(t, json.Unmarshal(testkit.ReadFile(t, file), &saved))
			require.NoError(t, json.Unmarshal([]byte(run(t, "", "fmt", file).stdout), &reopened))
			assert.Equal(t, saved, reopened)

			poses := decodeLines[wholePose](t, string(testkit.ReadFile(t, testkit.Path("testdata", "versions", version+".poses.jsonl"))))
			require.NotEmpty(t, poses)
			for _, want := range poses {
				out := run(t, "", "pose", file, "--binding", want.BindingID, "--frames", fmt.Sprint(want.Frame))
				got, place := decodeLines[wholePose](t, out.stdout)[0], fmt.Sprint(want.BindingID, " on frame ", want.Frame)
				assert.InDelta(t, 0, vectors.FromDoc(got.Location).Sub(vectors.FromDoc(want.Location)).Len(), 1e-6, place)
				assert.InDelta(t, 0, vectors.FromDoc(got.Scale).Sub(vectors.FromDoc(want.Scale)).Len(), 1e-9, place)
				assert.InDelta(t, 0, euler.Angle(euler.Quat(got.Rotation), euler.Quat(want.Rotation)), 1e-6, place)
				assert.InDelta(t, want.FieldOfView, got.FieldOfView, 1e-9, place)
				assert.Equal(t, []bool{want.BVisible, want.BFilming}, []bool{got.BVisible, got.BFilming}, place)
			}
		})
	}
}
