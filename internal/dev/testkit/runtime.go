package testkit

import (
	"encoding/json"
	"math"
	"sort"

	"github.com/stretchr/testify/require"
)

// Runtime plays an export as a game does. It knows only the runtime's own rules, turns
// rotators the short way, and shares no code with Cueline.
type Runtime struct {
	Version  int
	Sequence struct {
		TickResolutionFps float64
		DurationFrames    int
		Tracks            []RuntimeTrack
	}
	InterpolationSpecs []runtimeSpec

	specs map[string]*runtimeSpec
}

// RuntimeTrack is a track of an export.
type RuntimeTrack struct {
	TrackID, TrackType, BindingID, PropertyPath string
	BMuted                                      bool
	Keyframes                                   []RuntimeKey
}

// RuntimeKey is a key of an export.
type RuntimeKey struct {
	KeyframeID, InterpolationID, ValueType string
	FrameNumber                            int

	FloatValue             float64
	VectorValue            struct{ X, Y, Z float64 }
	RotatorValue           struct{ Pitch, Yaw, Roll float64 }
	BoolValue              bool
	NameValue, StringValue string
}

type runtimeSpec struct {
	InterpolationID, PropertyPath, Mode string
	ControlPoint1, ControlPoint2        struct{ X, Y float64 }
}

// Play loads an export, and checks that it is of version 1 and that each key names a spec for its track's path.
func Play(t require.TestingT, export string) *Runtime {
	r := &Runtime{specs: map[string]*runtimeSpec{}}
	require.NoError(t, json.Unmarshal([]byte(export), r))
	require.Equal(t, 1, r.Version)
	for i := range r.InterpolationSpecs {
		r.specs[r.InterpolationSpecs[i].InterpolationID] = &r.InterpolationSpecs[i]
	}
	for _, track := range r.Sequence.Tracks {
		for _, k := range track.Keyframes {
			if spec := r.specs[k.InterpolationID]; spec == nil || spec.PropertyPath != track.PropertyPath {
				require.Failf(t, "a key has no spec for its path", "%s of %s", k.KeyframeID, track.TrackID)
			}
		}
	}
	return r
}

// Track returns the first unmuted track on a property, or nil.
func (r *Runtime) Track(bindingID, path string) *RuntimeTrack {
	for i, t := range r.Sequence.Tracks {
		if t.BindingID == bindingID && t.PropertyPath == path && !t.BMuted {
			return &r.Sequence.Tracks[i]
		}
	}
	return nil
}

// Key returns the position of the key whose value or segment holds on a frame.
func (t *RuntimeTrack) Key(frame float64) int {
	return sort.Search(len(t.Keyframes)-1, func(i int) bool { return float64(t.Keyframes[i+1].FrameNumber) > frame })
}

// Numbers returns a Float, Vector or Rotator track's numbers on a frame.
func (r *Runtime) Numbers(t *RuntimeTrack, frame float64) [3]float64 {
	i := t.Key(frame)
	from := &t.Keyframes[i]
	numbers := from.numbers()
	if i+1 == len(t.Keyframes) || frame <= float64(from.FrameNumber) {
		return numbers
	}
	to := &t.Keyframes[i+1]
	eased := r.specs[from.InterpolationID].ease((frame - float64(from.FrameNumber)) / float64(to.FrameNumber-from.FrameNumber))
	for c, goal := range to.numbers() {
		rise := goal - numbers[c]
		if from.ValueType == "Rotator" {
			rise = math.Remainder(rise, 360)
		}
		numbers[c] += rise * eased
	}
	return numbers
}

// Steps reports whether a track holds its value around a frame.
func (r *Runtime) Steps(t *RuntimeTrack, frame float64) bool {
	return r.specs[t.Keyframes[t.Key(frame)].InterpolationID].Mode == "Step"
}

func (k *RuntimeKey) numbers() [3]float64 {
	v, r := k.VectorValue, k.RotatorValue
	return [3]float64{k.FloatValue + v.X + r.Pitch, v.Y + r.Yaw, v.Z + r.Roll}
}

func (s *runtimeSpec) ease(a float64) float64 {
	switch s.Mode {
	case "Step":
		return 0
	case "CustomCurve":
		return 6*a*a*a*a*a - 15*a*a*a*a + 10*a*a*a
	case "CubicBezier":
		cubic := func(p1, p2, t float64) float64 { return 3*(1-t)*(1-t)*t*p1 + 3*(1-t)*t*t*p2 + t*t*t }
		low, high := 0.0, 1.0
		for range 50 {
			if middle := (low + high) / 2; cubic(s.ControlPoint1.X, s.ControlPoint2.X, middle) < a {
				low = middle
			} else {
				high = middle
			}
		}
		return cubic(s.ControlPoint1.Y, s.ControlPoint2.Y, low)
	}
	return a
}
