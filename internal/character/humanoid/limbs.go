package humanoid

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// limb is the upper joint, the middle joint and the end of an arm or a leg.
type limb [3]int

// maxCandidates bounds the work on a file that holds a crowd.
const maxCandidates = 32

func (f *finder) findLimbs() {
	for _, side := range Sides {
		f.setLimb(LeftUpperLeg.On(side), f.namedLimb(side, legTerms))
		f.setLimb(LeftUpperArm.On(side), f.namedLimb(side, armTerms))
	}
	if f.require(func(r Role) bool { return r.Side() != Centre }) != nil {
		f.findLimbsByShape()
	}
	for _, side := range Sides {
		if foot := f.nodes[LeftFoot.On(side)]; foot != None {
			f.set(LeftToes.On(side), f.toes(side, foot))
		}
	}
}

func (f *finder) setLimb(upper Role, l *limb) {
	if l != nil {
		for i, node := range l {
			f.set(upper+Role(i), node)
		}
	}
}

// namedLimb starts from the middle joint, whose names are the least ambiguous: a "shoulder" or a "leg" may be either of two bones.
func (t *tree) namedLimb(side Side, terms limbTerms) *limb {
	lowers := t.named(t.bones, side, terms.lower...)
	for _, lower := range lowers[:min(len(lowers), maxCandidates)] {
		differs := func(node int) bool { return !slices.Equal(t.names[node].words, t.names[lower].words) }
		upper := first(where(t.named(t.path(None, lower), side, terms.upper...), differs))
		ends := t.named(t.below(lower), side, terms.end...)
		if len(ends) == 0 {
			// A foot that the animator places by itself hangs from the root.
			ends = where(t.named(t.bones, side, terms.end...), func(node int) bool { return !t.above(node, lower) })
		}
		end := first(ends)
		if end != None && t.names[end].is("palm") {
			// Each finger has a palm bone of its own, and the middle one's serves as the hand.
			end = best(ends, func(palm int) float64 { return float64(len(t.named(t.below(palm), side, fingerTerms[middle]...))) })
		}
		if end == None {
			end = best(t.children[lower], func(child int) float64 { return t.distance(lower, child) })
		}
		if upper != None && end != None {
			return &limb{upper, lower, end}
		}
	}
	return nil
}

func (t *tree) toes(side Side, foot int) int {
	apart := where(t.below(foot), func(node int) bool { return t.distance(foot, node) > tiny })
	if named := first(t.named(apart, side, toesTerms...)); named != None {
		return named
	}
	chain, _ := t.longestChain(foot)
	return first(where(chain[1:], func(node int) bool { return t.joints[node].Deforms || !t.skinned }))
}

// findLimbsByShape takes the branches that lie to one side of the body. The longest way down is a leg,
// and the longest branch above that an arm.
func (f *finder) findLimbsByShape() {
	for _, across := range [...]mgl64.Vec3{right, forward} {
		var legs, arms [2]*limb
		for i, side := range Sides {
			legs[i], arms[i] = f.limbsToward(across.Mul(float64(side)))
		}
		if !f.alike(legs) || !f.alike(arms) {
			continue
		}
		if f.reversed(across, legs[0]) {
			slices.Reverse(legs[:])
			slices.Reverse(arms[:])
		}
		for i, side := range Sides {
			f.setLimb(LeftUpperLeg.On(side), legs[i])
			f.setLimb(LeftUpperArm.On(side), arms[i])
		}
		return
	}
}

// reversed reports whether a leg that would be the left one, were across the character's right, is the right one.
func (t *tree) reversed(across mgl64.Vec3, leg *limb) bool {
	if side := t.names[leg[1]].side; side != Centre {
		return side == Right
	}
	foot, _ := t.longestChain(leg[2])
	return t.at(foot[len(foot)-1]).Sub(t.at(leg[2])).Dot(across.Cross(up)) < -tiny
}

// alike reports whether both limbs were found, and are about as long as each other.
func (t *tree) alike(pair [2]*limb) bool {
	if pair[0] == nil || pair[1] == nil {
		return false
	}
	a, b := t.length(*pair[0]), t.length(*pair[1])
	return min(a, b) > 0.8*max(a, b)
}

func (t *tree) length(l limb) float64 { return t.distance(l[0], l[1]) + t.distance(l[1], l[2]) }

