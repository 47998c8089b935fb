package character

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
)

// Landmarks are the points of a body that a picture is composed by, and the sizes that go with them.
// Of what is no humanoid, the head is the whole bounding box, and the other points are the middle of its base.
type Landmarks struct {
	// Head is the middle of the head's meshes, and Crown their top.
	Head, Crown mgl64.Vec3
	Chest, Hips mgl64.Vec3
	// Feet are the soles, under the left and the right ankle.
	Feet [2]mgl64.Vec3
	// Face is the unit direction in which the head faces.
	Face mgl64.Vec3
	// HeadSize is half of the head's depth, width and height.
	HeadSize mgl64.Vec3
	// Shoulders is half of the width across the shoulders.
	Shoulders float64
}

// Points returns the addresses of the points.
func (l *Landmarks) Points() [6]*mgl64.Vec3 {
	return [...]*mgl64.Vec3{&l.Head, &l.Crown, &l.Chest, &l.Hips, &l.Feet[0], &l.Feet[1]}
}

// Under returns the landmarks of a body that is under a transform.
func (l Landmarks) Under(place mgl64.Mat4) Landmarks {
	for _, point := range l.Points() {
		*point = place.Mul4x1(point.Vec4(1)).Vec3()
	}
	l.Face = unit(place.Mat3().Mul3x1(l.Face))
	for axis := range l.HeadSize {
		l.HeadSize[axis] *= place.Col(axis).Len()
	}
	l.Shoulders *= place.Col(1).Len()
	return l
}

// Measures are the proportions of a model or a stand-in. They never change.
type Measures struct {
	Humanoid bool
	// Rest is in the model's space, in its rest pose.
	Rest Landmarks

	// model is nil where no joint moves the landmarks. Else each of the Points follows one of the joints.
	model  *Model
	joints [6]int
	// inJoints is Rest, with each point in the space of its joint.
	inJoints Landmarks
	// lowest is nil for a humanoid, whose landmarks stand for its shape.
	lowest func(heights mgl64.Vec3) float64
}

// FigureMeasures are those of the stand-in figure, which is 180 cm tall.
var FigureMeasures = &Measures{Humanoid: true, Rest: Landmarks{
	Head: mgl64.Vec3{0, 0, 167}, Crown: mgl64.Vec3{0, 0, 180}, Chest: mgl64.Vec3{0, 0, 128}, Hips: mgl64.Vec3{0, 0, 92},
	Feet: [2]mgl64.Vec3{{0, -10, 0}, {0, 10, 0}}, Face: mgl64.Vec3{1, 0, 0}, HeadSize: mgl64.Vec3{11, 9.5, 13}, Shoulders: 29,
}}

const solidHalf = 20

var solidBox = Box{Low: mgl32.Vec3{-solidHalf, -solidHalf, -solidHalf}, High: mgl32.Vec3{solidHalf, solidHalf, solidHalf}}

// SphereMeasures are those of the sphere, and SolidMeasures those of the other stand-ins.
var (
	SphereMeasures = boxMeasures(solidBox, func(h mgl64.Vec3) float64 { return -solidHalf * h.Len() })
	SolidMeasures  = boxMeasures(solidBox, func(h mgl64.Vec3) float64 {
		return -solidHalf * (math.Abs(h[0]) + math.Abs(h[1]) + math.Abs(h[2]))
	})
)

func boxMeasures(box Box, lowest func(heights mgl64.Vec3) float64) *Measures {
	centre, size := box.centreAndSize()
	up := mgl64.Vec3{0, 0, size[2]}
	base := centre.Sub(up)
	return &Measures{lowest: lowest, Rest: Landmarks{
		Head: centre, Crown: centre.Add(up), Chest: base, Hips: base, Feet: [2]mgl64.Vec3{base, base},
		Face: mgl64.Vec3{1, 0, 0}, HeadSize: size, Shoulders: size[1],
	}}
}

// centreAndSize returns the middle of a box, and half of its size.
func (b *Box) centreAndSize() (centre, size mgl64.Vec3) {
	for axis := range centre {
		centre[axis], size[axis] = float64(b.High[axis]+b.Low[axis])/2, float64(b.High[axis]-b.Low[axis])/2
	}
	return centre, size
}

// Jointed reports whether a pose moves the landmarks.
func (ms *Measures) Jointed() bool { return ms.model != nil }

// In returns the landmarks of a Jointed model in a pose, in the model's space.
func (ms *Measures) In(p *Pose) Landmarks {
	l := ms.inJoints
	var joint mgl64.Mat4
	for i, point := range l.Points() {
		if i == 0 || ms.joints[i] != ms.joints[i-1] {
			joint = ms.model.Matrix(p, ms.joints[i])
		}
		if point == &l.Head {
			l.Face = unit(joint.Mat3().Mul3x1(l.Face))
		}
		*point = joint.Mul4x1(point.Vec4(1)).Vec3()
	}
	return l
}

