package rigs

import (
	"math"

	"cueline/internal/model/timemap"
)

// swing is the degrees by which a rig rotates a binding.
type swing struct{ pitch, yaw float64 }

// near returns the same swing, with the whole turns that bring it nearest to another.
func (s swing) near(other swing) swing {
	return swing{other.pitch + math.Remainder(s.pitch-other.pitch, 360), other.yaw + math.Remainder(s.yaw-other.yaw, 360)}
}

func (s swing) distance(other swing) float64 {
	s = s.near(other)
	return max(math.Abs(s.pitch-other.pitch), math.Abs(s.yaw-other.yaw))
}

// swingBlender blends the swing of one rig in by its weight.
type swingBlender struct {
	c PlaceContext
	// full returns the swing at the whole weight, from the pose before the rig.
	full func(b *Body, t timemap.Time) swing
	// windings caches the swing on whole frames, with the whole turns that it has gathered.
	windings map[float64]swing
}

// maxWindings bounds the cache.
const maxWindings = 1 << 18

// blend returns the part of a swing that a weight gives. A blend starts the short way round, and keeps
// that direction for as long as the weight stays between 0 and 1, even if the other way becomes shorter.
func (s *swingBlender) blend(whole swing, weight float64, t timemap.Time) swing {
	if weight >= 1 {
		return whole.near(swing{})
	}
	first, last := s.c.History()
	whole = whole.near(s.winding(first, min(max(math.Floor(t.Scene), first), last)))
	return swing{whole.pitch * weight, whole.yaw * weight}
}

// winding returns a rig's swing on a whole frame, followed from the start of its blend.
func (s *swingBlender) winding(first, frame float64) swing {
	if s.windings == nil || len(s.windings) > maxWindings {
		s.windings = map[float64]swing{}
	}
	swingAt := func(frame float64) swing { return s.full(s.c.Before(frame)) }
	from := frame
	wound, known := s.windings[from]
	for !known {
		weight := s.c.WeightOn(from)
		if from <= first || weight <= 0 || weight >= 1 {
			wound = swingAt(from).near(swing{})
			s.windings[from] = wound
			break
		}
		from--
		wound, known = s.windings[from]
	}
	for f := from + 1; f <= frame; f++ {
		next := swingAt(f)
		// A jump of the input starts a new blend. Only a large step is worth the check.
		if next.distance(wound) > 30 && next.distance(swingAt(f-Instant)) > 1 {
			wound = swing{}
		}
		wound = next.near(wound)
		if len(s.windings) < maxWindings || f == frame {
			s.windings[f] = wound
		}
	}
	return wound
}
