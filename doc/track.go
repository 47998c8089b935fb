package doc

// TrackType specifies what a track drives. A name outside TrackTypes loads, and is a
// validation error.
type TrackType string

// The types of track.
const (
	TrackTransform TrackType = "Transform"
	TrackProperty  TrackType = "Property"
	TrackCamera    TrackType = "Camera"
	TrackEvent     TrackType = "Event"
	TrackAudio     TrackType = "Audio"
)

// TrackTypes lists the known types.
func TrackTypes() []TrackType {
	return []TrackType{TrackTransform, TrackProperty, TrackCamera, TrackEvent, TrackAudio}
}

// NeedsPath reports whether tracks of this type must name a property.
func (t TrackType) NeedsPath() bool {
	return t == TrackTransform || t == TrackProperty || t == TrackCamera
}

// The property paths that preview understands. Any other path is allowed.
const (
	PathLocation    = "Transform.Location"
	PathRotation    = "Transform.Rotation"
	PathScale       = "Transform.Scale"
	PathFieldOfView = "CineCamera.FieldOfView"
	PathEvent       = "GameplayEvent"
	PathVisibility  = "Visibility"
	PathCameraCut   = "CameraCut"

	PathFocusDistance = "CineCamera.FocusDistance"
	PathAperture      = "CineCamera.Aperture"
	PathCameraWeight  = "Camera.Weight"

	PathLightColor     = "Light.Color"
	PathLightIntensity = "Light.Intensity"
	PathFade           = "Fade"
	PathVolume         = "Audio.Volume"
	PathSoundOffset    = "Audio.Offset"
	PathSubtitle       = "Subtitle"
)

// JointPropertyPath returns the path of the Rotator track that rotates a node of a binding's model, on top of its clips.
func JointPropertyPath(node string) string { return "Joint." + node + ".Rotation" }

// Track animates one property of one binding. Documents share unchanged tracks,
// so an equal pointer means equal content.
type Track struct {
	ID         string
	Name       string
	Type       TrackType
	BindingID  string
	Path       string
	Muted      bool
	Locked     bool
	Rebindable bool
	Keys       Keys

	// Channel, Before, After and OnEdit serve the editor; export flattens them to plain keys.
	Channel       Channel
	Before, After Extrapolation
	// OnEdit is true if the keys are in the frames of the edit rather than the scene.
	OnEdit bool
	// Cosmetic is true if an event fires in every shot that shows it and in no other, instead of exactly once.
	Cosmetic bool

	Unknown []Member
}

// NewTrack returns a track that holds the keys in the order given.
func NewTrack(id, name string, trackType TrackType, bindingID, path string, keys ...Keyframe) *Track {
	return &Track{ID: id, Name: name, Type: trackType, BindingID: bindingID, Path: path, Keys: NewKeys(keys...)}
}

// WithKeys returns a copy of t that holds keys.
func (t *Track) WithKeys(keys Keys) *Track {
	c := *t
	c.Keys = keys
	return &c
}

// Label returns the name to show for t.
func (t *Track) Label() string {
	if t.Name != "" {
		return t.Name
	}
	return t.ID
}

// ValueType returns the type of the first typed key, or Untyped.
func (t *Track) ValueType() ValueType {
	for _, k := range t.Keys.All() {
		if k.Value.Type() != Untyped {
			return k.Value.Type()
		}
	}
	return Untyped
}
