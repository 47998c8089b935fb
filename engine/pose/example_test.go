package pose_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/pose"
)

// cart rolls 100 cm forward in 100 frames, with a camera 50 cm above it. The edit shows its second half.
func cart() *engine.Program {
	d := doc.New(doc.NewSequence("Seq.Cart", "Cart", 25, 100))
	camera := doc.NewBinding("Camera", doc.BindingCamera, "Camera")
	rest := doc.DefaultPose()
	rest.Location.Z = 50
	camera.Parent, camera.Rest = "Cart", &rest
	d.Bindings = []doc.Binding{doc.NewBinding("Cart", doc.BindingEntity, "Cart"), camera}
	d.Tracks = []*doc.Track{doc.NewTrack("Roll", "", doc.TrackTransform, "Cart", doc.PathLocation,
		doc.NewKeyframe(0, doc.VectorValue(0, 0, 0), doc.SpecLinear),
		doc.NewKeyframe(100, doc.VectorValue(100, 0, 0), doc.SpecLinear),
	)}
	d.Shots = []doc.Shot{{ID: "Shot", CameraBindingID: "Camera", InFrame: 50, OutFrame: 100}}
	return engine.Compile(d)
}

func ExamplePoser_Pose() {
	scene := pose.Compile(cart(), pose.Files("cart.json"))
	camera := scene.Poser().Pose(scene.Find("Camera"), scene.Frame(25))
	fmt.Println(camera.Decomposed().Location)
	fmt.Println(camera.World().Point(mgl64.Vec3{10, 0, 0}))
	// Output:
	// {25 0 50}
	// [35 0 50]
}

func ExamplePoser_Camera() {
	program := cart()
	scene := pose.Compile(program, nil)
	moment := scene.EditFrame(25)
	live := program.Document().Bindings[scene.Poser().Camera(moment)]
	fmt.Println(live.ID, "on scene frame", moment.Scene)
	// Output: Camera on scene frame 75
}

func ExamplePoser_Node() {
	scene := pose.Compile(cart(), pose.Files("cart.json"))
	if wheel, found := scene.Poser().Node(scene.Find("Cart"), "Wheel", scene.Frame(0)); found {
		fmt.Println(wheel.Decomposed().Rotation)
	} else {
		fmt.Println("the cart has no model with that node")
	}
	// Output: the cart has no model with that node
}
