package rigs

import (
	"maps"
	"math"

	"cueline/doc"
)

// Unit is what numbers are measured in; empty for plain numbers.
type Unit string

// The units.
const (
	Centimetres Unit = "cm"
	Degrees     Unit = "°"
	Seconds     Unit = "s"
	Arms        Unit = "arms"
	Hertz       Unit = "Hz"
)

// Number is one number of a rig, which a Float track on doc.RigPropertyPath(id, Member) animates.
// Kinds that use one member name share one Number.
type Number struct {
	Member, Label string
	Unit          Unit
	// Min and Max bound what a file may hold; either may be infinite.
	Min, Max float64
	// Default is the value where a file leaves the member out. A number with a field has its default from doc.NewRig.
	Default float64
	// field is nil for a number that is kept in doc.Rig.Numbers.
	field func(*doc.Rig) *float64
}

// Get returns a rig's value, without its track.
func (n *Number) Get(r *doc.Rig) float64 {
	if n.field != nil {
		return *n.field(r)
	}
	if value, set := r.Numbers[n.Member]; set {
		return value
	}
	return n.Default
}

// Set changes a rig's value, and writes to nothing that the rig shares with its copies.
func (n *Number) Set(r *doc.Rig, value float64) {
	if n.field != nil {
		*n.field(r) = value
		return
	}
	numbers := map[string]float64{}
	maps.Copy(numbers, r.Numbers)
	numbers[n.Member] = value
	if value == n.Default {
		delete(numbers, n.Member)
	}
	r.Numbers = nil
	if len(numbers) > 0 {
		r.Numbers = numbers
	}
}

// Setting is a member of a rig that no track animates.
type Setting[T bool | int] struct {
	Member, Label string
	Field         func(*doc.Rig) *T
}

var unbounded = math.Inf(1)

// The numbers that the evaluator itself reads.
var (
	Weight = &Number{Member: "weight", Label: "Weight", Max: 1, field: func(r *doc.Rig) *float64 { return &r.Weight }}
	Offset = [3]*Number{
		offset("offset.x", "Offset X", func(r *doc.Rig) *float64 { return &r.Offset.X }),
		offset("offset.y", "Offset Y", func(r *doc.Rig) *float64 { return &r.Offset.Y }),
		offset("offset.z", "Offset Z", func(r *doc.Rig) *float64 { return &r.Offset.Z }),
	}
	Damping = &Number{
		Member: "dampingSeconds", Label: "Damping", Unit: Seconds, Max: unbounded,
		field: func(r *doc.Rig) *float64 { return &r.DampingSeconds },
	}
	TimeOffset = &Number{
		Member: "timeOffset", Label: "Time Offset", Unit: Seconds, Min: -unbounded, Max: unbounded,
		field: func(r *doc.Rig) *float64 { return &r.TimeOffset },
	}
)

func offset(member, label string, field func(*doc.Rig) *float64) *Number {
	return &Number{Member: member, Label: label, Unit: Centimetres, Min: -unbounded, Max: unbounded, field: field}
}
