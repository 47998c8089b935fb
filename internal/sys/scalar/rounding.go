package scalar

// Fuses reports whether Go fuses products with sums on this processor, so that a result's last bit is its choice.
func Fuses() bool { return squarePlus(1+0x1p-30, -(1+0x1p-29)) != 0 }

// squarePlus takes its numbers in registers: Go fuses neither constants nor, on amd64, operands in memory.
//
//go:noinline
func squarePlus(x, y float64) float64 { return x*x + y }
