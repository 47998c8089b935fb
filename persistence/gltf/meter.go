package gltf

import (
	"cueline/doc"
	"cueline/internal/model/gauge"
)

// meter measures how far one glTF value is from another, in the sequence's units.
// Rotations are compared as poses, since glTF has no rotators.
type meter struct {
	mapping
	gauge   gauge.Gauge
	degrees float64
}

// newMeter returns a meter with a tolerance for rotations and one for all else. Include gives it the range.
func newMeter(m mapping, degrees float64, t doc.Tolerance) meter {
	kind := properties[m.property].kind
	valueType := kind.ValueType()
	if m.property == visibility {
		valueType = doc.TypeFloat
	}
	return meter{m, gauge.New(t, kind.Path, valueType), degrees}
}

// include widens the range to hold n.
func (m *meter) include(n numbers) { m.gauge.Widen([]doc.Channels{m.unrounded(n)}) }

func (m *meter) miss(a, b numbers) gauge.Miss {
	if m.property == rotation {
		apart := degreesBetween(a, b)
		return gauge.Miss{Amount: apart, Ratio: apart / m.degrees}
	}
	miss := m.gauge.Miss(new(m.unrounded(a)), new(m.unrounded(b)))
	if m.property == fieldOfView { // or keys would be added without end for what rounding takes away
		miss.Ratio = min(miss.Ratio, miss.Amount*stepsPerDegree/10)
	}
	return miss
}
