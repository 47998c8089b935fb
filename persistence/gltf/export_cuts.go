package gltf

import (
	"context"
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/euler"
	"cueline/internal/model/fit"
	"cueline/internal/pose"
)

// cutsCameraName names the camera that follows the cuts, unless a binding's node has that name.
const cutsCameraName = "Cuts"

// wantsCutsCamera reports whether shots or cuts say which camera is live.
func wantsCutsCamera(scene *pose.Scene) bool {
	return (scene.HasEdit() || scene.Cuts() != nil) && scene.Poser().Camera(scene.EditFrame(0)) != pose.None
}

// addCutsCamera adds a camera that has, at each moment, the pose and the field of view of the live one.
func (ex *exporter) addCutsCamera(context.Context) error {
	if !wantsCutsCamera(ex.scene) {
		return nil
	}
	n, g := ex.addNode(ex.freeName(cutsCameraName), "the live camera", nil), ex.addGroup(ex.timeline.Whole())
	ex.addCamera(n, nil)
	live := byFrame(func(frame float64) (values [morphWeight]fit.Value) {
		camera, _ := g.poser.LiveCamera(g.coverage.Time(frame))
		facing := euler.FromAxes(camera.Axes)
		for p, value := range [...]doc.Channels{
			location: doc.Channels(camera.Origin), rotation: {facing.Pitch, facing.Yaw, facing.Roll}, fieldOfView: {camera.FieldOfView},
		} {
			values[p] = rounded(mapping{property(p), n.placement}.channelValue(value))
		}
		return values
	})
	for _, p := range [...]property{location, rotation, fieldOfView} {
		g.add(n, p, engine.Extent{Min: math.Inf(-1), Max: math.Inf(1)}, func(frame float64) fit.Value { return live(frame)[p] })
	}
	return nil
}
