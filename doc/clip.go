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
	// OffsetSeconds is how much it has played already on its first frame, so that a loop can start within a lap.
	OffsetSeconds float64

	// On a Layer above 0 the clip replaces MaskNode and all below it, fading in and out over FadeFrames.
	Layer      int
	MaskNode   string
	FadeFrames int

	RootMotion RootMotion
	Unknown    []Member
}

// NewClip returns a clip that plays a whole animation once, at its own speed.
func NewClip(id, animation string, startFrame, endFrame int) Clip {
	return Clip{ID: id, Animation: animation, StartFrame: startFrame, EndFrame: endFrame, Speed: 1}
}

// RootMotion says what becomes of a clip's travel: over the ground, in height and in heading. The empty
// RootMotion plays the clip as it was made.
type RootMotion string

// The uses of a clip's travel.
const (
	// RootInPlace takes the travel out.
	RootInPlace RootMotion = "InPlace"
	// RootCarry moves the binding by it, so each lap and each later clip start where it stands.
	RootCarry RootMotion = "Carry"
)

// RootMotions lists the uses that a file can name.
func RootMotions() []RootMotion { return []RootMotion{RootInPlace, RootCarry} }
