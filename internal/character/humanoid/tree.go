package humanoid

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// tiny is a length in centimetres that counts as none.
const tiny = 1e-6

// tree answers questions about a hierarchy of joints.
type tree struct {
	joints []Joint
	names  []name
	// ends holds the index after the last node below each.
	ends []int
	// bones are the nodes that may have a role, in order, and children those directly below each node.
	bones    []int
	children [][]int
	skinned  bool
}

func newTree(joints []Joint) tree {
	t := tree{joints: joints, names: make([]name, len(joints)), ends: make([]int, len(joints)), children: make([][]int, len(joints))}
	t.skinned = slices.ContainsFunc(joints, func(j Joint) bool { return j.Deforms })
	for i, j := range slices.Backward(joints) {
		t.ends[i] = max(t.ends[i], i+1)
		if j.Parent != None {
			t.ends[j.Parent] = max(t.ends[j.Parent], t.ends[i])
		}
	}
	for i, j := range joints {
		t.names[i] = parseName(j.Name)
		if t.skinned && !j.InSkin && (j.HasMesh || j.Parent == None || !joints[j.Parent].InSkin) || t.names[i].isControl() {
			continue
		}
		t.bones = append(t.bones, i)
		if j.Parent != None {
			t.children[j.Parent] = append(t.children[j.Parent], i)
		}
	}
	return t
}

func (t *tree) at(node int) mgl64.Vec3 { return t.joints[node].Rest.Col(3).Vec3() }

func (t *tree) distance(a, b int) float64 { return t.at(a).Sub(t.at(b)).Len() }

// above reports whether a is an ancestor of b.
func (t *tree) above(a, b int) bool { return a != None && a < b && b < t.ends[a] }

// below returns the bones below a node.
func (t *tree) below(node int) []int {
	from, _ := slices.BinarySearch(t.bones, node+1)
	to, _ := slices.BinarySearch(t.bones, t.ends[node])
	return t.bones[from:to]
}

// common returns the lowest node that is, or is above, all the nodes; or None.
func (t *tree) common(first int, others ...int) int {
	for _, other := range others {
		for first != None && first != other && !t.above(first, other) {
			first = t.joints[first].Parent
		}
	}
	return first
}

// path returns the nodes that lead down to a node, with it, from just below one of its ancestors or None.
func (t *tree) path(ancestor, node int) (nodes []int) {
	for ; node != ancestor && node != None; node = t.joints[node].Parent {
		nodes = append(nodes, node)
	}
	slices.Reverse(nodes)
	return nodes
}

// longestChain returns a node and those that lead from it to the end that is farthest along the bones.
func (t *tree) longestChain(top int) (chain []int, length float64) {
	reach, end := map[int]float64{top: 0}, top
	for _, node := range t.below(top) {
		parent := t.joints[node].Parent
		reach[node] = reach[parent] + t.distance(parent, node)
		if reach[node] > reach[end] {
			end = node
		}
	}
	return t.path(t.joints[top].Parent, end), reach[end]
}

// best returns the first node with the highest score, or None if there are none.
func best(nodes []int, score func(node int) float64) int {
	found, highest := None, math.Inf(-1)
	for _, node := range nodes {
		if s := score(node); s > highest {
			found, highest = node, s
		}
	}
	return found
}

func where(nodes []int, keep func(node int) bool) (kept []int) {
	for _, node := range nodes {
		if keep(node) {
			kept = append(kept, node)
		}
	}
	return kept
}

// angle returns the angle between two directions, in degrees.
func angle(a, b mgl64.Vec3) float64 { return mgl64.RadToDeg(math.Atan2(a.Cross(b).Len(), a.Dot(b))) }
