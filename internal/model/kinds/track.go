// Package kinds says what each kind of track and of rig is, in one table each.
// Code that treats kinds differently asks for a trait, and names no path.
package kinds

import (
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/rigs"
)

// Trait is something that sets a kind of track apart.
type Trait uint16

// The traits.
const (
	// NamesCamera says that each value, a Name or a String, is the id of a camera binding.
	NamesCamera Trait = 1 << iota
	// NamesFile says that each value is a file's path, from the sequence's folder.
	NamesFile
	// Fires says that a key happens as it is crossed, and holds no value after it.
	Fires
	// Colour says that a value is red, green and blue in 0..1.
	Colour
	// BlankBefore says that nothing shows before the first key.
	BlankBefore
	// Places says that the track is part of its binding's transform.
	Places
	// EditorOnly says that export lowers the track into others, and leaves it out.
	EditorOnly
)

// Track is one kind of track. Compare kinds by address: kinds.Of(t) == kinds.Location.
type Track struct {
	Label string
	Type  doc.TrackType
	// Path is the property path; a * in it stands for a name.
	Path string
	// Default is the value where nothing gives one. Its type is the kind's, or Untyped if any will do.
	Default doc.Value
	Unit    rigs.Unit
	// Bindings lists the kinds of binding that are offered such a track.
	Bindings []doc.BindingKind
	Traits   Trait

	// anyPath marks a kind that its track type alone tells.
	anyPath bool
	rest    func(doc.Pose) doc.Value
}

var (
	things  = []doc.BindingKind{doc.BindingEntity, doc.BindingComponent, doc.BindingSpawnable}
	cameras = []doc.BindingKind{doc.BindingCamera}
	global  = []doc.BindingKind{doc.BindingGlobal}
	placed  = slices.Concat(things, cameras)
	audible = slices.Concat(things, global)
)

var table []*Track

func row(kind Track) *Track {
	table = append(table, &kind)
	return &kind
}

// The kinds of track, in the order that menus offer them.
var (
	Location = row(Track{Label: "Location", Type: doc.TrackTransform, Path: doc.PathLocation, Default: doc.VectorValue(0, 0, 0),
		Unit: rigs.Centimetres, Bindings: placed, Traits: Places,
		rest: func(p doc.Pose) doc.Value { return doc.VectorValue(p.Location.X, p.Location.Y, p.Location.Z) }})
	Rotation = row(Track{Label: "Rotation", Type: doc.TrackTransform, Path: doc.PathRotation,
		Default: doc.RotatorValue(0, 0, 0), Unit: rigs.Degrees, Bindings: placed, Traits: Places,
		rest: func(p doc.Pose) doc.Value { return doc.RotatorValue(p.Rotation.Pitch, p.Rotation.Yaw, p.Rotation.Roll) }})
	Scale = row(Track{Label: "Scale", Type: doc.TrackTransform, Path: doc.PathScale,
		Default: doc.VectorValue(1, 1, 1), Bindings: things, Traits: Places,
		rest: func(p doc.Pose) doc.Value { return doc.VectorValue(p.Scale.X, p.Scale.Y, p.Scale.Z) }})
	FieldOfView = row(Track{Label: "Field of View", Type: doc.TrackCamera, Path: doc.PathFieldOfView,
		Default: doc.FloatValue(doc.DefaultPose().FieldOfView), Unit: rigs.Degrees, Bindings: cameras,
		rest: func(p doc.Pose) doc.Value { return doc.FloatValue(p.FieldOfView) }})
	FocusDistance = row(Track{Label: "Focus Distance", Type: doc.TrackCamera, Path: doc.PathFocusDistance,
		Default: doc.FloatValue(300), Unit: rigs.Centimetres, Bindings: cameras})
	Aperture   = row(Track{Label: "Aperture", Type: doc.TrackCamera, Path: doc.PathAperture, Default: doc.FloatValue(2.8), Bindings: cameras})
	Visibility = row(Track{Label: "Visibility", Type: doc.TrackProperty, Path: doc.PathVisibility,
		Default: doc.BoolValue(true), Bindings: things})
	CameraCut = row(Track{Label: "Camera Cuts", Type: doc.TrackCamera, Path: doc.PathCameraCut,
		Default: doc.NameValue(""), Bindings: global, Traits: NamesCamera})
	Event = row(Track{Label: "Events", Type: doc.TrackEvent, Path: doc.PathEvent, Default: doc.NameValue("Event"),
		Bindings: doc.BindingKinds(), Traits: Fires, anyPath: true})
	Sound = row(Track{Label: "Audio", Type: doc.TrackAudio, Default: doc.StringValue(""),
		Bindings: audible, Traits: Fires | NamesFile, anyPath: true})
	Volume      = row(Track{Label: "Volume", Type: doc.TrackProperty, Path: doc.PathVolume, Default: doc.FloatValue(1), Bindings: audible})
	SoundOffset = row(Track{Label: "Sound Offset", Type: doc.TrackProperty, Path: doc.PathSoundOffset,
		Default: doc.FloatValue(0), Unit: rigs.Seconds})
	Subtitle = row(Track{Label: "Subtitle", Type: doc.TrackProperty, Path: doc.PathSubtitle,
		Default: doc.StringValue(""), Bindings: audible, Traits: BlankBefore})
	Fade        = row(Track{Label: "Fade", Type: doc.TrackProperty, Path: doc.PathFade, Default: doc.FloatValue(0), Bindings: global})
	LightColour = row(Track{Label: "Light Colour", Type: doc.TrackProperty, Path: doc.PathLightColor,
		Default: doc.VectorValue(1, 1, 1), Bindings: things, Traits: Colour})
	LightIntensity = row(Track{Label: "Light Intensity", Type: doc.TrackProperty,
		Path: doc.PathLightIntensity, Default: doc.FloatValue(1), Bindings: things})
	RigNumber     = row(Track{Label: "Rig Number", Type: doc.TrackProperty, Path: "Rig.*", Default: doc.FloatValue(0), Traits: EditorOnly})
	JointRotation = row(Track{Label: "Joint Rotation", Type: doc.TrackProperty, Path: doc.JointPropertyPath("*"),
		Default: doc.RotatorValue(0, 0, 0), Unit: rigs.Degrees})
	JointLocation = row(Track{Label: "Joint Location", Type: doc.TrackProperty, Path: "Joint.*.Location",
		Default: doc.VectorValue(0, 0, 0), Unit: rigs.Centimetres})
	JointScale  = row(Track{Label: "Joint Scale", Type: doc.TrackProperty, Path: "Joint.*.Scale", Default: doc.VectorValue(1, 1, 1)})
	Morph       = row(Track{Label: "Morph Target", Type: doc.TrackProperty, Path: "Morph.*", Default: doc.FloatValue(0)})
	OtherColour = row(Track{Label: "Colour", Type: doc.TrackProperty, Path: "*Color", Default: doc.VectorValue(1, 1, 1), Traits: Colour})
	Other       = row(Track{Label: "Property", Type: doc.TrackProperty, Path: "*"})
)

