package gltf_test

import (
	"testing"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
)

func TestJointLocationsAndScalesAreExported(t *testing.T) {
	d := shot(
		track("Joint.@hips.Location", key(0, doc.VectorValue(0, 0, 0), ""), key(60, doc.VectorValue(5, 10, -20), "")),
		track("Joint.@head.Scale", key(0, doc.VectorValue(1, 1, 1), ""), key(60, doc.VectorValue(2, 2, 2), "")))
	d.Bindings[0].Model = builtin.Figure
	d.Tracks[1].ID += "2"
	scene := sceneOf(d, "")
	testkit.RequireGLTFPoses(t, played(t, scene, doc.Tolerance{}), scene, randomFrames(d, 50), 0.1, 0.1)
}
