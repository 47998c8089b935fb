package kinds

import (
	"math"
	"slices"
	"strings"

	"cueline/doc"
)

// Number is one number of a rig, which a Float track on doc.RigPropertyPath(id, Member) animates.
type Number struct {
	Member, Label string
	Unit          Unit
	// Min and Max bound what a file may hold; either may be infinite.
	Min, Max float64
	At       func(*doc.Rig) *float64
}

// Target says whether a kind of rig has a target.
type Target uint8

// The uses of a target.
const (
	NoTarget Target = iota
	NeedsTarget
	OptionalTarget
)

// Rig is one kind of rig.
type Rig struct {
	Kind   doc.RigKind
	Label  string
	Target Target
	// Numbers lists all that tracks can animate: its own, a target's offset, then the weight.
	Numbers []*Number
	// Fixed names its other members, which no track animates, less the target's.
	Fixed []string
	// MinPoints is how many points it needs.
	MinPoints int
}

var endless = math.Inf(1)

var (
	weight = []*Number{{"weight", "Weight", "", 0, 1, func(r *doc.Rig) *float64 { return &r.Weight }}}
	offset = []*Number{
		{"offset.x", "Offset X", Centimetres, -endless, endless, func(r *doc.Rig) *float64 { return &r.Offset.X }},
		{"offset.y", "Offset Y", Centimetres, -endless, endless, func(r *doc.Rig) *float64 { return &r.Offset.Y }},
		{"offset.z", "Offset Z", Centimetres, -endless, endless, func(r *doc.Rig) *float64 { return &r.Offset.Z }},
	}
)

func rigRow(kind doc.RigKind, label string, target Target, fixed []string, numbers []*Number) *Rig {
	if target != NoTarget {
		numbers = slices.Concat(numbers, offset)
	}
	return &Rig{Kind: kind, Label: label, Target: target, Numbers: slices.Concat(numbers, weight), Fixed: fixed}
}

func (r *Rig) withPoints(least int) *Rig {
	r.MinPoints = least
	return r
}

var rigs = []*Rig{
	rigRow(doc.RigPath, "Path", NoTarget, []string{"points", "bClosed", "bFaceForward"}, []*Number{
		{"progress", "Progress", "", -endless, endless, func(r *doc.Rig) *float64 { return &r.Progress }},
	}).withPoints(2),
	rigRow(doc.RigOrbit, "Orbit", NeedsTarget, nil, []*Number{
		{"yaw", "Yaw", Degrees, -endless, endless, func(r *doc.Rig) *float64 { return &r.Yaw }},
		{"pitch", "Pitch", Degrees, -endless, endless, func(r *doc.Rig) *float64 { return &r.Pitch }},
		{"distance", "Distance", Centimetres, 0, endless, func(r *doc.Rig) *float64 { return &r.Distance }},
	}),
	rigRow(doc.RigLookAt, "Look At", NeedsTarget, nil, []*Number{
		{"screenX", "Screen X", "", -1, 1, func(r *doc.Rig) *float64 { return &r.ScreenX }},
		{"screenY", "Screen Y", "", -1, 1, func(r *doc.Rig) *float64 { return &r.ScreenY }},
		{"dampingSeconds", "Damping", Seconds, 0, endless, func(r *doc.Rig) *float64 { return &r.DampingSeconds }},
		{"timeOffset", "Time Offset", Seconds, -endless, endless, func(r *doc.Rig) *float64 { return &r.TimeOffset }},
	}),
	rigRow(doc.RigShake, "Shake", NoTarget, []string{"seed"}, []*Number{
		{"centimetres", "Movement", Centimetres, 0, endless, func(r *doc.Rig) *float64 { return &r.Centimetres }},
		{"degrees", "Turn", Degrees, 0, endless, func(r *doc.Rig) *float64 { return &r.Degrees }},
		{"frequency", "Frequency", Hertz, 0, endless, func(r *doc.Rig) *float64 { return &r.Frequency }},
		{"phase", "Phase", "", -endless, endless, func(r *doc.Rig) *float64 { return &r.Phase }},
	}),
	rigRow(doc.RigAttach, "Attach", OptionalTarget, []string{"startFrame", "bKeepPose"}, nil),
}

// Rigs lists every kind of rig.
func Rigs() []*Rig { return slices.Clone(rigs) }

// OfRig returns the row of a kind. One that is not known has a weight and nothing else.
func OfRig(kind doc.RigKind) *Rig {
	for _, row := range rigs {
		if row.Kind == kind {
			return row
		}
	}
	return &Rig{Kind: kind, Label: string(kind), Numbers: weight}
}

// Number returns the number with that member name, or nil.
func (r *Rig) Number(member string) *Number {
	for _, number := range r.Numbers {
		if number.Member == member {
			return number
		}
	}
	return nil
}

// SplitRigPath takes a path Rig.<rigId>.<member> apart; ids may hold dots. The
// number is nil if no kind of rig has that member, and the id is empty if the path is no rig's.
func SplitRigPath(path string) (rigID string, number *Number) {
	rest, ok := RigNumber.NameIn(path)
	if !ok {
		return "", nil
	}
	for _, row := range rigs {
		for _, number := range row.Numbers {
			if id, ok := strings.CutSuffix(rest, number.Member); ok && strings.HasSuffix(id, ".") {
				return id[:len(id)-1], number
			}
		}
	}
	return rest[:max(strings.LastIndexByte(rest, '.'), 0)], nil
}

// RigNumberOf returns the rig of b that a path names, or nil, and the number of it, or nil.
// The rig is b's own, and must not be written to.
func RigNumberOf(b *doc.Binding, path string) (*doc.Rig, *Number) {
	id, number := SplitRigPath(path)
	i := slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return r.ID == id })
	switch {
	case id == "" || i < 0:
		return nil, nil
	case number == nil:
		return &b.Rigs[i], nil
	}
	return &b.Rigs[i], OfRig(b.Rigs[i].Kind).Number(number.Member)
}

// RigName returns a rig's id as people read it: "Look At 2" for LookAt.2.
func RigName(rigID string) string {
	first, rest, _ := strings.Cut(rigID, ".")
	return strings.TrimSpace(OfRig(doc.RigKind(first)).Label + " " + rest)
}

// RigTrackName returns the name of the track on a path, such as "Orbit Yaw", or nothing if that is no number of a rig.
func RigTrackName(path string) string {
	id, number := SplitRigPath(path)
	if number == nil {
		return ""
	}
	return RigName(id) + " " + number.Label
}
