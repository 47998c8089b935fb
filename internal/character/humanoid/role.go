package humanoid

import (
	"slices"
	"strings"
)

// Role is what a joint is on a humanoid: a bone of VRM 1.0, or a grip.
type Role uint8

// The roles of the trunk, then those of the left side. Role.On gives the right side's.
// A role comes after its parent.
const (
	Hips Role = iota
	Spine
	Chest
	UpperChest
	Neck
	Head
	Jaw
	LeftEye
	LeftUpperLeg
	LeftLowerLeg
	LeftFoot
	LeftToes
	LeftShoulder
	LeftUpperArm
	LeftLowerArm
	LeftHand
	LeftGrip
	// leftFingers is the first of three roles for each finger, from the thumb to the little finger.
	leftFingers

	fingerCount  = 5
	fingerJoints = 3
	perSide      = leftFingers + fingerCount*fingerJoints - LeftEye

	RightEye      = LeftEye + perSide
	RightUpperLeg = LeftUpperLeg + perSide
	RightLowerLeg = LeftLowerLeg + perSide
	RightFoot     = LeftFoot + perSide
	RightToes     = LeftToes + perSide
	RightShoulder = LeftShoulder + perSide
	RightUpperArm = LeftUpperArm + perSide
	RightLowerArm = LeftLowerArm + perSide
	RightHand     = LeftHand + perSide
	RightGrip     = LeftGrip + perSide

	// RoleCount is the number of roles, to range over.
	RoleCount = LeftEye + 2*perSide
)

// Side is the character's own left or right.
type Side int8

// The sides. Each is the sign of y on that side of a character that faces +x.
const (
	Left   Side = -1
	Centre Side = 0
	Right  Side = 1
)

// Sides lists left and right.
var Sides = [2]Side{Left, Right}

// Prefix starts a node's name that is a role.
const Prefix = "@"

var roleNames = func() []string {
	names := []string{"hips", "spine", "chest", "upperChest", "neck", "head", "jaw"}
	sided := []string{
		"Eye", "UpperLeg", "LowerLeg", "Foot", "Toes", "Shoulder", "UpperArm", "LowerArm", "Hand", "Grip",
		"ThumbMetacarpal", "ThumbProximal", "ThumbDistal",
	}
	for _, finger := range []string{"Index", "Middle", "Ring", "Little"} {
		sided = append(sided, finger+"Proximal", finger+"Intermediate", finger+"Distal")
	}
	for _, side := range []string{"left", "right"} {
		for _, name := range sided {
			names = append(names, side+name)
		}
	}
	return names
}()

// Names returns the name of each role, such as "leftHand".
func Names() []string { return slices.Clone(roleNames) }

func (r Role) String() string { return roleNames[r] }

// Ref returns the role as a document names a node by it, such as "@leftHand".
func (r Role) Ref() string { return Prefix + roleNames[r] }

// Named returns the role with a name such as "leftHand".
func Named(name string) (Role, bool) {
	i := slices.Index(roleNames, name)
	return Role(max(i, 0)), i >= 0
}

// Parse returns the role that a reference such as "@leftHand" names.
func Parse(ref string) (Role, bool) {
	if name, isRole := strings.CutPrefix(ref, Prefix); isRole {
		return Named(name)
	}
	return 0, false
}

// Side returns the side that the role is on.
func (r Role) Side() Side {
	switch {
	case r < LeftEye:
		return Centre
	case r < RightEye:
		return Left
	}
	return Right
}

// On returns the same role on a side. A role of the trunk is its own.
func (r Role) On(side Side) Role {
	switch {
	case r.Side() == Left && side == Right:
		return r + perSide
	case r.Side() == Right && side == Left:
		return r - perSide
	}
	return r
}

// Mirror returns the same role on the other side.
func (r Role) Mirror() Role { return r.On(-r.Side()) }

// IsFinger reports whether the role is a joint of a finger or a thumb.
func (r Role) IsFinger() bool { return r.On(Left) >= leftFingers }

// IsGrip reports whether the role is where a hand holds a prop.
func (r Role) IsGrip() bool { return r.On(Left) == LeftGrip }

// Required reports whether every humanoid has the role.
func (r Role) Required() bool {
	switch r.On(Left) {
	case Hips, Head, LeftUpperLeg, LeftLowerLeg, LeftFoot, LeftUpperArm, LeftLowerArm, LeftHand:
		return true
	default:
		return false
	}
}

// Parent returns the role above this one on a skeleton that has them all. That of Hips is Hips.
func (r Role) Parent() Role {
	left := r.On(Left)
	switch {
	case left == Hips || left == LeftUpperLeg:
		return Hips
	case left == LeftEye:
		return Head
	case left == LeftShoulder:
		return UpperChest
	case left.IsFinger() && (left-leftFingers)%fingerJoints == 0:
		return LeftHand.On(r.Side())
	}
	return r - 1
}

// The fingers.
const (
	thumb = iota
	index
	middle
	ring
	little
)

func fingerRole(side Side, finger, joint int) Role {
	return (leftFingers + Role(finger*fingerJoints+joint)).On(side)
}
