package rigs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/model/timemap"
	"cueline/internal/model/vectors"
)

// Subject is a binding that a Frame shows.
type Subject struct {
	Measures *character.Measures
	// Place takes the binding's space into the scene's, and lags by the rig's damping.
	Place mgl64.Mat4
	// Head is where the head is now, and Steady the landmarks averaged over the moments around. Both are in the binding's space.
	// The Face of Steady is shorter than 1 while the head turns far.
	Head   mgl64.Vec3
	Steady character.Landmarks
	// Heading is the yaw that the binding faces, in radians and averaged likewise.
	Heading float64
}

// margins are where a shot size puts the crown and its lowest landmark, on a picture from -1 to 1.
type margins struct {
	top, bottom float64
	// above is the fraction of any spare height that goes above the heads.
	above float64
}

var (
	closeMargins = margins{top: 0.84, bottom: -0.94, above: 0.3}
	fullMargins  = margins{top: 0.84, bottom: -0.84, above: 0.5}
)

// edges is a set of the picture's edges.
type edges uint8

const (
	topEdge edges = 1 << iota
	bottomEdge
	sideEdges
	allEdges = topEdge | bottomEdge | sideEdges
)

// mark is a point with room around it, which must stay inside some edges of the picture and, if solid, ahead of the camera.
type mark struct {
	at            mgl64.Vec3
	width, height float64
	inside        edges
	solid         bool
}

// composition is what a Frame has to show at one moment, in the scene's axes.
type composition struct {
	rig *doc.Rig
	margins
	aspect, room, screenX, screenY float64
	// azimuth and elevation are in radians.
	azimuth, elevation float64

	marks []mark
	// bodies holds the steadied landmarks of each subject, and last those of any partner.
	bodies []character.Landmarks
	// pivot is the point from which the camera's direction is measured, at the height of the heads.
	pivot mgl64.Vec3
	// height is the least that must fit between the margins. It is taken at rest, so no animation pumps it.
	height  float64
	floor   float64
	heading float64
	// face is the way that a lone subject's face points, or zero if the camera need not see it.
	face mgl64.Vec3
	// partner is nil, or the last of the bodies.
	partner      *character.Landmarks
	overShoulder bool
}

func (s *composition) compose(c PlaceContext, subjects []Subject, t timemap.Time) {
	r := c.Rig()
	*s = composition{
		rig: r, margins: closeMargins, aspect: c.Document().Aspect(),
		room: c.Number(Room, t), screenX: c.Number(screenX, t), screenY: c.Number(screenY, t),
		azimuth: mgl64.DegToRad(c.Number(Azimuth, t)), elevation: mgl64.DegToRad(c.Number(Elevation, t)),
		marks: s.marks[:0], bodies: s.bodies[:0], height: 1, floor: math.Inf(1), heading: subjects[0].Heading,
		overShoulder: r.OverShoulder && c.HasTarget(),
	}
	shown := subjects
	if c.HasTarget() {
		shown = subjects[:len(subjects)-1]
	}
	for i := range shown {
		rest := shown[i].Measures.Rest.Under(shown[i].Place)
		s.height = max(s.height, s.heightOf(&shown[i], &rest))
	}
	for i := range subjects {
		subject := &subjects[i]
		rest := subject.Measures.Rest.Under(subject.Place)
		s.bodies = append(s.bodies, s.steady(subject, &rest))
		if i < len(shown) {
			s.floor = min(s.floor, rest.Feet[0][2], rest.Feet[1][2], rest.Head[2])
			s.show(subject, &rest, &s.bodies[i], len(shown) > 1)
		}
	}
	s.pivot = s.pivot.Mul(1 / float64(len(shown)))
	if r.ShotSize == doc.ShotFull || !subjects[0].Measures.Humanoid {
		s.margins = fullMargins
	}
	if c.HasTarget() {
		s.partner = &s.bodies[len(shown)]
	}
	first, last := &s.bodies[0], &s.bodies[len(shown)-1]
	switch {
	case s.overShoulder:
		s.lookOver(s.partner)
	case len(shown) > 1:
		s.heading = s.headingAlong(last.Hips.Sub(first.Hips))
	case subjects[0].Measures.Humanoid && r.ShotSize != doc.ShotFull:
		s.face = faceOf(&subjects[0])
	}
}

// headingAlong returns the yaw of a line between subjects. Where they coincide, the way that the first faces takes over.
func (s *composition) headingAlong(line mgl64.Vec3) float64 {
	nudge := max(s.bodies[0].Shoulders/4-line.Vec2().Len(), 0)
	return math.Atan2(line[1]+nudge*math.Sin(s.heading), line[0]+nudge*math.Cos(s.heading))
}

// faceOf returns the steadied direction of a face, under the steadied heading of its binding.
func faceOf(subject *Subject) mgl64.Vec3 {
	axes := subject.Place.Mat3()
	forward, face := axes.Mul3x1(subject.Measures.Rest.Face), axes.Mul3x1(subject.Steady.Face)
	if face.Len() == 0 {
		return face
	}
	face = face.Normalize().Mul(subject.Steady.Face.Len())
	return mgl64.Rotate3DZ(subject.Heading - math.Atan2(forward[1], forward[0])).Mul3x1(face)
}

