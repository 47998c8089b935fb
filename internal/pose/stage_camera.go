package pose

import (
	"cueline/doc"
	"cueline/internal/model/kinds"
)

// Camera is an evaluated camera: all that a picture is taken with. The stage, movies and exports take this, and not its binding's pose.
type Camera struct {
	// Binding is the camera binding that it comes from; in a blend, the one that it is going to.
	Binding int
	// Blending says that it is on its way from another camera, and so differs from its binding.
	Blending bool
	// Transform is its location and orientation in the world, with no scale.
	Transform
	// FieldOfView is horizontal, in degrees.
	FieldOfView float64
	// FocusDistance is the depth that is sharp, in centimetres, and Aperture an f-number. Both are 0 where all is sharp.
	FocusDistance, Aperture float64
	// Weight is 1 where the game shows this camera, and 0 where it shows its gameplay camera.
	Weight float64
}

// LiveCamera evaluates the scene's camera at a moment, with any blend between shots, if the sequence has a camera.
func (p *Poser) LiveCamera(t Time) (Camera, bool) {
	binding := p.Camera(t)
	if binding == None {
		return Camera{Binding: None}, false
	}
	camera := p.CameraOf(binding, t)
	if b, ok := p.scene.BlendInto(t.Shot); ok && t.Edit < float64(b.End) {
		camera = p.blended(b, camera, t)
	}
	camera.Weight = p.scene.CameraWeight(t.Edit)
	return camera, true
}

// PreviewCamera is LiveCamera as a player would see it: mixed by its weight with the stand-in for the gameplay camera, if there is one.
func (p *Poser) PreviewCamera(t Time) (Camera, bool) {
	camera, found := p.LiveCamera(t)
	gameplay := p.scene.findCamera(p.scene.program.Document().GameplayCameraID)
	if camera.Weight == 1 || gameplay == None || t.Shot == None && p.scene.HasEdit() {
		return camera, found
	}
	from := p.CameraOf(gameplay, t)
	return mixed(from, camera, shortestArc(from, camera), camera.Weight), found
}

// CameraOf evaluates one camera binding, whether it is live or not.
func (p *Poser) CameraOf(binding int, t Time) Camera {
	pose := p.Pose(binding, t)
	camera := Camera{Binding: binding, Transform: pose.Rigid(), FieldOfView: pose.Keyed.FieldOfView, Weight: 1}
	if p.scene.HasFocus(binding) {
		camera.FocusDistance = p.focusDistance(&camera, t)
		camera.Aperture = p.Value(binding, kinds.Aperture.Path, t).Channels()[0]
	}
	return camera
}

// findCamera returns the camera binding with that id, or None.
func (s *Scene) findCamera(id string) int {
	if i := s.Find(id); i != None && s.nodes[i].binding.Kind == doc.BindingCamera {
		return i
	}
	return None
}

// Camera returns the binding that is live at a moment: its shot's, else the one that the
// cuts name, else the first camera. With no camera it is None.
func (p *Poser) Camera(t Time) int {
	s, id := p.scene, ""
	if t.Shot != None {
		id = s.program.Document().Shots[t.Shot].CameraBindingID
	} else if s.cuts != None {
		cuts := p.sampler(s.cuts)
		id = cuts.Sample(cuts.frame(t)).Value.Text()
	}
	if i := s.findCamera(id); i != None {
		return i
	}
	return s.firstCamera
}
