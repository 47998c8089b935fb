package check

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/pose"
)

// CameraInsideGeometry is the live camera inside a solid, or through one of its surfaces since the frame before.
var CameraInsideGeometry = &Type{
	Name: "CameraInsideGeometry", Unit: Frames, OnStage: true, preposition: "for", severe: 5,
	phrase: "%s going inside geometry",
	watch: func(p *play, r *recorder) func() {
		r.describe = func(camera, other, _ string) string { return "The camera " + camera + " goes inside " + other }
		t := &trespass{play: p, paths: make([]cameraPath, len(p.solids))}
		return func() {
			if !p.now.filmed {
				return
			}
			if found, in := t.find(); found != pose.None {
				p.cameraInside = in
				r.add(sample{culprits: culprits{subject: p.now.camera.Binding, other: found}, location: p.now.camera.Origin})
			}
		}
	},
	remedies: func(f *fixing) []remedy { return []remedy{widenShot(f, f.OtherBindingID)} },
}

// outwards are directions that lie evenly over the sphere, and along no axis.
var outwards = func() (directions [12]mgl64.Vec3) {
	for i := range directions {
		z := 1 - (2*float64(i)+1)/float64(len(directions))
		y, x := math.Sincos(0.4 + float64(i)*goldenAngle)
		directions[i] = mgl64.Vec3{x * math.Sqrt(1-z*z), y * math.Sqrt(1-z*z), z}
	}
	return directions
}()

// trespass follows the camera in the space of each solid, so that a car's own camera is still and a wall that sweeps over it is seen.
type trespass struct {
	*play
	paths []cameraPath
}

// cameraPath is where the camera last was in a solid's space.
type cameraPath struct {
	// next is the frame that follows that one.
	next   int
	at     mgl64.Vec3
	inside bool
}

// find returns the binding that the camera is inside, or else one that it has passed through, or pose.None.
func (t *trespass) find() (binding int, inside bool) {
	binding = pose.None
	for i := range t.solids {
		s, before := &t.solids[i], t.paths[i]
		if !t.shows(s) || t.carriesCamera(s) {
			continue
		}
		t.poseSolid(s)
		at := s.place.inverse.Point(t.now.camera.Origin)
		now := cameraPath{t.now.frame + 1, at, t.encloses(s, at)}
		t.paths[i] = now
		follows := before.next == t.now.frame && t.before.filmed && !t.now.cut
		switch {
		case inside:
		case now.inside:
			binding, inside = s.binding, true
		case binding == pose.None && follows && !before.inside:
			if t.passes(s, float64(t.now.frame-1), 1, before.at, at) {
				binding = s.binding
			}
		}
	}
	return binding, inside
}

// carriesCamera reports whether the camera is a character's own point of view, or rides on a mere stand-in.
func (t *trespass) carriesCamera(s *solid) bool {
	if !s.humanoid && !s.standIn {
		return false
	}
	holder := t.now.camera.Binding
	for holder != s.binding && holder != pose.None {
		holder, _ = t.scene.Holder(holder, t.now.time)
	}
	return holder == s.binding
}

// encloses reports whether a point of a solid's space is inside one of its meshes.
func (t *trespass) encloses(s *solid, at mgl64.Vec3) bool {
	if !contains(&s.bounds, at) {
		return false
	}
	for mesh := range s.Meshes {
		if contains(&s.meshBounds[mesh], at) && s.surrounds(mesh, at) {
			return s.humanoid || !t.isRoom(s, at)
		}
	}
	return false
}

// surrounds reports whether most rays from a point leave a mesh: they first meet the back of a surface, or meet more backs than fronts.
// That allows for the faces that set pieces leave out, and for pieces that overlap. From a room, rays meet fronts.
func (s *solid) surrounds(mesh int, at mgl64.Vec3) bool {
	const most = 2 * len(outwards) / 3
	var rays [len(outwards)]character.Ray
	var tallies [len(outwards)]struct {
		nearest      float32
		met, leaving bool
		winding      int
	}
	reach := widen(s.meshBounds[mesh].High.Sub(s.meshBounds[mesh].Low)).Len()
	for i, direction := range outwards {
		rays[i] = character.NewRay(at, at.Add(direction.Mul(reach)))
	}
	s.castAt(mesh, rays[:], func(hit *character.Hit) {
		tally := &tallies[hit.Ray]
		if !tally.met || hit.Along < tally.nearest {
			tally.nearest, tally.met, tally.leaving = hit.Along, true, !hit.Front
		}
		if tally.winding++; hit.Front {
			tally.winding -= 2
		}
	})
	votes := 0
	for _, tally := range tallies {
		if tally.leaving || tally.winding > 0 {
			votes++
		}
	}
	return votes >= most
}

// isRoom reports whether a character shares the inside of a solid with the camera, as in a box or a dome whose faces point outwards.
func (t *trespass) isRoom(s *solid, at mgl64.Vec3) bool {
	for i := range t.solids {
		if other := &t.solids[i]; other.humanoid && t.shows(other) {
			head := s.place.inverse.Point(t.poser.Landmarks(other.binding, t.now.time).Head)
			parted := !contains(&s.bounds, head)
			if !parted {
				s.cast([]character.Ray{character.NewRay(at, head)}, func(*character.Hit) { parted = true })
			}
			if !parted {
				return true
			}
		}
	}
	return false
}

// passes reports whether the camera goes through a surface that it could see, in some frames from a start.
// Where the straight line does, it halves the time, which tells a pass from a curve around a corner and from a teleport.
func (t *trespass) passes(s *solid, start, frames float64, from, to mgl64.Vec3) bool {
	const shortest = 1.0 / 64 // frames
	if from == to || !t.crosses(s, from, to) {
		return false
	}
	middle := t.scene.EditFrame(start + frames/2)
	camera, _ := t.probe.LiveCamera(middle)
	place := placementOf(t.probe, s.binding, middle)
	between := place.inverse.Point(camera.Origin)
	if frames <= shortest {
		// Halfway through a teleport, the camera is at one end or the other.
		return min(between.Sub(from).Len(), between.Sub(to).Len()) > to.Sub(from).Len()/5
	}
	return t.passes(s, start, frames/2, from, between) || t.passes(s, start+frames/2, frames/2, between, to)
}

func (t *trespass) crosses(s *solid, from, to mgl64.Vec3) (crosses bool) {
	const facingAway = 0.5 // the cosine past which the camera looks at the back of a surface, which is not drawn
	forward := s.place.inverse.Axes.Mul3x1(t.now.camera.Axes.Col(0))
	s.cast([]character.Ray{character.NewRay(from, to)}, func(hit *character.Hit) {
		crosses = crosses || hit.Part.Material.DoubleSided || widen(hit.Normal).Normalize().Dot(forward.Normalize()) < facingAway
	})
	return crosses
}
