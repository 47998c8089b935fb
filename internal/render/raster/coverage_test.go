package raster_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"cueline/internal/character"
	"cueline/internal/render/raster"
)

// crumpled is a sheet of 8 × 8 cells about a point, folded every way. Every other triangle has vertices of its own.
func crumpled(random *rand.Rand, middle mgl32.Vec3, size float32) *character.Part {
	const side = 9
	part := wall(1, 1)
	part.Positions, part.UVs, part.Triangles = nil, nil, nil
	for i := range side * side {
		jolt := mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(0.3)
		part.Positions = append(part.Positions,
			middle.Add(jolt.Add(mgl32.Vec3{0, float32(i%side)/side - 0.5, float32(i/side)/side - 0.5}).Mul(size)))
	}
	for i := range uint32(side * (side - 1)) {
		if n := uint32(len(part.Positions)); i%side < side-1 {
			part.Positions = append(part.Positions, part.Positions[i], part.Positions[i+side+1], part.Positions[i+side])
			part.Triangles = append(part.Triangles, [3]uint32{i, i + 1, i + side + 1}, [3]uint32{n, n + 1, n + 2})
		}
	}
	return part
}

// covered returns the least and the most samples of a pixel that the triangles can be said to cover, trying each against each.
func covered(triangles [][3]mgl64.Vec2, x, y int) (least, most float64) {
	const doubt = 1e-3
	for _, s := range [...]mgl64.Vec2{{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}} {
		p, deepest := s.Add(mgl64.Vec2{float64(x), float64(y)}), math.Inf(-1)
		for _, t := range triangles {
			if p[0] < min(t[0][0], t[1][0], t[2][0])-doubt || p[0] > max(t[0][0], t[1][0], t[2][0])+doubt {
				continue
			}
			var inside [3]float64
			for i := range t {
				along, to := t[(i+1)%3].Sub(t[i]), p.Sub(t[i])
				inside[i] = (along[0]*to[1] - along[1]*to[0]) / along.Len()
			}
			deepest = max(deepest, min(inside[0], inside[1], inside[2]), -max(inside[0], inside[1], inside[2]))
		}
		if deepest > doubt {
			least++
		}
		if deepest > -doubt {
			most++
		}
	}
	return least, most
}

func TestAMeshAndItsShadowCoverTheSamplesThatTheirTrianglesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	v := view()
	v.Box, v.CentreX, v.CentreY, v.Focal = image.Rect(0, 0, 40, 40), 20, 20, 20
	// From triangles far smaller than a pixel to ones that leave the picture on three sides.
	for _, size := range []float32{8, 20, 50, 90, 130} {
		part := crumpled(random, mgl32.Vec3{170, size - 50, 105}, size)
		_, img := draw(v, raster.Instance{CastsShadow: true}, part)
		var faces, shadows [][3]mgl64.Vec2
		for _, corners := range part.Triangles {
			var face, shadow [3]mgl64.Vec2
			for i, corner := range corners {
				x, y, z := float64(part.Positions[corner][0]), float64(part.Positions[corner][1]), float64(part.Positions[corner][2])
				face[i] = mgl64.Vec2{20 + 20*y/x, 20 - 20*(z-100)/x}
				// The sun is at (0.36, 0.48, 0.8).
				x, y = x-0.45*z, y-0.6*z
				shadow[i] = mgl64.Vec2{20 + 20*y/x, 20 + 20*100/x}
			}
			faces, shadows = append(faces, face), append(shadows, shadow)
		}
		var sum [2]float64
		for i := range 40 * 40 {
			// The mesh is white and the shadow blue.
			pixel := img.RGBAAt(i%40, i/40)
			for k, layer := range [...]struct {
				level     uint8
				triangles [][3]mgl64.Vec2
			}{{pixel.R, faces}, {pixel.B, append(shadows, faces...)}} {
				least, most := covered(layer.triangles, i%40, i/40)
				got := math.Round(float64(layer.level) / 255 * 4)
				require.True(t, least <= got && got <= most, "size %v, pixel %d, layer %d: %v samples, not %v", size, i, k, got, least)
				sum[k] += got
			}
		}
		require.Positive(t, sum[0])
		require.Greater(t, sum[1], sum[0])
	}
}
