// Package scalar has the small steps on one number that hot loops share.
package scalar

// Unit holds v within 0..1, and takes what is not a number for 0.
func Unit(v float64) float64 {
	switch {
	case v > 1:
		return 1
	case v > 0:
		return v
	}
	return 0
}

// Bit is 1 or 0. Counting with it spares a branch where the processor cannot guess the way.
func Bit(set bool) (n uint8) {
	if set {
		n = 1
	}
	return n
}
