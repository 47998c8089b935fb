package pose

import "cueline/internal/character"

// animate sets the mixer's pose to that of a model's clips and morph tracks.
func (p *Poser) animate(b *animator, m *mixer, t Time) {
	m.play(b, t.Scene, nil)
	p.applyMorphs(b, &m.pose, t)
}

// mixer blends a model's clips into one pose.
type mixer struct {
	pose ModelPose
	// target is what the pose is being blended towards, and below the pose of the lower layers.
	target, below, sampled ModelPose
}

// play sets the pose to that of all layers on a frame. Given a clip that is blending in,
// it stops short of that blend, and leaves its two ends in pose and target.
func (m *mixer) play(b *animator, frame float64, until *playingClip) {
	if len(b.layers) == 0 || !b.layers[0].holds() {
		b.model.Rest(&m.pose)
	}
	for i := range b.layers {
		layer := &b.layers[i]
		mix := layer.At(frame)
		if mix.To != None && !layer.holds() {
			m.below.Set(&m.pose)
		}
		for _, clip := range [...]int{mix.From, mix.To} {
			if clip == None {
				continue
			}
			c, weight := &layer.clips[clip], layer.blendWeight(mix, clip, frame)
			if layer.holds() && weight >= 1 && c != until {
				b.sample(c, frame, &m.pose)
				continue
			}
			m.aim(b, c, frame)
			if c == until {
				return
			}
			m.blend(c, weight, frame)
		}
	}
}

// aim sets the target to a clip's pose. Above the base layer, what it does not animate keeps the pose from below.
func (m *mixer) aim(b *animator, c *playingClip, frame float64) {
	if c.Layer == 0 {
		b.sample(c, frame, &m.target)
		return
	}
	m.target.Set(&m.below)
	if c.animation != nil && !c.silent {
		b.sample(c, frame, &m.sampled)
		c.animation.Overlay(&m.sampled, c.mask, &m.target)
	}
}

func (m *mixer) blend(c *playingClip, weight, frame float64) {
	var arcs []nodeArcs
	if weight > 0 && weight < 1 {
		arcs = c.arcsAt(frame)
	}
	// Both ends of a node with an arc are set to its result, which the plain blend then leaves alone.
	for i := range arcs {
		from, to := &m.pose.Nodes[arcs[i].node].Rotation, &m.target.Nodes[arcs[i].node].Rotation
		*from = character.BlendAlong(*from, *to, arcs[i].at(frame), weight)
		*to = *from
	}
	m.pose.Blend(&m.target, weight, character.Mask{})
}

func (b *animator) sample(c *playingClip, frame float64, out *ModelPose) {
	if c.animation == nil {
		b.model.Rest(out)
		return
	}
	seconds, _ := c.position(b.rate, frame)
	c.animation.Sample(seconds, out)
	if c.root != nil {
		c.root.Remove(seconds, out)
	}
}
