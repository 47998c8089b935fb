package gltf

import (
	"context"
	"slices"

	"cueline/doc"
	"cueline/engine/pose"
	"cueline/internal/model/euler"
	"cueline/internal/model/gauge"
)

// cutsCameraName names the camera that follows the cuts, unless a binding's node has that name.
const cutsCameraName = "Cuts"

// wantsCutsCamera reports whether shots or cuts say which camera films.
func wantsCutsCamera(scene *pose.Scene) bool {
	return (scene.HasEdit() || scene.Cuts() != nil) && scene.Poser().Camera(scene.EditFrame(0)) != pose.None
}

// addCutsCamera adds a camera that stands, at each moment, where the one that films does.
func (ex *exporter) addCutsCamera(ctx context.Context, scene *pose.Scene) error {
	var place, facing, lens series
	all := [...]*series{&place, &facing, &lens}
	samples := ex.doc.Duration*gauge.Steps + 1
	if samples*len(all) > ex.room {
		ex.notes.add("the sequence is too long for a camera that follows its cuts")
		return nil
	}
	poser, cuts, filming := scene.Poser(), shotStarts(scene), pose.None
	var turn doc.Rotator
	for step := range samples {
		if err := ctx.Err(); err != nil {
			return err
		}
		now := scene.EditFrame(float64(step) * quarter)
		if camera := poser.Camera(now); camera != filming {
			filming, cuts = camera, append(cuts, step/gauge.Steps)
		}
		posed := poser.Pose(filming, now)
		turn = euler.Nearest(euler.FromAxes(posed.Rigid().Axes), turn)
		for i, value := range [...]doc.Channels{doc.Channels(posed.Origin), {turn.Pitch, turn.Yaw, turn.Roll}, {posed.Keyed.FieldOfView}} {
			if err := ex.record(all[i], step, samples, value); err != nil {
				return err
			}
		}
	}
	slices.Sort(cuts)
	name := doc.UniqueID(cutsCameraName, func(name string) bool { return ex.names[name] })
	camera := doc.NewBinding(ex.newID(name), doc.BindingCamera, name)
	camera.Rest = new(doc.DefaultPose())
	camera.Rest.Location = ex.addSeries(camera.ID, location, place, cuts).Vector()
	camera.Rest.Rotation = ex.addSeries(camera.ID, rotation, facing, cuts).Rotator()
	camera.Rest.FieldOfView = ex.addSeries(camera.ID, fieldOfView, lens, cuts).Channels()[0]
	ex.doc.Bindings = append(ex.doc.Bindings, camera)
	return nil
}

// shotStarts returns the edit's frames on which a shot starts.
func shotStarts(scene *pose.Scene) (frames []int) {
	for i := range scene.Program().Document().Shots {
		frames = append(frames, scene.ShotStart(i))
	}
	return frames
}
