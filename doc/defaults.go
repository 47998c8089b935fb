package doc

// The ids of the default specs.
const (
	SpecLinear     = "Interpolation.Linear"
	SpecEaseInOut  = "Interpolation.CubicEaseInOut"
	SpecStep       = "Interpolation.Step"
	SpecCameraEase = "Interpolation.Custom.CameraEase"
)

// DefaultSpecs returns the four specs that apply when a file lists none.
func DefaultSpecs() []Spec {
	return []Spec{
		{ID: SpecLinear, Path: PathLocation, Mode: ModeLinear},
		{ID: SpecEaseInOut, Path: PathFieldOfView, Mode: ModeCubicBezier, P1: Point{1.0 / 3, 0}, P2: Point{2.0 / 3, 1}},
		{ID: SpecStep, Path: PathEvent, Mode: ModeStep},
		{ID: SpecCameraEase, Path: PathFieldOfView, Mode: ModeCustomCurve, CurveID: "Curve.Cinematic.CameraEase.Custom"},
	}
}

// DefaultSequence returns the runtime's default sequence, Council Intro.
func DefaultSequence() Sequence {
	const cassia, hero, global = "Binding.Actor.Cassia", "Binding.Camera.Hero", "Binding.Global.Cinematic"
	key := func(id string, frame int, v Value, spec string) Keyframe {
		return Keyframe{ID: id, Frame: frame, Value: v, InterpolationID: spec}
	}
	s := NewSequence("Seq.DataModel.CouncilIntro", "Council Intro", 30, 180)
	s.Tags = []string{"Cinematic"}
	s.Bindings = []Binding{
		{ID: cassia, Kind: BindingEntity, EntityID: "Actor.Cassia", Rebindable: true},
		{ID: hero, Kind: BindingCamera, EntityID: "Camera.Hero", Rebindable: true},
		{ID: global, Kind: BindingGlobal},
	}
	s.Tracks = []*Track{
		NewTrack("Track.Cassia.Transform", "Cassia Location", TrackTransform, cassia, PathLocation,
			key("Key.Cassia.Transform.0", 0, VectorValue(0, 0, 0), SpecLinear),
			key("Key.Cassia.Transform.1", 180, VectorValue(420, 160, 30), SpecLinear)),
		NewTrack("Track.HeroCamera.FOV", "Hero Camera FOV", TrackCamera, hero, PathFieldOfView,
			key("Key.HeroCamera.FOV.0", 0, FloatValue(60), SpecEaseInOut),
			key("Key.HeroCamera.FOV.1", 120, FloatValue(35), SpecEaseInOut)),
		NewTrack("Track.Global.Event", "Events", TrackEvent, global, PathEvent,
			key("Key.Global.Event.0", 0, NameValue("Council.Open"), SpecStep),
			key("Key.Global.Event.1", 150, NameValue("Council.Reveal"), SpecStep)),
	}
	return s
}
