package pose

import (
	"fmt"
	"math"

	"cueline/doc"
	"cueline/engine"
)

// ContactDistance is how many centimetres from its target an IK may end, and still count as touching it.
const ContactDistance = 2

// Shortfall returns how far a binding's IK ends from its target. It is 0 unless the rig has its full weight.
func (p *Poser) Shortfall(binding int, rigID string, t Time) float64 {
	n := p.scene.nodes[binding]
	for i := range n.jointRigs {
		if r := &n.jointRigs[i]; r.ID == rigID && r.Kind == doc.RigIK && p.weight(r, t) >= 1 {
			end, _ := n.animator.model.Socket(r.Node)
			return p.nodeInScene(binding, end, t).Origin.Sub(p.withoutJointRigs().target(r, t).Origin).Len()
		}
	}
	return 0
}

// OutOfReach warns of each IK that misses its target, on the frame where it is worst. A long rig is sampled sparsely.
func (s *Scene) OutOfReach() (issues []engine.Issue) {
	const mostFrames = 500
	d, poser := s.program.Document(), s.Poser()
	for binding, n := range s.nodes {
		for i := range n.jointRigs {
			r := &n.jointRigs[i]
			if r.Kind != doc.RigIK {
				continue
			}
			span := s.weighted(r)
			first, last := max(span.Min, 0), min(span.Max, float64(d.Duration))
			worst, worstFrame := 0.0, 0.0
			for frame := first; frame <= last; frame += max(math.Ceil((last-first)/mostFrames), 1) {
				if short := poser.Shortfall(binding, r.ID, s.Frame(frame)); short > worst {
					worst, worstFrame = short, frame
				}
			}
			if worst > ContactDistance {
				const message = "Binding %q has a rig %q whose target is out of reach, by %.0f cm on frame %.0f; move it nearer."
				issues = append(issues, engine.Issue{
					Type: engine.TargetOutOfReach, Message: fmt.Sprintf(message, n.binding.ID, r.ID, worst, worstFrame),
					SequenceID: d.ID, BindingID: n.binding.ID, Place: engine.Place{Part: engine.PartBinding, Index: binding},
				})
			}
		}
	}
	return issues
}
