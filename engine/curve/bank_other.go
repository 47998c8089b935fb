//go:build !amd64 || purego

package curve

func solveQuads(quads []quad, frame float64) { solveInTurn(quads, frame) }
