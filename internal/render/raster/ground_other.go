//go:build !amd64

package raster

// lightFours leaves every pixel to the loop in Go.
func lightFours([]uint8, []float32, []pointLight, *groundRow) int { return 0 }
