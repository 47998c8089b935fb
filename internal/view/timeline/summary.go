package timeline

import (
	"maps"
	"slices"

	"cueline/engine"
)

// summary is the frames on which any track of a row has a key. An edit costs
// it only the keys that changed.
type summary struct {
	tracks []*engine.Track
	counts map[float64]int
	frames []float64
	// program and members are what it was last brought up to date for.
	program *engine.Program
	members []int
}

func (s *summary) update(program *engine.Program, members []int) []float64 {
	if program == s.program && len(members) == len(s.members) && (len(members) == 0 || &members[0] == &s.members[0]) {
		return s.frames
	}
	s.program, s.members = program, members
	var touched []float64 // frames that have come or gone
	count := func(track *engine.Track, leading, trailing, by int) {
		for i := leading; i < track.Len()-trailing; i++ {
			frame := track.KeyFrame(i)
			before := s.counts[frame]
			s.counts[frame] += by
			if before+by == 0 {
				delete(s.counts, frame)
			}
			if before == 0 || before+by == 0 {
				touched = append(touched, frame)
			}
		}
	}
	for n, i := range members {
		switch track := program.Track(i); {
		case n == len(s.tracks):
			s.tracks = append(s.tracks, track)
			count(track, 0, 0, 1)
		case s.tracks[n] != track:
			leading, trailing := track.Source().Keys.Common(s.tracks[n].Source().Keys)
			count(track, leading, trailing, 1)
			count(s.tracks[n], leading, trailing, -1)
			s.tracks[n] = track
		}
	}
	for _, gone := range s.tracks[len(members):] {
		count(gone, 0, 0, -1)
	}
	const fewFrames = 16
	s.tracks = s.tracks[:len(members)]
	if len(touched) > fewFrames {
		s.frames, touched = slices.Sorted(maps.Keys(s.counts)), nil
	}
	for _, frame := range touched {
		if i, listed := slices.BinarySearch(s.frames, frame); listed && s.counts[frame] == 0 {
			s.frames = slices.Delete(s.frames, i, i+1)
		} else if !listed && s.counts[frame] > 0 {
			s.frames = slices.Insert(s.frames, i, frame)
		}
	}
	return s.frames
}
