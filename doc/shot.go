package doc

import (
	"cmp"
	"slices"
)

// Shot is one piece of the edit: scene frames InFrame to OutFrame, seen through a camera.
type Shot struct {
	ID, Name          string
	CameraBindingID   string
	InFrame, OutFrame int
	// LengthFrames is how long the shot lasts in the edit; unset, it plays at the scene's speed.
	LengthFrames Optional[int]
	// InOffset and OutOffset, above -1 and up to 0, are added to InFrame and OutFrame. Cutting a speed curve sets them.
	InOffset, OutOffset float64
	// SpeedCurve shapes the speed within the shot's length. It is sorted by frame.
	SpeedCurve []SpeedPoint
	// BlendFrames is how long the camera takes to ease from the previous shot's, or in the first shot from the gameplay camera.
	BlendFrames int
	// Disabled makes the shot an alternative take: it is kept, but is not in the edit.
	Disabled bool
	Unknown  []Member
}

// SpeedPoint gives a shot a speed on a frame of the scene. From one point to the next, the speed changes evenly.
type SpeedPoint struct {
	Frame float64
	// Speed multiplies the shot's own, and lies from MinSpeed to MaxSpeed.
	Speed float64
	// HoldFrames stops the scene on Frame for that many frames of the edit.
	HoldFrames float64
}

// The limits of a SpeedPoint's speed.
const (
	MinSpeed = 0.01
	MaxSpeed = 100
)

// HasEdit reports whether any shot is in the edit. If none is, the scene plays as it is.
func (d *Document) HasEdit() bool {
	return slices.ContainsFunc(d.Shots, func(s Shot) bool { return !s.Disabled })
}

// Range returns where in the scene the shot starts and ends, which may be between frames.
func (s Shot) Range() (from, to float64) {
	return float64(s.InFrame) + s.InOffset, float64(s.OutFrame) + s.OutOffset
}

// Frozen reports whether the shot shows one moment throughout.
func (s Shot) Frozen() bool { return s.InFrame == s.OutFrame && s.InOffset == s.OutOffset }

// Label returns the name to show for the shot.
func (s Shot) Label() string { return cmp.Or(s.Name, s.ID) }

// Length returns how many frames of the edit the shot lasts.
func (s Shot) Length() int { return s.LengthFrames.Or(s.OutFrame - s.InFrame) }

// Origin places the whole scene in the game's world.
type Origin struct {
	Location Vector
	Rotation Rotator
}
