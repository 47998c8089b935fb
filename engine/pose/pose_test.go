package pose_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/pose"
)

func TestTheLiveCameraIsPosedUnderItsParent(t *testing.T) {
	crane, camera := doc.NewBinding("Crane", doc.BindingEntity, "Crane"), doc.NewBinding("Camera", doc.BindingCamera, "Camera")
	crane.Rest = new(doc.DefaultPose())
	crane.Rest.Location.Z = 200
	camera.Parent = "Crane"
	d := doc.New(doc.NewSequence("S", "", 30, 100))
	d.Bindings = []doc.Binding{crane, camera}

	scene := pose.Compile(engine.Compile(d), pose.Files(""))
	poser, moment := scene.Poser(), scene.EditFrame(10)
	assert.Equal(t, scene.Find("Camera"), poser.Camera(moment))
	assert.Equal(t, doc.Vector{Z: 200}, poser.Pose(1, moment).Decomposed().Location)
	assert.Equal(t, mgl64.Translate3D(0, 0, 200), poser.Pose(1, moment).World().Matrix())
	_, found := poser.Node(0, "head", moment)
	assert.False(t, found)
}
