package timing

import (
	"math"

	"cueline/doc"
)

// ShotSpeed returns how many of the scene's frames a shot shows in one of its own; 0 is a freeze.
func ShotSpeed(s doc.Shot) float64 {
	return float64(s.OutFrame-s.InFrame) / float64(max(s.Length(), 1))
}

// ShotLasting returns s stretched to a length. One at the scene's speed states none.
func ShotLasting(s doc.Shot, length int) doc.Shot {
	s.LengthFrames = doc.Some(length)
	if length == s.OutFrame-s.InFrame {
		s.LengthFrames = doc.Optional[int]{}
	}
	return s
}

// ShotShowing returns s over other frames of the scene, at the speed that it had. A freeze keeps its length.
func ShotShowing(s doc.Shot, in, out int) doc.Shot {
	length, speed := s.Length(), ShotSpeed(s)
	s.InFrame, s.OutFrame = in, out
	if speed > 0 && out > in {
		length = max(int(math.Round(float64(out-in)/speed)), 1)
	}
	return ShotLasting(s, length)
}
