package timing

import (
	"math"

	"cueline/doc"
)

// RoundFrame rounds half up, to no further than one frame past the limit.
func RoundFrame(frame float64) int {
	return int(min(max(math.Floor(frame+0.5), -doc.MaxFrame-1), doc.MaxFrame+1))
}

// ReadingSeconds returns how long a subtitle should show: 15 letters a second, and no less than a second and a half.
func ReadingSeconds(text string) float64 { return max(float64(len([]rune(text)))/15, 1.5) }
