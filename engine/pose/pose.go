// Package pose gives the world pose of every binding of a sequence on any frame, and the live camera.
//
// Compile a program into a Scene, and take a Poser for each goroutine. A pose is
// a pure function of the time: it never depends on what was asked before.
package pose

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	evaluator "cueline/internal/pose"
)

// None means no binding and no shot.
const None = -1

// Models finds the glTF models that a sequence names.
type Models struct{ find evaluator.Models }

// Files returns the models of the sequence at a path. Each is read once, when first asked for.
func Files(sequencePath string) *Models { return &Models{evaluator.Files(sequencePath)} }

// Scene is a program arranged for posing. A binding is known by its index in the document. It is safe for concurrent use.
type Scene scene

// scene has the evaluator's layout and none of its methods, so the exporters convert a *Scene with no copy.
type scene evaluator.Scene

// Compile arranges p. Muted tracks, tracks with errors, and links that lead nowhere
// or in a circle move nothing. With nil models, no binding has one.
func Compile(p *engine.Program, models *Models) *Scene {
	if models == nil {
		models = &Models{}
	}
	return (*Scene)(evaluator.Compile(p, models.find))
}

// Time is one moment, in the frames of the scene and in those of the edit. With no shots they agree.
type Time struct {
	Scene, Edit float64
	// Shot is the index of the shot that shows the moment, or None.
	Shot int
}

// Frame returns the moment on a frame of the scene. In the edit that is where the first shot to show it does.
func (s *Scene) Frame(frame float64) Time { return Time((*evaluator.Scene)(s).Frame(frame)) }

// EditFrame returns the moment on a frame of the edit.
func (s *Scene) EditFrame(frame float64) Time { return Time((*evaluator.Scene)(s).EditFrame(frame)) }

// Find returns the index of the first binding with that id, or None.
func (s *Scene) Find(bindingID string) int { return (*evaluator.Scene)(s).Find(bindingID) }

// Poser returns a new poser of s.
func (s *Scene) Poser() *Poser { return &Poser{(*evaluator.Scene)(s).Poser()} }

// Poser poses one scene. It is not safe for concurrent use.
type Poser struct{ poser *evaluator.Poser }

// Pose returns a binding at a time.
func (p *Poser) Pose(binding int, t Time) Pose {
	return poseOf(p.poser.Pose(binding, evaluator.Time(t)))
}

// Node returns the pose of the first node with that name in a binding's model, if there is one.
func (p *Poser) Node(binding int, name string, t Time) (Pose, bool) {
	node, found := p.poser.Node(binding, name, evaluator.Time(t))
	return poseOf(node), found
}

// Camera returns the binding of the live camera: the shot's, else the one that the
// cuts name, else the first camera. With no camera it is None.
func (p *Poser) Camera(t Time) int { return p.poser.Camera(evaluator.Time(t)) }

// LiveCamera evaluates the scene's camera at a time, with any blend between shots, if the sequence has a camera.
func (p *Poser) LiveCamera(t Time) (Camera, bool) {
	c, found := p.poser.LiveCamera(evaluator.Time(t))
	return Camera{Transform(c.Transform), c.FieldOfView, c.FocusDistance, c.Aperture, c.Weight}, found
}

// Camera is all that a picture is taken with.
type Camera struct {
	// Transform is its location and orientation in the world, with no scale.
	Transform
	// FieldOfView is horizontal, in degrees.
	FieldOfView float64
	// FocusDistance is the depth that is sharp, in centimetres, and Aperture an f-number. Both are 0 where all is sharp.
	FocusDistance, Aperture float64
	// Weight is 1 where the game shows this camera, and 0 where it shows its gameplay camera.
	Weight float64
}

// Pose is a binding, or a node of its model, at one time.
type Pose struct {
	// Visible is false if the binding or any of its parents is hidden.
	Visible bool
	pose    evaluator.Pose
}

func poseOf(p evaluator.Pose) Pose { return Pose{p.Visible, p} }

// World returns the transform from the pose's own space into the world's.
func (p Pose) World() Transform { return Transform(p.pose.World()) }

// Decomposed returns the world pose as a runtime takes it. That loses any shear,
// which a non-uniform scale gives to a rotated child.
func (p Pose) Decomposed() doc.Pose { return p.pose.Decomposed() }

// Transform carries points from one space into another, in centimetres.
type Transform struct {
	// Axes holds where forward, right and up go, as columns.
	Axes   mgl64.Mat3
	Origin mgl64.Vec3
}

// Point returns where p goes.
func (t Transform) Point(p mgl64.Vec3) mgl64.Vec3 { return evaluator.Transform(t).Point(p) }

// Matrix returns t as a matrix that acts on columns.
func (t Transform) Matrix() mgl64.Mat4 { return evaluator.Transform(t).Matrix() }
