package gltf_test

import (
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/engine/bake"
	"cueline/persistence/gltf"
)

// capture returns a GLB like motion capture: 1,000 tracks, half of them rotations
// that tumble through the poles, with a key on every frame.
func capture(frames int) string {
	const nodes = 500
	s := &sketch{nodes: "[" + strings.Repeat("{},", nodes-1) + "{}]"}
	times := make([]float32, frames)
	for i := range times {
		times[i] = float32(i) / 30
	}
	input := s.floats(1, times...)
	for node := range nodes {
		var places, turns []float32
		for i := range frames {
			sin, cos := math.Sincos(float64(node) + float64(i)/20)
			places = append(places, float32(sin), float32(cos), float32(i)/100)
			turns = append(turns, packed(turn(120*sin, math.Sin(float64(node)), cos, 1))...)
		}
		s.drive(fmt.Sprintf(`{"node":%d,"path":"translation"}`, node), "LINEAR", input, s.floats(3, places...))
		s.drive(fmt.Sprintf(`{"node":%d,"path":"rotation"}`, node), "LINEAR", input, s.floats(4, turns...))
	}
	return s.glb()
}

func eachSize(b *testing.B, run func(b *testing.B, content string)) {
	for _, frames := range []int{100, 1000} {
		content := capture(frames)
		b.Run(fmt.Sprint("keys=", 1000*frames), func(b *testing.B) {
			b.ReportAllocs()
			run(b, content)
		})
	}
}

func BenchmarkImport(b *testing.B) {
	eachSize(b, func(b *testing.B, content string) {
		for b.Loop() {
			_, _, err := tryImport(content, 0)
			require.NoError(b, err)
		}
	})
}

func BenchmarkExport(b *testing.B) {
	eachSize(b, func(b *testing.B, content string) {
		d, _ := imported(b, content)
		for b.Loop() {
			_, err := exportWithin(b.Context(), io.Discard, d, gltf.Binary, bake.DefaultTolerance)
			require.NoError(b, err)
		}
	})
}

func BenchmarkRefusal(b *testing.B) {
	for name, content := range overLimits() {
		b.Run(name, func(b *testing.B) {
			text := content()
			b.ReportAllocs()
			for b.Loop() {
				_, _, err := tryImport(text, 0)
				require.ErrorContains(b, err, name)
			}
		})
	}
}
