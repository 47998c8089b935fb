package library

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/gltf/asset"
)

// A model's point (x, y, z) in metres is (100z, -100x, 100y) in Cueline's space. That is a
// reflection, so the axis of a rotation changes its sign too, and triangles wind the other way.
const centimetres = 100

var toCueline = mgl64.Mat4FromCols(
	mgl64.Vec4{0, -centimetres, 0, 0}, mgl64.Vec4{0, 0, centimetres, 0}, mgl64.Vec4{centimetres, 0, 0, 0}, mgl64.Vec4{0, 0, 0, 1})

var fromCueline = toCueline.Inv()

func vector[T float32 | float64](v []T, unit T) [3]T {
	return [3]T{unit * v[2], -unit * v[0], unit * v[1]}
}

func scale(v []float64) mgl64.Vec3 { return mgl64.Vec3{v[2], v[0], v[1]} }

func rotation(v []float64) mgl64.Quat { return mgl64.Quat{W: v[3], V: vector(v, -1)} }

func matrix(m mgl64.Mat4) mgl64.Mat4 { return toCueline.Mul4(m).Mul4(fromCueline) }

func restOf(n *asset.Node) character.Transform {
	if n.Matrix != nil {
		return decompose(matrix(*n.Matrix))
	}
	t := character.Identity()
	if n.Translation != nil {
		t.Translation = vector(n.Translation[:], centimetres)
	}
	if n.Rotation != nil {
		t.Rotation = rotation(n.Rotation[:]).Normalize()
	}
	if n.Scale != nil {
		t.Scale = scale(n.Scale[:])
	}
	return t
}

// decompose splits a matrix that has no shear. A mirror goes to the axis that is x in the file.
func decompose(m mgl64.Mat4) character.Transform {
	t := character.Transform{Translation: m.Col(3).Vec3()}
	var axes [3]mgl64.Vec3
	for i := range axes {
		t.Scale[i] = m.Col(i).Vec3().Len()
		if i == 1 && m.Mat3().Det() < 0 {
			t.Scale[i] = -t.Scale[i]
		}
		if t.Scale[i] != 0 {
			axes[i] = m.Col(i).Vec3().Mul(1 / t.Scale[i])
		}
	}
	for i := range axes {
		if t.Scale[i] == 0 {
			axes[i] = axes[(i+1)%3].Cross(axes[(i+2)%3])
		}
	}
	t.Rotation = mgl64.Mat4ToQuat(mgl64.Mat3FromCols(axes[0], axes[1], axes[2]).Mat4()).Normalize()
	return t
}

// reasonable reports whether all numbers of a transform fit the floats that glTF is made of.
func reasonable(t *character.Transform) bool {
	return t.Translation.Len()+t.Scale.Len()+math.Abs(t.Rotation.Dot(t.Rotation)) < math.MaxFloat32
}
