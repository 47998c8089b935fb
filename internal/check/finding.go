package check

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/variant"
)

// Identity is what makes findings of different variants the same fault.
type Identity struct {
	Type *Type
	// ShotID is empty in a scene with no shots.
	ShotID string
	// BindingID is the subject: the character, or for CameraInsideGeometry the camera.
	// OtherBindingID is what hides it, holds it, overlaps it, swaps sides with it or is out of its reach.
	BindingID, OtherBindingID string
	// ItemID is the subject's IK rig, or the key of its line.
	ItemID string
}

// Finding is one fault in one shot of one variant.
type Finding struct {
	Identity
	Variant variant.Variant
	// Ranges are the frames of the edit that show it, in order, each with its first and its last.
	Ranges [][2]int
	// Amount is in the type's unit.
	Amount float64

	// Frame is the frame of the edit on which it is worst, and Location where to mark it in the world then. A line has no place.
	Frame    int
	Location mgl64.Vec3
	// Offset is the move of the subject that would clear it, for ContactMissed and BodiesOverlap.
	// For CrossesLine it leads to the other head.
	Offset mgl64.Vec3

	// Waived says that the waiver with WaiverID accepts it. With an id and no Waived, the fault has outgrown that waiver.
	Waived   bool
	WaiverID string

	// what is the clause that says what is wrong, and shot the shot's label.
	what, shot string
}

// Frames returns the first and the last frame of the edit that show it.
func (f *Finding) Frames() [2]int { return [2]int{f.Ranges[0][0], f.Ranges[len(f.Ranges)-1][1]} }

// Shows reports whether a frame of the edit shows it.
func (f *Finding) Shows(frame int) bool {
	return slices.ContainsFunc(f.Ranges, func(r [2]int) bool { return r[0] <= frame && frame <= r[1] })
}

// Message says what is wrong, and by how much.
func (f *Finding) Message() string { return f.sentence("", "") }

func (f *Finding) sentence(atMost, when string) string {
	text := fmt.Sprintf("%s %s %s%s%s.", f.what, f.Type.preposition, atMost, f.Type.Unit.Format(f.Amount), when)
	if f.WaiverID != "" && !f.Waived {
		text += " That is more than its waiver accepts."
	}
	return text
}

// Place says where in the edit it is, such as `shot "Offer", frames 110–153`.
func (f *Finding) Place() string { return place(f.shot, f.Frames()) }

func place(shot string, frames [2]int) string {
	text := fmt.Sprintf("frames %d–%d", frames[0], frames[1])
	if frames[0] == frames[1] {
		text = fmt.Sprintf("frame %d", frames[0])
	}
	if shot != "" {
		text = fmt.Sprintf("shot %q, %s", shot, text)
	}
	return text
}

// Score ranks a variant by its findings: 0 with none that is not waived, and for each one from 1 up to 3, by its amount.
func Score(findings []Finding) (score float64) {
	for i := range findings {
		if f := &findings[i]; !f.Waived {
			score += 1 + 2*f.Amount/(f.Amount+f.Type.severe)
		}
	}
	return score
}
