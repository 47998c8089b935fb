package stage

import (
	"image"
	"image/color"
	"slices"

	"cueline/internal/pose"
	"cueline/internal/render/raster"
)

// OnionSkin is the selected binding's model at another time. The alpha of its colour is its opacity.
type OnionSkin struct {
	Time   pose.Time
	Colour color.NRGBA
}

// onionSkins is the picture that they are drawn in before they are blended into the stage's.
type onionSkins struct {
	solids solids
	image  *image.RGBA
}

// drawOnionSkins blends them over all that they are in front of, except the model itself.
func (s *Stage) drawOnionSkins(img *image.RGBA, scale float64) {
	i, skins := s.selected, &s.onionSkins
	if len(s.OnionSkins) == 0 || i == none || s.scene.Model(i) == nil || !s.shows(i) {
		return
	}
	if skins.image == nil || skins.image.Rect != img.Rect {
		skins.image = image.NewRGBA(img.Rect)
	}
	skins.solids.begin(&s.lens, s.palette, nil, scale, img.Rect)
	m := s.scene.Model(i)
	for n, skin := range s.OnionSkins {
		look := raster.Instance{Owner: n, Tint: untinted}
		place := s.scene.poser.Pose(i, skin.Time).Matrix()
		skeletonPose, matrices := s.scene.skeletonPose(i, skin.Time)
		for _, node := range s.scene.nodes[i].meshes {
			skins.solids.AddNode(m, node, matrices, slices.Clone(m.Weights(skeletonPose, node)), place, look)
		}
	}
	skins.solids.Draw(skins.image)
	box := skins.solids.box
	for y := range box.Dy() {
		for x := range box.Dx() {
			n, nearness := skins.solids.At(x, y)
			if nearness == 0 {
				continue
			}
			if owner, front := s.solids.At(x, y); front == 0 || owner != i && front < nearness {
				at := box.Min.Add(image.Pt(x, y))
				img.SetRGBA(at.X, at.Y, tinted(img.RGBAAt(at.X, at.Y), skins.image.RGBAAt(at.X, at.Y), s.OnionSkins[n].Colour))
			}
		}
	}
}

// tinted blends a colour over a pixel, as bright as the onion skin is there, so that its shape shows.
func tinted(under, skin color.RGBA, colour color.NRGBA) color.RGBA {
	brightness, opacity := 0.55+0.45*float64(max(skin.R, skin.G, skin.B))/255, float64(colour.A)/255
	mix := func(from, to uint8) uint8 { return uint8(float64(from)*(1-opacity) + float64(to)*brightness*opacity) }
	return color.RGBA{R: mix(under.R, colour.R), G: mix(under.G, colour.G), B: mix(under.B, colour.B), A: under.A}
}
