package pose_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/pose"
)

type vec = mgl64.Vec3

// at is a binding with a rest pose. One whose id starts with Cam is a camera.
func at(id, parent string, x, y, z float64, change ...func(*doc.Binding)) doc.Binding {
	b := doc.NewBinding(id, doc.BindingEntity, "Entity")
	if strings.HasPrefix(id, "Cam") {
		b.Kind = doc.BindingCamera
	}
	b.Parent, b.Rest = parent, new(doc.DefaultPose())
	b.Rest.Location = doc.Vector{X: x, Y: y, Z: z}
	for _, apply := range change {
		apply(&b)
	}
	return b
}

func turned(pitch, yaw, roll float64) func(*doc.Binding) {
	return func(b *doc.Binding) { b.Rest.Rotation = doc.Rotator{Pitch: pitch, Yaw: yaw, Roll: roll} }
}

func scaled(x, y, z float64) func(*doc.Binding) {
	return func(b *doc.Binding) { b.Rest.Scale = doc.Vector{X: x, Y: y, Z: z} }
}

// rigged adds a rig, whose id is its kind and its place in the list, such as Orbit0.
func rigged(kind doc.RigKind, target string, set func(*doc.Rig)) func(*doc.Binding) {
	return func(b *doc.Binding) {
		r := doc.NewRig(fmt.Sprint(kind, len(b.Rigs)), kind)
		r.TargetBindingID = target
		set(&r)
		b.Rigs = append(b.Rigs, r)
	}
}

func sceneOf(bindings ...doc.Binding) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 100))
	d.Bindings = bindings
	return d
}

// animate adds a track with a key on every tenth frame, and straight lines between them.
func animate(d *doc.Document, binding, path string, values ...doc.Value) *doc.Track {
	keys := make([]doc.Keyframe, len(values))
	for i, v := range values {
		keys[i] = doc.Keyframe{ID: fmt.Sprint("K", i), Frame: 10 * i, Value: v, InterpolationID: doc.SpecLinear}
	}
	t := doc.NewTrack(fmt.Sprint("T", len(d.Tracks)), "", doc.TrackProperty, binding, path, keys...)
	d.Tracks = append(d.Tracks, t)
	return t
}

func poseOf(d *doc.Document, binding int, frame float64) *pose.Pose {
	s := pose.Compile(engine.Compile(d), nil)
	return new(s.Poser().Pose(binding, s.Frame(frame)))
}

func assertNear(t *testing.T, want, got vec, about ...any) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-6, about...)
}
