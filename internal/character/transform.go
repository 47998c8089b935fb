package character

import (
	"github.com/go-gl/mathgl/mgl64"
)

var identity = mgl64.Ident4()

// Transform places a node in its parent: scaled, then rotated, then moved.
type Transform struct {
	Translation mgl64.Vec3
	Rotation    mgl64.Quat
	Scale       mgl64.Vec3
}

// Identity returns the transform that changes nothing.
func Identity() Transform {
	return Transform{Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}
}

// Matrix returns the transform as a matrix.
func (t *Transform) Matrix() (matrix mgl64.Mat4) {
	t.under(&identity, &matrix)
	return matrix
}

// under sets out to parent × t. It is written out since posing spends most of its time here.
func (t *Transform) under(parent, out *mgl64.Mat4) {
	x, y, z, w := t.Rotation.V[0], t.Rotation.V[1], t.Rotation.V[2], t.Rotation.W
	x2, y2, z2 := x+x, y+y, z+z
	xx, xy, xz, yy, yz, zz, wx, wy, wz := x*x2, x*y2, x*z2, y*y2, y*z2, z*z2, w*x2, w*y2, w*z2
	p := parent

	s := t.Scale[0]
	a, b, c := (1-yy-zz)*s, (xy+wz)*s, (xz-wy)*s
	out[0], out[1], out[2], out[3] = p[0]*a+p[4]*b+p[8]*c, p[1]*a+p[5]*b+p[9]*c, p[2]*a+p[6]*b+p[10]*c, 0
	s = t.Scale[1]
	a, b, c = (xy-wz)*s, (1-xx-zz)*s, (yz+wx)*s
	out[4], out[5], out[6], out[7] = p[0]*a+p[4]*b+p[8]*c, p[1]*a+p[5]*b+p[9]*c, p[2]*a+p[6]*b+p[10]*c, 0
	s = t.Scale[2]
	a, b, c = (xz+wy)*s, (yz-wx)*s, (1-xx-yy)*s
	out[8], out[9], out[10], out[11] = p[0]*a+p[4]*b+p[8]*c, p[1]*a+p[5]*b+p[9]*c, p[2]*a+p[6]*b+p[10]*c, 0
	a, b, c = t.Translation[0], t.Translation[1], t.Translation[2]
	out[12], out[13], out[14], out[15] = p[0]*a+p[4]*b+p[8]*c+p[12], p[1]*a+p[5]*b+p[9]*c+p[13], p[2]*a+p[6]*b+p[10]*c+p[14], 1
}

// approach moves a in a straight line towards b, by the fraction t.
func approach(a, b *mgl64.Vec3, t float64) {
	a[0] += (b[0] - a[0]) * t
	a[1] += (b[1] - a[1]) * t
	a[2] += (b[2] - a[2]) * t
}

// composeInTurn sets each of out to its node's transform under its parent's result, or under place.
func composeInTurn(place *mgl64.Mat4, nodes []Transform, parents []int32, out []mgl64.Mat4) {
	for i := range out {
		if parents[i] == None {
			nodes[i].under(place, &out[i])
		} else {
			nodes[i].under(&out[parents[i]], &out[i])
		}
	}
}
