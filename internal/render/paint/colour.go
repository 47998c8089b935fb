package paint

import (
	"encoding/binary"
	"image/color"

	"cueline/internal/sys/scalar"
)

const (
	// full is the weight of an opaque colour.
	full = 256
	// lanes picks the four bytes that spread leaves 16 bits apart.
	lanes  = 0x00ff00ff00ff00ff
	halves = 0x0080008000800080
)

// blender is a colour made ready to blend all four channels in one multiplication.
type blender struct {
	channels uint64
	alpha    uint64
}

func newBlender(c color.NRGBA) blender {
	opaque := uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 0xff<<24
	return blender{spread(opaque), uint64(c.A) + uint64(c.A>>7)}
}

func spread(rgba uint32) uint64 { return (uint64(rgba) | uint64(rgba)<<24) & lanes }

// blend lays the colour over the first pixel of pix, of which it covers 0..255.
func (k blender) blend(pix []uint8, cover uint8) {
	weight := k.alpha * (uint64(cover) + uint64(cover>>7)) >> 8
	mixed := (k.channels*weight + spread(binary.LittleEndian.Uint32(pix))*(full-weight) + halves) >> 8 & lanes
	binary.LittleEndian.PutUint32(pix, uint32(mixed|mixed>>24))
}

// RGB returns the colour that is written 0xRRGGBB.
func RGB(hex uint32) color.NRGBA { return RGBA(hex<<8 | 0xff) }

// RGBA returns the colour that is written 0xRRGGBBAA.
func RGBA(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 24), G: uint8(hex >> 16), B: uint8(hex >> 8), A: uint8(hex)}
}

// Fade returns c with its opacity multiplied by a fraction in 0..1.
func Fade(c color.NRGBA, fraction float64) color.NRGBA {
	c.A = uint8(float64(c.A)*scalar.Unit(fraction) + 0.5)
	return c
}

// Mix returns the colour a fraction of the way from a to b.
func Mix(a, b color.NRGBA, fraction float64) color.NRGBA {
	fraction = scalar.Unit(fraction)
	mix := func(from, to uint8) uint8 { return uint8(float64(from) + (float64(to)-float64(from))*fraction + 0.5) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}
