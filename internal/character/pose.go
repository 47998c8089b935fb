package character

// Pose holds each node's transform in its parent, and the weights of all morph targets.
// The zero Pose is ready for Rest or Sample, which make room in it once.
type Pose struct {
	Nodes   []Transform
	Weights []float64
}

// Rest sets p to the model's rest pose.
func (m *Model) Rest(p *Pose) { p.Set(&m.rest) }

// Set makes p a copy of other.
func (p *Pose) Set(other *Pose) {
	p.Nodes, p.Weights = append(p.Nodes[:0], other.Nodes...), append(p.Weights[:0], other.Weights...)
}

// Weights returns the part of p that weighs the morph targets of a node's mesh.
func (m *Model) Weights(p *Pose, node int) []float64 {
	n := &m.Nodes[node]
	return p.Weights[n.firstWeight:][:len(n.Weights)]
}

// Mask picks a node and all below it. The zero Mask picks every node.
type Mask struct {
	first, end             int
	firstWeight, endWeight int
}

// Mask returns the mask of a node; that of None picks every node.
func (m *Model) Mask(node int) Mask {
	if node == None {
		return Mask{}
	}
	n := &m.Nodes[node]
	last := &m.Nodes[n.End-1]
	return Mask{node, n.End, n.firstWeight, last.firstWeight + len(last.Weights)}
}

// Blend moves the masked nodes of p towards other: not at all for a weight of 0, and all the way for 1.
func (p *Pose) Blend(other *Pose, weight float64, mask Mask) {
	if mask == (Mask{}) {
		mask = Mask{end: len(p.Nodes), endWeight: len(p.Weights)}
	}
	nodes, goals := p.Nodes[mask.first:mask.end], other.Nodes[mask.first:mask.end]
	weights, goalWeights := p.Weights[mask.firstWeight:mask.endWeight], other.Weights[mask.firstWeight:mask.endWeight]
	if weight >= 1 {
		copy(nodes, goals)
		copy(weights, goalWeights)
	}
	if weight <= 0 || weight >= 1 {
		return
	}
	var s slerp
	s.set(weight)
	for i := range nodes {
		a, b := &nodes[i], &goals[i]
		approach(&a.Translation, &b.Translation, weight)
		approach(&a.Scale, &b.Scale, weight)
		if from, to := quatOf(&a.Rotation), quatOf(&b.Rotation); from != to {
			s.between(from, to, &a.Rotation)
		}
	}
	for i := range weights {
		weights[i] += (goalWeights[i] - weights[i]) * weight
	}
}
