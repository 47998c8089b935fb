// Package humanoid finds which joints of a skeleton are the hips, the hands and so on, from their names and their shape.
//
// Everything is in the model's space at rest, where z is up and a character usually faces +x, with its right at +y.
package humanoid

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// None is the index of no node.
const None = -1

// Joint is a node of a model. A list of them is in depth-first order.
type Joint struct {
	Name   string
	Parent int
	// Rest is the node's transform into the model's space.
	Rest mgl64.Mat4
	// InSkin says that a skin lists the node, and Deforms that it moves some of that skin's vertices.
	InSkin, Deforms bool
	HasMesh         bool
}

// Skeleton is the roles of a model's nodes. It never changes.
type Skeleton struct {
	// Body rotates a character that faces +x and stands upright to this one's rest pose, by quarter turns.
	Body mgl64.Quat
	// LegLength is the mean length of a thigh and a shin together.
	LegLength float64

	nodes [RoleCount]int
	roles map[int]Role
	// fromTPose holds the results of FromTPose, and grips those of Offset.
	fromTPose [RoleCount]mgl64.Quat
	grips     [RoleCount]*mgl64.Mat4
}

// ErrNotHumanoid is what every error of Find wraps. It reads on from the name of a model.
var ErrNotHumanoid = errors.New("is not a humanoid")

// Find returns the roles of the joints. A correction gives a role to a node, or to None.
// With an error, the skeleton holds only the corrections.
func Find(joints []Joint, corrections map[Role]int) (*Skeleton, error) {
	f := newFinder(joints, corrections)
	f.findLimbs()
	err := f.require(func(r Role) bool { return r.Side() != Centre })
	if err == nil {
		f.findTrunk()
		f.findHands()
		err = f.require(func(Role) bool { return true })
	}
	if err == nil {
		err = f.checkShape()
	}
	if err != nil {
		f.clear()
		return f.skeleton(), err
	}
	s := f.skeleton()
	f.measure(s)
	return s, nil
}

// Node returns the node that has a role, or None. That of a grip is the hand's socket, or else the hand.
func (s *Skeleton) Node(r Role) int {
	if r.IsGrip() && s.nodes[r] == None {
		return s.nodes[r.Parent()]
	}
	return s.nodes[r]
}

// Role returns the role of a node, if it has one.
func (s *Skeleton) Role(node int) (Role, bool) {
	r, found := s.roles[node]
	return r, found
}

// Above returns the nearest role above r that the skeleton has.
func (s *Skeleton) Above(r Role) Role {
	r = r.Parent()
	for r != Hips && s.nodes[r] == None {
		r = r.Parent()
	}
	return r
}

// Offset returns the transform of a role in the space of its Node. It is nil but for a grip.
//
// A grip has the model's own scale. Its +z, which is up in a prop's file, leaves the fist by the thumb,
// and its +x leaves the back of the hand.
func (s *Skeleton) Offset(r Role) *mgl64.Mat4 { return s.grips[r] }

// FromTPose returns the rotation, in the model's space, that takes a role's bone from a T-pose to its rest pose.
// The T-pose faces +x, with straight limbs and fingers, and the palms down.
func (s *Skeleton) FromTPose(r Role) mgl64.Quat { return s.fromTPose[r] }

// Forward returns the direction that the character faces at rest.
func (s *Skeleton) Forward() mgl64.Vec3 { return s.Body.Rotate(forward) }

var (
	forward = mgl64.Vec3{1, 0, 0}
	right   = mgl64.Vec3{0, 1, 0}
	up      = mgl64.Vec3{0, 0, 1}
)

// finder is the state of one Find.
type finder struct {
	tree
	corrections map[Role]int
	nodes       [RoleCount]int
}

func newFinder(joints []Joint, corrections map[Role]int) *finder {
	f := &finder{tree: newTree(joints), corrections: corrections}
	f.clear()
	return f
}

// clear forgets all but the corrections.
func (f *finder) clear() {
	for r := range RoleCount {
		f.nodes[r] = None
		if node, corrected := f.corrections[r]; corrected && !slices.Contains(f.nodes[:r], node) {
			f.nodes[r] = node
		}
	}
}

// set gives a role to a node, unless either is taken.
func (f *finder) set(r Role, node int) {
	_, corrected := f.corrections[r]
	if !corrected && f.nodes[r] == None && !slices.Contains(f.nodes[:], node) {
		f.nodes[r] = node
	}
}

func (f *finder) position(r Role) mgl64.Vec3 { return f.at(f.nodes[r]) }

// between returns the point midway between a role and its mirror.
func (f *finder) between(r Role) mgl64.Vec3 {
	return f.position(r).Add(f.position(r.Mirror())).Mul(0.5)
}

func (f *finder) require(among func(Role) bool) error {
	var missing []string
	for r := range RoleCount {
		if r.Required() && among(r) && f.nodes[r] == None {
			missing = append(missing, r.Ref())
		}
	}
	switch {
	case len(missing) == 0:
		return nil
	case len(missing) > 6:
		return fmt.Errorf("%w: no skeleton with two arms and two legs was found in it", ErrNotHumanoid)
	}
	return fmt.Errorf("%w: no joint was found for %s", ErrNotHumanoid, strings.Join(missing, ", "))
}

// maxStoop is the angle in degrees between the legs and the trunk past which a skeleton walks on all fours.
const maxStoop = 60

func (f *finder) checkShape() error {
	for r := range RoleCount {
		if f.nodes[r] == None {
			continue
		}
		if size := math.Abs(f.joints[f.nodes[r]].Rest.Mat3().Det()); !(size > 0) || math.IsInf(size, 0) {
			return fmt.Errorf("%w: its %s has no size", ErrNotHumanoid, r.Ref())
		}
		if _, isLimb := r.Tip(); isLimb && !(f.position(r+1).Sub(f.position(r)).Len() > tiny) {
			return fmt.Errorf("%w: its %s has no length", ErrNotHumanoid, r.Ref())
		}
	}
	legs := f.between(LeftUpperLeg).Sub(f.between(LeftFoot))
	trunk := f.between(LeftUpperArm).Sub(f.between(LeftUpperLeg))
	if len(f.corrections) == 0 && !(angle(legs, trunk) < maxStoop) {
		return fmt.Errorf("%w: its trunk is not upright over its legs", ErrNotHumanoid)
	}
	return nil
}

// Tip returns the role at the far end of a bone of an arm or a leg.
func (r Role) Tip() (tip Role, isLimb bool) {
	switch r.On(Left) {
	case LeftUpperArm, LeftLowerArm, LeftUpperLeg, LeftLowerLeg:
		return r + 1, true
	default:
		return r, false
	}
}

func (f *finder) skeleton() *Skeleton {
	s := &Skeleton{Body: mgl64.QuatIdent(), nodes: f.nodes, roles: map[int]Role{}}
	for r := range RoleCount {
		s.fromTPose[r] = s.Body
		if f.nodes[r] != None {
			s.roles[f.nodes[r]] = r
		}
	}
	return s
}
