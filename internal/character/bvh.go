package character

import (
	"maps"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// leafTriangles is the most triangles in a node of a bvh that has no children.
const leafTriangles = 8

// bvh is a node of a part's bounding volume hierarchy. It keeps a box for each joint, so that one hierarchy serves every pose.
type bvh struct {
	extent
	triangles []uint32
	// children is nil for a leaf. A node is split when a ray first enters it.
	children func() []*bvh
}

// bvhBuilder makes the nodes of one part's hierarchy.
type bvhBuilder struct {
	*Part
	// reach is nil for a part with no morph targets.
	reach []Box
}

func (p *Part) findBVH() *bvh {
	b := &bvhBuilder{Part: p}
	if targets := p.movingTargets(); len(targets) > 0 {
		b.reach = make([]Box, len(p.Positions))
		for v := range b.reach {
			b.reach[v] = p.reachOf(v, targets)
		}
	}
	root := &bvh{extent: p.extent, triangles: make([]uint32, len(p.Triangles))}
	for i := range root.triangles {
		root.triangles[i] = uint32(i)
	}
	switch {
	case len(p.byJoint) > 1:
		root.children = sync.OnceValue(func() []*bvh { return b.byMainJoint(root) })
	case len(p.Triangles) > leafTriangles:
		root.children = sync.OnceValue(func() []*bvh { return b.halves(root) })
	}
	return root
}

func (b *bvhBuilder) node(triangles []uint32) *bvh {
	n := &bvh{extent: extent{whole: EmptyBox()}, triangles: triangles}
	for _, triangle := range triangles {
		for _, v := range b.Triangles[triangle] {
			reach := Box{b.Positions[v], b.Positions[v]}
			if b.reach != nil {
				reach = b.reach[v]
			}
			n.whole.Cover(reach)
			for _, pull := range b.influencesOf(v) {
				n.byJoint = coverJoint(n.byJoint, pull.Joint, reach)
			}
		}
	}
	if len(triangles) > leafTriangles {
		n.children = sync.OnceValue(func() []*bvh { return b.halves(n) })
	}
	return n
}

func coverJoint(boxes []jointBox, joint uint32, box Box) []jointBox {
	for i := range boxes {
		if boxes[i].joint == joint {
			boxes[i].Cover(box)
			return boxes
		}
	}
	return append(boxes, jointBox{joint, box})
}

// byMainJoint splits a node by the joint that pulls most on each triangle.
func (b *bvhBuilder) byMainJoint(n *bvh) (children []*bvh) {
	groups := map[uint32][]uint32{}
	for _, triangle := range n.triangles {
		var main Influence
		for _, pull := range b.influencesOf(b.Triangles[triangle][0]) {
			if pull.Weight > main.Weight {
				main = pull
			}
		}
		groups[main.Joint] = append(groups[main.Joint], triangle)
	}
	for _, joint := range slices.Sorted(maps.Keys(groups)) {
		children = append(children, b.node(groups[joint]))
	}
	return children
}

// halves splits a node at the middle of its triangles' centres, along the axis on which they spread most.
func (b *bvhBuilder) halves(n *bvh) []*bvh {
	centre := func(triangle uint32) mgl32.Vec3 {
		corners := &b.Triangles[triangle]
		return b.Positions[corners[0]].Add(b.Positions[corners[1]]).Add(b.Positions[corners[2]])
	}
	spread, list := EmptyBox(), n.triangles
	for _, triangle := range list {
		at := centre(triangle)
		spread.Cover(Box{at, at})
	}
	size := spread.High.Sub(spread.Low)
	axis := max(slices.Index(size[:], slices.Max(size[:])), 0)
	low := 0
	for i, triangle := range list {
		if centre(triangle)[axis] < spread.Low[axis]+size[axis]/2 {
			list[low], list[i] = list[i], list[low]
			low++
		}
	}
	if low == 0 || low == len(list) {
		low = len(list) / 2
	}
	return []*bvh{b.node(list[:low]), b.node(list[low:])}
}

func (p *Part) influencesOf(vertex uint32) []Influence {
	switch {
	case p.Influences == nil:
		return nil
	case vertex == 0:
		return p.Influences[:p.InfluenceEnds[0]]
	}
	return p.Influences[p.InfluenceEnds[vertex-1]:p.InfluenceEnds[vertex]]
}
