package character

import (
	"cmp"
	"math"
	"slices"
)

// Proportions says how an animation made for a skeleton of another build was fitted to a model.
// The model's bones keep their lengths: no scale is played, and no translation below the hips.
// The hips' translation, and that of any other node that it moves, is multiplied by Scale.
type Proportions struct {
	// Hips is None in a model that has none.
	Hips  int
	Scale float64
}

// Retarget returns another model's animation as one of m, with nodes matched by name. It has
// no Channels if none match. It allocates, so keep the result.
func (m *Model) Retarget(a *Animation) *Animation {
	if a.model == m {
		return a
	}
	var channels []Channel
	sameBuild := true
	for _, c := range a.Channels {
		name := a.model.Nodes[c.Node].Name
		meant, _ := a.model.Node(name)
		node, found := m.Node(name)
		if !found || meant != c.Node || c.Property == Weights && c.width() != len(m.Nodes[node].Weights) {
			continue
		}
		sameBuild = sameBuild && restsAlike(c.Property, &m.Nodes[node].Rest, &a.model.Nodes[meant].Rest)
		c.Node = node
		channels = append(channels, c)
	}
	var proportions *Proportions
	if !sameBuild {
		proportions = m.proportionsTo(a.model)
		channels = m.keepBoneLengths(channels, proportions)
	}
	borrowed := m.newAnimation(a.Name, channels)
	borrowed.Length, borrowed.Proportions = a.Length, proportions
	return borrowed
}

// restsAlike reports whether two nodes agree in a property that sets the length of a bone, but for rounding.
func restsAlike(property Property, a, b *Transform) bool {
	const rounding = 1e-3
	switch property {
	case Translation:
		return a.Translation.Sub(b.Translation).Len() <= rounding*max(a.Translation.Len(), 1)
	case Scale:
		return a.Scale.Sub(b.Scale).Len() <= rounding*a.Scale.Len()
	default:
		return true
	}
}

func (m *Model) proportionsTo(source *Model) *Proportions {
	p := &Proportions{Scale: 1}
	p.Hips = m.hips(func(node int) bool {
		_, shared := source.Node(m.Nodes[node].Name)
		return shared
	})
	if p.Hips == None {
		return p
	}
	theirs, _ := source.Node(m.Nodes[p.Hips].Name)
	if ratio := m.localHeight(p.Hips) / source.localHeight(theirs); ratio > 0 && !math.IsInf(ratio, 0) {
		p.Scale = ratio
	}
	return p
}

// localHeight is heightOf in the units of the node's parent, which its translation counts in.
func (m *Model) localHeight(node int) float64 {
	parent := m.Matrix(&m.rest, m.Nodes[node].Parent)
	return m.heightOf(node) / cmp.Or(math.Cbrt(math.Abs(parent.Mat3().Det())), 1)
}

func (m *Model) keepBoneLengths(channels []Channel, p *Proportions) (kept []Channel) {
	for _, c := range channels {
		if c.Property == Scale {
			continue
		}
		if c.Property == Translation {
			belowHips := p.Hips != None && c.Node > p.Hips && c.Node < m.Nodes[p.Hips].End
			if c.Node != p.Hips && (belowHips || c.still()) {
				continue
			}
			c.Values = slices.Clone(c.Values)
			for i := range c.Values {
				c.Values[i] *= p.Scale
			}
		}
		kept = append(kept, c)
	}
	return kept
}