// Measures returns the proportions of the model, less its hidden nodes. They are worked out once.
// They are nil for a model that is no humanoid and shows no mesh.
func (m *Model) Measures(hidden []string) *Measures {
	key := strings.Join(hidden, "\x00")
	made, known := m.measures.Load(key)
	if !known {
		made, _ = m.measures.LoadOrStore(key, m.measure(hidden))
	}
	return made.(*Measures)
}

func (m *Model) measure(hidden []string) *Measures {
	roles, err := m.Humanoid()
	if err != nil {
		if box := m.Bounds(hidden); !box.Empty() {
			return boxMeasures(box, m.lowestVertex(hidden))
		}
		return nil
	}
	ms, rest := &Measures{Humanoid: true, model: m}, m.restMatrices()
	head, trunk := roles.Node(humanoid.Head), roles.Node(roles.Above(humanoid.Neck))
	feet := [2]int{roles.Node(humanoid.LeftFoot), roles.Node(humanoid.RightFoot)}
	ms.joints = [...]int{head, head, trunk, roles.Node(humanoid.Hips), feet[0], feet[1]}
	body := roles.Body.Mat4()
	ms.Rest = m.uprightLandmarks(hidden, body.Transpose()).Under(body)
	ms.inJoints = ms.Rest
	for i, point := range ms.inJoints.Points() {
		*point = humanoid.Invert(rest[ms.joints[i]]).Mul4x1(point.Vec4(1)).Vec3()
	}
	ms.inJoints.Face = humanoid.Invert(rest[head]).Mat3().Mul3x1(ms.Rest.Face)
	return ms
}

// uprightLandmarks measures a humanoid at rest, under the rotation that stands it upright and faces it along +x.
func (m *Model) uprightLandmarks(hidden []string, upright mgl64.Mat4) Landmarks {
	roles := m.Roles()
	at := func(r humanoid.Role) mgl64.Vec3 { return origin(upright.Mul4(m.restMatrices()[roles.Node(r)])) }
	between := func(left humanoid.Role) mgl64.Vec3 { return at(left).Add(at(left.Mirror())).Mul(0.5) }
	hips, shoulders, headJoint := between(humanoid.LeftUpperLeg), between(humanoid.LeftUpperArm), at(humanoid.Head)
	l := Landmarks{
		// Skeletons put their chest joint anywhere from the waist to the collar, so the trunk's length decides.
		Chest: hips.Add(shoulders.Sub(hips).Mul(0.68)), Hips: hips,
		Feet: [2]mgl64.Vec3{at(humanoid.LeftFoot), at(humanoid.RightFoot)}, Face: mgl64.Vec3{1, 0, 0},
		Shoulders: 1.35 * at(humanoid.LeftUpperArm).Sub(shoulders).Len(),
	}
	head, sole := EmptyBox(), math.Inf(1)
	m.visitVertices(hidden, upright, func(vertex mgl32.Vec3, joint int) {
		within := func(r humanoid.Role) bool { return joint == roles.Node(r) || m.IsBelow(joint, roles.Node(r)) }
		switch height := float64(vertex[2]); {
		case within(humanoid.Head) && height >= min(shoulders[2], headJoint[2]): // long hair is not the head
			head.Cover(Box{vertex, vertex})
		case height < hips[2] && !within(humanoid.LeftHand) && !within(humanoid.RightHand):
			sole = min(sole, height)
		}
	})
	l.Head, l.HeadSize = head.centreAndSize()
	if head.Empty() {
		l.HeadSize = mgl64.Vec3{0.12, 0.1, 0.14}.Mul(roles.LegLength)
		l.Head = headJoint.Add(mgl64.Vec3{0, 0, l.HeadSize[2] / 2})
	}
	l.Crown = l.Head.Add(mgl64.Vec3{0, 0, l.HeadSize[2]})
	for i := range l.Feet {
		l.Feet[i][2] = min(l.Feet[i][2], sole)
	}
	return l
}

// visitVertices visits each vertex that shows, at rest and under a transform, with the node that moves it most.
func (m *Model) visitVertices(hidden []string, place mgl64.Mat4, visit func(vertex mgl32.Vec3, node int)) {
	var palette Palette
	var vertices []mgl32.Vec3
	for i, shown := range m.Shown(hidden, nil) {
		n := &m.Nodes[i]
		if !shown || n.Mesh == nil {
			continue
		}
		m.Palette(i, m.restMatrices(), place, &palette)
		for _, part := range n.Mesh.Parts {
			vertices = part.Deform(&palette, n.Weights, vertices)
			next := uint32(0)
			for v, vertex := range vertices {
				node, most := i, float32(0)
				for ; n.Skin != nil && part.Influences != nil && next < part.InfluenceEnds[v]; next++ {
					if pull := part.Influences[next]; pull.Weight > most {
						node, most = n.Skin.Joints[pull.Joint], pull.Weight
					}
				}
				visit(vertex, node)
			}
		}
	}
}
