package pose

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/engine"
	"cueline/internal/model/vectors"
)

// sight is the line from a LookAt's binding to the point that it aims at.
type sight struct {
	// way is a unit vector, and yaw its heading in radians.
	way mgl64.Vec3
	yaw float64
	// has says which of the two are defined: neither on the target, and no yaw straight above or below it.
	has [2]bool
}

// The parts of a sight.
const (
	sightWay = iota
	sightYaw
)

// sightMemory holds what a LookAt has seen on whole frames.
type sightMemory struct {
	onFrames map[float64]sight
	// held is, for each part, the last run of frames on which it was undefined, and what stands in for it there.
	held [2]struct {
		frames engine.Extent
		sight  sight
		known  bool
	}
}

// rawSight returns the line of sight as far as it is defined.
func (p *Poser) rawSight(r *rig, m *moving, t Time) (s sight) {
	const minDistance = 1e-4 // centimetres; well above the rounding of a far location
	to := p.aimPoint(r, t).Sub(vectors.FromDoc(m.Location))
	s.way, s.yaw = to.Normalize(), math.Atan2(to[1], to[0])
	s.has[sightWay] = to.Len() > minDistance && vectors.Finite(s.way)
	s.has[sightYaw] = s.has[sightWay] && to.Vec2().Len() > minDistance
	// At its pole an Orbit about the same target still has a yaw, which is the limit from just below.
	if o := m.orbit; s.has[sightWay] && !s.has[sightYaw] && o != nil && o.target == r.target && !r.damped() {
		s.yaw, s.has[sightYaw] = mgl64.DegToRad(p.number(o, "yaw", o.Yaw, t)+180), true
	}
	return s
}

func (p *Poser) rawSightAt(r *rig, frame float64) sight {
	t := p.scene.lookBack(frame)
	return p.rawSight(r, p.before(r, t), t)
}

// sight returns the line of sight, with the nearest defined direction in place of an undefined one.
func (p *Poser) sight(r *rig, m *moving, t Time) (s sight, defined bool) {
	s = p.rawSight(r, m, t)
	if !s.has[sightWay] {
		s = p.nearestSight(r, sightWay, t.Scene)
	}
	if s.has[sightWay] && !s.has[sightYaw] {
		s.yaw = mgl64.DegToRad(m.Rotation.Yaw)
		if nearest := p.nearestSight(r, sightYaw, t.Scene); nearest.has[sightYaw] {
			s.yaw = nearest.yaw
		}
	}
	return s, s.has[sightWay]
}

// nearestSight returns the last sight before a frame that has a part, or else the first after it.
func (p *Poser) nearestSight(r *rig, part int, frame float64) sight {
	first, last := p.scene.history(r)
	whole := mgl64.Clamp(math.Floor(frame), first, last)
	held := &p.memory(r).sights.held[part]
	if held.known && whole >= held.frames.Min && whole <= held.frames.Max {
		return held.sight
	}
	defined := func(frame float64) bool { return p.rawSightAt(r, frame).has[part] }
	// edge narrows down to the last moment that has the part.
	edge := func(with, without float64) sight {
		for range 30 {
			if middle := (with + without) / 2; defined(middle) {
				with = middle
			} else {
				without = middle
			}
		}
		return p.rawSightAt(r, with)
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
	held.frames, held.sight, held.known = engine.Extent{Min: from, Max: to}, nearest, true
	return nearest
}

func (p *Poser) sightAt(r *rig, frame float64) sight {
	t := p.scene.lookBack(frame)
	s, _ := p.sight(r, p.before(r, t), t)
	return s
}

// sightOn is sightAt for a whole frame, remembered.
func (p *Poser) sightOn(r *rig, frame float64) sight {
	const maxRemembered = 1 << 14
	memory := &p.memory(r).sights
	s, known := memory.onFrames[frame]
	if !known {
		s = p.sightAt(r, frame)
		if memory.onFrames == nil || len(memory.onFrames) >= maxRemembered {
			memory.onFrames = map[float64]sight{}
		}
		memory.onFrames[frame] = s
	}
	return s
}

// poleTwist returns the radians to turn about a steep line of sight. An upright camera that passes straight
// over or under its target would flip round at once; this spreads that turn over the frames on either side.
func (p *Poser) poleTwist(r *rig, now sight, frame float64) (twist float64) {
	const steep, halfSeconds = 0.9, 0.5 // the sine of the least pitch; how long before and after
	if math.Abs(now.way[2]) < 0.7 {
		return 0
	}
	first, last := p.scene.history(r)
	reach := mgl64.Clamp(math.Round(p.scene.program.Document().Rate.Frames(halfSeconds)), 1, 120)
	isSteep := func(frame float64) bool { return p.sightOn(r, frame).way[2]*math.Copysign(1, now.way[2]) > steep }
	for pass := max(math.Floor(frame)-reach, first); pass < min(math.Floor(frame)+reach+1, last); pass++ {
		before, after := p.sightOn(r, pass), p.sightOn(r, pass+1)
		flip := math.Remainder(after.yaw-before.yaw, 2*math.Pi)
		if math.Abs(flip) <= math.Pi/3 || !isSteep(pass) || !isSteep(pass+1) {
			continue
		}
		if teleports := p.sightAt(r, pass+1-instant).way.Sub(after.way).Len() > 1e-4; teleports {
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
		twist += flip * smoothstep((frame-from)/(to-from))
		if frame >= pass+1 {
			twist -= flip
		} else if frame > pass {
			twist -= math.Remainder(now.yaw-before.yaw, 2*math.Pi)
		}
	}
	return twist
}
