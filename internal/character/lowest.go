package character

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Lowest returns the height of the lowest point at rest, where a step along each of the model's axes rises by one of the heights.
func (ms *Measures) Lowest(heights mgl64.Vec3) float64 {
	if ms.lowest != nil {
		return ms.lowest(heights)
	}
	lowest := math.Inf(1)
	for _, point := range ms.Rest.Points() {
		lowest = min(lowest, point.Dot(heights))
	}
	return lowest
}

// lowestVertex returns Lowest for a model that is no humanoid. It gathers the vertices when it is first asked.
func (m *Model) lowestVertex(hidden []string) func(heights mgl64.Vec3) float64 {
	hidden = slices.Clone(hidden)
	vertices := sync.OnceValue(func() (all []mgl32.Vec3) {
		m.visitVertices(hidden, mgl64.Ident4(), func(vertex mgl32.Vec3, _ int) { all = append(all, vertex) })
		return all
	})
	return func(heights mgl64.Vec3) float64 {
		lowest := math.Inf(1)
		for _, v := range vertices() {
			lowest = min(lowest, heights.Dot(mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}))
		}
		return lowest
	}
}
