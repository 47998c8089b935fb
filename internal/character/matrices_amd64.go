//go:build !purego

package character

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/sys/cpu"
)

func compose(place *mgl64.Mat4, nodes []Transform, parents []int32, out []mgl64.Mat4) {
	if cpu.X86.HasAVX {
		composeAtOnce(place, nodes[:len(out)], parents[:len(out)], out)
	} else {
		composeInTurn(place, nodes, parents, out)
	}
}

// composeAtOnce is composeInTurn, step for step, with a column in one register.
//
//go:noescape
func composeAtOnce(place *mgl64.Mat4, nodes []Transform, parents []int32, out []mgl64.Mat4)

// The assembly counts on this layout of a Transform.
var (
	_ [80]byte = [unsafe.Sizeof(Transform{})]byte{}
	_ [24]byte = [unsafe.Offsetof(Transform{}.Rotation)]byte{}
	_ [8]byte  = [unsafe.Offsetof(mgl64.Quat{}.V)]byte{}
)
