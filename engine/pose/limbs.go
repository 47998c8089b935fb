package pose

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/model/euler"
)

// ModelPose holds each node of a model in its parent's space, and the weights of its morph targets.
type ModelPose = character.Pose

// limbs is a Poser's last pose of one model, and its room to work.
type limbs struct {
	time              doc.Optional[Time]
	pose, other, clip ModelPose
	matrices          []mgl64.Mat4
}

// Nodes returns a binding's model at a time: the pose of its nodes, and the transform of each into
// the binding's space. They last until the next call, and are nil if it has no model.
func (p *Poser) Nodes(binding int, t Time) (*ModelPose, []mgl64.Mat4) {
	b := p.scene.nodes[binding].body
	if b == nil {
		return nil, nil
	}
	l := p.limbs(binding, t)
	l.matrices = b.model.Matrices(&l.pose, l.matrices)
	return &l.pose, l.matrices
}

// WorldNodes returns the transform of each node of a binding's model into the world, in out if it has room.
func (p *Poser) WorldNodes(binding int, t Time, out []mgl64.Mat4) []mgl64.Mat4 {
	b := p.scene.nodes[binding].body
	if b == nil {
		return nil
	}
	return b.model.MatricesUnder(new(p.Pose(binding, t).Matrix()), &p.limbs(binding, t).pose, out)
}

// Node returns the pose of the first node with that name in a binding's model.
func (p *Poser) Node(binding int, name string, t Time) (Pose, bool) {
	if model := p.scene.Model(binding); model != nil {
		if node, found := model.Node(name); found {
			return p.inWorld(p.nodeInScene(binding, node, t)), true
		}
	}
	return Pose{}, false
}

// nodeInScene returns a node's pose before the scene's origin; for None, the binding's.
func (p *Poser) nodeInScene(binding, node int, t Time) Pose {
	pose := *p.inScene(binding, t)
	if node != None {
		matrix := p.scene.nodes[binding].body.model.Matrix(&p.limbs(binding, t).pose, node)
		inner := placedBy(&matrix)
		pose.placement = pose.of(&inner)
	}
	return pose
}

func (p *Poser) limbs(binding int, t Time) *limbs {
	s, b := p.states.at(binding), p.scene.nodes[binding].body
	if s.limbs == nil {
		s.limbs = new(limbs)
	}
	l := s.limbs
	if l.time == doc.Some(t) {
		return l
	}
	l.time = doc.Some(t)
	if len(b.layers) == 0 || !b.layers[0].holds() {
		b.model.Rest(&l.pose)
	}
	for i := range b.layers {
		l.play(b, &b.layers[i], t.Scene)
	}
	for _, turn := range b.turns {
		joint := &l.pose.Nodes[turn.node]
		joint.Rotation = joint.Rotation.Mul(euler.Quat(rotator(p.Numbers(turn.drivers, doc.Channels{}, t))))
	}
	p.applyMorphs(b, &l.pose, t)
	return l
}

// play lays one layer over the pose so far. Each clip of a cross-fade does so by its own mask.
func (l *limbs) play(b *body, layer *playingLayer, frame float64) {
	over := func(i int, pose *ModelPose) {
		switch c := &layer.clips[i]; {
		case layer.holds():
			b.sample(c, frame, pose)
		case !c.silent:
			b.sample(c, frame, &l.clip)
			pose.Blend(&l.clip, layer.strength(i, frame), c.mask)
		}
	}
	switch mix := layer.At(frame); {
	case mix.From != None:
		if !layer.holds() {
			l.other.Set(&l.pose)
		}
		over(mix.From, &l.pose)
		over(mix.To, &l.other)
		l.pose.Blend(&l.other, mix.Share, character.Mask{})
	case mix.To != None:
		over(mix.To, &l.pose)
	}
}

func (b *body) sample(c *playingClip, frame float64, out *ModelPose) {
	if c.animation == nil {
		b.model.Rest(out)
		return
	}
	seconds, _ := position(c.Clip, c.animation.Length, Played(c.Clip, b.rate, frame))
	if c.RootMotion == "" {
		c.animation.Sample(seconds, out)
	} else {
		c.animation.SampleInPlace(seconds, out)
	}
}
