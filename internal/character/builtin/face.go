package builtin

import "math"

// expression is how a face differs from rest. Lengths are in metres.
type expression struct {
	// jaw lowers the chin, and open parts the lips.
	jaw, open float32
	// wide moves each corner of the mouth outwards, and smile moves it up.
	wide, smile float32
	// upperLip and lowerLip add to their thickness.
	upperLip, lowerLip float32
	// upperTeeth and lowerTeeth are the fractions of the opening that they fill.
	upperTeeth, lowerTeeth float32
	// blink closes the left eye and the right.
	blink [2]float32
}

// morphTargets are named as Oculus names visemes, and as ARKit names blinks.
var morphTargets = []struct {
	name string
	expression
}{
	{"viseme_aa", expression{jaw: 0.022, open: 0.030, wide: -0.001, upperTeeth: 0.2}},
	{"viseme_E", expression{jaw: 0.011, open: 0.017, wide: 0.004, smile: 0.001, upperTeeth: 0.33}},
	{"viseme_I", expression{jaw: 0.005, open: 0.011, wide: 0.009, smile: 0.003, upperTeeth: 0.42, lowerTeeth: 0.28}},
	{"viseme_O", expression{jaw: 0.017, open: 0.025, wide: -0.010, upperLip: 0.001, lowerLip: 0.001}},
	{"viseme_U", expression{jaw: 0.007, open: 0.011, wide: -0.016, upperLip: 0.002, lowerLip: 0.002}},
	{"viseme_PP", expression{wide: -0.003, upperLip: -0.002, lowerLip: -0.0025}},
	{"viseme_FF", expression{jaw: 0.002, open: 0.005, wide: 0.001, lowerLip: -0.0025, upperTeeth: 0.95}},
	{"viseme_SS", expression{jaw: 0.002, open: 0.009, wide: 0.004, upperTeeth: 0.48, lowerTeeth: 0.42}},
	{"mouthSmile", expression{wide: 0.007, smile: 0.009}},
	{"mouthFrown", expression{wide: 0.001, smile: -0.008}},
	{"eyeBlinkLeft", expression{blink: [2]float32{left: 1}}},
	{"eyeBlinkRight", expression{blink: [2]float32{right: 1}}},
}

var (
	teeth       = material{"Teeth", 0.9, 0.88, 0.82, 0}
	insideMouth = material{"Mouth", 0.035, 0.006, 0.006, 0}
)

func (c costume) lips() material {
	return material{"Lips", 0.72 * c.skin.r, 0.4 * c.skin.g, 0.48 * c.skin.b, 0}
}

func (m *meshBuilder) head(c costume, e expression) {
	at := func(y, z, width, depth float32) ring { return left.ring(head, 0, y, z, width, depth) }
	chin, jaw, cheeks := at(1.545-e.jaw, 0.035, 0.042, 0.050), at(1.59-e.jaw, 0.018, 0.078, 0.088), at(1.66, 0.010, 0.092, 0.102)
	m.loft(c.skin, 10, upright, chin, jaw, cheeks, at(1.73, 0.008, 0.090, 0.100), at(1.77, 0.005, 0.06, 0.07))
	m.loft(c.skin, 4, upright, at(1.622, 0.104, 0.018, 0.026), at(1.68, 0.102, 0.008, 0.008))
	m.loft(c.hair, 10, upright,
		at(1.59, -0.040, 0.060, 0.050), at(1.66, -0.028, 0.098, 0.084), at(1.715, -0.008, 0.104, 0.108), at(1.735, 0.008, 0.104, 0.118),
		at(1.78, 0.006, 0.082, 0.098), at(1.80, 0, 0.040, 0.050))
	for _, side := range []side{left, right} { // eyes are dark in any costume
		blink := e.blink[side]
		eye := func(z, width, height float32) ring {
			return side.ring(head, 0.038, 1.675-0.005*blink, z, width*(1+0.4*blink), height*(1-0.88*blink))
		}
		m.loft(blue.hair, 6, lying, eye(0.08, 0.011, 0.015), eye(0.106, 0.010, 0.014))
	}
	m.mouth(c, e, func(x, y float32) float32 { return faceDepth(jaw, cheeks, x, y) })
}

// faceDepth returns the z of the two facets that meet down the middle of the face, between two of the head's rings.
func faceDepth(low, high ring, x, y float32) float32 {
	sin, cos := math.Sincos(0.3 * math.Pi) // of the vertex next to the middle one, in a ring of ten
	z := func(r ring) float32 {
		return r.centre[2] + r.depth - max(x, -x)*r.depth*float32(1-sin)/(r.width*float32(cos))
	}
	return z(low) + (z(high)-z(low))*(y-low.centre[1])/(high.centre[1]-low.centre[1])
}

// mouth lays bands just in front of the face: the upper lip, teeth, the opening, teeth and the lower lip.
func (m *meshBuilder) mouth(c costume, e expression, depth func(x, y float32) float32) {
	const (
		columns   = 10
		height    = 1.599
		halfWidth = 0.027
		clearance = 0.0015
		// thinnest keeps every vertex distinct, so that all expressions have the same triangles.
		thinnest = 0.00002
	)
	bands := [...]material{c.lips(), teeth, insideMouth, teeth, c.lips()}
	skinned := &ring{joint: head}
	var edges [columns + 1][len(bands) + 1]vertex
	for column := range edges {
		sin, cos := math.Sincos(math.Pi * float64(column) / columns)
		across, round := float32(-cos), float32(sin)
		open := e.open * round
		thickness := [...]float32{
			(0.0035 + e.upperLip) * round,
			open * e.upperTeeth,
			open*(1-e.upperTeeth-e.lowerTeeth) + 0.0014,
			open * e.lowerTeeth,
			(0.0045 + e.lowerLip) * round,
			0,
		}
		y := height - 0.45*e.jaw + e.smile*across*across + open/2 + thickness[0]
		for row := range edges[column] {
			x := (halfWidth + e.wide) * across
			if row == 0 || row == len(bands) {
				x += (0.002 + max(e.upperLip, 0)) * across // the lips close round the corners
			}
			edges[column][row] = vertex{vec{x, y, depth(x, y) + clearance}, skinned}
			y -= max(thickness[row], thinnest)
		}
	}
	for row, material := range bands {
		for column := range columns {
			a, b := &edges[column], &edges[column+1]
			m.primitive(material).facet([4]vertex{a[row], a[row+1], b[row+1], b[row]})
		}
	}
}
