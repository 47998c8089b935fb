package euler

import (
	"math"

	"cueline/doc"
)

// Travel returns the degrees that the three axes travel in all from a to b. It is what
// "nearest" and "least" measure, and it bounds the angle through which their blend turns.
func Travel(a, b doc.Rotator) float64 {
	return math.Abs(b.Pitch-a.Pitch) + math.Abs(b.Yaw-a.Yaw) + math.Abs(b.Roll-a.Roll)
}

// Flipped returns the same pose reached the other way: over the pole and turned about.
func Flipped(r doc.Rotator) doc.Rotator {
	return doc.Rotator{Pitch: 180 - r.Pitch, Yaw: r.Yaw + 180, Roll: r.Roll + 180}
}

// Nearest returns, of all the rotators for r's pose, the one with the least Travel from to.
// At a pole, where yaw and roll are one axis, it keeps to's roll and lets yaw do the turning.
func Nearest(r, to doc.Rotator) doc.Rotator {
	if pole(r) != 0 {
		return unwound(withRoll(r, to.Roll), to)
	}
	straight := unwound(r, to)
	if flipped := unwound(Flipped(r), to); Travel(to, flipped) < Travel(to, straight) {
		return flipped
	}
	return straight
}

// poleReach is the degrees from a pole within which a pitch is off it by rounding alone.
const poleReach = 1e-9

// pole returns 1 if r looks straight up, -1 if straight down, and else 0.
func pole(r doc.Rotator) float64 {
	if pitch := within180(r.Pitch, 0); math.Abs(math.Abs(pitch)-90) <= poleReach {
		return math.Copysign(1, pitch)
	}
	return 0
}

// withRoll splits the rotation of a pose on a pole another way.
func withRoll(r doc.Rotator, roll float64) doc.Rotator {
	return doc.Rotator{Pitch: r.Pitch, Yaw: r.Yaw + pole(r)*(roll-r.Roll), Roll: roll}
}

// unwound adds whole turns to each axis of r to bring it within 180° of near.
func unwound(r, near doc.Rotator) doc.Rotator {
	return doc.Rotator{Pitch: within180(r.Pitch, near.Pitch), Yaw: within180(r.Yaw, near.Yaw), Roll: within180(r.Roll, near.Roll)}
}

func within180(angle, near float64) float64 {
	return angle - 360*math.RoundToEven((angle-near)/360) + 0 // + 0 turns -0 into 0
}
