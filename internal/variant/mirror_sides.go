package variant

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/character/humanoid"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// A reflection alone would need a negative scale. So each binding is also reflected in its own plane of symmetry, and the
// two cancel: a pose K becomes outer × K × own. What a binding holds is then in a space that is reflected by own.

// plane is a reflection, by the axis that it reverses.
type plane uint8

const (
	// planeY is the zero plane, since it is that of all that faces +X.
	planeY plane = iota
	planeX
)

func (p plane) matrix() mgl64.Mat3 {
	if p == planeX {
		return mgl64.Diag3(mgl64.Vec3{-1, 1, 1})
	}
	return mgl64.Diag3(mgl64.Vec3{1, -1, 1})
}

// sides is all that decides how a binding mirrors. A document and its image have the same.
type sides struct {
	// model is nil where the binding has none, or it cannot be read.
	model *character.Model
	// keepsMotion says that the model has no mirror image to play, so its clips and joint keys stay.
	keepsMotion bool
	// parent reflects the space of its parent or the scene, and outer the space that its keys are in.
	own, parent, outer plane
	// keepsSeat says that it is always held by a node that has no opposite, so its keys stay.
	keepsSeat bool
}

func newMirroring(d *doc.Document, models pose.Models) *mirroring {
	m := &mirroring{from: d, bindings: make(map[string]int, len(d.Bindings)), sides: make([]sides, len(d.Bindings))}
	for i := range slices.Backward(d.Bindings) {
		m.bindings[d.Bindings[i].ID] = i
		m.sides[i] = ownSides(&d.Bindings[i], models)
	}
	delete(m.bindings, "")
	for i := range d.Bindings {
		m.placeSides(&d.Bindings[i], &m.sides[i])
	}
	return m
}

func (m *mirroring) sidesOf(bindingID string) sides {
	if i, found := m.bindings[bindingID]; found {
		return m.sides[i]
	}
	return sides{}
}

func ownSides(b *doc.Binding, models pose.Models) (s sides) {
	if b.Model == "" || models == nil {
		return s
	}
	model, _ := models(b.Model) // the scene reports one that is missing
	if model == nil {
		return s
	}
	s.model = model.WithRoles(b.Joints)
	carries := slices.ContainsFunc(b.Clips, func(c doc.Clip) bool { return c.RootMotion == doc.RootCarry })
	s.keepsMotion = !carries && !s.model.Symmetric()
	aimed := slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return rigs.Of(r.Kind).SetsFacing(&r) })
	if facesSideways := math.Abs(s.model.Roles().Forward()[1]) > 0.5; facesSideways && !aimed {
		s.own = planeX
	}
	return s
}

func (m *mirroring) placeSides(b *doc.Binding, s *sides) {
	s.parent = planeX
	if parent, found := m.bindings[b.Parent]; found {
		s.parent = m.sides[parent].own
	}
	s.outer = s.parent
	attaches := slices.DeleteFunc(slices.Clone(b.Rigs), func(r doc.Rig) bool { return r.Kind != doc.RigAttach })
	if len(attaches) == 0 {
		return
	}
	// The keys of what is held from the start are in a holder's space alone.
	first := slices.MinFunc(attaches, func(a, b doc.Rig) int { return a.StartFrame - b.StartFrame })
	holder, held := m.bindings[first.TargetBindingID]
	if held && first.StartFrame <= 0 && !first.KeepPose && first.BlendFrames == 0 {
		s.outer = planeY
		s.keepsSeat = len(attaches) == 1 && !m.sides[holder].socket(first.TargetNode).mirrors
	}
}

// opposite is the node that takes the part of another, as character.Opposite is.
type opposite struct {
	name             string
	axes, parentAxes mgl64.Mat3
	// mirrors is false for a node that stays as it is.
	mirrors bool
}

// node returns the opposite of a node that is named directly or by its role.
func (s sides) node(name string) opposite {
	same := opposite{name: name, axes: s.own.matrix(), parentAxes: s.own.matrix(), mirrors: name == ""}
	other := same
	if role, isRole := humanoid.Parse(name); isRole {
		other.name, other.mirrors = role.Mirror().Ref(), true
	}
	if s.model == nil || name == "" {
		return other
	}
	node, found := s.model.Node(name)
	if !found {
		return other
	}
	twin, paired := s.model.Opposite(node)
	if !paired || s.keepsMotion {
		if _, has := s.model.Node(other.name); has {
			return other
		}
		return same
	}
	if named, _ := s.model.Node(other.name); named != twin.Node && !other.mirrors {
		other.name = s.model.Nodes[twin.Node].Name
		if named, _ := s.model.Node(other.name); named != twin.Node { // an earlier node has that name
			return same
		}
	}
	return opposite{other.name, twin.Axes, twin.ParentAxes, true}
}

// socket is node for the target of a rig, where a grip has axes of its own.
func (s sides) socket(name string) opposite {
	other := s.node(name)
	if role, isRole := humanoid.Parse(name); isRole && role.IsGrip() {
		other.axes = planeY.matrix()
	}
	if other.mirrors || s.model == nil {
		return other
	}
	// Many characters have a socket for a weapon in one hand alone.
	node, _ := s.model.Node(name)
	if role, found := s.model.Roles().Role(node); found && role.IsGrip() && s.model.Roles().Offset(role) != nil {
		fromSocket := humanoid.Invert(*s.model.Roles().Offset(role)).Mat3()
		if sameScale := math.Abs(fromSocket.Det()-1) < 1e-3; sameScale {
			return opposite{name: role.Mirror().Ref(), axes: planeY.matrix().Mul3(fromSocket), mirrors: true}
		}
	}
	return other
}

// oppositeNodes returns the nodes on the other side of a model, which may be nil.
func oppositeNodes(model *character.Model, names []string) []string {
	names = slices.Clone(names)
	for i, name := range names {
		names[i] = sides{model: model}.node(name).name
	}
	return names
}
