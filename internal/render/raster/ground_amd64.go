package raster

// lightFours does onGround's very arithmetic on four pixels at once, and returns how many it has lit. Lights must not be empty.
//
//go:noescape
func lightFours(pix []uint8, rights []float32, lights []pointLight, row *groundRow) int
