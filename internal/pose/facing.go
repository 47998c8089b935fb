package pose

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/rigs"
)

// travel returns the frames on which a Path starts and ends: those of the first and last keys of its progress, or 0 with none.
func (s *Scene) travel(r *rig) (start, end float64) {
	a := r.animation(rigs.Progress)
	if a == nil || a.tracks.Whole == None {
		return 0, 0
	}
	keys := s.program.Document().Tracks[a.tracks.Whole].Keys
	return float64(keys.At(0).Frame), float64(keys.At(keys.Len() - 1).Frame)
}

// Faced implements rigs.PlaceContext.
func (c *rigContext) Faced() (location mgl64.Vec3, arrival float64, ok bool) {
	p, s := c.poser, c.poser.scene
	if c.rig.faced == None || p.placesOnly {
		return location, 0, false
	}
	_, arrival = s.travel(c.rig)
	// It waits for a Path that is under way, and for the first on which the other comes to face it.
	settled, meeting := arrival, math.Inf(1)
	for i := range s.nodes[c.rig.faced].placeRigs {
		other := &s.nodes[c.rig.faced].placeRigs[i]
		start, end := s.travel(other)
		if start < arrival {
			settled = max(settled, end)
		}
		if other.faced == c.rig.binding {
			meeting = min(meeting, end)
		}
	}
	if !math.IsInf(meeting, 1) {
		settled = max(settled, meeting)
	}
	reader := &Poser{scene: s, skipsJointRigs: true, placesOnly: true}
	return reader.inScene(c.rig.faced, s.lookBack(settled)).Origin, arrival, true
}

// withFacers marks, besides those that are marked, each binding whose Path faces one, and all that depends on such a binding.
// Whom a Path faces is read before any Path has turned, so one pass finds them all.
func (s *Scene) withFacers(marked []bool) []bool {
	all := slices.Clone(marked)
	for _, i := range s.order {
		n := s.nodes[i]
		all[i] = all[i] || slices.ContainsFunc(n.needs, func(needed int) bool { return all[needed] }) ||
			slices.ContainsFunc(n.placeRigs, func(r rig) bool { return r.faced != None && marked[r.faced] })
	}
	return all
}
