package humanoid

import (
	"cmp"
	"slices"
)

func (f *finder) findHands() {
	for _, side := range Sides {
		hand := f.nodes[LeftHand.On(side)]
		f.set(LeftGrip.On(side), first(where(f.below(hand), f.isSocket)))
		fingers := f.namedFingers(side)
		if len(fingers[index]) == 0 && len(fingers[middle]) == 0 {
			fingers = f.fingersByShape(hand)
		}
		for finger, chain := range fingers {
			for joint, node := range f.phalanges(finger, hand, chain) {
				f.set(fingerRole(side, finger, joint), node)
			}
		}
	}
}

func (t *tree) isSocket(node int) bool {
	return t.names[node].has(socketTerms...) && !t.joints[node].HasMesh
}

// namedFingers looks below the forearm, since a hand with no bone of its own has its fingers there.
func (f *finder) namedFingers(side Side) (fingers [fingerCount][]int) {
	bones := slices.Concat(f.below(f.nodes[LeftHand.On(side)]), f.below(f.nodes[LeftLowerArm.On(side)]))
	for finger, terms := range fingerTerms {
		named := func(node int) bool { return f.names[node].has(terms...) }
		if top := first(where(bones, named)); top != None {
			chain, _ := f.longestChain(top)
			fingers[finger] = where(chain, named)
		}
	}
	return fingers
}

// fingerRoots returns the children of a node that start a chain.
func (t *tree) fingerRoots(node int) []int {
	return where(t.children[node], func(child int) bool { return len(t.children[child]) > 0 && !t.isSocket(child) })
}

// fingersByShape takes the chain that ends nearest the wrist as the thumb, and the others in their order from it.
func (t *tree) fingersByShape(hand int) (fingers [fingerCount][]int) {
	roots := t.fingerRoots(hand)
	if len(roots) < 2 || len(roots) > fingerCount {
		return fingers
	}
	for i, root := range roots {
		fingers[i], _ = t.longestChain(root)
	}
	chains := fingers[:len(roots)]
	byDistance := func(from int) func(a, b []int) int {
		return func(a, b []int) int { return cmp.Compare(t.distance(from, a[1]), t.distance(from, b[1])) }
	}
	slices.SortStableFunc(chains, byDistance(hand))
	slices.SortStableFunc(chains[1:], byDistance(chains[thumb][1]))
	return fingers
}

// phalanges returns the three joints of a finger's chain that bend, without a bone in the palm or a marker at the tip.
func (t *tree) phalanges(finger, hand int, chain []int) []int {
	chain = where(chain, func(node int) bool { return !t.names[node].has("end", "leaf", "nub", "tip") })
	if finger != thumb && len(chain) > fingerJoints {
		inPalm := t.distance(hand, chain[0]) < t.distance(chain[0], chain[1])
		if inPalm || t.names[chain[0]].has("metacarpal", "carpal", "palm") {
			chain = chain[1:]
		}
	}
	return chain[:min(len(chain), fingerJoints)]
}
