package character

import (
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Mesh is a shape, in parts of one material each.
type Mesh struct{ Parts []*Part }

// Add gives the mesh a part, which must be complete.
func (m *Mesh) Add(p *Part) {
	p.measure()
	p.edges = sync.OnceValue(p.findEdges)
	p.bvh = sync.OnceValue(p.findBVH)
	m.Parts = append(m.Parts, p)
}

// Part is a list of triangles. Its lists of vertex data are equally long, or nil.
type Part struct {
	Positions []mgl32.Vec3
	// Normals is nil where each triangle is flat.
	Normals []mgl32.Vec3
	// UVs place the vertices on the material's texture, and the other two on its maps of those names.
	UVs, EmissiveUVs, TransmissionUVs []mgl32.Vec2
	// Colors are linear red, green, blue and alpha.
	Colors []mgl32.Vec4
	// Triangles index the vertices. Of corners a, b and c, (b - a) × (c - a) points outwards.
	Triangles [][3]uint32
	// Influences lists the joints that move each vertex: those of vertex i end at InfluenceEnds[i].
	// A vertex has at least one, and its weights sum to 1.
	Influences    []Influence
	InfluenceEnds []uint32
	Targets       []Target
	Material      *Material

	extent
	// edges waits until it is asked, since only drawing needs them.
	edges func() []Edge
	bvh   func() *bvh
}

// Influence is the pull of one of a skin's joints on a vertex.
type Influence struct {
	Joint  uint32
	Weight float32
}

// Target is a morph target: what a weight of 1 adds to each vertex. Either list may be nil.
type Target struct{ Positions, Normals []mgl32.Vec3 }

// Skin names the nodes that a mesh follows.
type Skin struct {
	Joints []int
	// InverseBinds take a vertex into the space of each joint.
	InverseBinds []mgl64.Mat4
}

// Material is the look of a surface.
type Material struct {
	// Color is linear red, green, blue and alpha. It multiplies the texture and the vertices' colours.
	Color   mgl32.Vec4
	Texture *Texture
	// Emissive is the linear light that the surface gives off. It multiplies its texture.
	Emissive        mgl32.Vec3
	EmissiveTexture *Texture
	// Transmission is the fraction of light that passes through, as through glass. It multiplies the red of its texture.
	Transmission        float32
	TransmissionTexture *Texture
	// Cutoff is the alpha below which there is a hole. With 0 there are none.
	Cutoff float32
	// Blended lets what is behind show through, by the alpha.
	Blended     bool
	DoubleSided bool
	Unlit       bool
}

// Texture is a picture, and the way it is laid on a surface.
type Texture struct {
	// Levels are the picture and its ever smaller halves, down to one pixel.
	Levels       []*image.NRGBA
	WrapU, WrapV Wrap
	// Blocky shows enlarged pixels as squares.
	Blocky bool
}

// Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The wraps.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)
