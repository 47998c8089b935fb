package gltf_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/gltf/asset"
	"cueline/persistence/gltf"
)

// slerped plays a LINEAR rotation channel with mathgl's slerp.
func slerped(t *testing.T, file *asset.File, s asset.Sampler) func(seconds float64) mgl64.Mat3 {
	read := func(accessor asset.Whole, width int) (numbers []float64) {
		list, err := file.List(accessor, width)
		require.NoError(t, err)
		stored, err := list.Read()
		require.NoError(t, err)
		for _, n := range stored {
			numbers = append(numbers, float64(n))
		}
		return numbers
	}
	times, values := read(*s.Input, 1), read(*s.Output, 4)
	return func(seconds float64) mgl64.Mat3 {
		next, _ := slices.BinarySearch(times, seconds)
		if next == 0 || next == len(times) {
			return quaternionAxes(values[4*max(next-1, 0):])
		}
		from, to := quat(values[4*next-4:]), quat(values[4*next:])
		if from.Dot(to) < 0 {
			to = to.Scale(-1)
		}
		q := mgl64.QuatSlerp(from, to, (seconds-times[next-1])/(times[next]-times[next-1]))
		return quaternionAxes(append(q.V[:], q.W))
	}
}

func TestEveryJointOfTheModelsIsWithinTheToleranceOrNamed(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"models/Knight.glb", "models/robot.glb", "gltf/files/Fox.glb"} {
		path := testkit.Shared(t, filepath.FromSlash(name))
		file, err := gltf.Open(path)
		require.NoError(t, err)
		raw, err := asset.Open(path)
		require.NoError(t, err)
		tracks := 0
		for i, animation := range raw.Animations {
			d, notes, err := file.Import(t.Context(), i, 0)
			require.NoError(t, err)
			require.Empty(t, slices.Collect(engine.Validate(d).All()))
			for _, ch := range animation.Channels {
				s := animation.Samplers[*ch.Sampler]
				if ch.Target.Path != "rotation" || s.Interpolation != "" && s.Interpolation != asset.Linear {
					continue
				}
				id, worst := d.Bindings[*ch.Target.Node].ID, 0.0
				want, got := slerped(t, raw, s), player(t, d, id, doc.PathRotation)
				for _, seconds := range evenTimes(d.Rate.Seconds(float64(d.Duration)), 4*d.Duration) {
					worst = max(worst, degreesApart(want(seconds), contractAxes(got(seconds))))
				}
				label := fmt.Sprint(animation.Name, " ", id)
				if told := regexp.MustCompile(regexp.QuoteMeta("."+id) +
					`\.Rotation" by ([\d.]+)°`).FindStringSubmatch(strings.Join(notes, "\n")); told != nil {
					amount, _ := strconv.ParseFloat(told[1], 64)
					require.InEpsilon(t, worst, amount, 0.02, label)
					t.Logf("%s strays by %.3g°", label, worst)
				} else {
					require.LessOrEqual(t, worst, 0.101, label)
				}
				tracks++
			}
		}
		require.Positive(t, tracks)
		t.Logf("%s: %d rotation tracks in %d animations", name, tracks, len(raw.Animations))
	}
}
