package gltf

import (
	"cmp"

	"cueline/doc"
	"cueline/internal/gltf/asset"
)

// defaultLens is written for a camera that has none.
var defaultLens = doc.Lens{AspectRatio: 16.0 / 9, Near: 10, Far: 1_000_000}

// lensOf returns nil for the default.
func lensOf(p *asset.Perspective) *doc.Lens {
	lens := possibleLens(doc.Lens{AspectRatio: p.AspectRatio, Near: tidy(p.ZNear * centimetresPerMetre),
		Far: tidy(p.ZFar * centimetresPerMetre)})
	if lens == defaultLens || lens == (doc.Lens{}) {
		return nil
	}
	return &lens
}

// possibleLens leaves unsaid whatever no camera could have.
func possibleLens(lens doc.Lens) doc.Lens {
	if !(lens.AspectRatio > 1e-6 && lens.AspectRatio < 1e6) {
		lens.AspectRatio = 0
	}
	if !(lens.Near > 0 && fitsFloat32(numbers{lens.Near})) {
		lens.Near = 0
	}
	if !(lens.Far > cmp.Or(lens.Near, defaultLens.Near) && fitsFloat32(numbers{lens.Far})) {
		lens.Far = 0
	}
	return lens
}

// aspectOf returns the shape of picture by which a field of view is converted.
func aspectOf(lens *doc.Lens) float64 {
	return cmp.Or(possibleLens(*cmp.Or(lens, &defaultLens)).AspectRatio, defaultLens.AspectRatio)
}

// perspective leaves out what the lens does. In glTF that means the window's shape, and no far plane.
func perspective(lens *doc.Lens) *asset.Perspective {
	l := possibleLens(*cmp.Or(lens, &defaultLens))
	return &asset.Perspective{
		AspectRatio: l.AspectRatio,
		ZNear:       tidy(cmp.Or(l.Near, defaultLens.Near) / centimetresPerMetre), ZFar: tidy(l.Far / centimetresPerMetre),
	}
}
