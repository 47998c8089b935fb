package pose

import "cueline/doc"

// Camera is an evaluated camera: all that a picture is taken with. The stage, movies and exports take this, and not its binding's pose.
type Camera struct {
	// Binding is the camera binding that it comes from.
	Binding int
	// Transform is its location and orientation in the world, with no scale.
	Transform
	// FieldOfView is horizontal, in degrees.
	FieldOfView float64
}

// LiveCamera evaluates the camera that is live at a moment, if the sequence has a camera.
func (p *Poser) LiveCamera(t Time) (Camera, bool) {
	binding := p.Camera(t)
	if binding == None {
		return Camera{Binding: None}, false
	}
	return p.CameraOf(binding, t), true
}

// CameraOf evaluates one camera binding, whether it is live or not.
func (p *Poser) CameraOf(binding int, t Time) Camera {
	pose := p.Pose(binding, t)
	return Camera{Binding: binding, Transform: pose.Rigid(), FieldOfView: pose.Keyed.FieldOfView}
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
	if i := s.Find(id); i != None && s.nodes[i].binding.Kind == doc.BindingCamera {
		return i
	}
	return s.firstCamera
}