// lowest returns the lowest landmark that the shot size shows.
func (s *composition) lowest(body *character.Landmarks) mgl64.Vec3 {
	switch s.rig.ShotSize {
	case doc.ShotCloseUp:
		return body.Chest
	case doc.ShotFull:
		return vectors.Lerp(body.Feet[0], body.Feet[1], 0.5)
	}
	return body.Hips
}

func (s *composition) heightOf(subject *Subject, rest *character.Landmarks) float64 {
	if !subject.Measures.Humanoid {
		return 2 * max(rest.HeadSize[0]/s.aspect, rest.HeadSize[1]/s.aspect, rest.HeadSize[2])
	}
	return rest.Head.Sub(s.lowest(rest)).Len() + rest.HeadSize[2]
}

// steady returns a subject's landmarks as the camera follows them: not at all while they stay near their rest pose,
// on average beyond that, and at once where the head would otherwise leave the picture.
func (s *composition) steady(subject *Subject, rest *character.Landmarks) character.Landmarks {
	const (
		deadHeight, deadWidth        = 0.025, 0.05     // fractions of the subject's height
		upwards, downwards, sideways = 0.1, 0.22, 0.24 // fractions of the picture
	)
	body, rests := subject.Steady.Under(subject.Place), rest.Points()
	for i, point := range body.Points() {
		moved := point.Sub(*rests[i])
		*point = rests[i].Add(beyond(moved.Vec2().Vec3(0), deadWidth*s.height)).Add(beyond(mgl64.Vec3{0, 0, moved[2]}, deadHeight*s.height))
	}
	height := s.height * s.room
	ahead := subject.Place.Mul4x1(subject.Head.Vec4(1)).Vec3().Sub(body.Head)
	shift := beyond(mgl64.Vec3{ahead[0], ahead[1], 0}, sideways*height*s.aspect).
		Add(beyond(mgl64.Vec3{0, 0, max(ahead[2], 0)}, upwards*height)).
		Add(beyond(mgl64.Vec3{0, 0, min(ahead[2], 0)}, downwards*height))
	for _, point := range body.Points() {
		*point = point.Add(shift)
	}
	return body
}

// beyond returns the part of an offset that lies outside a dead zone, with no corner at the zone's edge.
func beyond(offset mgl64.Vec3, zone float64) mgl64.Vec3 {
	switch length := offset.Len(); {
	case length <= zone:
		return mgl64.Vec3{}
	case length < 2*zone:
		return offset.Mul((length - zone) * (length - zone) / (2 * zone * length))
	default:
		return offset.Mul(1 - 1.5*zone/length)
	}
}

// show adds the marks of one subject.
func (s *composition) show(subject *Subject, rest, body *character.Landmarks, inGroup bool) {
	if !subject.Measures.Humanoid {
		s.pivot = s.pivot.Add(body.Head)
		s.showBox(subject)
		return
	}
	size := s.rig.ShotSize
	trunk := mark{at: body.Chest, width: body.Shoulders, solid: true}
	if size != doc.ShotCloseUp || inGroup {
		trunk.inside = sideEdges
	}
	s.marks = append(s.marks, headMark(body, allEdges), trunk)
	if size == doc.ShotFull {
		// The camera stays at the height of standing eyes, and looks down on a fall.
		s.pivot = s.pivot.Add(mgl64.Vec3{body.Head[0], body.Head[1], rest.Head[2]})
		for _, point := range [...]mgl64.Vec3{body.Hips, body.Feet[0], body.Feet[1]} {
			s.marks = append(s.marks, mark{at: point, width: body.Shoulders / 2, inside: allEdges, solid: true})
		}
		return
	}
	s.pivot = s.pivot.Add(body.Head)
	// The cut hangs straight below the head at its distance at rest, so that a lean neither tightens nor shifts the picture.
	cut := body.Head.Sub(mgl64.Vec3{0, 0, rest.Head.Sub(s.lowest(rest)).Len()})
	s.marks = append(s.marks, mark{at: cut, inside: bottomEdge})
	if size != doc.ShotCloseUp {
		s.marks = append(s.marks, mark{at: body.Hips, width: body.Shoulders, inside: sideEdges, solid: true})
	}
}

func headMark(body *character.Landmarks, inside edges) mark {
	return mark{at: body.Head, width: headRadius(body), height: body.HeadSize[2], inside: inside, solid: true}
}

func headRadius(body *character.Landmarks) float64 { return max(body.HeadSize[0], body.HeadSize[1]) }

// showBox adds the corners of what has no head or hips, which every shot size shows whole.
func (s *composition) showBox(subject *Subject) {
	rest := &subject.Measures.Rest
	for corner := range 8 {
		at := rest.Head
		for axis := range at {
			at[axis] += rest.HeadSize[axis] * float64(corner>>axis&1*2-1)
		}
		s.marks = append(s.marks, mark{at: subject.Place.Mul4x1(at.Vec4(1)).Vec3(), inside: allEdges, solid: true})
	}
}

// lookOver keeps enough of the near character in the picture to read, however short that one is.
func (s *composition) lookOver(near *character.Landmarks) {
	s.heading = s.headingAlong(near.Head.Sub(s.pivot))
	collar := near.Head.Add(mgl64.Vec3{0, 0, near.HeadSize[2] - 2.8*min(near.HeadSize[2], s.bodies[0].HeadSize[2])})
	trunk := mark{at: near.Chest, width: near.Shoulders, solid: true}
	s.marks = append(s.marks, headMark(near, 0), trunk, mark{at: collar, inside: bottomEdge})
}
