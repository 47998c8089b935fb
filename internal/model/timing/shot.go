package timing

import (
	"math"

	"cueline/doc"
	"cueline/internal/model/timemap"
)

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
	next := s
	next.InFrame, next.OutFrame = in, out
	if in != s.InFrame || in == out {
		next.InOffset = 0
	}
	if out != s.OutFrame || in == out {
		next.OutOffset = 0
	}
	return ShotAtSpeedOf(next, s)
}

// ShotAtSpeedOf returns s with the length at which it plays as fast as another. If either is a freeze, it takes that one's length.
func ShotAtSpeedOf(s, other doc.Shot) doc.Shot {
	speed := timemap.ShotSpeed(other)
	if from, to := s.Range(); speed <= 0 || to <= from {
		return ShotLasting(s, other.Length())
	}
	// A curve seldom lasts whole frames. Rounding that must not add up from one change to the next.
	if len(other.SpeedCurve) > 0 && ShotAtSpeed(other, 1).Length() == other.Length() {
		speed = 1
	}
	return ShotAtSpeed(s, speed)
}

// ShotAtSpeed returns s with the length at which it plays at a speed above 0, under its curve.
func ShotAtSpeed(s doc.Shot, speed float64) doc.Shot {
	moving, held := timemap.Durations(s)
	return ShotLasting(s, int(min(max(math.Round(moving/speed+held), math.Floor(held)+1), doc.MaxFrame+1)))
}
