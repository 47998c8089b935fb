package cast

import (
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// isHumanoid reports whether a binding's model has the roles of one.
func (s Stage) isHumanoid(binding int) bool {
	model := s.Poser.Scene().Model(binding)
	if model == nil {
		return false
	}
	_, err := model.Humanoid()
	return err == nil
}

// roleAt returns where a humanoid's role is.
func (s Stage) roleAt(binding int, role humanoid.Role) vec {
	node, _ := s.Poser.Node(binding, role.Ref(), s.time())
	return s.inScene(node.Transform).Origin
}

// JointTarget returns what a joint rig most likely means. An Aim looks at the head of the nearest other character.
// An IK reaches for the nearest thing that its binding does not hold, and of a character that is a hand.
func (s Stage) JointTarget(binding int, kind doc.RigKind) (best Target) {
	d, from, least := s.document(), s.transformOf(binding).Origin, []float64{math.Inf(1)}
	for _, i := range s.leaders(binding) {
		target, rank := Target{BindingID: d.Bindings[i].ID}, 1.0
		switch {
		case !isSubject(&d.Bindings[i]) || s.ball(i).radius >= setRadius:
			rank = 2
		case s.isHumanoid(i) && kind == doc.RigAim:
			target.Node, rank = humanoid.Head.Ref(), 0
		case s.isHumanoid(i):
			target.Node = humanoid.RightGrip.Ref()
		}
		if score := []float64{rank, s.transformOf(i).Origin.Sub(from).Len()}; slices.Compare(score, least) < 0 {
			best, least = target, score
		}
	}
	return best
}

// freeSides lists the hands of a humanoid that hold nothing, the right one first.
func (s Stage) freeSides(binding int) []humanoid.Side {
	d, model := s.document(), s.Poser.Scene().Model(binding)
	return slices.DeleteFunc([]humanoid.Side{humanoid.Right, humanoid.Left}, func(side humanoid.Side) bool {
		return slices.ContainsFunc(d.Bindings, func(b doc.Binding) bool {
			holder := Holder(&b, s.Frame)
			node, _ := model.Node(holder.Node)
			return holder.BindingID == d.Bindings[binding].ID && model.IsBelow(node, model.Roles().Node(humanoid.LeftLowerArm.On(side)))
		})
	})
}

// likelyHand returns the grip with which a binding would reach for a point: a free one, and the right unless the left is clearly nearer.
func (s Stage) likelyHand(binding int, point vec) string {
	if !s.isHumanoid(binding) {
		return ""
	}
	const preference = 10 // centimetres
	away := func(side humanoid.Side) float64 {
		return s.roleAt(binding, humanoid.LeftUpperArm.On(side)).Sub(point).Len()
	}
	switch free := s.freeSides(binding); {
	case len(free) == 1:
		return humanoid.LeftGrip.On(free[0]).Ref()
	case away(humanoid.Left) < away(humanoid.Right)-preference:
		return humanoid.LeftGrip.Ref()
	}
	return humanoid.RightGrip.Ref()
}

// RigNodes lists the nodes of a binding's model that a kind of rig can move, by role where they have one.
func (s Stage) RigNodes(binding int, kind *rigs.Kind) []string {
	model := s.Poser.Scene().Model(binding)
	if model == nil {
		return nil
	}
	return slices.DeleteFunc(model.Refs(model.NamedNodes()), func(name string) bool {
		_, err := kind.Joints(model, name)
		return err != nil
	})
}

// startNode gives a new rig a node that its binding's model can move: its own choice, or else the end of a chain.
func (s Stage) startNode(binding int, r *doc.Rig) error {
	kind, model := rigs.Of(r.Kind), s.Poser.Scene().Model(binding)
	if kind.Node == rigs.NoNode {
		return nil
	}
	name := kind.NodeOf(r)
	if _, found := model.Node(name); found {
		if _, err := kind.Joints(model, name); err == nil {
			return nil
		}
	}
	nodes := s.RigNodes(binding, kind)
	if len(nodes) == 0 {
		label := kinds.BindingName(s.document().Bindings[binding].ID)
		return fmt.Errorf("the model of %s has no chain of joints for the %s rig to rotate", label, kind.Label)
	}
	r.Node = nodes[len(nodes)-1]
	return nil
}

// Shortfall returns how many centimetres out of reach the target of a binding's rig is on this frame, or 0.
func (s Stage) Shortfall(binding int, rigID string) float64 {
	if short := s.Poser.Shortfall(binding, rigID, s.time()); short > pose.ContactDistance {
		return short
	}
	return 0
}
