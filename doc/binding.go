package doc

import (
	"slices"
	"sort"
	"strings"
)

// BindingKind specifies what a binding points at. A name outside BindingKinds loads,
// and is a validation error.
type BindingKind string

// The kinds of binding.
const (
	BindingEntity    BindingKind = "Entity"
	BindingComponent BindingKind = "Component"
	BindingCamera    BindingKind = "Camera"
	BindingSpawnable BindingKind = "Spawnable"
	BindingGlobal    BindingKind = "Global"
)

// BindingKinds lists the known kinds.
func BindingKinds() []BindingKind {
	return []BindingKind{BindingEntity, BindingComponent, BindingCamera, BindingSpawnable, BindingGlobal}
}

// Binding ties tracks to a thing in the game.
type Binding struct {
	ID          string
	Kind        BindingKind
	EntityID    string
	ComponentID string
	ClassPath   string
	Path        string
	Rebindable  bool

	// Parent and Rest serve the viewport and glTF. Rest gives whatever no track
	// animates; nil represents DefaultPose.
	Parent string
	Rest   *Pose
	// Overrides are of the rest pose.
	Overrides []Override
	// Lens is nil unless a camera's picture differs from the sequence's.
	Lens *Lens
	// FocusBindingID is the binding that a camera keeps in focus, and FocusNode, if any, the node of its model.
	FocusBindingID, FocusNode string

	// Model names a glTF file, from the sequence's folder. StandIn shows where there is none.
	Model       string
	HiddenNodes []string
	// Joints corrects the humanoid roles that are found in the model. It is sorted by role.
	Joints  []JointRole
	StandIn StandIn
	Clips   []Clip
	Rigs    []Rig

	// Cast is nil but in a variant, where a character plays the binding.
	Cast *CastMember

	Unknown []Member
}

// JointRole gives a humanoid role, such as "head", to a node of a model. An empty Node leaves the role with none.
type JointRole struct{ Role, Node string }

// WithJointRole returns a copy of sorted corrections in which a role has a node, or with none is not corrected.
func WithJointRole(joints []JointRole, role string, node Optional[string]) []JointRole {
	joints = slices.DeleteFunc(slices.Clone(joints), func(j JointRole) bool { return j.Role == role })
	if node.Set {
		at := sort.Search(len(joints), func(i int) bool { return joints[i].Role > role })
		joints = slices.Insert(joints, at, JointRole{role, node.Value})
	}
	return append([]JointRole(nil), joints...)
}

// Lens keeps what glTF specifies for a camera besides its field of view. Near and Far
// are in centimetres, and 0 leaves any of them unspecified.
type Lens struct{ AspectRatio, Near, Far float64 }

// StandIn is the look of a binding with no model. The empty StandIn leaves it to the binding's kind.
type StandIn string

// The stand-ins.
const (
	StandInFigure StandIn = "Figure"
	StandInBox    StandIn = "Box"
	StandInSphere StandIn = "Sphere"
	StandInLight  StandIn = "Light"
	StandInNone   StandIn = "None"
)

// StandIns lists them all.
func StandIns() []StandIn {
	return []StandIn{StandInFigure, StandInBox, StandInSphere, StandInLight, StandInNone}
}

// Pose places a binding in its parent's space, in centimetres and degrees.
type Pose struct {
	Location    Vector
	Rotation    Rotator
	Scale       Vector
	FieldOfView float64
}

// DefaultPose is at the origin, unturned and unscaled, and sees 60° across.
func DefaultPose() Pose { return Pose{Scale: Vector{1, 1, 1}, FieldOfView: 60} }

// NewBinding returns a binding; the Global and Spawnable kinds need no entity id.
func NewBinding(id string, kind BindingKind, entityID string) Binding {
	return Binding{ID: id, Kind: kind, EntityID: entityID}
}

// RestPose returns the pose of b where no track animates it.
func (b Binding) RestPose() Pose {
	if b.Rest == nil {
		return DefaultPose()
	}
	return *b.Rest
}

// Label returns the short name to show for b.
func (b Binding) Label() string { return BindingLabel(b.ID) }

// BindingLabel returns a binding id less its customary prefix.
func BindingLabel(id string) string {
	if short := strings.TrimPrefix(id, "Binding."); short != "" {
		return short
	}
	return id
}
