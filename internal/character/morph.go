package character

import (
	"slices"
	"strconv"
)

// MorphWeights returns the positions in Pose.Weights of a morph target, one for each mesh that has it.
// The target is given by its name or, if no target has that name, by its index within its mesh.
func (m *Model) MorphWeights(target string) []int {
	named := m.findWeights(func(n *Node) int { return slices.Index(n.MorphNames, target) })
	index, err := strconv.ParseUint(target, 10, 31)
	if len(named) > 0 || err != nil {
		return named
	}
	return m.findWeights(func(*Node) int { return int(index) })
}

func (m *Model) findWeights(indexIn func(*Node) int) (weights []int) {
	for i := range m.Nodes {
		n := &m.Nodes[i]
		if index := indexIn(n); index >= 0 && index < len(n.Weights) {
			weights = append(weights, n.firstWeight+index)
		}
	}
	return weights
}

// MorphTargets lists the model's morph targets once each, by name, or by index where they have none.
func (m *Model) MorphTargets() (targets []string) {
	listed := map[string]bool{}
	for i := range m.Nodes {
		n := &m.Nodes[i]
		for index := range n.Weights {
			name := strconv.Itoa(index)
			if index < len(n.MorphNames) && n.MorphNames[index] != "" {
				name = n.MorphNames[index]
			}
			if !listed[name] {
				listed[name] = true
				targets = append(targets, name)
			}
		}
	}
	return targets
}
