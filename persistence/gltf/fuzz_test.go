package gltf_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/engine"
	"cueline/engine/bake"
	"cueline/internal/dev/testkit"
	"cueline/persistence/gltf"
)

// Whatever imports must validate with no issue, survive Save and Open, and export.
func FuzzImport(f *testing.F) {
	times := []float32{0, 0.5, 1.01}
	rig := &sketch{
		nodes: `[{"name":"Eye","camera":0,"children":[1],"rotation":[0,1,0,1]},{"mesh":0},{"matrix":[0,0,-2,0,0,3,0,0,4,0,0,0,1,2,3,1]}]`,
		more:  `"cameras":[{"perspective":{"yfov":1,"aspectRatio":2}}],"meshes":[{"primitives":[{"targets":[{},{}]}],"extras":{"targetNames":["A"]}}],`,
	}
	rig.point("/cameras/0/perspective/yfov", 1, times, 1, 0.5, 2).animate(1, "weights", "STEP", times, 0, 1, 2, 3, 4, 5)
	turns := packed(turn(0, 1, 0, 0), turn(100, 0.01, 0, 1), turn(170, 1, 2, 3))
	for _, s := range []*sketch{
		slide(), rig, box().animate(0, "rotation", "LINEAR", times, turns...),
		box().animate(0, "rotation", "CUBICSPLINE", times[:2], slices.Concat(turns, turns)...),
		box().animate(0, "weights", "CUBICSPLINE", times, 1, 2, 3, 4, 5, 6, 7, 8, 9),
	} {
		f.Add([]byte(s.String()))
		f.Add([]byte(s.glb()))
	}
	f.Add([]byte(withWeights(sparse(true, 0, 2))))
	f.Add([]byte(withWeights(normalised(5122, []int16{1, 2, 3}))))
	f.Add([]byte("\uFEFF/**/" + zeros(2, 1, 2)))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := gltf.Read("fuzz", strings.NewReader(string(data)), int64(len(data)))
		if err != nil {
			return
		}
		for _, a := range file.Animations() {
			d, _, err := file.Import(t.Context(), a.Index, 0)
			if err != nil {
				continue
			}
			require.Empty(t, slices.Collect(engine.Validate(d).All()))
			saved := testkit.Encode(t, d)
			require.Equal(t, saved, testkit.Encode(t, testkit.Decode(t, saved)))
			if _, err := exportWithin(t.Context(), io.Discard, d, gltf.Binary, bake.DefaultTolerance); err != nil {
				require.ErrorAs(t, err, new(*bake.RefusedError))
			}
		}
	})
}
