// Package vectors joins the document's vectors to mathgl's, and has the little that mathgl lacks.
package vectors

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
)

// FromDoc returns a document's vector as one to calculate with.
func FromDoc(v doc.Vector) mgl64.Vec3 { return mgl64.Vec3{v.X, v.Y, v.Z} }

// ToDoc returns a vector as a document holds it.
func ToDoc(v mgl64.Vec3) doc.Vector { return doc.Vector{X: v[0], Y: v[1], Z: v[2]} }

// Finite reports whether no part of v is infinite or NaN.
func Finite(v mgl64.Vec3) bool { return v[0]*0+v[1]*0+v[2]*0 == 0 }

// Lerp returns the point that fraction of the way from a to b.
func Lerp(a, b mgl64.Vec3, fraction float64) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(fraction)) }
