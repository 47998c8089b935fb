package builtin

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"cueline/internal/gltf/asset"
)

type vec = mgl32.Vec3

// material has a linear colour.
type material struct {
	name    string
	r, g, b float64
	metal   float64
}

// ring is one cross-section of a limb: an ellipse about a centre, skinned to one joint or two.
type ring struct {
	centre        vec
	width, depth  float32 // half of each
	joint, second int
	weight        float32 // the second joint's
}

func (r ring) with(second int, weight float32) ring {
	r.second = second
	r.weight = weight
	return r
}

// primitive is all the triangles of one material.
type primitive struct {
	material                    material
	positions, normals, weights []float32
	joints                      []uint16
	indices                     []uint32
}

// meshBuilder gathers primitives, in the order in which their materials were first used.
type meshBuilder struct{ primitives []*primitive }

func (m *meshBuilder) primitive(p material) *primitive {
	for _, primitive := range m.primitives {
		if primitive.material == p {
			return primitive
		}
	}
	m.primitives = append(m.primitives, &primitive{material: p})
	return m.primitives[len(m.primitives)-1]
}

// The directions in which a ring's depth may lie. Its width lies along x.
var (
	upright = vec{0, 0, 1} // rings stacked along y
	lying   = vec{0, 1, 0} // rings stacked along z
)

type vertex struct {
	at   vec
	ring *ring
}

// loft makes a closed, flat-shaded surface over rings with that many sides.
func (m *meshBuilder) loft(p material, sides int, depthAxis vec, rings ...ring) {
	primitive := m.primitive(p)
	first, last := rings[0], rings[len(rings)-1]
	backwards := last.centre.Sub(first.centre).Dot(vec{1, 0, 0}.Cross(depthAxis)) < 0
	first.width, first.depth = 0, 0
	last.width, last.depth = 0, 0
	rings = append(append([]ring{first}, rings...), last)
	at := func(r, side int) vertex {
		step := float64(side % sides)
		if sides > 4 {
			step += 0.5 // four sides stay a diamond, as for a blade
		}
		sin, cos := math.Sincos(2 * math.Pi * step / float64(sides))
		ring := &rings[r]
		return vertex{ring.centre.Add(vec{float32(cos) * ring.width, 0, 0}).Add(depthAxis.Mul(float32(sin) * ring.depth)), ring}
	}
	for r := range len(rings) - 1 {
		for side := range sides {
			quad := [4]vertex{at(r, side), at(r, side+1), at(r+1, side+1), at(r+1, side)}
			if backwards {
				quad[1], quad[3] = quad[3], quad[1]
			}
			primitive.facet(quad)
		}
	}
}

// facet adds a quadrilateral, two of whose indices may be one.
func (p *primitive) facet(quad [4]vertex) {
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
		p.positions = append(p.positions, c.at[:]...)
		p.normals = append(p.normals, normal[:]...)
		p.joints = append(p.joints, uint16(c.ring.joint), uint16(c.ring.second), 0, 0)
		p.weights = append(p.weights, 1-c.ring.weight, c.ring.weight, 0, 0)
		count++
		if count >= 3 {
			p.indices = append(p.indices, first, first+count-2, first+count-1)
		}
	}
}

// reshape moves every vertex from the standard build to another.
func (m *meshBuilder) reshape(b *build) {
	for _, p := range m.primitives {
		for i := range len(p.positions) / 3 {
			at, normal := vec(p.positions[3*i:]), vec(p.normals[3*i:])
			first, second, weight := int(p.joints[4*i]), int(p.joints[4*i+1]), p.weights[4*i+1]
			at = at.Add(b.displacement(first, at).Mul(1 - weight)).Add(b.displacement(second, at).Mul(weight))
			copy(p.positions[3*i:], at[:])
			if scale := b.scale(first); scale != (vec{1, 1, 1}) {
				normal = vec{normal[0] / scale[0], normal[1] / scale[1], normal[2] / scale[2]}.Normalize()
				copy(p.normals[3*i:], normal[:])
			}
		}
	}
}

// addTo adds the file's one mesh.
func (m *meshBuilder) addTo(file *asset.Builder, name string, skinned bool) {
	mesh := asset.Mesh{Name: name}
	for i, p := range m.primitives {
		file.Materials = append(file.Materials, asset.Material{Name: p.material.name, PBR: asset.PBR{
			BaseColorFactor: &[4]float64{p.material.r, p.material.g, p.material.b, 1},
			MetallicFactor:  new(p.material.metal),
			RoughnessFactor: new(0.6),
		}})
		others := map[string]asset.Whole{"NORMAL": file.AddAttribute(p.normals, 3)}
		if skinned {
			others["JOINTS_0"] = file.AddJoints(p.joints)
			others["WEIGHTS_0"] = file.AddAttribute(p.weights, 4)
		}
		mesh.Primitives = append(mesh.Primitives, asset.Primitive{
			Attributes: asset.Attributes{Position: file.AddPositions(p.positions), Others: others},
			Indices:    new(file.AddIndices(p.indices)), Material: new(asset.Whole(i)),
		})
	}
	file.Meshes = []asset.Mesh{mesh}
}

// addTargets gives the mesh that addTo added a morph target for each of its variants, which have the same vertices in other positions.
func (m *meshBuilder) addTargets(mesh *asset.Mesh, file *asset.Builder, variants []*meshBuilder) {
	for i, p := range m.primitives {
		zeros := make([]float32, len(p.positions))
		unmoved := sync.OnceValue(func() asset.Whole { return file.AddPositions(zeros) })
		for _, variant := range variants {
			offsets := slices.Clone(variant.primitives[i].positions)
			for n := range offsets {
				offsets[n] -= p.positions[n]
			}
			var target asset.Attributes
			if slices.Equal(offsets, zeros) {
				target.Position = unmoved()
			} else {
				target.Position = file.AddPositions(offsets)
			}
			mesh.Primitives[i].Targets = append(mesh.Primitives[i].Targets, target)
		}
	}
}
