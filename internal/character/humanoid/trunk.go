package humanoid

import (
	"math"
	"slices"
)

// findTrunk assigns the joints from the hips to the head, once the limbs are known.
func (f *finder) findTrunk() {
	upward := f.between(LeftUpperArm).Sub(f.between(LeftFoot)).Normalize()
	height := func(node int) float64 { return f.at(node).Sub(f.between(LeftFoot)).Dot(upward) }
	head, known := f.headOrTop(height)
	if head == None {
		return
	}
	legs := f.common(f.nodes[LeftUpperLeg], f.nodes[RightUpperLeg], head)
	hips := f.hips(legs, f.path(None, head), func(node int) bool { return height(node) > height(f.nodes[LeftUpperLeg])/2 })
	if hips == None {
		return
	}
	f.set(Hips, hips)
	chain := where(f.path(hips, head), func(node int) bool { return len(f.named([]int{node}, Centre, hipsTerms...)) == 0 })

	// The chest is where the arms hang from. Where they hang from elsewhere, it is the last joint below them.
	arms := f.common(f.nodes[LeftUpperArm], f.nodes[RightUpperArm], head)
	count := slices.Index(chain, arms) + 1
	if count == 0 {
		count = len(where(chain, func(node int) bool { return height(node) < 0.98*height(f.nodes[LeftUpperArm]) }))
	}
	if count > 0 && (count == len(chain) || f.names[chain[count-1]].is("neck")) {
		count--
	}
	f.setSpine(chain[:count])
	f.setHead(chain[count:], known)
	for _, side := range Sides {
		f.set(LeftShoulder.On(side), f.shoulder(side, arms))
	}
}

// headOrTop returns the head if it is named, and otherwise the highest joint between the shoulders.
func (f *finder) headOrTop(height func(int) float64) (node int, isHead bool) {
	if head := f.nodes[Head]; head != None {
		return head, true
	}
	body := f.bones
	if top := f.common(f.nodes[LeftUpperLeg], f.nodes[RightUpperArm]); top != None {
		body = f.below(top)
	}
	if head := first(f.named(body, Centre, "head")); head != None {
		return head, true
	}
	span := f.position(RightUpperArm).Sub(f.position(LeftUpperArm))
	central := where(body, func(node int) bool {
		return math.Abs(f.at(node).Sub(f.between(LeftUpperArm)).Dot(span)) < span.LenSqr()/8
	})
	return best(central, height), false
}

// hips returns the joint of a chain that carries the legs and the trunk.
func (f *finder) hips(fork int, chain []int, raised func(int) bool) int {
	if f.nodes[Hips] != None {
		return f.nodes[Hips]
	}
	chain = where(chain, raised)
	at := slices.Index(chain, fork)
	// Some skeletons hang the legs from the first joint of the spine.
	for _, node := range slices.Backward(chain[:at+1]) {
		if len(f.named([]int{node}, Centre, hipsTerms...)) > 0 {
			return node
		}
	}
	return first(chain[max(at, 0):])
}

func (f *finder) setSpine(chain []int) {
	if len(chain) > 3 {
		chain = []int{chain[0], chain[len(chain)/2], chain[len(chain)-1]}
	}
	for i, node := range chain {
		f.set(Spine+Role(i), node)
	}
}

// setHead assigns the joints above the chest. The chain ends at the head if that is known, and may otherwise go past it.
func (f *finder) setHead(chain []int, known bool) {
	if !known && len(chain) > 1 {
		last := len(chain) - 1
		if face := slices.IndexFunc(chain, func(node int) bool { return len(f.children[node]) > 1 }); face > 0 {
			last = face
		} else if last > 1 || f.skinned && !f.joints[chain[last]].Deforms {
			last-- // it only marks the top of the head
		}
		chain = chain[:last+1]
	}
	if len(chain) == 0 {
		return
	}
	head := chain[len(chain)-1]
	f.set(Head, head)
	f.set(Neck, chain[0])
	f.set(Jaw, first(f.named(f.below(head), Centre, "jaw", "jawroot", "lowerjaw")))
	for _, side := range Sides {
		f.set(LeftEye.On(side), first(f.named(f.below(head), side, "eye", "eyeball")))
	}
}

func (f *finder) shoulder(side Side, chest int) int {
	arm := f.nodes[LeftUpperArm.On(side)]
	chain := f.path(chest, arm)
	chain = where(chain, func(node int) bool { return node != arm && !f.above(node, f.nodes[LeftUpperArm.On(-side)]) })
	chain = where(chain, func(node int) bool { return !f.names[node].isControl() })
	if len(chain) > 0 {
		return first(append(f.named(chain, side, shoulderTerms...), chain...))
	}
	return first(where(f.named(f.bones, side, shoulderTerms...), func(node int) bool {
		return !f.above(chest, node) || chest < f.nodes[Hips]
	}))
}
