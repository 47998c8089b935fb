package stage

import (
	"image/color"

	"cueline/internal/render/paint"
)

// palette holds the stage's colours for one theme.
type palette struct {
	sky, horizon, ground, letterbox color.NRGBA
	grid, shadow, text, plate       color.NRGBA
	selected, camera, liveCamera    color.NRGBA
	rig                             color.NRGBA
	axes                            [3]color.NRGBA
	tints                           [10]color.NRGBA
}

// No tint is near the orange of the selection or the red of the live camera.
var (
	darkPalette = palette{
		sky: paint.RGB(0x1b1f28), horizon: paint.RGB(0x323946), ground: paint.RGB(0x24272d), letterbox: paint.RGB(0x0e0f12),
		grid: paint.RGBA(0xc8d4ec48), shadow: paint.RGBA(0x00000070), text: paint.RGB(0xe4e8ef), plate: paint.RGBA(0x111318b8),
		selected: paint.RGB(0xffae3d), camera: paint.RGB(0x9aa5b8), liveCamera: paint.RGB(0xf2707a), rig: paint.RGB(0x4fd8e8),
		axes: [3]color.NRGBA{paint.RGB(0xef5f5f), paint.RGB(0x6fcf6a), paint.RGB(0x5b9dff)},
		tints: [...]color.NRGBA{
			paint.RGB(0x6db3f8), paint.RGB(0x5fd4b0), paint.RGB(0xb79bf5), paint.RGB(0xb5d66a), paint.RGB(0x8fb8ec), paint.RGB(0x6ad4e6),
			paint.RGB(0x8c95f7), paint.RGB(0x74cf7a), paint.RGB(0xe0d9a0), paint.RGB(0xd58cf0),
		},
	}
	lightPalette = palette{
		sky: paint.RGB(0xd3e1f2), horizon: paint.RGB(0xf4f6f9), ground: paint.RGB(0xe2e4e8), letterbox: paint.RGB(0x2a2d33),
		grid: paint.RGBA(0x2a344858), shadow: paint.RGBA(0x10182840), text: paint.RGB(0x1d222b), plate: paint.RGBA(0xffffffd0),
		selected: paint.RGB(0xf58a0a), camera: paint.RGB(0x748095), liveCamera: paint.RGB(0xdb4455), rig: paint.RGB(0x0aa3bd),
		axes: [3]color.NRGBA{paint.RGB(0xd63b3b), paint.RGB(0x2f9a3a), paint.RGB(0x2b6fe0)},
		tints: [...]color.NRGBA{
			paint.RGB(0x3f8fe6), paint.RGB(0x22a986), paint.RGB(0x9270e3), paint.RGB(0x7fa82c), paint.RGB(0x4a78b8), paint.RGB(0x23a4bd),
			paint.RGB(0x5f6be0), paint.RGB(0x3fa449), paint.RGB(0xa39a52), paint.RGB(0xb05cd4),
		},
	}
)

// Colours are the colours for marks that are drawn over the stage.
type Colours struct {
	// Edge goes round a gizmo, so that it shows on anything.
	Selected, Gizmo, Edge color.NRGBA
	// Live is the colour of the live camera.
	Rig, Live color.NRGBA
	Axes      [3]color.NRGBA
}

// Colours returns those of the last picture's palette.
func (s *Stage) Colours() Colours {
	return Colours{s.palette.selected, paint.RGB(0xffffff), paint.RGBA(0x111318d0), s.palette.rig, s.palette.liveCamera, s.palette.axes}
}
