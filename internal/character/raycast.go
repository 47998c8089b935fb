package character

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// MaxRays is the most rays that are cast together.
const MaxRays = 32

// Ray is a line segment in a model's space.
type Ray struct {
	from, along, inverse mgl32.Vec3
}

// NewRay returns the segment between two points.
func NewRay(from, to mgl64.Vec3) (r Ray) {
	for axis := range from {
		r.from[axis], r.along[axis] = float32(from[axis]), float32(to[axis]-from[axis])
		r.inverse[axis] = 1 / r.along[axis]
	}
	return r
}

// Meets reports whether the ray touches a box.
func (r *Ray) Meets(b *Box) bool {
	enter, leave := float32(0), float32(1)
	for axis := range 3 {
		near, far := (b.Low[axis]-r.from[axis])*r.inverse[axis], (b.High[axis]-r.from[axis])*r.inverse[axis]
		if r.inverse[axis] < 0 {
			near, far = far, near
		}
		// Comparing passes over the NaN of a ray that lies in a face.
		if near > enter {
			enter = near
		}
		if far < leave {
			leave = far
		}
	}
	const rounding = 1 + 1e-5
	return enter <= leave*rounding
}

// Hit is where a ray crosses a triangle.
type Hit struct {
	// Ray is its index among those that were cast, and Along the fraction of its length.
	Ray   int
	Along float32
	// Normal points out of the surface, and Front says that the ray comes from that side.
	Normal mgl32.Vec3
	Front  bool
	Part   *Part
	// Triangle is the part's, and Weights those of its corners.
	Triangle int
	Weights  mgl32.Vec3
}

// Raycaster casts rays at the meshes of a posed model. The zero Raycaster is ready for Begin.
type Raycaster struct {
	model    *Model
	pose     *Pose
	matrices []mgl64.Mat4

	palette Palette
	// skin is the one that the palette is for, if any.
	skin    *Skin
	weights []float64
	rays    []Ray
	hits    []Hit
}

// Begin takes a model, its pose and the Matrices of that pose, which must not change while rays are cast.
func (c *Raycaster) Begin(m *Model, pose *Pose, matrices []mgl64.Mat4) {
	c.model, c.pose, c.matrices, c.skin = m, pose, matrices, nil
}

// Cast returns where up to MaxRays rays cross the mesh of a node, in no order. The result lasts until the next call.
func (c *Raycaster) Cast(node int, rays []Ray) []Hit {
	n := &c.model.Nodes[node]
	if n.Skin == nil || n.Skin != c.skin {
		c.model.Palette(node, c.matrices, identity, &c.palette)
	}
	c.skin, c.weights, c.rays, c.hits = n.Skin, c.model.Weights(c.pose, node), rays, c.hits[:0]
	for _, part := range n.Mesh.Parts {
		if n.Skin == nil || part.Influences != nil {
			c.descend(part, part.bvh(), 1<<len(rays)-1)
		}
	}
	return c.hits
}

// descend follows a set of rays, a bit for each, into a node.
func (c *Raycaster) descend(part *Part, n *bvh, rays uint64) {
	box := n.bounds(&c.palette)
	for left := rays; left != 0; left &= left - 1 {
		if ray := bits.TrailingZeros64(left); !c.rays[ray].Meets(&box) {
			rays &^= 1 << ray
		}
	}
	switch {
	case rays == 0:
	case n.children != nil:
		for _, child := range n.children() {
			c.descend(part, child, rays)
		}
	default:
		for _, triangle := range n.triangles {
			c.cross(part, int(triangle), rays)
		}
	}
}

// cross solves for where each ray meets a triangle, by Cramer's rule.
func (c *Raycaster) cross(part *Part, triangle int, rays uint64) {
	corners := &part.Triangles[triangle]
	a := c.vertex(part, corners[0])
	ab, ac := c.vertex(part, corners[1]).Sub(a), c.vertex(part, corners[2]).Sub(a)
	normal := ab.Cross(ac)
	for ; rays != 0; rays &= rays - 1 {
		i := bits.TrailingZeros64(rays)
		ray := &c.rays[i]
		offset, scale := ray.from.Sub(a), -1/ray.along.Dot(normal)
		along, moment := offset.Dot(normal)*scale, offset.Cross(ray.along)
		u, v := ac.Dot(moment)*scale, -ab.Dot(moment)*scale
		if along >= 0 && along <= 1 && u >= 0 && v >= 0 && u+v <= 1 {
			hit := Hit{Ray: i, Along: along, Normal: normal, Front: scale > 0, Part: part, Triangle: triangle, Weights: mgl32.Vec3{1 - u - v, u, v}}
			if c.palette.Mirrored() {
				hit.Normal, hit.Front = normal.Mul(-1), !hit.Front
			}
			c.hits = append(c.hits, hit)
		}
	}
}

// vertex is Part.Deform for one vertex.
func (c *Raycaster) vertex(part *Part, v uint32) (out mgl32.Vec3) {
	at := part.Positions[v]
	for t := range min(len(c.weights), len(part.Targets)) {
		if offsets := part.Targets[t].Positions; c.weights[t] != 0 && offsets != nil {
			at = at.Add(offsets[v].Mul(float32(c.weights[t])))
		}
	}
	pulls := []Influence{{Weight: 1}}
	if c.palette.skinned {
		pulls = part.influencesOf(v)
	}
	x, y, z := at[0], at[1], at[2]
	for _, pull := range pulls {
		a := &c.palette.matrices[pull.Joint]
		out[0] += pull.Weight * (a[0]*x + a[1]*y + a[2]*z + a[3])
		out[1] += pull.Weight * (a[4]*x + a[5]*y + a[6]*z + a[7])
		out[2] += pull.Weight * (a[8]*x + a[9]*y + a[10]*z + a[11])
	}
	return out
}
