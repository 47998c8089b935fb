package doc

import "cmp"

// Shot is one piece of the edit: scene frames InFrame to OutFrame, seen through a camera.
type Shot struct {
	ID, Name          string
	CameraBindingID   string
	InFrame, OutFrame int
	// LengthFrames is how long the shot lasts in the edit; unset, it plays at the scene's speed.
	LengthFrames Optional[int]
	Unknown      []Member
}

// Label returns the name to show for the shot.
func (s Shot) Label() string { return cmp.Or(s.Name, s.ID) }

// Length returns how many frames of the edit the shot lasts.
func (s Shot) Length() int { return s.LengthFrames.Or(s.OutFrame - s.InFrame) }

// Origin places the whole scene in the game's world.
type Origin struct {
	Location Vector
	Rotation Rotator
}
