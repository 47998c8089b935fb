package pose

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/model/vectors"
	"cueline/internal/sys/scalar"
)

// CameraBlend is the frames Start..End of the edit, over which a shot's camera eases from the previous shot's.
type CameraBlend struct {
	Shot       int
	Start, End int
	// From and To are camera bindings.
	From, To int
}

// BlendFrames returns how long a shot's blend lasts. It ends with its shot at the latest, so that no two overlap.
func (s *Scene) BlendFrames(shot int) int {
	return min(max(s.program.Document().Shots[shot].BlendFrames, 0), s.edit.Map(shot).Length())
}

// BlendInto returns the blend from another shot's camera with which a shot starts, if it has one.
func (s *Scene) BlendInto(shot int) (CameraBlend, bool) {
	if shot == None || s.BlendFrames(shot) == 0 || s.edit.Before(shot) == None {
		return CameraBlend{}, false
	}
	shots, start := s.program.Document().Shots, s.edit.Start(shot)
	b := CameraBlend{
		Shot: shot, Start: start, End: start + s.BlendFrames(shot),
		From: s.findCamera(shots[s.edit.Before(shot)].CameraBindingID), To: s.findCamera(shots[shot].CameraBindingID),
	}
	return b, b.From != b.To && b.From != None && b.To != None
}

// GameplayBlends returns how long the camera takes to ease from the gameplay camera, and back to it, and the edit's length.
func (s *Scene) GameplayBlends() (in, out, length int) {
	d := s.program.Document()
	length = d.Duration
	if s.HasEdit() {
		in, length = s.BlendFrames(s.edit.At(0).Shot), s.edit.Length()
	}
	return in, max(min(d.BlendOutFrames, length), 0), length
}

// CameraWeight returns the weight of the scene's camera against the gameplay camera, on a frame of the edit.
func (s *Scene) CameraWeight(frame float64) float64 {
	in, out, length := s.GameplayBlends()
	return eased(frame, in) * eased(float64(length)-frame, out)
}

// eased returns how far a blend of that length has come after some frames.
func eased(elapsed float64, frames int) float64 {
	if frames == 0 {
		return 1
	}
	return scalar.Smoothstep(scalar.Unit(elapsed / float64(frames)))
}

// blended returns the camera of a blend. Both cameras are taken at the moment that the new shot shows.
func (p *Poser) blended(b CameraBlend, to Camera, t Time) Camera {
	from := p.CameraOf(b.From, t)
	arc := shortestArc(from, to)
	if arc.Dot(p.halfwayArc(b)) < 0 {
		arc = arc.Scale(-1)
	}
	return mixed(from, to, arc, eased(t.Edit-float64(b.Start), b.End-b.Start))
}

// halfwayArc returns the shortest arc in the middle of a blend. The whole blend goes that way
// round, so that it does not flip where two moving cameras come to face each other.
func (p *Poser) halfwayArc(b CameraBlend) mgl64.Quat {
	arc, known := p.halfwayArcs[b.Shot]
	if !known {
		middle := p.scene.EditFrame(float64(b.Start+b.End) / 2)
		arc = shortestArc(p.CameraOf(b.From, middle), p.CameraOf(b.To, middle))
		if p.halfwayArcs == nil {
			p.halfwayArcs = map[int]mgl64.Quat{}
		}
		p.halfwayArcs[b.Shot] = arc
	}
	return arc
}

// shortestArc returns the rotation, in the first camera's space, that takes it to the second's orientation.
func shortestArc(from, to Camera) mgl64.Quat {
	arc := mgl64.Mat4ToQuat(from.Axes.Transpose().Mul3(to.Axes).Mat4())
	if arc.W < 0 {
		return arc.Scale(-1)
	}
	return arc
}

// sharpAperture is the f-number that stands for no depth of field, where a blend needs one.
const sharpAperture = 64

// mixed returns the camera that is a fraction of the way from one to another, along an arc between them.
func mixed(from, to Camera, arc mgl64.Quat, fraction float64) Camera {
	lerp := func(a, b float64) float64 { return a + (b-a)*fraction }
	out := to
	out.Blending = true
	out.Origin = vectors.Lerp(from.Origin, to.Origin, fraction)
	out.Axes = from.Axes.Mul3(character.PartOf(arc, fraction).Mat4().Mat3())
	out.FieldOfView = lerp(from.FieldOfView, to.FieldOfView)
	// Blur goes by the inverse of the f-number, so it is that which fades where only one camera has any.
	switch {
	case from.Aperture > 0 && to.Aperture > 0:
		out.FocusDistance, out.Aperture = lerp(from.FocusDistance, to.FocusDistance), lerp(from.Aperture, to.Aperture)
	case from.Aperture > 0:
		out.FocusDistance, out.Aperture = from.FocusDistance, 1/lerp(1/from.Aperture, 1.0/sharpAperture)
	case to.Aperture > 0:
		out.Aperture = 1 / lerp(1.0/sharpAperture, 1/to.Aperture)
	}
	return out
}
