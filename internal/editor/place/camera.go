package place

import (
	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
)

// NewCamera adds a camera, last in the list, that rests at a location in the world and sees that many degrees across.
func NewCamera(d *doc.Document, eye pose.Transform, fieldOfView float64) (*doc.Document, error) {
	out, err := edit.AddBinding(d, doc.BindingCamera, "View")
	if err != nil {
		return nil, err
	}
	back := euler.Axes(d.Origin.Rotation).Transpose()
	at, facing := back.Mul3x1(eye.Origin.Sub(vectors.FromDoc(d.Origin.Location))), euler.FromAxes(back.Mul3(eye.Axes))
	tidy := func(v float64) float64 { return settled(0, v, 2) }
	rest := doc.DefaultPose()
	rest.Location, rest.FieldOfView = doc.Vector{X: tidy(at[0]), Y: tidy(at[1]), Z: tidy(at[2])}, tidy(fieldOfView)
	rest.Rotation = doc.Rotator{Pitch: tidy(facing.Pitch), Yaw: tidy(facing.Yaw), Roll: tidy(facing.Roll)}
	out.Bindings[len(out.Bindings)-1].Rest = &rest
	return out, nil
}
