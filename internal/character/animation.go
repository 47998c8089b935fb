package character

import "sync"

// Animation is a set of channels that play together on one model.
type Animation struct {
	Name string
	// Length is the time of the last key, in seconds. It may be 0.
	Length   float64
	Channels []Channel
	// Generated is set in a retargeted or mirrored animation, which no file holds.
	Generated bool

	model *Model
	// These are worked out on first use, since a scene plays few of a model's animations.
	plan  func() *plan
	roots func() []*rootNode
	floor func() float64
	gaits sync.Map
}

// plan is an animation arranged for sampling.
type plan struct {
	// base is the rest pose under the channels that are constant.
	base Pose
	// groups hold the other channels by their times, which are then searched once.
	groups [][]Channel
}

// AddAnimation gives the model an animation. No two channels may drive the same thing.
func (m *Model) AddAnimation(name string, channels []Channel) {
	a := m.newAnimation(name, channels)
	m.Animations = append(m.Animations, a)
	if m.animations[name] == nil {
		m.animations[name] = a
	}
}

func (m *Model) newAnimation(name string, channels []Channel) *Animation {
	a := &Animation{Name: name, Channels: channels, model: m}
	for _, c := range channels {
		a.Length = max(a.Length, float64(c.Times[len(c.Times)-1]))
	}
	a.plan, a.roots = sync.OnceValue(a.arrange), sync.OnceValue(a.findRoots)
	a.floor = sync.OnceValue(a.findFloor)
	return a
}

func (a *Animation) arrange() *plan {
	p := &plan{}
	a.model.Rest(&p.base)
	groupOf := map[*float32]int{}
	for _, c := range a.Channels {
		if c.still() {
			a.model.drive(&p.base, &c, moment{})
			continue
		}
		group, known := groupOf[&c.Times[0]]
		if !known {
			group, p.groups = len(p.groups), append(p.groups, nil)
			groupOf[&c.Times[0]] = group
		}
		p.groups[group] = append(p.groups[group], c)
	}
	return p
}

// Sample sets out to the pose at a time. Outside its keys a channel holds, and what
// the animation does not move has its rest pose.
func (a *Animation) Sample(seconds float64, out *Pose) {
	p := a.plan()
	out.Set(&p.base)
	for _, group := range p.groups {
		at := locate(group[0].Times, seconds)
		var s slerp
		s.set(at.fraction)
		for i := range group {
			switch c := &group[i]; {
			case c.Interpolation != Linear || at.fraction == 0:
				a.model.drive(out, c, at)
			case c.Property == Rotation:
				v := c.Values[4*at.key:][:8]
				s.between(quat{v[0], v[1], v[2], v[3]}, quat{v[4], v[5], v[6], v[7]}, &out.Nodes[c.Node].Rotation)
			case c.Property == Translation:
				c.vector(at, &out.Nodes[c.Node].Translation)
			default:
				a.model.drive(out, c, at)
			}
		}
	}
}

func (m *Model) drive(p *Pose, c *Channel, at moment) {
	if c.Property == Weights {
		c.numbers(at, m.Weights(p, c.Node))
	} else {
		c.place(at, &p.Nodes[c.Node])
	}
}

// Overlay copies from a pose of the animation only what it animates, within a mask.
func (a *Animation) Overlay(from *Pose, mask Mask, onto *Pose) {
	for i := range a.Channels {
		node := a.Channels[i].Node
		if mask != (Mask{}) && (node < mask.first || node >= mask.end) {
			continue
		}
		switch a.Channels[i].Property {
		case Translation:
			onto.Nodes[node].Translation = from.Nodes[node].Translation
		case Rotation:
			onto.Nodes[node].Rotation = from.Nodes[node].Rotation
		case Scale:
			onto.Nodes[node].Scale = from.Nodes[node].Scale
		case Weights:
			copy(a.model.Weights(onto, node), a.model.Weights(from, node))
		}
	}
}
