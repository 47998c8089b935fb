package pose

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
)

// ContactDistance is how many centimetres from its target an IK may end, and still count as touching it.
const ContactDistance = 2

// Reach returns where in the world a binding's IK ends, and where its target is, if the rig has its full weight.
func (p *Poser) Reach(binding int, rigID string, t Time) (end, target mgl64.Vec3, full bool) {
	n := p.scene.nodes[binding]
	for i := range n.jointRigs {
		if r := &n.jointRigs[i]; r.ID == rigID && r.Kind == doc.RigIK && p.weight(r, t) >= 1 {
			socket, _ := n.animator.model.Socket(r.Node)
			return p.inWorld(p.nodeInScene(binding, socket, t)).Origin, p.inWorld(p.withoutJointRigs().target(r, t)).Origin, true
		}
	}
	return end, target, false
}

// Shortfall returns how far a binding's IK ends from its target. It is 0 unless the rig has its full weight.
func (p *Poser) Shortfall(binding int, rigID string, t Time) float64 {
	end, target, _ := p.Reach(binding, rigID, t)
	return target.Sub(end).Len()
}
