package scalar

import "math"

// Integral sums f from a to b by three-point Gauss-Legendre quadrature.
func Integral(a, b float64, f func(float64) float64) float64 {
	middle, half := (a+b)/2, (b-a)/2
	aside := half * math.Sqrt(0.6)
	return half * (8*f(middle) + 5*(f(middle-aside)+f(middle+aside))) / 9
}

// Smoothstep eases from 0 to 1 as x goes from 0 to 1, and holds outside that.
func Smoothstep(x float64) float64 {
	x = min(max(x, 0), 1)
	return x * x * (3 - 2*x)
}
