package character

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
)

func TestComposingGivesTheProductOfEachChain(t *testing.T) {
	place := mgl64.Translate3D(5, -7, 2).Mul4(mgl64.HomogRotate3DX(0.4))
	parents, nodes := []int32{None, 0, 1, 0, None, 4}, []Transform(nil)
	for i := range parents {
		x := float64(i)
		nodes = append(nodes, Transform{mgl64.Vec3{x, 3, -2 * x}, mgl64.AnglesToQuat(x, 0.3, -x/2, mgl64.XYZ), mgl64.Vec3{1 + x, -0.5, 2}})
	}
	quick, plain := make([]mgl64.Mat4, len(nodes)), make([]mgl64.Mat4, len(nodes))
	compose(&place, nodes, parents, quick)
	composeInTurn(&place, nodes, parents, plain)
	require.Equal(t, plain, quick)
	for i, n := range nodes {
		want := place
		if parents[i] != None {
			want = plain[parents[i]]
		}
		want = want.Mul4(mgl64.Translate3D(n.Translation.Elem())).Mul4(n.Rotation.Mat4()).Mul4(mgl64.Scale3D(n.Scale.Elem()))
		require.InDeltaSlice(t, want[:], quick[i][:], 1e-9)
	}
}

func TestSlerpTurnsAtAnEvenRateAtEveryAngle(t *testing.T) {
	axis := mgl64.Vec3{2, -1, 2}.Normalize()
	for angle := 0.0; angle < math.Pi; angle += 0.01 {
		for _, fraction := range []float64{0.03, 0.4, 0.5, 0.85} {
			got, to := mgl64.QuatIdent(), mgl64.QuatRotate(angle, axis).Scale(-1)
			turn(&got, &to, fraction)
			require.Less(t, got.Sub(mgl64.QuatRotate(angle*fraction, axis)).Len(), 2e-9, "angle %v", angle)
		}
	}
}
