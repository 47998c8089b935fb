package doc

// RigKind specifies what a rig does. An unknown name loads, and is a validation error.
type RigKind string

// The kinds of rig.
const (
	RigPath   RigKind = "Path"
	RigOrbit  RigKind = "Orbit"
	RigLookAt RigKind = "LookAt"
	RigShake  RigKind = "Shake"
	RigAttach RigKind = "Attach"
	RigIK     RigKind = "IK"
	RigAim    RigKind = "Aim"
	RigFrame  RigKind = "Frame"
)

// ShotSize is how far down a Frame shows its subjects. The empty ShotSize is ShotMedium.
type ShotSize string

// The shot sizes: to the chest, the hips and the feet.
const (
	ShotCloseUp ShotSize = "CloseUp"
	ShotMedium  ShotSize = "Medium"
	ShotFull    ShotSize = "Full"
)

// ShotSizes lists them, from the tightest.
func ShotSizes() []ShotSize { return []ShotSize{ShotCloseUp, ShotMedium, ShotFull} }

// Rig moves its binding by a rule. Each kind reads some of the fields, and a
// Float track on RigPropertyPath animates any number among them.
type Rig struct {
	ID     string
	Kind   RigKind
	Weight float64

	// Node is the node of the binding's own model that an IK or an Aim moves.
	Node string

	// The target: a binding or a node of its model, plus Offset in the scene's axes.
	TargetBindingID string
	TargetNode      string
	Offset          Vector

	// Path.
	Points      []Vector
	Closed      bool
	Progress    float64
	FaceForward bool
	// FaceBindingID is the binding that it turns to as it arrives.
	FaceBindingID string

	// Orbit.
	Yaw, Pitch, Distance float64

	// LookAt.
	ScreenX, ScreenY, DampingSeconds float64
	// TimeOffset is seconds added to the clock that damping runs on. Only its change matters.
	TimeOffset float64

	// Frame, which also has LookAt's numbers. Subjects are binding ids.
	Subjects []string
	ShotSize ShotSize
	// Zoom changes the field of view in place of the camera's distance.
	Zoom bool
	// TurnWithSubjects takes the camera's direction from the way that they face, and OverShoulder from behind their partner,
	// which is the target: the camera always keeps that one from hiding them.
	TurnWithSubjects, OverShoulder bool

	// Shake. Frequency is in hertz.
	Centimetres, Degrees, Frequency float64
	Seed                            int
	// Phase is cycles added to the noise.
	Phase float64
	// Mirror reflects the noise in x = 0.
	Mirror bool

	// Attach.
	StartFrame int
	KeepPose   bool
	// BlendFrames is how long the binding takes to ease into its holder.
	BlendFrames int
	// HolderRotation rotates the holder's axes, before the binding's own pose.
	HolderRotation Rotator

	// Numbers holds, by member name, the numbers of kinds that have no field here, where they differ from their defaults.
	// Copies of a rig share it, so it is replaced and never written to.
	Numbers map[string]float64

	Overrides []Override
	// Socket is nil but in a variant. It places the target within its node, where that is unlike the node that was authored.
	Socket *Pose

	Unknown []Member
}

// NewRig returns a rig with the values that a file may leave out.
func NewRig(id string, kind RigKind) Rig { return Rig{ID: id, Kind: kind, Weight: 1, Frequency: 1} }

// RigPropertyPath returns the path of the track that animates a rig's member, such as "progress".
func RigPropertyPath(rigID, member string) string { return "Rig." + rigID + "." + member }
