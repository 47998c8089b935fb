package library

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"cueline/internal/character"
	"cueline/internal/gltf/asset"
)

// surface is a material, with the way to its textures' coordinates.
type surface struct {
	character.Material
	use, emissiveUse, transmissionUse *asset.TextureUse
}

var plain = surface{Material: character.Material{Color: mgl32.Vec4{1, 1, 1, 1}}}

// paint gives a part its material, colours and texture coordinates.
func (r *reader) paint(part *character.Part, p *asset.Primitive) (err error) {
	s := &plain
	if p.Material != nil {
		if s, err = r.materials.get(*p.Material, r.material); err != nil {
			return err
		}
	}
	part.Material = &s.Material
	if accessor, has := p.Attributes.Others["COLOR_0"]; has {
		if part.Colors, err = r.colors(accessor, len(part.Positions)); err != nil {
			return fmt.Errorf("COLOR_0: %w", err)
		}
	}
	read := func(texture *character.Texture, use *asset.TextureUse) (uvs []mgl32.Vec2) {
		if texture != nil && err == nil {
			uvs, err = r.coordinates(use, p.Attributes.Others, len(part.Positions))
		}
		return uvs
	}
	part.UVs = read(s.Texture, s.use)
	part.EmissiveUVs = read(s.EmissiveTexture, s.emissiveUse)
	part.TransmissionUVs = read(s.TransmissionTexture, s.transmissionUse)
	return err
}

func (r *reader) colors(accessor asset.Whole, count int) ([]mgl32.Vec4, error) {
	width := 4
	if accessor < asset.Whole(len(r.Accessors)) && r.Accessors[accessor].Type == "VEC3" {
		width = 3
	}
	numbers, err := r.read(accessor, width, count)
	if err != nil {
		return nil, err
	}
	colors := make([]mgl32.Vec4, count)
	for i := range colors {
		colors[i][3] = 1
		for c := range width {
			colors[i][c] = mgl32.Clamp(numbers[width*i+c], 0, 1)
		}
	}
	return colors, nil
}

func (r *reader) coordinates(use *asset.TextureUse, attributes map[string]asset.Whole, count int) ([]mgl32.Vec2, error) {
	set, place := use.TexCoord, mgl32.Ident3()
	if t := use.Extensions.Transform; t != nil {
		place = mgl32.Translate2D(float32(t.Offset[0]), float32(t.Offset[1])).Mul3(mgl32.HomogRotate2D(float32(-t.Rotation)))
		if t.Scale != nil {
			place = place.Mul3(mgl32.Scale2D(float32(t.Scale[0]), float32(t.Scale[1])))
		}
		if t.TexCoord != nil {
			set = *t.TexCoord
		}
	}
	name := fmt.Sprintf("TEXCOORD_%d", set)
	accessor, has := attributes[name]
	if !has {
		r.note("A mesh with no %s is drawn without its texture.", name)
		return nil, nil
	}
	numbers, err := r.read(accessor, 2, count)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	uvs := make([]mgl32.Vec2, count)
	for i := range uvs {
		uvs[i] = place.Mul3x1(mgl32.Vec3{numbers[2*i], numbers[2*i+1], 1}).Vec2()
	}
	return uvs, nil
}

func (r *reader) material(index asset.Whole) (*surface, error) {
	from, err := item(r.Materials, index, "material")
	if err != nil {
		return nil, err
	}
	s, factor := plain, from.PBR.BaseColorFactor
	s.use = from.PBR.BaseColorTexture
	s.DoubleSided = from.DoubleSided
	s.Unlit = from.Extensions.Unlit != nil
	if old := from.Extensions.Glossy; old != nil {
		factor, s.use = old.DiffuseFactor, old.DiffuseTexture
	}
	if factor != nil {
		for i, n := range factor {
			s.Color[i] = unit(n)
		}
	}
	switch from.AlphaMode {
	case "MASK":
		s.Cutoff = 0.5
		if from.AlphaCutoff != nil {
			s.Cutoff = float32(*from.AlphaCutoff)
		}
	case "BLEND":
		s.Blended = true
	}
	if from.NormalTexture != nil {
		r.note("Normal maps are not drawn.")
	}
	if !s.Unlit {
		s.setEmissionAndTransmission(from)
	}
	read := func(use *asset.TextureUse) (texture *character.Texture) {
		if use != nil && err == nil {
			texture, err = r.texture(use.Index)
		}
		return texture
	}
	s.Texture = read(s.use)
	s.EmissiveTexture = read(s.emissiveUse)
	s.TransmissionTexture = read(s.transmissionUse)
	if err != nil {
		return nil, fmt.Errorf("material %d: %w", index, err)
	}
	// With its map missing, a material would glow or be glass all over.
	if s.emissiveUse != nil && s.EmissiveTexture == nil {
		s.Emissive = mgl32.Vec3{}
	}
	if s.transmissionUse != nil && s.TransmissionTexture == nil {
		s.Transmission = 0
	}
	return &s, nil
}

func (s *surface) setEmissionAndTransmission(from *asset.Material) {
	strength := 1.0
	if e := from.Extensions.Emission; e != nil && e.Strength != nil {
		strength = *e.Strength
	}
	for i, n := range from.EmissiveFactor {
		s.Emissive[i] = unit(n * strength)
	}
	if s.Emissive != (mgl32.Vec3{}) {
		s.emissiveUse = from.EmissiveTexture
	}
	s.Transmission = unit(from.Extensions.Transmission.Factor)
	if s.Transmission > 0 {
		s.transmissionUse = from.Extensions.Transmission.Texture
	}
}

func unit(n float64) float32 { return float32(max(0, min(n, 1))) }
