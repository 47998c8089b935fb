//go:build !purego

package curve

import "golang.org/x/sys/cpu"

func solveQuads(quads []quad, frame float64) {
	if cpu.X86.HasAVX {
		solveAtOnce(quads, frame)
	} else {
		solveInTurn(quads, frame)
	}
}

// solveAtOnce is solveInTurn, step for step, with a quad's four lanes in one register.
//
//go:noescape
func solveAtOnce(quads []quad, frame float64)
