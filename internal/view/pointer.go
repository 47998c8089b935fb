package view

import (
	"math"

	"cueline/internal/render/paint"
)

// Button is a mouse button.
type Button uint8

// The buttons.
const (
	Left Button = iota
	Middle
	Right
)

// Pointer is the mouse at one moment.
type Pointer struct {
	paint.Point
	Button Button
	// Control is also Command.
	Shift, Control, Alt bool
	Double              bool
}

// Nowhere is where a pointer that has left a view is.
var Nowhere = Pointer{Point: paint.Point{X: -1e6, Y: -1e6}}

const (
	// HitRadius is how near the pointer must be to grab a key or a manipulator.
	HitRadius = 8
	// DragThreshold is how far the pointer must go for a press to become a drag.
	DragThreshold = 3
)

// Travel returns how far a pointer has gone; with Shift, along one axis alone.
func Travel(from, p Pointer) (dx, dy float64) {
	dx, dy = p.X-from.X, p.Y-from.Y
	switch {
	case !p.Shift:
		return dx, dy
	case math.Abs(dx) >= math.Abs(dy):
		return dx, 0
	default:
		return 0, dy
	}
}

// ZoomFactor turns a wheel's travel, 25 to a notch, into a zoom.
func ZoomFactor(dy float64) float64 { return math.Pow(1.2, min(max(dy/25, -4), 4)) }
