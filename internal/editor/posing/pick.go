package posing

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/pose"
)

// Hit is a point of a character's surface in the world, and the joint that moves it most.
type Hit struct {
	Joint int
	Point mgl64.Vec3
}

// Pick returns where a ray first meets the character's visible meshes.
func (c *Character) Pick(from, direction mgl64.Vec3) (hit Hit, found bool) {
	m, nearest, node := c.Model, math.Inf(1), pose.None
	matrices := m.Matrices(&c.final, nil)
	var palette character.Palette
	var vertices []mgl32.Vec3
	for i, shown := range m.Shown(c.Binding().HiddenNodes, nil) {
		if !shown || m.Nodes[i].Mesh == nil {
			continue
		}
		m.Palette(i, matrices, c.root, &palette)
		for _, part := range m.Nodes[i].Mesh.Parts {
			vertices = part.Deform(&palette, m.Weights(&c.final, i), vertices)
			for _, triangle := range part.Triangles {
				if distance, vertex := intersect(from, direction, vertices, triangle); distance < nearest {
					nearest, node = distance, mainJoint(m, i, part, vertex)
				}
			}
		}
	}
	joint := Nearest(m, Joints(m), node)
	return Hit{joint, from.Add(direction.Mul(nearest))}, joint != pose.None
}

// intersect returns how far along a ray a triangle is, or infinity, and its vertex that is nearest to the ray.
func intersect(from, direction mgl64.Vec3, vertices []mgl32.Vec3, triangle [3]uint32) (distance float64, vertex uint32) {
	var corners [3]mgl64.Vec3
	for i, index := range triangle {
		v := vertices[index]
		corners[i] = mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}.Sub(from)
	}
	// Each barycentric weight is the volume that the ray spans with the opposite edge.
	var weights mgl64.Vec3
	for i := range weights {
		weights[i] = direction.Dot(corners[(i+1)%3].Cross(corners[(i+2)%3]))
	}
	weights = weights.Mul(1 / (weights[0] + weights[1] + weights[2]))
	largest := 0
	for i, weight := range weights {
		if !(weight >= 0) {
			return math.Inf(1), 0
		}
		distance += weight * corners[i].Dot(direction) / direction.LenSqr()
		if weight > weights[largest] {
			largest = i
		}
	}
	if !(distance > 0) {
		return math.Inf(1), 0
	}
	return distance, triangle[largest]
}

// mainJoint returns the node with the most influence on a vertex of a node's mesh.
func mainJoint(m *pose.Model, node int, part *character.Part, vertex uint32) int {
	skin := m.Nodes[node].Skin
	if skin == nil || len(part.InfluenceEnds) == 0 {
		return node
	}
	start := uint32(0)
	if vertex > 0 {
		start = part.InfluenceEnds[vertex-1]
	}
	strongest := part.Influences[start]
	for _, influence := range part.Influences[start:part.InfluenceEnds[vertex]] {
		if influence.Weight > strongest.Weight {
			strongest = influence
		}
	}
	return skin.Joints[strongest.Joint]
}
