package character

import "slices"

// Holders returns the nodes in which a user may want to put a prop, each of which its name finds.
// Of a skinned model they are the joints that move its skin and the slots below them, which leaves
// out the IK targets that lie in the same places. Of any other model they are all its nodes.
func (m *Model) Holders() (nodes []int) {
	onBody := m.deformingJoints()
	skinned := slices.ContainsFunc(m.Nodes, func(n Node) bool { return n.Skin != nil })
	for i := range m.Nodes {
		n := &m.Nodes[i]
		onBody[i] = onBody[i] || n.Parent != None && onBody[n.Parent] && n.Mesh == nil
		if m.Nameable(i) && (onBody[i] || !skinned) {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

// NamedNodes returns every node that its name finds: the Holders, and then the others.
func (m *Model) NamedNodes() []int {
	nodes, listed := m.Holders(), make([]bool, len(m.Nodes))
	for _, i := range nodes {
		listed[i] = true
	}
	for i := range m.Nodes {
		if m.Nameable(i) && !listed[i] {
			nodes = append(nodes, i)
		}
	}
	return nodes
}
