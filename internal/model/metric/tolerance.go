// Package metric is the tolerance and the error metric. Export, import, reduce and time edits all measure with it.
package metric

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/engine"
)

// SamplesPerFrame is how many times a frame is measured, since games run faster than sequences and in slow motion.
const SamplesPerFrame = 4

// The tolerance where none is given.
const (
	DefaultFraction    = 0.001
	DefaultMaxDistance = 0.1
	DefaultMaxAngle    = 0.1
)

// Noise is what is under this fraction of a track's largest value, or on a transform under transformNoise.
const (
	noiseFraction  = 1e-6
	transformNoise = 1e-4
)

// The refusals of a tolerance.
var (
	ErrFraction = errors.New("the tolerance must be a fraction from 0 to 1, such as 0.001 for 0.1 %")
	ErrCap      = errors.New("the largest distance and angle must be finite numbers, 0 or more")
)

// Check refuses a tolerance that means nothing.
func Check(t doc.Tolerance) error {
	if fraction := t.Share.Or(0); !(fraction >= 0 && fraction <= 1) {
		return ErrFraction
	}
	for _, limit := range [...]float64{t.MaxDistance.Or(0), t.MaxAngle.Or(0)} {
		if !(limit >= 0 && limit <= math.MaxFloat64) {
			return ErrCap
		}
	}
	return nil
}

// Unit is what a track's numbers are measured in; empty for plain numbers.
type Unit string

// The units that have a cap.
const (
	Centimetres Unit = "cm"
	Degrees     Unit = "°"
)

// UnitOf returns the unit of a property whose whole values have that type.
func UnitOf(path string, whole doc.ValueType) Unit {
	switch {
	case whole == doc.TypeRotator || path == doc.PathFieldOfView:
		return Degrees
	case path == doc.PathLocation || strings.HasPrefix(path, "Joint.") && strings.HasSuffix(path, ".Location"):
		return Centimetres
	default:
		return ""
	}
}

// Format returns an amount for people to read, such as "0.0832 cm".
func (u Unit) Format(amount float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(amount, 'g', 3, 64), 64)
	number := strconv.FormatFloat(rounded, 'g', 9, 64)
	if u == Centimetres {
		return number + " cm"
	}
	return number + string(u)
}

// Metric holds the limits of one track.
type Metric struct {
	Unit     Unit
	Channels int
	// Rotator means that the channels are pitch, yaw and roll, so that the angle between two orientations counts too.
	Rotator bool
	// Posed means that the values come from poses, and nobody authored their channels. All then have
	// the range of the widest, and a rotator's error is the angle alone.
	Posed bool
	// Reserve is how many times its limit a value may be off within one tick of the finest rate, as at a sharp corner.
	// It is for a limit that is one joint's part of a tolerance which a whole chain shares.
	Reserve float64

	fraction, ceiling, leastNoise float64
	extents                       [doc.MaxChannels]engine.Extent
	limits                        doc.Channels
}

// New returns the metric of a property with values of that type. Widen gives it their range.
func New(t doc.Tolerance, path string, valueType doc.ValueType) Metric {
	return newMetric(t, path, UnitOf(path, valueType), valueType)
}

// Absolute returns the metric of one limit, whatever the range.
func Absolute(unit Unit, channels int, limit float64) Metric {
	g := Metric{Unit: unit, Channels: channels, ceiling: limit, leastNoise: limit}
	g.Widen(nil)
	return g
}

// Of returns the metric of a track, which knows the range of its keys.
func Of(t doc.Tolerance, track *engine.Track) Metric {
	source, whole := track.Source(), track.ValueType()
	if of, _ := source.Channel.Place(); of != doc.Untyped {
		whole = of
	}
	g := newMetric(t, source.Path, UnitOf(source.Path, whole), track.ValueType())
	for c := range g.Channels {
		g.extents[c] = track.KeyExtent(c, 0, track.Len())
	}
	g.Widen(nil)
	return g
}

func newMetric(t doc.Tolerance, path string, unit Unit, valueType doc.ValueType) Metric {
	g := Metric{
		Unit: unit, Channels: valueType.ChannelCount(), Rotator: valueType == doc.TypeRotator,
		fraction: t.Share.Or(DefaultFraction), ceiling: math.Inf(1),
	}
	switch unit {
	case Centimetres:
		g.ceiling = t.MaxDistance.Or(DefaultMaxDistance)
	case Degrees:
		g.ceiling = t.MaxAngle.Or(DefaultMaxAngle)
	}
	if strings.HasPrefix(path, "Transform.") {
		g.leastNoise = transformNoise
	}
	for c := range g.extents {
		g.extents[c] = engine.EmptyExtent()
	}
	return g
}

// Widen makes those values part of the range, as overshoot is.
func (g *Metric) Widen(values []doc.Channels) {
	largest := 0.0
	for c := range g.Channels {
		for i := range values {
			g.extents[c] = g.extents[c].With(values[i][c])
		}
		largest = max(largest, -g.extents[c].Min, g.extents[c].Max)
	}
	for c := range g.Channels {
		half := g.halfRange(c)
		if g.Posed {
			half = max(g.halfRange(0), g.halfRange(1), g.halfRange(2))
		}
		limit := max(2*g.fraction*half, noiseFraction*largest, g.leastNoise)
		// A cap holds even over noise, but never asks for more than doubles can give.
		g.limits[c] = max(min(limit, g.ceiling), 1e-14*largest, math.SmallestNonzeroFloat64)
	}
}

// Tighten lowers the cap to a limit.
func (g *Metric) Tighten(limit float64) {
	g.ceiling = min(g.ceiling, limit)
	g.Widen(nil)
}

// AtCap reports whether every limit has reached the cap, so that a wider range would change nothing.
func (g *Metric) AtCap() bool {
	return !slices.ContainsFunc(g.limits[:g.Channels], func(limit float64) bool { return limit < g.ceiling })
}

// halfRange is halved, since the range itself may overflow.
func (g *Metric) halfRange(c int) float64 { return max(g.extents[c].Max/2-g.extents[c].Min/2, 0) }

// Limit returns how far channel c may be off, in the track's units.
func (g *Metric) Limit(c int) float64 { return g.limits[c] }

// Cap returns the most that any channel may be off, whatever its range. It may be infinite.
func (g *Metric) Cap() float64 { return max(g.ceiling, g.limits[0], g.limits[1], g.limits[2]) }
