package raster

import (
	"encoding/binary"
	"image"
	"math"

	"cueline/internal/character"
)

// texel holds red, green, blue and alpha 16 bits apart, so that one multiplication blends all four.
type texel uint64

var channelShift = [4]uint{0, 32, 16, 48}

func (t texel) channel(i int) float32 { return float32(uint8(t>>channelShift[i])) * (1.0 / 255) }

func (t texel) colour() vec { return vec{t.channel(0), t.channel(1), t.channel(2)} }

// texelAt returns the pixel that starts at a byte.
func texelAt(pix []uint8, at int) texel {
	packed := texel(binary.LittleEndian.Uint32(pix[at : at+4 : at+4]))
	return packed&0x00ff00ff | (packed&0xff00ff00)<<24
}

// towards blends t with another by a fraction of 256.
func (t texel) towards(other texel, fraction int) texel {
	return (t*texel(256-fraction) + other*texel(fraction) + 0x0080008000800080) >> 8 & 0x00ff00ff00ff00ff
}

// read filters a texture for a pixel whose neighbour lies the root of stride texels away.
func read(t *character.Texture, u, v, stride float32) texel {
	// Half a level more blur than the least keeps fine patterns from crawling.
	stride *= 2
	if !(stride > 1) {
		return readLevel(t, t.Levels[0], u, v, t.Blocky)
	}
	// A float's bits are nearly its logarithm: here half of it, in 256ths.
	blur := int(math.Float32bits(stride)-math.Float32bits(1)) >> 16
	if blur>>8 >= len(t.Levels)-1 {
		return texelAt(t.Levels[len(t.Levels)-1].Pix, 0)
	}
	// Two levels are mixed only in the middle half of the way between them, which hides the change as well.
	level, fraction := blur>>8, 2*(blur&255)-128
	if fraction <= 0 || fraction >= 256 {
		return readLevel(t, t.Levels[(blur+128)>>8], u, v, false)
	}
	return readLevel(t, t.Levels[level], u, v, false).towards(readLevel(t, t.Levels[level+1], u, v, false), fraction)
}

func readLevel(t *character.Texture, img *image.NRGBA, u, v float32, blocky bool) texel {
	width, height, pix := img.Rect.Max.X, img.Rect.Max.Y, img.Pix
	x, y := int(u*float32(256*width)), int(v*float32(256*height))
	if blocky {
		return texelAt(pix, wrap(y>>8, height, t.WrapV)*img.Stride+4*wrap(x>>8, width, t.WrapU))
	}
	x, y = x-128, y-128
	left, right, above, below := x>>8, x>>8+1, y>>8, y>>8+1
	if uint(left) >= uint(width-1) || uint(above) >= uint(height-1) {
		left, right = wrap(left, width, t.WrapU), wrap(right, width, t.WrapU)
		above, below = wrap(above, height, t.WrapV), wrap(below, height, t.WrapV)
	}
	left, right, above, below = 4*left, 4*right, above*img.Stride, below*img.Stride
	upper := texelAt(pix, above+left).towards(texelAt(pix, above+right), x&255)
	return upper.towards(texelAt(pix, below+left).towards(texelAt(pix, below+right), x&255), y&255)
}

func wrap(i, size int, how character.Wrap) int {
	switch how {
	case character.Clamp:
		return max(0, min(i, size-1))
	case character.Mirror:
		i = (i%(2*size) + 2*size) % (2 * size)
		return min(i, 2*size-1-i)
	default:
		return (i%size + size) % size
	}
}
