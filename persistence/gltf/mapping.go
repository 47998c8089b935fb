package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/kinds"
)

// property is something of a node that both glTF and a sequence can animate.
type property uint8

const (
	location property = iota
	rotation
	scale
	fieldOfView
	visibility
	morphWeight
)

// morphPrefix starts the path of a morph weight's track; the target's index follows.
const morphPrefix = "Morph."

// properties says how each side names a property.
var properties = [...]struct {
	channel string // the path of a glTF channel
	width   int    // numbers in a glTF value
	label   string // ends a track's id
	kind    *kinds.Track
}{
	location:    {"translation", 3, "Location", kinds.Location},
	rotation:    {"rotation", 4, "Rotation", kinds.Rotation},
	scale:       {"scale", 3, "Scale", kinds.Scale},
	fieldOfView: {"pointer", 1, "FieldOfView", kinds.FieldOfView},
	visibility:  {"pointer", 1, "Visibility", kinds.Visibility},
	morphWeight: {"weights", 1, "Morph", kinds.Morph},
}

func (p property) valueType() doc.ValueType { return properties[p].kind.ValueType() }

// proportional reports whether a straight line or a cubic on one side is one on the other.
func (p property) proportional() bool { return p != rotation && p != fieldOfView }

const (
	centimetresPerMetre = 100
	// A perspective needs an angle above 0° and below 180°.
	narrowestView, widestView = 0.001, 179.999
)

// lookAlongX turns a glTF camera, which looks along -Z, to look along +X as ours do.
var lookAlongX = mgl64.Quat{W: math.Sqrt2 / 2, V: mgl64.Vec3{0, -math.Sqrt2 / 2, 0}}

// placement is what the meaning of a node's numbers depends on. A camera's own
// axes are turned by lookAlongX, so those of its children are turned back.
type placement struct {
	camera, underCamera bool
	aspect              float64
}

// mapping converts one property of one node between glTF and a sequence.
type mapping struct {
	property
	placement
}

// toSequence converts a glTF value. A rotation becomes the rotator closest to near.
func (m mapping) toSequence(n numbers, near doc.Channels) doc.Channels {
	if m.property != rotation {
		return m.rounded(m.unrounded(n))
	}
	c := m.rounded(rotatorNear(m.orientation(n), near))
	for axis := range c {
		if turn := c[axis] - near[axis]; math.Abs(turn) > 180 { // by rounding alone
			c[axis] = tidyDegrees(c[axis] - math.Copysign(2/stepsPerDegree, turn))
		}
	}
	return c
}

// rounded drops the digits of a sequence's value that are float32's noise.
func (m mapping) rounded(c doc.Channels) doc.Channels {
	if m.property == rotation || m.property == fieldOfView {
		return doc.Channels{tidyDegrees(c[0]), tidyDegrees(c[1]), tidyDegrees(c[2])}
	}
	return doc.Channels{tidy(c[0]), tidy(c[1]), tidy(c[2])}
}

// orientation returns a glTF rotation with the turns of cameras folded in.
func (m mapping) orientation(n numbers) mgl64.Quat {
	q := quaternion(n)
	if m.underCamera {
		q = lookAlongX.Mul(q)
	}
	if m.camera {
		q = q.Mul(lookAlongX.Conjugate())
	}
	return q
}

// unrounded converts a glTF value that is no rotation.
func (m mapping) unrounded(n numbers) doc.Channels {
	switch m.property {
	case location:
		if m.underCamera {
			n[0], n[2] = -n[2], n[0]
		}
		return doc.Channels{n[0] * centimetresPerMetre, n[2] * centimetresPerMetre, n[1] * centimetresPerMetre}
	case scale:
		if m.camera {
			n[0], n[2] = n[2], n[0]
		}
		return doc.Channels{n[0], n[2], n[1]}
	case fieldOfView:
		return doc.Channels{possibleView(otherView(mgl64.RadToDeg(n[0]), m.aspect))}
	case visibility:
		if n[0] != 0 {
			return doc.Channels{1}
		}
		return doc.Channels{}
	default:
		return doc.Channels{n[0]}
	}
}

// toFile is the inverse of toSequence.
func (m mapping) toFile(c doc.Channels) numbers {
	switch m.property {
	case location:
		n := numbers{c[0] / centimetresPerMetre, c[2] / centimetresPerMetre, c[1] / centimetresPerMetre}
		if m.underCamera {
			n[0], n[2] = n[2], -n[0]
		}
		return n
	case rotation:
		q := rotatorQuaternion(c)
		if m.underCamera {
			q = lookAlongX.Conjugate().Mul(q)
		}
		if m.camera {
			q = q.Mul(lookAlongX)
		}
		return quaternionNumbers(q)
	case scale:
		if m.camera {
			return numbers{c[1], c[2], c[0]}
		}
		return numbers{c[0], c[2], c[1]}
	case fieldOfView:
		return numbers{mgl64.DegToRad(otherView(c[0], 1/m.aspect))}
	default:
		return numbers{c[0]}
	}
}

// otherView returns the angle that spans a side of the picture ratio times as long.
func otherView(degrees, ratio float64) float64 {
	half := mgl64.DegToRad(possibleView(degrees)) / 2
	return mgl64.RadToDeg(2 * math.Atan(math.Tan(half)*ratio))
}

func possibleView(degrees float64) float64 { return min(max(degrees, narrowestView), widestView) }

// tidy drops the digits that a float32 never held, so that 0.686 m is 68.6 cm.
func tidy(v float64) float64 {
	size := math.Abs(v)
	if !(size > 1e-15 && size < 1e6) {
		return v + 0 // + 0 turns -0 into 0
	}
	const float32Reach = 1.0 / (1 << 24)
	digits := 6 - int(math.Floor(math.Log10(size)))
	if short := math.Round(v*math.Pow10(digits)) / math.Pow10(digits); math.Abs(short-v) <= size*float32Reach {
		return short
	}
	return math.Round(v*math.Pow10(digits+2)) / math.Pow10(digits+2)
}
