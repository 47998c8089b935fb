package doc

// Clip plays one animation of a glTF file on its binding's model.
type Clip struct {
	ID        string
	Animation string
	// Source is the file that holds the animation; empty for the binding's model.
	Source               string
	StartFrame, EndFrame int

	// InSeconds and OutSeconds trim the animation; with no OutSeconds it plays to its end.
	InSeconds  float64
	OutSeconds Optional[float64]
	Speed      float64
	Loop       bool
	// OffsetSeconds is how much it has played already on its first frame, so that a loop can start within a cycle.
	OffsetSeconds float64

	// On a Layer above 0 the clip replaces MaskNode and all below it, fading in and out over FadeFrames.
	Layer      int
	MaskNode   string
	FadeFrames int
	// A piece of a clip that was split during a fade plays only part of that fade. These are nil for whole fades.
	CrossFade, FadeIn, FadeOut *Ramp

	// Mirror swaps the animation's left and right.
	Mirror bool
	// MatchStride advances a walk by the distance that its binding travels, in place and at any Speed above 0.
	MatchStride bool

	RootMotion RootMotion
	Overrides  []Override
	Unknown    []Member
}

// Ramp is the progress of a fade on a clip's start and end frames. It is linear between them, and counts from 0 to 1.
type Ramp struct{ From, To float64 }

// At returns the progress at a fraction of the clip's length.
func (r Ramp) At(fraction float64) float64 { return r.From + float64((r.To-r.From)*fraction) }

// Or returns the ramp, or another in place of nil.
func (r *Ramp) Or(other Ramp) Ramp {
	if r == nil {
		return other
	}
	return *r
}

// NewClip returns a clip that plays a whole animation once, at its own speed.
func NewClip(id, animation string, startFrame, endFrame int) Clip {
	return Clip{ID: id, Animation: animation, StartFrame: startFrame, EndFrame: endFrame, Speed: 1}
}

// RootMotion specifies what becomes of a clip's travel: over the ground, in height and in heading. The empty
// RootMotion plays the clip as it was made.
type RootMotion string

// The uses of a clip's travel.
const (
	// RootInPlace takes the travel out.
	RootInPlace RootMotion = "InPlace"
	// RootCarry moves the binding by it, so each cycle and each later clip start where it then is.
	RootCarry RootMotion = "Carry"
)

// RootMotions lists the uses that a file can name.
func RootMotions() []RootMotion { return []RootMotion{RootInPlace, RootCarry} }