func (t *tree) limbsToward(outward mgl64.Vec3) (leg, arm *limb) {
	tops := t.branchesToward(outward)
	drop := func(top int) float64 {
		chain, _ := t.longestChain(top)
		return t.at(top)[2] - t.at(chain[len(chain)-1])[2]
	}
	// A hanging arm may drop as far as a leg, but not as low.
	legTop := best(tops, func(top int) float64 { return 2*drop(top) - t.at(top)[2] })
	if legTop == None {
		return nil, nil
	}
	higher := where(tops, func(top int) bool { return t.at(top)[2] > t.at(legTop)[2]+0.2*drop(legTop) })
	armTop := best(higher, func(top int) float64 {
		chain, length := t.longestChain(top)
		if slices.ContainsFunc(chain, func(node int) bool { return len(t.children[node]) > 2 }) {
			return 3 * length // fingers tell an arm from a wing or a braid
		}
		return length
	})
	if armTop == None {
		return nil, nil
	}
	return t.legIn(legTop), t.armIn(armTop)
}

// branchesToward returns the top nodes of the branches that lie wholly to one side of the skeleton's middle.
func (t *tree) branchesToward(outward mgl64.Vec3) (tops []int) {
	inner, outer := make([]float64, len(t.joints)), make([]float64, len(t.joints))
	low, high := math.Inf(1), math.Inf(-1)
	for _, node := range slices.Backward(t.bones) {
		inner[node] = t.at(node).Dot(outward)
		outer[node] = inner[node]
		for _, child := range t.children[node] {
			inner[node], outer[node] = min(inner[node], inner[child]), max(outer[node], outer[child])
		}
		low, high = min(low, inner[node]), max(high, outer[node])
	}
	centre, margin := (low+high)/2, (high-low)/50
	for _, node := range t.bones {
		inBranch := len(tops) > 0 && t.above(tops[len(tops)-1], node)
		if !inBranch && inner[node] > centre-margin && outer[node] > centre+margin && len(t.below(node)) >= 2 {
			tops = append(tops, node)
		}
	}
	return tops
}

// legIn takes the long, steep bones of a branch as the leg, which leaves out a pelvis bone and the foot.
func (t *tree) legIn(top int) *limb {
	chain, length := t.longestChain(top)
	hip, ankle := None, None
	for i := 1; i < len(chain); i++ {
		bone := t.at(chain[i-1]).Sub(t.at(chain[i]))
		if angle(bone, up) < 40 && bone.Len() > 0.13*length {
			ankle = i
			if hip == None {
				hip = i - 1
			}
		}
	}
	if ankle-hip < 2 {
		return nil
	}
	knee := best(chain[hip+1:ankle], func(node int) float64 { return t.evenness(limb{chain[hip], node, chain[ankle]}) })
	if knee == None {
		return nil
	}
	return &limb{chain[hip], knee, chain[ankle]}
}

// armIn takes the hand to be where the fingers part, or else the end of the long bones, and the elbow to be midway to it.
func (t *tree) armIn(top int) (arm *limb) {
	chain, _ := t.longestChain(top)
	chain = chain[:min(len(chain), maxCandidates)]
	reach, longest := t.distance(top, chain[len(chain)-1]), 0.0
	for i := 1; i < len(chain); i++ {
		longest = max(longest, t.distance(chain[i-1], chain[i]))
	}
	hand := slices.IndexFunc(chain, func(node int) bool { return t.distance(top, node) > 0.55*reach && len(t.fingerRoots(node)) > 1 })
	for i := len(chain) - 1; i > 0 && hand == None; i-- {
		if t.distance(chain[i-1], chain[i]) > 0.65*longest {
			hand = i
		}
	}
	evenest := 0.4
	for upper := range hand {
		for lower := upper + 1; lower < hand; lower++ {
			l := limb{chain[upper], chain[lower], chain[hand]}
			if t.evenness(l) > evenest && t.length(l) > 0.6*t.distance(top, l[2]) {
				arm, evenest = &l, t.evenness(l)
			}
		}
	}
	return arm
}

// evenness returns the length of a limb's shorter bone as a fraction of the longer's.
func (t *tree) evenness(l limb) float64 {
	upper, lower := t.distance(l[0], l[1]), t.distance(l[1], l[2])
	return min(upper, lower) / max(upper, lower)
}
