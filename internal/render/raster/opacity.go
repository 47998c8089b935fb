package raster

import (
	"github.com/go-gl/mathgl/mgl32"

	"cueline/internal/character"
)

// Opacity returns the fraction of what is behind it that a surface hides, where a ray has hit it.
func Opacity(hit *character.Hit) float32 {
	part, material := hit.Part, hit.Part.Material
	if material.Cutoff == 0 && !material.Blended && material.Transmission == 0 {
		return 1
	}
	corners := &part.Triangles[hit.Triangle]
	sample := func(t *character.Texture, uvs []mgl32.Vec2, channel int) float32 {
		if t == nil || uvs == nil {
			return 1
		}
		uv := uvs[corners[0]].Mul(hit.Weights[0]).Add(uvs[corners[1]].Mul(hit.Weights[1])).Add(uvs[corners[2]].Mul(hit.Weights[2]))
		return read(t, uv[0], uv[1], 0).channel(channel)
	}
	alpha := material.Color[3] * sample(material.Texture, part.UVs, 3)
	if part.Colors != nil {
		alpha *= hit.Weights.Dot(mgl32.Vec3{part.Colors[corners[0]][3], part.Colors[corners[1]][3], part.Colors[corners[2]][3]})
	}
	if !material.Blended {
		if alpha < material.Cutoff {
			return 0
		}
		alpha = 1
	}
	return alpha * (1 - clearness(material)*sample(material.TransmissionTexture, part.TransmissionUVs, 0))
}
