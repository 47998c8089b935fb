package doc

import (
	"slices"
	"strings"
)

// Mode is the way a spec eases. A name outside Modes loads, and is a validation error.
type Mode string

// The four modes that a runtime plays.
const (
	ModeStep        Mode = "Step"
	ModeLinear      Mode = "Linear"
	ModeCubicBezier Mode = "CubicBezier"
	ModeCustomCurve Mode = "CustomCurve"
)

// Modes lists the known modes.
func Modes() []Mode { return []Mode{ModeStep, ModeLinear, ModeCubicBezier, ModeCustomCurve} }

// Point is a control point of an ease.
type Point struct{ X, Y float64 }

// InUnitSquare reports whether both parts are within 0..1.
func (p Point) InUnitSquare() bool { return p.X >= 0 && p.X <= 1 && p.Y >= 0 && p.Y <= 1 }

// Spec is a named ease. Keys that name no spec take the first one made for
// their track's path; a spec with no path serves only the keys that name it.
type Spec struct {
	ID      string
	Path    string
	Mode    Mode
	P1, P2  Point
	CurveID string
	Unknown []Member
}

// SameEase reports whether two specs shape a segment alike.
func (s Spec) SameEase(o Spec) bool {
	switch {
	case s.Mode != o.Mode:
		return false
	case s.Mode == ModeCubicBezier:
		return s.P1 == o.P1 && s.P2 == o.P2
	case s.Mode == ModeCustomCurve:
		return s.CurveID == o.CurveID
	default:
		return true
	}
}

// Equal reports whether two specs have the same content.
func (s Spec) Equal(o Spec) bool {
	return s.ID == o.ID && s.Path == o.Path && s.Mode == o.Mode && s.P1 == o.P1 && s.P2 == o.P2 &&
		s.CurveID == o.CurveID && slices.Equal(s.Unknown, o.Unknown)
}

// Curve is an authored ease: Bezier segments from (0,0) to (1,1), free to leave 0..1 on the way.
type Curve struct {
	ID      string
	Points  []CurvePoint
	Unknown []Member
}

// CurvePoint is a point that an authored curve passes through.
type CurvePoint struct {
	X, Y    float64
	In, Out Handle
}

// Valid reports whether the curve runs from (0,0) to (1,1) with X always rising.
func (c Curve) Valid() bool {
	n := len(c.Points)
	if n < 2 || c.Points[0].X != 0 || c.Points[0].Y != 0 || c.Points[n-1].X != 1 || c.Points[n-1].Y != 1 {
		return false
	}
	for i := 1; i < n; i++ {
		if c.Points[i].X <= c.Points[i-1].X {
			return false
		}
	}
	return true
}

// Equal reports whether two curves have the same content.
func (c Curve) Equal(o Curve) bool {
	return c.ID == o.ID && slices.Equal(c.Points, o.Points) && slices.Equal(c.Unknown, o.Unknown)
}

// OwnSpecPrefix starts the id of a spec that an edit made for one key.
const OwnSpecPrefix = "Ease."

// Own reports whether s was made for one key, rather than named by the user.
// Such a spec has no path, and goes when no key uses it.
func (s Spec) Own() bool { return s.Path == "" && strings.HasPrefix(s.ID, OwnSpecPrefix) }
