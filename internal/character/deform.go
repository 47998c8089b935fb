package character

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Palette holds the matrices that move a mesh's vertices: one for each joint of its skin,
// or a single one for a rigid mesh. The zero Palette is ready for use.
type Palette struct {
	matrices []affine
	skinned  bool
}

// affine is the top three rows of a matrix, row after row.
type affine [12]float32

// Palette sets out for the mesh of a node. The matrices are those of Matrices, and place
// takes the model's space to the one in which the vertices are wanted.
func (m *Model) Palette(node int, matrices []mgl64.Mat4, place mgl64.Mat4, out *Palette) {
	skin := m.Nodes[node].Skin
	if skin == nil {
		out.Rigid(place.Mul4(matrices[node]))
		return
	}
	out.matrices, out.skinned = Resize(out.matrices, len(skin.Joints)), true
	for i, joint := range skin.Joints {
		var bound, placed mgl64.Mat4
		multiply(&matrices[joint], &skin.InverseBinds[i], &bound)
		multiply(&place, &bound, &placed)
		out.matrices[i].set(placed)
	}
}

// Rigid sets the palette to move a whole mesh by one matrix.
func (p *Palette) Rigid(place mgl64.Mat4) {
	p.matrices, p.skinned = Resize(p.matrices, 1), false
	p.matrices[0].set(place)
}

// multiply sets the top three rows of out to those of a × b, both of which are affine.
func multiply(a, b, out *mgl64.Mat4) {
	for c := 0; c <= 12; c += 4 {
		x, y, z := b[c], b[c+1], b[c+2]
		out[c], out[c+1], out[c+2] = a[0]*x+a[4]*y+a[8]*z, a[1]*x+a[5]*y+a[9]*z, a[2]*x+a[6]*y+a[10]*z
	}
	out[12], out[13], out[14] = out[12]+a[12], out[13]+a[13], out[14]+a[14]
}

func (a *affine) set(m mgl64.Mat4) {
	for row := range 3 {
		a[4*row], a[4*row+1], a[4*row+2], a[4*row+3] = float32(m[row]), float32(m[4+row]), float32(m[8+row]), float32(m[12+row])
	}
}

func (a *affine) rows() (x, y, z mgl32.Vec3) {
	return mgl32.Vec3(a[0:3]), mgl32.Vec3(a[4:7]), mgl32.Vec3(a[8:11])
}

// Mirrored reports whether the palette turns the mesh inside out, so that its triangles wind the other way.
func (p *Palette) Mirrored() bool {
	x, y, z := p.matrices[0].rows()
	return x.Cross(y).Dot(z) < 0
}

// forNormals returns, up to a factor, the inverse transpose of a rigid mesh's matrix.
func (p *Palette) forNormals() affine {
	x, y, z := p.matrices[0].rows()
	if p.Mirrored() {
		x, y, z = z.Cross(y), x.Cross(z), y.Cross(x)
	} else {
		x, y, z = y.Cross(z), z.Cross(x), x.Cross(y)
	}
	return affine{x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, z[0], z[1], z[2], 0}
}

// Deform returns the part's vertices morphed by the weights and moved by the palette, in out if it has room.
func (p *Part) Deform(palette *Palette, weights []float64, out []mgl32.Vec3) []mgl32.Vec3 {
	out = Resize(out, len(p.Positions))
	from := p.morph(p.Positions, weights, func(t *Target) []mgl32.Vec3 { return t.Positions }, out)
	if palette.skinned {
		p.skin(palette.matrices, from, 1, out)
	} else {
		palette.matrices[0].move(from, out)
	}
	return out
}

// DeformNormals is Deform for the normals, which keep their direction but not their length.
func (p *Part) DeformNormals(palette *Palette, weights []float64, out []mgl32.Vec3) []mgl32.Vec3 {
	out = Resize(out, len(p.Normals))
	if len(out) == 0 {
		return out
	}
	from := p.morph(p.Normals, weights, func(t *Target) []mgl32.Vec3 { return t.Normals }, out)
	if palette.skinned {
		p.skin(palette.matrices, from, 0, out)
	} else {
		matrix := palette.forNormals()
		matrix.move(from, out)
	}
	return out
}

// morph returns rest itself if no target has weight, and otherwise the sum, in scratch.
func (p *Part) morph(rest []mgl32.Vec3, weights []float64, offsetsOf func(*Target) []mgl32.Vec3, scratch []mgl32.Vec3) []mgl32.Vec3 {
	for t := range min(len(weights), len(p.Targets)) {
		offsets, w := offsetsOf(&p.Targets[t]), float32(weights[t])
		if w == 0 || offsets == nil {
			continue
		}
		for i := range offsets {
			v, d := &rest[i], &offsets[i]
			scratch[i] = mgl32.Vec3{v[0] + w*d[0], v[1] + w*d[1], v[2] + w*d[2]}
		}
		rest = scratch
	}
	return rest
}

func (a *affine) move(from, out []mgl32.Vec3) {
	for i := range from {
		x, y, z := from[i][0], from[i][1], from[i][2]
		o := &out[i]
		o[0], o[1], o[2] = a[0]*x+a[1]*y+a[2]*z+a[3], a[4]*x+a[5]*y+a[6]*z+a[7], a[8]*x+a[9]*y+a[10]*z+a[11]
	}
}

// skin moves points for a w of 1, and directions for 0.
func (p *Part) skin(matrices []affine, from []mgl32.Vec3, w float32, out []mgl32.Vec3) {
	influences, next := p.Influences, uint32(0)
	from, out = from[:len(p.InfluenceEnds)], out[:len(p.InfluenceEnds)]
	for i, end := range p.InfluenceEnds {
		x, y, z := from[i][0], from[i][1], from[i][2]
		var sumX, sumY, sumZ float32
		for ; next < end; next++ {
			pull := influences[next]
			a := &matrices[pull.Joint]
			sumX += pull.Weight * (a[0]*x + a[1]*y + a[2]*z + a[3]*w)
			sumY += pull.Weight * (a[4]*x + a[5]*y + a[6]*z + a[7]*w)
			sumZ += pull.Weight * (a[8]*x + a[9]*y + a[10]*z + a[11]*w)
		}
		o := &out[i]
		o[0], o[1], o[2] = sumX, sumY, sumZ
	}
}
