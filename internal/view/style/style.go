// Package style holds the colours and text sizes of the editor's two themes.
package style

import (
	"image/color"

	"cueline/internal/render/paint"
)

// Palette holds the colours of a theme.
type Palette struct {
	Light                   bool
	Panel, Canvas, Raised   color.NRGBA
	Outside                 color.NRGBA // of time beyond the sequence
	Grid, GridStrong        color.NRGBA
	Border                  color.NRGBA // of a control
	Text, Dim               color.NRGBA
	Accent, Selected        color.NRGBA
	Error, Warning, Success color.NRGBA
	// Channels holds red, green and blue for X, Y and Z, and Others the colours of shots, blocks and the first single curves.
	Channels [3]color.NRGBA
	Others   [4]color.NRGBA
}

// Dark and Light are the two themes. Text has a WCAG contrast of 4.5:1 with what it is on, and a control 3:1.
var (
	Dark = Palette{
		Panel: paint.RGB(0x23262d), Canvas: paint.RGB(0x1a1c21), Raised: paint.RGB(0x2f333c), Outside: paint.RGB(0x131418),
		Grid: paint.RGB(0x24272e), GridStrong: paint.RGB(0x363a45), Text: paint.RGB(0xe3e6ed), Dim: paint.RGB(0xa0a8b8),
		Accent: paint.RGB(0x4da3ff), Selected: paint.RGB(0xffb340), Error: paint.RGB(0xff6b6b),
		Warning: paint.RGB(0xf2c14e), Success: paint.RGB(0x62c980), Border: paint.RGB(0x747d8e),
		Channels: [...]color.NRGBA{paint.RGB(0xf0616d), paint.RGB(0x6fcf6a), paint.RGB(0x5b9dff)},
		Others:   [...]color.NRGBA{paint.RGB(0x4fd1c5), paint.RGB(0xb794f6), paint.RGB(0xf48fb1), paint.RGB(0xc9d65c)},
	}
	Light = Palette{
		Light: true, Panel: paint.RGB(0xeff1f4), Canvas: paint.RGB(0xffffff), Raised: paint.RGB(0xdfe3e9), Outside: paint.RGB(0xe9ebef),
		Grid: paint.RGB(0xeef0f3), GridStrong: paint.RGB(0xd0d5dd), Text: paint.RGB(0x1e222a), Dim: paint.RGB(0x555e6d),
		Accent: paint.RGB(0x1763c4), Selected: paint.RGB(0xcc6c00), Error: paint.RGB(0xbf232b),
		Warning: paint.RGB(0x875700), Success: paint.RGB(0x157235), Border: paint.RGB(0x7c8493),
		Channels: [...]color.NRGBA{paint.RGB(0xd62f3e), paint.RGB(0x1c8032), paint.RGB(0x1f66d9)},
		Others:   [...]color.NRGBA{paint.RGB(0x077d85), paint.RGB(0x7b4bd1), paint.RGB(0xc73c7a), paint.RGB(0x6b7805)},
	}
)

// Tinted returns a background with a touch of the accent, for what is selected.
func (p *Palette) Tinted(background color.NRGBA, fraction float64) color.NRGBA {
	return paint.Mix(background, p.Accent, fraction)
}

// Other returns the colour of the shot at a position.
func (p *Palette) Other(i int) color.NRGBA { return p.Others[max(i, 0)%len(p.Others)] }

// The sizes of text.
const (
	TextSize  = 12
	SmallText = 10.5
)
