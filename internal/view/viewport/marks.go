package viewport

import "cueline/internal/check"

// marks is all that a change of the selection can change in the picture.
type marks struct {
	binding int
	joint   selectedJoint
	point   selectedPoint
	camera  string
	picking *picking
	finding *check.Finding
}

func (v *View) marks() marks {
	return marks{v.selected(), v.joint, v.point, v.Camera, v.picking, v.Finding()}
}

// ShowsSelection reports whether the last picture holds for the selection as it is now, as it does for another
// key or track of the same binding. A crowded stage then need not be drawn again.
func (v *View) ShowsSelection() bool { return v.drawn == v.marks() }