// Joints lists the kinds that act on a node of a model, on top of its clips.
var Joints = [...]*Track{JointRotation, JointLocation, JointScale}

// JointOf returns the kind of a joint track's path and the node that it names, or nil for any other path.
func JointOf(path string) (kind *Track, node string) {
	for _, kind := range Joints {
		if node, ok := kind.NameIn(path); ok {
			return kind, node
		}
	}
	return nil, ""
}

// Tracks lists every kind.
func Tracks() []*Track { return slices.Clone(table) }

// For lists the kinds of track that a kind of binding is offered. One of no known kind counts as an Entity.
func For(binding doc.BindingKind) []*Track {
	if !slices.Contains(doc.BindingKinds(), binding) {
		binding = doc.BindingEntity
	}
	return slices.DeleteFunc(Tracks(), func(k *Track) bool { return !slices.Contains(k.Bindings, binding) })
}

// Of returns the kind of t, which is never nil. A channel has the kind of its whole property.
func Of(t *doc.Track) *Track {
	for _, kind := range table {
		if kind.anyPath && kind.Type == t.Type {
			return kind
		}
	}
	return OfPath(t.Path)
}

// OfPath returns the kind of a track on that path whose keys hold rather than fire.
func OfPath(path string) *Track {
	for _, kind := range table {
		if _, ok := kind.NameIn(path); ok && !kind.anyPath {
			return kind
		}
	}
	return Other
}

// Has reports whether the kind has any of the traits.
func (k *Track) Has(traits Trait) bool { return k.Traits&traits != 0 }

// ValueType returns the type of the kind's whole values, or Untyped if any will do.
func (k *Track) ValueType() doc.ValueType { return k.Default.Type() }

// Accepts reports whether whole values of a type suit the kind. A Name does for a String, and a game's own colours may have any type.
func (k *Track) Accepts(t doc.ValueType) bool {
	isText := func(t doc.ValueType) bool { return t == doc.TypeName || t == doc.TypeString }
	own := k.ValueType()
	return own == t || own == doc.Untyped || k == OtherColour || isText(own) && isText(t)
}

// NameIn reports whether a path is of this kind, and returns what stands for the *, such as a joint's name.
func (k *Track) NameIn(path string) (name string, ok bool) {
	star := strings.IndexByte(k.Path, '*')
	if star < 0 {
		return "", path == k.Path
	}
	if name, ok = strings.CutPrefix(path, k.Path[:star]); !ok {
		return "", false
	}
	return strings.CutSuffix(name, k.Path[star+1:])
}

// PathFor is the inverse of NameIn.
func (k *Track) PathFor(name string) string { return strings.Replace(k.Path, "*", name, 1) }

// Rest returns the whole value that b has on that path where no track gives one.
func Rest(b *doc.Binding, path string) doc.Value {
	kind := OfPath(path)
	if kind.rest != nil {
		return kind.rest(b.RestPose())
	}
	if rig, number := RigNumberOf(b, path); number != nil {
		return doc.FloatValue(number.Get(rig))
	}
	return kind.Default
}

// UnitOf returns the unit of t's numbers.
func UnitOf(t *doc.Track) rigs.Unit {
	if whole, _ := t.Channel.Place(); whole == doc.TypeRotator || t.ValueType() == doc.TypeRotator {
		return rigs.Degrees
	}
	if _, number := SplitRigPath(t.Path); number != nil {
		return number.Unit
	}
	return Of(t).Unit
}
