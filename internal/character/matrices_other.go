//go:build !amd64 || purego

package character

import "github.com/go-gl/mathgl/mgl64"

func compose(place *mgl64.Mat4, nodes []Transform, parents []int32, out []mgl64.Mat4) {
	composeInTurn(place, nodes, parents, out)
}
