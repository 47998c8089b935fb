package pose

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
)

// attachAt returns the Attach that holds the binding on a frame, or None before the first.
func (n *node) attachAt(frame float64) int {
	return sort.Search(len(n.attaches), func(i int) bool { return float64(n.attaches[i].StartFrame) > frame }) - 1
}

// parentAt returns the binding that this one hangs from on a frame, or None.
func (n *node) parentAt(frame float64) int {
	if attach := n.attachAt(frame); attach != None && n.attaches[attach].target != None {
		return n.attaches[attach].target
	}
	return n.parent
}

// Holder returns the binding that another hangs from at a moment, and the node of its model that holds it. Either may be None.
func (s *Scene) Holder(binding int, t Time) (holder, node int) {
	n := s.nodes[binding]
	if attach := n.attachAt(t.Scene); attach != None && n.attaches[attach].target != None {
		return n.attaches[attach].target, n.attaches[attach].node
	}
	return n.parent, None
}

// holder returns the space in which a binding's keyed pose is under an Attach,
// whether that shows, and whether it is any other than the scene's own.
func (p *Poser) holder(binding, attach int, t Time) (space placement, visible, held bool) {
	space, visible, held = p.settledHolder(binding, attach, t)
	if attach != None {
		if r := &p.scene.nodes[binding].attaches[attach]; r.BlendFrames > 0 && t.Scene-float64(r.StartFrame) < float64(r.BlendFrames) {
			return p.easedInto(binding, attach, &space, t), visible, true
		}
	}
	return space, visible, held
}

// settledHolder is holder, as if the Attach had finished easing in.
func (p *Poser) settledHolder(binding, attach int, t Time) (space placement, visible, held bool) {
	space, visible, held = p.parent(binding, attach, t)
	if attach != None && p.scene.nodes[binding].attaches[attach].KeepPose {
		offset := p.attachOffset(binding, attach)
		return space.of(&offset), visible, true
	}
	return space, visible, held
}

// parent is settledHolder, less the offset. A binding that is let go returns to its own parent.
func (p *Poser) parent(binding, attach int, t Time) (space placement, visible, held bool) {
	space, visible, held = p.unrotatedParent(binding, attach, t)
	if attach == None {
		return space, visible, held
	}
	if rotation := p.scene.nodes[binding].attaches[attach].HolderRotation; rotation != (doc.Rotator{}) {
		rotated := placed(doc.Pose{Rotation: rotation, Scale: doc.DefaultPose().Scale})
		return space.of(&rotated), visible, true
	}
	return space, visible, held
}

func (p *Poser) unrotatedParent(binding, attach int, t Time) (space placement, visible, held bool) {
	n := p.scene.nodes[binding]
	switch {
	case attach != None && n.attaches[attach].target != None:
		target := p.target(&n.attaches[attach], t)
		p.unsquash(n.attaches[attach].target, &target.placement, t)
		return target.placement, target.Visible, true
	case n.parent != None:
		parent := p.inScene(n.parent, t)
		return parent.placement, parent.Visible, true
	}
	return identity, true, false
}

// unsquash takes a holder's Squash out of the axes of what it holds, which would else be sheared. It stays in the hand.
func (p *Poser) unsquash(holder int, held *placement, t Time) {
	if len(p.scene.nodes[holder].placeRigs) == 0 {
		return
	}
	squashed := p.inScene(holder, t)
	strain := p.states.at(holder).placing.result.Strain
	if strain == (mgl64.Vec3{}) {
		return
	}
	rotation := squashed.facing()
	undone := scaled(rotation, mgl64.Vec3{math.Exp(-strain[0]), math.Exp(-strain[1]), math.Exp(-strain[2])})
	held.Axes, held.rotator = undone.Mul3(rotation.Transpose()).Mul3(held.Axes), doc.Optional[doc.Rotator]{}
}

// attachOffset returns P(f₀)⁻¹ W K(f₀)⁻¹, which keeps a binding where it would have been as an Attach starts.
func (p *Poser) attachOffset(binding, attach int) placement {
	attaches, s := p.scene.nodes[binding].attaches, p.states.at(binding)
	if s.offsets == nil {
		s.offsets = make([]doc.Optional[placement], len(attaches))
	}
	// Each offset builds on the one before, back to an Attach that jumps.
	first := attach
	for first > 0 && !s.offsets[first].Set && attaches[first-1].KeepPose {
		first--
	}
	for i := first; i <= attach; i++ {
		if !s.offsets[i].Set {
			start := p.scene.lookBack(float64(attaches[i].StartFrame))
			// W is the space before times K, so K cancels.
			before, _, _ := p.holder(binding, i-1, start)
			parent, _, _ := p.parent(binding, i, start)
			back := parent.inverse()
			s.offsets[i] = doc.Some(back.of(&before))
		}
	}
	return s.offsets[attach].Value
}
