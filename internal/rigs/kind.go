package rigs

import (
	"cmp"
	"slices"

	"cueline/doc"
	"cueline/internal/character"
)

// Kind is all that is particular to one kind of rig.
type Kind struct {
	// Name is the kind in files, and Label in the editor.
	Name  doc.RigKind
	Label string
	// Hint tells the user what to do next with a new rig.
	Hint string

	Target Target
	// HasSubjects says that it has a list of subjects, of which it needs one, and a shot size. Its target is their partner, if any.
	HasSubjects bool
	// Verb relates the binding to its target in messages, as in "Camera orbits Hero".
	Verb string
	// Node says whether it moves a node that the rig names, and DefaultNode is that of a rig that names none.
	Node        NodeUse
	DefaultNode string
	// Numbers lists what tracks can animate. After the kind's own, declare adds a target's offset and the weight.
	Numbers []*Number
	// Flags and Integers are members that no track animates.
	Flags    []Setting[bool]
	Integers []Setting[int]
	// MinPoints is how many points it needs. A kind with 0 has no points.
	MinPoints int
	// Travels says that it starts and ends on the first and last keys of Progress, and can end facing another binding.
	Travels bool

	// Stage says when it acts, and so which solver it has.
	Stage Stage
	// Place makes a solver for one rig and one goroutine, so the solver may keep caches.
	Place func(PlaceContext) PlaceSolver
	// Joints makes a solver for a model, which has the rig's node. All goroutines share it. An error reads on from the node's name.
	Joints func(model *character.Model, node string) (JointSolver, error)
	// Effect orders a new rig among the others, and tells the editor which keys the rig overrides.
	Effect Effect
	// Orients, if not nil, reports whether a rig sets which way its binding faces, where Effect alone does not tell.
	Orients func(*doc.Rig) bool
	// Settles promises that the result changes only while a track, the target or a parent does. Exports then sample less.
	Settles bool

	// Mirror says which of its members have a side.
	Mirror *Mirroring

	Gizmo Gizmo
	// Start gives a rig from Add Rig its first values, and returns its first keys. The rig already has its target.
	Start func(s Setup, r *doc.Rig) Initial
}

// declare completes a kind with the numbers that all kinds share.
func declare(k Kind) *Kind {
	if k.Target != NoTarget {
		k.Numbers = slices.Concat(k.Numbers, Offset[:])
	}
	k.Numbers = append(slices.Clip(k.Numbers), Weight)
	return &k
}

// Number returns the number with that member name, or nil.
func (k *Kind) Number(member string) *Number {
	for _, number := range k.Numbers {
		if number.Member == member {
			return number
		}
	}
	return nil
}

// SetsFacing reports whether r, which is of this kind, sets which way its binding faces.
func (k *Kind) SetsFacing(r *doc.Rig) bool {
	return k.Effect == Aims || k.Orients != nil && k.Orients(r)
}

// NodeOf returns the name of the node that r, which is of this kind, moves.
func (k *Kind) NodeOf(r *doc.Rig) string { return cmp.Or(r.Node, k.DefaultNode) }

// NodeUse says whether a kind of rig names a node of its own binding.
type NodeUse uint8

// The uses of a node.
const (
	NoNode NodeUse = iota
	NeedsNode
	OptionalNode
)

// Target says whether a kind of rig has a target.
type Target uint8

// The uses of a target.
const (
	NoTarget Target = iota
	NeedsTarget
	OptionalTarget
)

// Stage is the step of evaluation in which a rig acts.
type Stage uint8

// The stages in which rigs act. The zero Stage is that of an unknown kind, which does nothing.
const (
	// PlaceStage moves the whole binding.
	PlaceStage Stage = iota + 1
	// JointStage rotates the joints of its model, after clips and joint keys.
	JointStage
	// AttachStage picks its parent, and has no solver.
	AttachStage
)

// Effect is what a place rig does to the pose before it. Add Rig keeps a binding's rigs in this order.
type Effect uint8

// The effects.
const (
	// Locates replaces the location.
	Locates Effect = iota + 1
	// Aims replaces the direction, and may depend on the field of view.
	Aims
	// Adds offsets whatever is there.
	Adds
	// Deforms changes the scale, and depends on the rotation.
	Deforms
)

// Gizmo is the set of parts that the viewport shows for a rig of the selected binding.
type Gizmo uint8

// The parts of a gizmo.
const (
	// NoGizmo says that there is nothing to show, where the zero Gizmo has not been declared.
	NoGizmo Gizmo = 1 << iota
	// SplineGizmo is the curve through the points, which can be dragged.
	SplineGizmo
	// RingGizmo drags the numbers yaw, pitch and distance about the target.
	RingGizmo
	// SightGizmo is a dashed line to the target.
	SightGizmo
	// TargetGizmo drags the target's offset.
	TargetGizmo
	// FramingGizmo drags the numbers screenX and screenY in the camera's picture.
	FramingGizmo
	// HolderGizmo names the holder while the rig is in force.
	HolderGizmo
)

// Has reports whether g has that part.
func (g Gizmo) Has(part Gizmo) bool { return g&part != 0 }
