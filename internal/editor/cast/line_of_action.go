package cast

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// forward returns the way over the ground that a binding faces.
func (s Stage) forward(binding int) mgl64.Vec2 {
	return s.transformOf(binding).Rigid().Axes.Mul3x1(s.Poser.Scene().Measures(binding).Rest.Face).Vec2()
}

// sineBetween returns the sine of the yaw from one direction to another, or 0 if either has no length.
func sineBetween(from, to mgl64.Vec2) float64 {
	if lengths := from.Len() * to.Len(); lengths > 0 {
		return (from[0]*to[1] - from[1]*to[0]) / lengths
	}
	return 0
}

// sideOfLine returns 1 if cameras belong to the right of a line from lead to other, and -1 if to its left. That is the side of the
// nearest shot that has one, earlier shots first. With none, it is the side that the two face.
func (s Stage) sideOfLine(lead, other int, line mgl64.Vec2, at pose.Time) float64 {
	const onTheLine = 0.03
	for _, moment := range s.shotsAround(at) {
		camera := s.Poser.Camera(moment)
		if camera == pose.None {
			break
		}
		where := func(binding int) mgl64.Vec2 { return s.inScene(s.Poser.Pose(binding, moment).Transform).Origin.Vec2() }
		then := line
		if other != pose.None {
			then = where(other).Sub(where(lead))
		}
		if sine := sineBetween(then, where(camera).Sub(where(lead))); math.Abs(sine) > onTheLine {
			return math.Copysign(1, sine)
		}
	}
	if other != pose.None {
		if sine := sineBetween(line, s.forward(lead)) + sineBetween(line, s.forward(other)); math.Abs(sine) > onTheLine {
			return math.Copysign(1, sine)
		}
	}
	// The same side whichever of the two leads.
	if other != pose.None && other < lead {
		return -1
	}
	return 1
}

// shotsAround returns the moment before one, and then a moment of each shot: back to the edit's start, and on to its end.
func (s Stage) shotsAround(at pose.Time) []pose.Time {
	scene := s.Poser.Scene()
	if !scene.HasEdit() {
		return []pose.Time{at}
	}
	var earlier, later []pose.Time
	for i := range s.document().Shots {
		switch start, end := float64(scene.ShotStart(i)), float64(scene.ShotStart(i+1)); {
		case start == end:
		case start < at.Edit || at.Shot == pose.None:
			earlier = append(earlier, scene.EditFrame(max(min(end, at.Edit)-1, start)))
		default:
			later = append(later, scene.EditFrame(start))
		}
	}
	slices.Reverse(earlier)
	return append(earlier, later...)
}

// cheekTowards returns the sign of the azimuth that keeps a camera on one side of a line, for a binding that may not face along it.
func (s Stage) cheekTowards(binding int, line mgl64.Vec2, side, azimuth float64) float64 {
	inside := func(sign float64) float64 {
		return side * sineBetween(line, mgl64.Rotate2D(sign*mgl64.DegToRad(azimuth)).Mul2x1(s.forward(binding)))
	}
	if inside(side) > 0.1 || inside(side) >= inside(-side) {
		return side
	}
	return -side
}

// Partners lists the characters that a binding may play to: the one that it looks at or faces comes first.
func (s Stage) Partners(binding int) (partners []int) {
	d, scene, scores := s.document(), s.Poser.Scene(), map[int]float64{}
	for i := range d.Bindings {
		if b := &d.Bindings[i]; i != binding && isSubject(b) && scene.Measures(i).Humanoid && s.Poser.Pose(i, s.time()).Visible {
			to := s.transformOf(i).Origin.Sub(s.transformOf(binding).Origin).Vec2()
			partners, scores[i] = append(partners, i), 2*to.Len()-to.Dot(s.forward(binding))
		}
	}
	for i, r := range d.Bindings[binding].Rigs {
		if r.Kind == doc.RigAim && s.Number(binding, i, rigs.Weight) > 0 {
			scores[scene.Find(r.TargetBindingID)] = -1
		}
	}
	slices.SortStableFunc(partners, func(a, b int) int { return cmp.Compare(scores[a], scores[b]) })
	return partners
}

// LikelyPartner returns the first of a character's Partners, or None.
func (s Stage) LikelyPartner(binding int) int {
	if partners := s.Partners(binding); len(partners) > 0 && s.Poser.Scene().Measures(binding).Humanoid {
		return partners[0]
	}
	return pose.None
}

// TurnedAway reports whether a character's face is turned too far from another for a shot over that one's shoulder to show it.
func (s Stage) TurnedAway(binding, from int) bool {
	own, other := s.Poser.Landmarks(binding, s.time()), s.Poser.Landmarks(from, s.time())
	return s.Poser.Scene().Measures(binding).Humanoid && own.Face.Vec2().Normalize().Dot(other.Head.Sub(own.Head).Vec2().Normalize()) < 0.3
}
