package stage

import (
	"fmt"
	"image"
	"strings"

	"cueline/doc"
	"cueline/engine"
)

// at is a binding with a rest pose. Its kind follows its id.
func at(id, parent string, x, y, z float64, change ...func(*doc.Pose)) doc.Binding {
	b, rest := doc.NewBinding(id, doc.BindingEntity, "Entity"), doc.DefaultPose()
	if strings.HasPrefix(id, "Actor.") {
		b.EntityID = id
	}
	if id[0] == 'C' {
		b.Kind = doc.BindingCamera
	}
	rest.Location = doc.Vector{X: x, Y: y, Z: z}
	for _, apply := range change {
		apply(&rest)
	}
	b.Parent, b.Rest = parent, &rest
	return b
}

func turned(pitch, yaw, roll float64) func(*doc.Pose) {
	return func(p *doc.Pose) { p.Rotation = doc.Rotator{Pitch: pitch, Yaw: yaw, Roll: roll} }
}

func scaled(x, y, z float64) func(*doc.Pose) {
	return func(p *doc.Pose) { p.Scale = doc.Vector{X: x, Y: y, Z: z} }
}

func seeing(degrees float64) func(*doc.Pose) { return func(p *doc.Pose) { p.FieldOfView = degrees } }

func sceneOf(bindings ...doc.Binding) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 100))
	d.Bindings = bindings
	return d
}

// animate adds a track with a key on every tenth frame.
func animate(d *doc.Document, binding, path string, values ...doc.Value) {
	keys := make([]doc.Keyframe, len(values))
	for i, v := range values {
		keys[i] = doc.Keyframe{ID: fmt.Sprint("K", i), Frame: 10 * i, Value: v}
	}
	t := doc.NewTrack(fmt.Sprint("T", len(d.Tracks)), "", doc.TrackProperty, binding, path, keys...)
	d.Tracks = append(d.Tracks, t)
}

func picture(s *Stage, width, height int, frame float64) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	s.Draw(img, 1, frame)
	return img
}

// drawnThroughCamera returns a stage that has drawn frame 0 at 640×360 through its camera.
func drawnThroughCamera(d *doc.Document) (*Stage, *image.RGBA) {
	s := New(engine.Compile(d))
	s.ThroughCamera = true
	return s, picture(s, 640, 360, 0)
}
