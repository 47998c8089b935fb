package pose

import "math"

// swing is the degrees by which a rig turns a binding.
type swing struct{ pitch, yaw float64 }

// near returns the same swing, with the whole turns that bring it nearest to another.
func (s swing) near(other swing) swing {
	return swing{other.pitch + math.Remainder(s.pitch-other.pitch, 360), other.yaw + math.Remainder(s.yaw-other.yaw, 360)}
}

func (s swing) distance(other swing) float64 {
	s = s.near(other)
	return max(math.Abs(s.pitch-other.pitch), math.Abs(s.yaw-other.yaw))
}

// swinger returns the swing of a rig at its whole weight, from the pose before it.
type swinger func(p *Poser, m *moving, t Time) swing

// windingMemory holds a partly weighted rig's swing on whole frames, with the whole turns that it has gathered.
type windingMemory map[float64]swing

// maxWindings bounds a windingMemory.
const maxWindings = 1 << 18

// blendSwing returns the part of a swing that a weight gives. A blend starts the short way round, and keeps
// that direction for as long as the weight stays between 0 and 1, even if the other way becomes shorter.
func (p *Poser) blendSwing(r *rig, whole swing, weight float64, t Time, at swinger) swing {
	if weight >= 1 {
		return whole.near(swing{})
	}
	first, last := p.scene.history(r)
	whole = whole.near(p.winding(r, first, min(max(math.Floor(t.Scene), first), last), at))
	return swing{whole.pitch * weight, whole.yaw * weight}
}

// winding returns a rig's swing on a whole frame, followed from the start of its blend.
func (p *Poser) winding(r *rig, first, frame float64, at swinger) swing {
	memory := &p.memory(r).winding
	if *memory == nil || len(*memory) > maxWindings {
		*memory = windingMemory{}
	}
	swingAt := func(frame float64) swing {
		t := p.scene.lookBack(frame)
		return at(p, p.before(r, t), t)
	}
	from := frame
	wound, known := (*memory)[from]
	for !known {
		weight := p.weight(r, p.scene.lookBack(from))
		if from <= first || weight <= 0 || weight >= 1 {
			wound = swingAt(from).near(swing{})
			(*memory)[from] = wound
			break
		}
		from--
		wound, known = (*memory)[from]
	}
	for f := from + 1; f <= frame; f++ {
		next := swingAt(f)
		// A jump of the input starts a new blend. Only a large step is worth the check.
		if next.distance(wound) > 30 && next.distance(swingAt(f-instant)) > 1 {
			wound = swing{}
		}
		wound = next.near(wound)
		if len(*memory) < maxWindings || f == frame {
			(*memory)[f] = wound
		}
	}
	return wound
}
