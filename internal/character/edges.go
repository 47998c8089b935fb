package character

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Edge joins two vertices. One triangle runs along it, and another against it.
type Edge struct {
	From, To uint32
	// Against is the number of the part's triangles, where the edge is on the rim.
	Along, Against uint32
}

// Edges returns the sides of the part's triangles, those that two share once.
func (p *Part) Edges() []Edge { return p.edges() }

// FindEdges does now, for all the model's parts, what the first picture of it would otherwise wait for.
func (m *Model) FindEdges() {
	for i := range m.Nodes {
		if mesh := m.Nodes[i].Mesh; mesh != nil {
			for _, part := range mesh.Parts {
				part.edges()
			}
		}
	}
}

func (p *Part) findEdges() []Edge {
	welded, none := p.weld(), uint32(len(p.Triangles))
	edges, unpaired := make([]Edge, 0, len(p.Triangles)*3/2), map[[2]uint32]int{}
	for i, t := range p.Triangles {
		for corner := range t {
			from, to := welded[t[corner]], welded[t[(corner+1)%3]]
			if at, found := unpaired[[2]uint32{to, from}]; found {
				edges[at].Against = uint32(i)
				delete(unpaired, [2]uint32{to, from})
			} else {
				unpaired[[2]uint32{from, to}], edges = len(edges), append(edges, Edge{from, to, uint32(i), none})
			}
		}
	}
	return edges
}

// weld gives for each vertex one that represents it. A file repeats a vertex along each seam of its texture, and each crease.
func (p *Part) weld() []uint32 {
	welded, firstAt := make([]uint32, len(p.Positions)), make(map[mgl32.Vec3]uint32, len(p.Positions))
	for v, at := range p.Positions {
		welded[v] = uint32(v)
		if first, known := firstAt[at]; !known {
			firstAt[at] = uint32(v)
		} else if p.moveAlike(int(first), v) {
			welded[v] = first
		}
	}
	return welded
}

func (p *Part) moveAlike(a, b int) bool {
	parts := func(t Target) bool { return t.Positions != nil && t.Positions[a] != t.Positions[b] }
	return slices.Equal(p.pulls(a), p.pulls(b)) && !slices.ContainsFunc(p.Targets, parts)
}

func (p *Part) pulls(vertex int) []Influence {
	switch {
	case p.Influences == nil:
		return nil
	case vertex == 0:
		return p.Influences[:p.InfluenceEnds[0]]
	}
	return p.Influences[p.InfluenceEnds[vertex-1]:p.InfluenceEnds[vertex]]
}
