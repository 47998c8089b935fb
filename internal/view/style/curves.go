package style

import (
	"image/color"
	"math"
	"sync"

	"github.com/lucasb-eyer/go-colorful"
)

// Single is the place of a curve that is no channel of a Vector or a Rotator.
const Single = 3

// Distances between colours are in OKLab, where black and white are 1 apart.
const (
	// distinct is how far apart two thin curves must be, to be told apart at a glance.
	distinct = 0.1
	// fromSelection keeps every curve clear of the colour of selected keys.
	fromSelection = 0.11
	// darkestSingle leaves out what a thin line shows as black. A channel has too few shades to spare those.
	darkestSingle = 0.43
	// singleCount is how many tracks in a row have different colours of their own.
	singleCount = 12
)

// channelHues holds the ranges of OKLCh hue, in degrees, that read as red, green and blue.
var channelHues = [Single][2]float64{{-12, 38}, {122, 172}, {225, 282}}

// amberHues are left to the selection, at any lightness.
var amberHues = [2]float64{50, 100}

// shade is a colour, and its place in OKLab.
type shade struct {
	colour  color.NRGBA
	l, a, b float64
}

func shadeOf(c color.NRGBA) shade {
	opaque, _ := colorful.MakeColor(c)
	l, a, b := opaque.OkLab()
	return shade{c, l, a, b}
}

func (s shade) distance(to shade) float64 {
	return math.Sqrt((s.l-to.l)*(s.l-to.l) + (s.a-to.a)*(s.a-to.a) + (s.b-to.b)*(s.b-to.b))
}

func nearest(s shade, among []shade) float64 {
	least := math.Inf(1)
	for _, other := range among {
		least = min(least, s.distance(other))
	}
	return least
}

func farthest(candidates, from []shade) (best shade) {
	most := -1.0
	for _, s := range candidates {
		if distance := nearest(s, from); distance > most {
			best, most = s, distance
		}
	}
	return best
}

// curveShades holds the colours that a theme's curves can have.
type curveShades struct {
	// candidates holds those for each channel, and for Single.
	candidates [Single + 1][]shade
	singles    []shade
}

var (
	darkShades  = sync.OnceValue(func() *curveShades { return newCurveShades(&Dark, 0.66, 0.91) })
	lightShades = sync.OnceValue(func() *curveShades { return newCurveShades(&Light, 0.32, 0.54) })
)

func (p *Palette) shades() *curveShades {
	if p.Light {
		return lightShades()
	}
	return darkShades()
}

// newCurveShades takes the range of lightness in which a curve's name can be read on the canvas.
func newCurveShades(p *Palette, darkest, lightest float64) *curveShades {
	all, selected := new(curveShades), shadeOf(p.Selected)
	for hue := -12.0; hue < 348; hue += 10 {
		for lightness := darkest; lightness <= lightest; lightness += 0.03 {
			for chroma := 0.08; chroma < 0.21; chroma += 0.03 {
				c := colorful.OkLch(lightness, chroma, hue)
				r, g, b := c.Clamped().RGB255()
				if s := shadeOf(color.NRGBA{R: r, G: g, B: b, A: 255}); c.IsValid() && s.distance(selected) >= fromSelection {
					all.add(s, hue)
				}
			}
		}
	}
	for _, c := range p.Others {
		all.singles = append(all.singles, shadeOf(c))
	}
	for len(all.singles) < singleCount {
		all.singles = append(all.singles, farthest(all.candidates[Single], all.singles))
	}
	return all
}

func (all *curveShades) add(s shade, hue float64) {
	if s.l >= darkestSingle && (hue < amberHues[0] || hue > amberHues[1]) {
		all.candidates[Single] = append(all.candidates[Single], s)
	}
	for channel, hues := range channelHues {
		if hues[0] <= hue && hue <= hues[1] {
			all.candidates[channel] = append(all.candidates[channel], s)
		}
	}
}

// CurveColour returns the colour that a curve has alone: its channel's, or for a Single one by the position of its track.
func (p *Palette) CurveColour(place, track int) color.NRGBA {
	if place < Single {
		return p.Channels[place]
	}
	return p.shades().singles[max(track, 0)%singleCount].colour
}

// ColourSet hands out the colours of curves that show together.
type ColourSet struct {
	Palette *Palette
	taken   []shade
}

// Keep takes the colour that a curve has already.
func (s *ColourSet) Keep(c color.NRGBA) { s.taken = append(s.taken, shadeOf(c)) }

// Take takes a colour if it is distinct from those taken, and reports whether it was.
func (s *ColourSet) Take(c color.NRGBA) bool {
	free := nearest(shadeOf(c), s.taken) >= distinct
	if free {
		s.Keep(c)
	}
	return free
}

// Pick takes the colour that is least like those taken. X stays a red, Y a green and Z a blue.
func (s *ColourSet) Pick(place int) color.NRGBA {
	best := farthest(s.Palette.shades().candidates[place], s.taken)
	s.taken = append(s.taken, best)
	return best.colour
}
