package builtin

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"cueline/internal/gltf/asset"
)

type vec = mgl32.Vec3

// paint is a material: a name, a linear colour and how metallic it is.
type paint struct {
	name    string
	r, g, b float64
	metal   float64
}

// ring is one cross-section of a limb: an ellipse about a centre, held by one joint or shared with a second.
type ring struct {
	centre        vec
	width, depth  float32 // half of each
	joint, second int
	share         float32 // the second joint's
}

func (r ring) with(second int, share float32) ring {
	r.second, r.share = second, share
	return r
}

// piece is all the triangles of one paint.
type piece struct {
	paint                       paint
	positions, normals, weights []float32
	joints                      []uint16
	corners                     []uint32
}

// sculpture gathers pieces, in the order in which their paints were first used.
type sculpture struct{ pieces []*piece }

func (s *sculpture) piece(p paint) *piece {
	for _, piece := range s.pieces {
		if piece.paint == p {
			return piece
		}
	}
	s.pieces = append(s.pieces, &piece{paint: p})
	return s.pieces[len(s.pieces)-1]
}

// The directions in which a ring's depth may lie. Its width lies along x.
var (
	upright = vec{0, 0, 1} // rings stacked along y
	lying   = vec{0, 1, 0} // rings stacked along z
)

type corner struct {
	at   vec
	ring *ring
}

// loft stretches a closed skin of flat facets over rings with that many sides.
func (s *sculpture) loft(p paint, sides int, depthAxis vec, rings ...ring) {
	piece := s.piece(p)
	first, last := rings[0], rings[len(rings)-1]
	backwards := last.centre.Sub(first.centre).Dot(vec{1, 0, 0}.Cross(depthAxis)) < 0
	first.width, first.depth, last.width, last.depth = 0, 0, 0, 0
	rings = append(append([]ring{first}, rings...), last)
	at := func(r, side int) corner {
		turn := float64(side % sides)
		if sides > 4 {
			turn += 0.5 // a flat side faces forward; four sides make a blade's diamond
		}
		sin, cos := math.Sincos(2 * math.Pi * turn / float64(sides))
		ring := &rings[r]
		return corner{ring.centre.Add(vec{float32(cos) * ring.width, 0, 0}).Add(depthAxis.Mul(float32(sin) * ring.depth)), ring}
	}
	for r := range len(rings) - 1 {
		for side := range sides {
			quad := [4]corner{at(r, side), at(r, side+1), at(r+1, side+1), at(r+1, side)}
			if backwards {
				quad[1], quad[3] = quad[3], quad[1]
			}
			piece.facet(quad)
		}
	}
}

// facet adds a quadrilateral, two of whose corners may be one.
func (p *piece) facet(quad [4]corner) {
	normal := quad[2].at.Sub(quad[0].at).Cross(quad[3].at.Sub(quad[1].at))
	if normal.Len() == 0 {
		return
	}
	normal = normal.Normalize()
	first, count := uint32(len(p.positions)/3), uint32(0)
	for i, c := range quad {
		if c.at == quad[(i+1)%4].at {
			continue
		}
		p.positions, p.normals = append(p.positions, c.at[:]...), append(p.normals, normal[:]...)
		p.joints = append(p.joints, uint16(c.ring.joint), uint16(c.ring.second), 0, 0)
		p.weights = append(p.weights, 1-c.ring.share, c.ring.share, 0, 0)
		count++
		if count >= 3 {
			p.corners = append(p.corners, first, first+count-2, first+count-1)
		}
	}
}

// addTo makes the sculpture the file's one mesh.
func (s *sculpture) addTo(file *asset.Builder, name string, skinned bool) {
	mesh := asset.Mesh{Name: name}
	for i, p := range s.pieces {
		file.Materials = append(file.Materials, asset.Material{Name: p.paint.name, PBR: asset.PBR{
			BaseColorFactor: &[4]float64{p.paint.r, p.paint.g, p.paint.b, 1}, MetallicFactor: new(p.paint.metal), RoughnessFactor: new(0.6),
		}})
		others := map[string]asset.Whole{"NORMAL": file.AddAttribute(p.normals, 3)}
		if skinned {
			others["JOINTS_0"], others["WEIGHTS_0"] = file.AddJoints(p.joints), file.AddAttribute(p.weights, 4)
		}
		mesh.Primitives = append(mesh.Primitives, asset.Primitive{
			Attributes: asset.Attributes{Position: file.AddPositions(p.positions), Others: others},
			Indices:    new(file.AddIndices(p.corners)), Material: new(asset.Whole(i)),
		})
	}
	file.Meshes = []asset.Mesh{mesh}
}
