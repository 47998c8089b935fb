// Package speech finds the shapes of a speaking mouth, from a recording or from text. It does no I/O.
package speech

import "math"

// Viseme is the shape of the mouth for a group of sounds.
type Viseme int

// The five vowels, then the consonants that are plain to see.
const (
	A  Viseme = iota // father
	E                // bed
	I                // see
	O                // law
	U                // boot
	PP               // p, b, m: the lips pressed together
	FF               // f, v: the lower lip on the teeth
	SS               // s, z, sh: the teeth together

	VisemeCount
)

// Shape holds the weight of each viseme. The weights add up to at most 1, and the zero Shape is a closed mouth at rest.
type Shape [VisemeCount]float64

// Motion holds a Shape for every Step, from time 0.
type Motion []Shape

// Step is the time between the shapes of a Motion, in seconds.
const Step = 0.01

// Seconds returns the motion's length.
func (m Motion) Seconds() float64 { return float64(len(m)) * Step }

// At returns the shape at a time. It is smoothed, since lips start to move before a sound and cannot jump.
// Outside the motion the mouth is closed.
func (m Motion) At(seconds float64) (shape Shape) {
	const radius = 0.06 / Step
	centre, total := seconds/Step, 0.0
	for i := int(math.Ceil(centre - radius)); float64(i) <= centre+radius; i++ {
		weight := 1 + math.Cos(math.Pi*(float64(i)-centre)/radius)
		total += weight
		if i >= 0 && i < len(m) {
			for v := range shape {
				shape[v] += weight * m[i][v]
			}
		}
	}
	for v := range shape {
		shape[v] /= total
	}
	return shape
}
