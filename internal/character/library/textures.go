package library

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // a format of textures
	_ "image/png"  // a format of textures

	_ "golang.org/x/image/webp" // a format of textures

	"cueline/internal/character"
	"cueline/internal/gltf/asset"
)

// keptSide is the most pixels across that are kept of a texture; a stage shows no more.
const keptSide = 2048

// OpenGL's numbers.
const (
	nearestFilter = 9728
	clampWrap     = 33071
	mirrorWrap    = 33648
)

var wraps = map[asset.Whole]character.Wrap{clampWrap: character.Clamp, mirrorWrap: character.Mirror}

// mipChain is an image and its mipmaps. It is nil for an image that cannot be shown.
type mipChain []*image.NRGBA

// texture returns nil, and notes why, for one that cannot be shown: the shape is still of use.
func (r *reader) texture(index asset.Whole) (*character.Texture, error) {
	from, err := item(r.Textures, index, "texture")
	if err != nil {
		return nil, err
	}
	source := from.Source
	if webp := from.Extensions.WebP; source == nil && webp != nil {
		source = &webp.Source
	}
	if source == nil {
		if from.Extensions.KTX2 != nil {
			r.note("KTX2 textures are not drawn; export the file again with PNG or JPEG.")
		} else {
			r.note("Texture %d has no PNG, JPEG or WebP image, and is not drawn.", index)
		}
		return nil, nil
	}
	levels, err := r.images.get(*source, r.image)
	if levels == nil {
		return nil, err
	}
	t := &character.Texture{Levels: levels}
	if from.Sampler != nil {
		s, err := item(r.Samplers, *from.Sampler, "sampler")
		if err != nil {
			return nil, fmt.Errorf("texture %d: %w", index, err)
		}
		t.WrapU = wraps[s.WrapS]
		t.WrapV = wraps[s.WrapT]
		t.Blocky = s.MagFilter == nearestFilter
	}
	return t, nil
}

func (r *reader) image(index asset.Whole) (mipChain, error) {
	skip := func(why error) (mipChain, error) {
		r.note("A texture is not drawn: %v.", why)
		return nil, nil
	}
	data, err := r.Image(index)
	if err != nil {
		return skip(err)
	}
	size, _, err := image.DecodeConfig(asset.Buffered(data))
	if err != nil || size.Width == 0 || size.Height == 0 {
		return skip(fmt.Errorf("image %d is no whole PNG, JPEG or WebP", index))
	}
	if max(size.Width, size.Height) > asset.MaxTextureSide {
		return nil, fmt.Errorf("image %d is %d × %d pixels, over the limit of 8,192 a side", index, size.Width, size.Height)
	}
	r.pixels += int64(size.Width * size.Height)
	if r.pixels > maxTexturePixels {
		return nil, errors.New("the textures have more pixels than the limit of 512 megapixels in all")
	}
	decoded, _, err := image.Decode(asset.Buffered(data))
	if err != nil {
		return skip(fmt.Errorf("image %d is damaged (%w)", index, err))
	}
	return mipmaps(straight(decoded)), nil
}

// straight returns the picture with colours that are not multiplied by their alpha.
func straight(decoded image.Image) *image.NRGBA {
	if ready, is := decoded.(*image.NRGBA); is {
		return ready
	}
	out := image.NewNRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	var target draw.Image = out
	if o, says := decoded.(interface{ Opaque() bool }); says && o.Opaque() {
		target = (*image.RGBA)(out) // the same bytes, by draw's fast paths
	}
	draw.Draw(target, out.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return out
}

func mipmaps(level *image.NRGBA) (levels mipChain) {
	for {
		w, h := level.Rect.Dx(), level.Rect.Dy()
		if max(w, h) <= keptSide {
			levels = append(levels, level)
		}
		if w == 1 && h == 1 {
			return levels
		}
		half := image.NewNRGBA(image.Rect(0, 0, (w+1)/2, (h+1)/2))
		for y := range half.Rect.Dy() {
			above := level.Pix[2*y*level.Stride:]
			below := level.Pix[min(2*y+1, h-1)*level.Stride:]
			out := half.Pix[y*half.Stride:]
			for x := range half.Rect.Dx() {
				left, right := 8*x, 4*min(2*x+1, w-1)
				for c := range 4 {
					out[4*x+c] = uint8((uint(above[left+c]) + uint(above[right+c]) + uint(below[left+c]) + uint(below[right+c]) + 2) / 4)
				}
			}
		}
		level = half
	}
}
