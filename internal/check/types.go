package check

import (
	"fmt"
	"math"
	"strconv"
)

// Types lists every type of finding. A frame is tested in this order.
var Types = []*Type{
	CameraInsideGeometry,
	SubjectOutOfFrame,
	Occluded,
	CrossesLine,
	ContactMissed,
	FootSlide,
	BodiesOverlap,
	SubtitleTooFast,
	LineOverruns,
}

// Type is one type of finding.
type Type struct {
	Name string
	// Threshold is the amount that must be passed, unless the project gives another.
	Threshold float64
	Unit      Unit
	// OnStage says that the fault is there wherever the camera is, or is the camera's own place, so a free view shows it best.
	OnStage bool

	// phrase names the fault for people, with %s for its subject.
	phrase string
	// preposition leads in the amount, and severe is the amount that doubles a finding's score.
	preposition string
	severe      float64
	// A type has one of these. Watch returns a function for each frame of a play, and read tests one line.
	watch func(p *play, r *recorder) func()
	read  func(l *line, threshold float64) (f Finding, found bool)
	// remedies lists the ways to fix a finding.
	remedies func(f *fixing) []remedy
}

// Phrase names a subject's fault of this type, such as "Champion's missed contact".
func (t *Type) Phrase(subject string) string { return fmt.Sprintf(t.phrase, subject) }

// IsOfLine reports whether it is about a line, and so depends on the language and has no place.
func (t *Type) IsOfLine() bool { return t.read != nil }

// Unit is what an amount counts.
type Unit string

// The units.
const (
	Centimetres         Unit = "cm"
	Frames              Unit = "frames"
	Degrees             Unit = "degrees"
	Seconds             Unit = "seconds"
	CharactersPerSecond Unit = "characters a second"
)

// Format returns an amount for people. It rounds up, so that an amount never reads as its threshold.
func (u Unit) Format(amount float64) string {
	if u == Frames && amount == 1 {
		return "1 frame"
	}
	return fmt.Sprintf("%s %s", strconv.FormatFloat(u.RoundUp(amount), 'f', -1, 64), u)
}

// RoundUp returns an amount with the digits that matter.
func (u Unit) RoundUp(amount float64) float64 {
	steps := 10.0
	if u == Seconds {
		steps = 100
	}
	return math.Ceil(amount*steps-rounding) / steps
}

// rounding is how far past a limit an amount may be by arithmetic alone.
const rounding = 1e-6
