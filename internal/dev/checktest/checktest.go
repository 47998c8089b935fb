// Package checktest is a scene for tests of the check in the editor, whose faults can be worked out by hand.
package checktest

import (
	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/project"
)

// Roster is a project file's text. Only the Giant breaks CloseUp.
const Roster = `{"characters": [{"characterId": "Ann", "model": "cueline:figure"},
	{"characterId": "Giant", "model": "cueline:figure", "scale": 1.4}]}`

// Project returns Roster as it is read.
func Project() *project.Project {
	return &project.Project{Path: project.FileName, Characters: []project.Character{
		{ID: "Ann", Model: builtin.Figure, Scale: 1}, {ID: "Giant", Model: builtin.Figure, Scale: 1.4},
	}}
}

// CloseUp is a Hero in the shot Wide on frames 0–9, and in the shot Close on frames 10–19. That one is taken from 2 m away, with a
// lens of 40° at 16:9, so it shows 41 cm above and below its aim of 160 cm. The figure's head is inside that, and at 1.4 times it is above.
func CloseUp() *doc.Document {
	d := doc.New(doc.NewSequence("CloseUp", "CloseUp", 30, 20))
	d.Specs = append(d.Specs, doc.Spec{ID: "Straight", Mode: doc.ModeLinear})
	hero := doc.NewBinding("Hero", doc.BindingEntity, "Actor.Hero")
	hero.Model, hero.Rebindable = builtin.Figure, true
	d.Bindings = append(d.Bindings, hero)
	for i, id := range []string{"Wide", "Close"} {
		camera, aim := doc.NewBinding(id, doc.BindingCamera, "Camera."+id), doc.NewRig("Aim", doc.RigLookAt)
		aim.TargetBindingID, aim.Offset = "Hero", doc.Vector{Z: 160}
		camera.Rigs, camera.Rest = []doc.Rig{aim}, new(doc.DefaultPose())
		camera.Rest.Location, camera.Rest.FieldOfView = doc.Vector{X: 900 - 700*float64(i), Z: 160}, 40
		d.Bindings = append(d.Bindings, camera)
		d.Shots = append(d.Shots, doc.Shot{ID: id, CameraBindingID: id, InFrame: 10 * i, OutFrame: 10*i + 10})
	}
	key := doc.NewKeyframe(0, doc.VectorValue(0, 0, 0), "Straight")
	key.ID = "Start"
	d.Tracks = append(d.Tracks, doc.NewTrack("Place", "Place", doc.TrackTransform, "Hero", doc.PathLocation, key))
	return d
}
