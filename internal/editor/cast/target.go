package cast

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"cueline/doc"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/kinds"
	"cueline/internal/model/refs"
	"cueline/internal/pose"
)

// Target is a binding, or a node of its model. The zero Target is nothing.
type Target struct{ BindingID, Node string }

// TargetOf returns the target of a rig.
func TargetOf(r *doc.Rig) Target { return Target{r.TargetBindingID, r.TargetNode} }

// String names the target for people.
func (t Target) String() string {
	if t.Node == "" {
		return kinds.BindingName(t.BindingID)
	}
	return kinds.BindingName(t.BindingID) + " · " + strings.TrimPrefix(t.Node, "@")
}

// Targets lists the other bindings on the stage, and then the nodes of their models. A binding's Dependents come
// last: choosing one is refused, with the loop that it would make.
func (s Stage) Targets(binding int) []Target {
	var dependents []int
	for i, depends := range s.Dependents(binding) {
		if depends && i != binding && s.document().Bindings[i].Kind != doc.BindingGlobal {
			dependents = append(dependents, i)
		}
	}
	return append(s.targetsOn(s.leaders(binding), (*pose.Model).NamedNodes), s.targetsOn(dependents, (*pose.Model).NamedNodes)...)
}

func (s Stage) targetsOn(bindings []int, nodesOf func(*pose.Model) []int) (targets []Target) {
	var joints []Target
	for _, i := range bindings {
		id := s.document().Bindings[i].ID
		targets = append(targets, Target{BindingID: id})
		if model := s.Poser.Scene().Model(i); model != nil {
			for _, ref := range model.Refs(nodesOf(model)) {
				joints = append(joints, Target{id, ref})
			}
		}
	}
	return append(targets, joints...)
}

// Dependents marks, by position, a binding and all whose pose depends on it through parents and rigs.
func (s Stage) Dependents(binding int) []bool {
	d := s.document()
	marked, follows := make([]bool, len(d.Bindings)), map[string]bool{d.Bindings[binding].ID: true}
	for _, i := range s.Poser.Scene().Order() {
		b := &d.Bindings[i]
		for r := range refs.OfBinding(*b, refs.Bindings) {
			follows[b.ID] = follows[b.ID] || !r.Weak && follows[r.To]
		}
		marked[i] = follows[b.ID]
	}
	return marked
}

// leaders returns the bindings that a binding can follow.
func (s Stage) leaders(binding int) (leaders []int) {
	for i, depends := range s.Dependents(binding) {
		if !depends && s.document().Bindings[i].Kind != doc.BindingGlobal {
			leaders = append(leaders, i)
		}
	}
	return leaders
}

// Obvious returns what a binding most likely means to watch: the target of one of its rigs, or else
// the thing that it faces most nearly.
func (s Stage) Obvious(binding int) (target Target) {
	d, eye, best := s.document(), s.transformOf(binding).Rigid(), math.Inf(-1)
	for _, i := range s.leaders(binding) {
		b, room := &d.Bindings[i], s.ball(i)
		if !isSubject(b) {
			continue
		}
		score := room.centre.Sub(eye.Origin).Normalize().Dot(eye.Axes.Col(0))
		if math.IsNaN(score) || room.radius >= setRadius {
			score = -2
		} else if isCharacter(b, s.Poser.Scene().Model(i)) {
			score += 0.2 // a person before the prop beside them
		}
		if score > best {
			best, target = score, Target{BindingID: b.ID}
		}
	}
	for _, r := range d.Bindings[binding].Rigs {
		if len(r.Subjects) > 0 {
			target = Target{BindingID: r.Subjects[0]}
		} else if r.Kind != doc.RigAttach && !actsOnJoints(&r) && r.TargetBindingID != "" {
			target = TargetOf(&r)
		}
	}
	return target
}

// targetTransform returns where a target is.
func (s Stage) targetTransform(t Target) (pose.Transform, error) {
	i := s.Poser.Scene().Find(t.BindingID)
	if i == pose.None {
		return pose.Transform{}, fmt.Errorf("there is no binding with the id %q", t.BindingID)
	}
	if t.Node == "" {
		return s.transformOf(i), nil
	}
	node, found := s.Poser.Node(i, t.Node, s.time())
	if !found {
		return pose.Transform{}, fmt.Errorf("%s has no joint %q", kinds.BindingName(t.BindingID), t.Node)
	}
	return s.inScene(node.Transform), nil
}

// hands lists the names of where a prop is held, the best first: the grips, and how other models than humanoids name a hand.
// Case and punctuation do not count.
var hands = strings.Fields("rightgrip leftgrip handslotr handslotl handr righthand handright rhand handl lefthand handleft lhand")

// gripOf returns the grip of the humanoid's hand that a target is on, or else the target itself.
func (s Stage) gripOf(t Target) Target {
	scene := s.Poser.Scene()
	if i := scene.Find(t.BindingID); i != pose.None && scene.Model(i) != nil {
		model := scene.Model(i)
		node, _ := model.Node(t.Node)
		for _, side := range humanoid.Sides {
			if hand := model.Roles().Node(humanoid.LeftHand.On(side)); hand != pose.None && hand <= node && node < model.Nodes[hand].End {
				t.Node = humanoid.LeftGrip.On(side).Ref()
			}
		}
	}
	return t
}

// FreeHand returns the hand that a binding most likely goes to: one that holds nothing, of the nearest
// character other than its holder. It is the zero Target if there is none.
func (s Stage) FreeHand(binding int) (best Target) {
	d, busy := s.document(), map[Target]bool{}
	for i := range d.Bindings {
		busy[s.gripOf(Holder(&d.Bindings[i], s.Frame))] = true
	}
	holder, nearest := Holder(&d.Bindings[binding], s.Frame).BindingID, []float64{math.Inf(1)}
	for _, t := range s.targetsOn(s.leaders(binding), (*pose.Model).Holders) {
		name := strings.ToLower(strings.Join(strings.FieldsFunc(t.Node, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r)
		}), ""))
		rank := slices.IndexFunc(hands, func(hand string) bool { return strings.HasSuffix(name, hand) })
		if rank < 0 || busy[s.gripOf(t)] || t.BindingID == holder {
			continue
		}
		distance := s.transformOf(s.Poser.Scene().Find(t.BindingID)).Origin.Sub(s.transformOf(binding).Origin).Len()
		if score := []float64{distance, float64(rank)}; slices.Compare(score, nearest) < 0 {
			best, nearest = t, score
		}
	}
	return best
}
