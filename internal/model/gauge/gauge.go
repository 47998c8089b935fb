// Package gauge says how far a fitted curve may stray from the one that it stands
// for. Export, reduce and time edits all measure with it, on quarter frames.
package gauge

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/engine"
)

// Steps is how many times a frame is measured, since games run faster than sequences and in slow motion.
const Steps = 4

// The tolerance where none is given.
const (
	DefaultShare       = 0.001
	DefaultMaxDistance = 0.1
	DefaultMaxAngle    = 0.1
)

// Noise is what is under this share of a track's largest value, or on a transform under transformNoise.
const (
	noiseShare     = 1e-6
	transformNoise = 1e-4
)

// The refusals of a tolerance.
var (
	ErrShare = errors.New("the tolerance must be a fraction from 0 to 1, such as 0.001 for 0.1 %")
	ErrCap   = errors.New("the largest distance and angle must be finite numbers, 0 or more")
)

// Check refuses a tolerance that means nothing.
func Check(t doc.Tolerance) error {
	if share := t.Share.Or(0); !(share >= 0 && share <= 1) {
		return ErrShare
	}
	for _, limit := range [...]float64{t.MaxDistance.Or(0), t.MaxAngle.Or(0)} {
		if !(limit >= 0 && limit <= math.MaxFloat64) {
			return ErrCap
		}
	}
	return nil
}

// Capped reports whether locations and angles have caps, as they do unless a share is given alone.
func Capped(t doc.Tolerance) bool { return !t.Share.Set || t.MaxDistance.Set || t.MaxAngle.Set }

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
	case path == doc.PathLocation:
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

// Gauge holds the limits of one track.
type Gauge struct {
	Unit     Unit
	Channels int

	share, ceiling, leastNoise float64
	extents                    [doc.MaxChannels]engine.Extent
	limits                     doc.Channels
}

// New returns the gauge of a property with values of that type. Widen gives it their range.
func New(t doc.Tolerance, path string, valueType doc.ValueType) Gauge {
	return newGauge(t, path, UnitOf(path, valueType), valueType.ChannelCount())
}

// Of returns the gauge of a track, which knows the range of its keys.
func Of(t doc.Tolerance, track *engine.Track) Gauge {
	source, whole := track.Source(), track.ValueType()
	if of, _ := source.Channel.Place(); of != doc.Untyped {
		whole = of
	}
	g := newGauge(t, source.Path, UnitOf(source.Path, whole), track.ValueType().ChannelCount())
	for c := range g.Channels {
		g.extents[c] = track.KeyExtent(c, 0, track.Len())
	}
	g.Widen(nil)
	return g
}

func newGauge(t doc.Tolerance, path string, unit Unit, channels int) Gauge {
	g := Gauge{Unit: unit, Channels: channels, share: t.Share.Or(DefaultShare), ceiling: math.Inf(1)}
	switch {
	case !Capped(t):
	case unit == Centimetres:
		g.ceiling = t.MaxDistance.Or(DefaultMaxDistance)
	case unit == Degrees:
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
func (g *Gauge) Widen(values []doc.Channels) {
	largest := 0.0
	for c := range g.Channels {
		for i := range values {
			g.extents[c] = g.extents[c].With(values[i][c])
		}
		largest = max(largest, -g.extents[c].Min, g.extents[c].Max)
	}
	for c := range g.Channels {
		limit := max(2*g.share*g.halfRange(c), noiseShare*largest, g.leastNoise)
		// A cap holds even over noise, but never asks for more than doubles can give.
		g.limits[c] = max(min(limit, g.ceiling), 1e-14*largest, math.SmallestNonzeroFloat64)
	}
}

// halfRange is halved, since the range itself may overflow.
func (g *Gauge) halfRange(c int) float64 { return max(g.extents[c].Max/2-g.extents[c].Min/2, 0) }

// Limit returns how far channel c may stray, in the track's units.
func (g *Gauge) Limit(c int) float64 { return g.limits[c] }

// Cap returns the most that any channel may stray, whatever its range. It may be infinite.
func (g *Gauge) Cap() float64 { return max(g.ceiling, g.limits[0], g.limits[1], g.limits[2]) }

// ShareOfRange returns a difference on channel c as a share of its range; 0 where it has none.
func (g *Gauge) ShareOfRange(c int, difference float64) float64 {
	if half := g.halfRange(c); half > 0 {
		return math.Abs(difference) / 2 / half
	}
	return 0
}

// Miss is how far one value is from another.
type Miss struct {
	// Amount is in the track's units, and Ratio in limits: at most 1 is within the tolerance.
	Amount, Ratio float64
}

// Within reports whether the miss keeps the tolerance.
func (m Miss) Within() bool { return m.Ratio <= 1 }

// Miss measures got against want. A location's cap bounds the distance between them, and
// not each channel alone.
func (g *Gauge) Miss(got, want *doc.Channels) (m Miss) {
	squares := 0.0
	for c := range g.Channels {
		off := math.Abs(got[c] - want[c])
		m.Amount, m.Ratio, squares = max(m.Amount, off), max(m.Ratio, off/g.limits[c]), squares+off*off
	}
	if g.Unit == Centimetres && squares <= math.MaxFloat64 {
		m.Amount = math.Sqrt(squares)
		m.Ratio = max(m.Ratio, m.Amount/g.Cap())
	}
	return m
}
