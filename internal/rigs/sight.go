package rigs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/model/timemap"
	"cueline/internal/model/vectors"
	"cueline/internal/sys/scalar"
)

// sight is the line from a LookAt's binding to the point that it aims at.
type sight struct {
	// direction is a unit vector, and yaw its heading in radians.
	direction mgl64.Vec3
	yaw       float64
	// has says which of the two are defined: neither on the target, and no yaw straight above or below it.
	has [2]bool
}

// The parts of a sight.
const (
	sightDirection = iota
	sightYaw
)

// sightFinder finds the line of sight of one rig, and caches it on whole frames.
type sightFinder struct {
	c        PlaceContext
	onFrames map[float64]sight
	// held is, for each part, the last run of frames on which it was undefined, and what replaces it there.
	held [2]struct {
		first, last float64
		sight       sight
		known       bool
	}
}

// rawSight returns the line of sight as far as it is defined.
func (f *sightFinder) rawSight(b *Body, t timemap.Time) (s sight) {
	const minDistance = 1e-4 // centimetres; well above the rounding of a far location
	to := f.c.DampedTarget(t).Sub(vectors.FromDoc(b.Location))
	s.direction, s.yaw = to.Normalize(), math.Atan2(to[1], to[0])
	s.has[sightDirection] = to.Len() > minDistance && vectors.Finite(s.direction)
	s.has[sightYaw] = s.has[sightDirection] && to.Vec2().Len() > minDistance
	// At its pole an Orbit about the same target still has a yaw, which is the limit from just below.
	atPole := s.has[sightDirection] && !s.has[sightYaw]
	if atPole && b.orbit != nil && b.orbit.TargetBindingID == f.c.Rig().TargetBindingID && !f.c.Damped() {
		s.yaw, s.has[sightYaw] = mgl64.DegToRad(b.orbitYaw+180), true
	}
	return s
}

func (f *sightFinder) rawSightAt(frame float64) sight {
	return f.rawSight(f.c.Before(frame))
}

// sight returns the line of sight, with the nearest defined direction in place of an undefined one.
func (f *sightFinder) sight(b *Body, t timemap.Time) (s sight, defined bool) {
	s = f.rawSight(b, t)
	if !s.has[sightDirection] {
		s = f.nearestSight(sightDirection, t.Scene)
	}
	if s.has[sightDirection] && !s.has[sightYaw] {
		s.yaw = mgl64.DegToRad(b.Rotation.Yaw)
		if nearest := f.nearestSight(sightYaw, t.Scene); nearest.has[sightYaw] {
			s.yaw = nearest.yaw
		}
	}
	return s, s.has[sightDirection]
}

// nearestSight returns the last sight before a frame that has a part, or else the first after it.
func (f *sightFinder) nearestSight(part int, frame float64) sight {
	first, last := f.c.History()
	whole := mgl64.Clamp(math.Floor(frame), first, last)
	held := &f.held[part]
	if held.known && whole >= held.first && whole <= held.last {
		return held.sight
	}
	defined := func(frame float64) bool { return f.rawSightAt(frame).has[part] }
	// edge narrows down to the last moment that has the part.
	edge := func(with, without float64) sight {
		for range 30 {
			if middle := (with + without) / 2; defined(middle) {
				with = middle
			} else {
				without = middle
			}
		}
		return f.rawSightAt(with)
	}
	if defined(whole) {
		return edge(whole, mgl64.Clamp(frame, whole-1, whole+1))
	}
	from, to := whole, whole
	for from > first && !defined(from-1) {
		from--
	}
	for to < last && !defined(to+1) {
		to++
	}
	var nearest sight
	if from > first {
		nearest = edge(from-1, from)
	} else if to < last {
		nearest = edge(to+1, to)
	}
	held.first, held.last = from, to
	held.sight, held.known = nearest, true
	return nearest
}

func (f *sightFinder) sightAt(frame float64) sight {
	s, _ := f.sight(f.c.Before(frame))
	return s
}

// sightOn is sightAt for a whole frame, remembered.
func (f *sightFinder) sightOn(frame float64) sight {
	const maxRemembered = 1 << 14
	s, known := f.onFrames[frame]
	if !known {
		s = f.sightAt(frame)
		if f.onFrames == nil || len(f.onFrames) >= maxRemembered {
			f.onFrames = map[float64]sight{}
		}
		f.onFrames[frame] = s
	}
	return s
}

// poleTwist returns the radians to rotate about a steep line of sight. An upright camera that passes straight
// over or under its target would flip round at once; this spreads that rotation over the frames on either side.
func (f *sightFinder) poleTwist(now sight, frame float64) (twist float64) {
	const steep, halfSeconds = 0.9, 0.5 // the sine of the least pitch; how long before and after
	if math.Abs(now.direction[2]) < 0.7 {
		return 0
	}
	first, last := f.c.History()
	reach := mgl64.Clamp(math.Round(f.c.Document().Rate.Frames(halfSeconds)), 1, 120)
	isSteep := func(frame float64) bool {
		return f.sightOn(frame).direction[2]*math.Copysign(1, now.direction[2]) > steep
	}
	for pass := max(math.Floor(frame)-reach, first); pass < min(math.Floor(frame)+reach+1, last); pass++ {
		before, after := f.sightOn(pass), f.sightOn(pass+1)
		flip := math.Remainder(after.yaw-before.yaw, 2*math.Pi)
		if math.Abs(flip) <= math.Pi/3 || !isSteep(pass) || !isSteep(pass+1) {
			continue
		}
		if teleports := f.sightAt(pass+1-Instant).direction.Sub(after.direction).Len() > 1e-4; teleports {
			continue
		}
		from, to := pass, pass+1
		for from > max(pass-reach, first) && isSteep(from-1) {
			from--
		}
		for to < min(pass+1+reach, last) && isSteep(to+1) {
			to++
		}
		if frame <= from || frame >= to {
			continue
		}
		twist += flip * scalar.Smoothstep((frame-from)/(to-from))
		if frame >= pass+1 {
			twist -= flip
		} else if frame > pass {
			twist -= math.Remainder(now.yaw-before.yaw, 2*math.Pi)
		}
	}
	return twist
}
