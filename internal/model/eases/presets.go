// Package eases has the preset eases, and the changes that the ease editor makes to an authored curve.
package eases

import "cueline/doc"

// Preset is an ease with a name for people.
type Preset struct {
	Name string
	Ease doc.Spec
}

// Presets lists the built-in eases. Those that are custom curves come from BuiltinCurves.
func Presets() []Preset {
	bezier := func(name, id string, x1, y1, x2, y2 float64) Preset {
		return Preset{name, doc.Spec{ID: id, Mode: doc.ModeCubicBezier, P1: doc.Point{X: x1, Y: y1}, P2: doc.Point{X: x2, Y: y2}}}
	}
	custom := func(name string) Preset {
		return Preset{name, doc.Spec{ID: "Interpolation." + name, Mode: doc.ModeCustomCurve, CurveID: curvePrefix + name}}
	}
	return []Preset{
		{"Step", doc.Spec{ID: doc.SpecStep, Mode: doc.ModeStep}},
		{"Linear", doc.Spec{ID: doc.SpecLinear, Mode: doc.ModeLinear}},
		bezier("Smooth", doc.SpecEaseInOut, 1.0/3, 0, 2.0/3, 1),
		bezier("Ease In", "Interpolation.EaseIn", 0.42, 0, 1, 1),
		bezier("Ease Out", "Interpolation.EaseOut", 0, 0, 0.58, 1),
		bezier("Ease In-Out", "Interpolation.EaseInOut", 0.42, 0, 0.58, 1),
		bezier("Snap", "Interpolation.Snap", 0.85, 0, 0.15, 1),
		custom("Anticipation"), custom("Overshoot"), custom("Bounce"), custom("Elastic"),
	}
}

const curvePrefix = "Curve."

// BuiltinCurves returns the authored curves that any document can take a copy of.
func BuiltinCurves() []doc.Curve {
	// Level handles at each turning point.
	swing := func(name string, xy ...float64) doc.Curve {
		c := doc.Curve{ID: curvePrefix + name}
		for i := 0; i < len(xy); i += 2 {
			c.Points = append(c.Points, doc.CurvePoint{X: xy[i], Y: xy[i+1], In: doc.Handle{Time: 1.0 / 3}, Out: doc.Handle{Time: 1.0 / 3}})
		}
		return c
	}
	// A fall and three hops, each half as long and a quarter as high as the last. Handles
	// a third along, at 4/3 of a hop's height, make exact parabolas.
	bounce := swing("Bounce", 0, 0, 4.0/11, 1, 8.0/11, 1, 10.0/11, 1, 1, 1)
	bounce.Points[1].In.Value = -2.0 / 3
	for i, height := 1, 0.25; i < 4; i, height = i+1, height/4 {
		bounce.Points[i].Out.Value, bounce.Points[i+1].In.Value = -height*4/3, -height*4/3
	}
	return []doc.Curve{
		swing("Anticipation", 0, 0, 0.3, -0.15, 1, 1),
		swing("Overshoot", 0, 0, 0.65, 1.15, 1, 1),
		bounce,
		swing("Elastic", 0, 0, 0.2, 1.35, 0.38, 0.85, 0.55, 1.06, 0.71, 0.975, 0.86, 1.008, 1, 1),
	}
}

// NewCurve returns a plain S-shaped curve to start from.
func NewCurve(id string) doc.Curve {
	level := doc.Handle{Time: 1.0 / 3}
	return doc.Curve{ID: id, Points: []doc.CurvePoint{{In: level, Out: level}, {X: 1, Y: 1, In: level, Out: level}}}
}
