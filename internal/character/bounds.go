package character

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is a box along the axes.
type Box struct{ Low, High mgl32.Vec3 }

// EmptyBox returns the box that holds nothing.
func EmptyBox() Box {
	const far = math.MaxFloat32
	return Box{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}}
}

// Empty reports whether the box holds nothing.
func (b *Box) Empty() bool { return !(b.Low[0] <= b.High[0]) }

// Cover grows the box to hold another.
func (b *Box) Cover(other Box) {
	for axis := range b.Low {
		b.Low[axis], b.High[axis] = min(b.Low[axis], other.Low[axis]), max(b.High[axis], other.High[axis])
	}
}

// Corners returns the box's eight corners.
func (b *Box) Corners() (corners [8]mgl32.Vec3) {
	for i := range corners {
		corners[i] = b.Low
		for axis := range b.Low {
			if i>>axis&1 == 1 {
				corners[i][axis] = b.High[axis]
			}
		}
	}
	return corners
}

// moved returns the box around b once a matrix has moved it.
func (b *Box) moved(a *affine) (out Box) {
	for row := range 3 {
		low, high := a[4*row+3], a[4*row+3]
		for axis := range 3 {
			from, to := a[4*row+axis]*b.Low[axis], a[4*row+axis]*b.High[axis]
			if from > to {
				from, to = to, from
			}
			low, high = low+from, high+to
		}
		out.Low[row], out.High[row] = low, high
	}
	return out
}

type jointBox struct {
	joint uint32
	Box
}

// extent bounds some vertices.
type extent struct {
	// whole bounds them all, and byJoint those that each joint moves.
	whole   Box
	byJoint []jointBox
}

func (p *Part) movingTargets() []Target {
	return slices.DeleteFunc(slices.Clone(p.Targets), func(t Target) bool { return t.Positions == nil })
}

// reachOf returns a box around where the targets can take a vertex.
func (p *Part) reachOf(v int, targets []Target) Box {
	reach := Box{p.Positions[v], p.Positions[v]}
	for _, target := range targets {
		for axis, offset := range target.Positions[v] {
			reach.Low[axis] += min(offset, 0)
			reach.High[axis] += max(offset, 0)
		}
	}
	return reach
}

func (p *Part) measure() {
	p.whole, p.byJoint = EmptyBox(), nil
	placeOf, next := map[uint32]int{}, uint32(0)
	targets := p.movingTargets()
	for v := range p.Positions {
		reach := p.reachOf(v, targets)
		p.whole.Cover(reach)
		for ; p.Influences != nil && next < p.InfluenceEnds[v]; next++ {
			joint := p.Influences[next].Joint
			place, known := placeOf[joint]
			if !known {
				place, p.byJoint = len(p.byJoint), append(p.byJoint, jointBox{joint, reach})
				placeOf[joint] = place
			}
			p.byJoint[place].Cover(reach)
		}
	}
}

// Bounds returns a box around what Deform gives for morph weights of 0 to 1. Its cost follows the joints, not the vertices.
func (p *Part) Bounds(palette *Palette) Box { return p.bounds(palette) }

func (e *extent) bounds(palette *Palette) Box {
	if !palette.skinned {
		return e.whole.moved(&palette.matrices[0])
	}
	all := EmptyBox()
	for i := range e.byJoint {
		all.Cover(e.byJoint[i].moved(&palette.matrices[e.byJoint[i].joint]))
	}
	return all
}

// Bounds returns a box around the model's meshes at rest, less the hidden nodes. It is empty if none shows.
func (m *Model) Bounds(hidden []string) Box {
	var palette Palette
	all, matrices := EmptyBox(), m.restMatrices()
	for i, shown := range m.Shown(hidden, nil) {
		if mesh := m.Nodes[i].Mesh; shown && mesh != nil {
			m.Palette(i, matrices, identity, &palette)
			for _, part := range mesh.Parts {
				all.Cover(part.Bounds(&palette))
			}
		}
	}
	return all
}
