package pose

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/vectors"
)

// Transform carries points from one space into another, in centimetres.
type Transform struct {
	// Axes holds where forward, right and up go, as columns.
	Axes   mgl64.Mat3
	Origin mgl64.Vec3
}

// Point returns where p goes.
func (t Transform) Point(p mgl64.Vec3) mgl64.Vec3 {
	m := &t.Axes
	return mgl64.Vec3{
		m[0]*p[0] + m[3]*p[1] + m[6]*p[2] + t.Origin[0],
		m[1]*p[0] + m[4]*p[1] + m[7]*p[2] + t.Origin[1],
		m[2]*p[0] + m[5]*p[1] + m[8]*p[2] + t.Origin[2],
	}
}

// Of returns the transform that applies inner first, and then t.
func (t Transform) Of(inner Transform) Transform {
	return Transform{t.Axes.Mul3(inner.Axes), t.Point(inner.Origin)}
}

// Inverse returns the transform that undoes t, unless t flattens space.
func (t Transform) Inverse() (Transform, bool) {
	x, y, z := t.Axes.Cols()
	axes := mgl64.Mat3FromRows(y.Cross(z), z.Cross(x), x.Cross(y)).Mul(1 / x.Dot(y.Cross(z)))
	back := Transform{axes, axes.Mul3x1(t.Origin).Mul(-1)}
	return back, vectors.Finite(back.Origin)
}

// Rigid returns t with its facing and place, but no scale, shear or mirroring.
func (t Transform) Rigid() Transform {
	axes, ok := upright(t.Axes)
	if !ok {
		axes = mgl64.Ident3()
	}
	return Transform{axes, t.Origin}
}

// UnitAxes returns t's axes without their scale or shear, but with any mirror.
func (t Transform) UnitAxes() mgl64.Mat3 {
	axes := t.Rigid().Axes
	if t.Axes.Det() < 0 {
		axes.SetCol(1, axes.Col(1).Mul(-1)) // Rigid takes a mirror out by way of the right axis
	}
	return axes
}

// Matrix returns t as a matrix that acts on columns.
func (t Transform) Matrix() mgl64.Mat4 {
	a, o := &t.Axes, &t.Origin
	return mgl64.Mat4{a[0], a[1], a[2], 0, a[3], a[4], a[5], 0, a[6], a[7], a[8], 0, o[0], o[1], o[2], 1}
}

// upright returns unit, perpendicular axes that keep forward, and up as nearly as they can.
func upright(axes mgl64.Mat3) (mgl64.Mat3, bool) {
	forward := axes.Col(0).Normalize()
	right := axes.Col(2).Cross(forward).Normalize()
	return mgl64.Mat3FromCols(forward, right, forward.Cross(right)), vectors.Finite(right)
}

func scaled(axes mgl64.Mat3, by mgl64.Vec3) mgl64.Mat3 {
	for i := range axes {
		axes[i] *= by[i/3]
	}
	return axes
}

func rotator(c doc.Channels) doc.Rotator { return doc.Rotator{Pitch: c[0], Yaw: c[1], Roll: c[2]} }
