package edit

import (
	"slices"

	"cueline/doc"
)

// splicer is a gap buffer of a track's keys, so that changes in order of time cost one pass over them.
type splicer struct {
	track *doc.Track
	// behind is the keys before the gap, and ahead those after it, last first.
	behind, ahead []doc.Keyframe
}

// next returns the key after the gap, or nil.
func (s *splicer) next() *doc.Keyframe {
	if len(s.ahead) == 0 {
		return nil
	}
	return &s.ahead[len(s.ahead)-1]
}

// cut moves the gap to some frames, and drops the keys on them.
func (s *splicer) cut(first, last int) {
	for n := len(s.behind) - 1; n >= 0 && s.behind[n].Frame >= first; n-- {
		s.ahead, s.behind = append(s.ahead, s.behind[n]), s.behind[:n]
	}
	for n := len(s.ahead) - 1; n >= 0 && s.ahead[n].Frame <= last; n-- {
		if s.ahead[n].Frame < first {
			s.behind = append(s.behind, s.ahead[n])
		}
		s.ahead = s.ahead[:n]
	}
}

func (s *splicer) keys() []doc.Keyframe {
	keys := slices.Concat(s.behind, s.ahead)
	slices.Reverse(keys[len(s.behind):])
	return keys
}
