package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"cueline/internal/character"
	"cueline/internal/pose"
)

// Sizes in centimetres.
const (
	figureHeight = 180
	propHalf     = 20
	cameraLength = 62
)

// The tones of details that show which way a stand-in faces.
const (
	plain = 1
	dim   = 0.72
	dark  = 0.22
)

var (
	figureMesh        = newFigure()
	distantFigureMesh = newDistantFigure()
	propMesh          = newProp()
	sphereMesh        = newSphere(false)
	bulbMesh          = newSphere(true)
	cameraMesh        = newCamera()
	jointMesh         = newJoint()
	boneMesh          = newBone()
)

// newFigure stands on its origin. A visor, a chest and feet show its front.
func newFigure() *character.Mesh {
	m := new(mesh)
	m.loft(plain, upright, 10, round(1, 0, 154, 4, 4), round(1, 0, 159, 9, 8), round(0.5, 0, 168, 11, 9.5),
		round(0, 0, 176, 9, 8), round(0, 0, figureHeight, 4, 3.5))
	m.loft(dark, lying, 4, round(5, 0, 168.5, 2.8, 9), round(13, 0, 168.5, 2.4, 6.5))
	m.loft(dim, upright, 6, round(0, 0, 146, 4.5, 4.5), round(0, 0, 157, 4.5, 4.5))
	m.loft(plain, upright, 8, round(0, 0, 104, 9, 14), round(1.5, 0, 134, 12, 19), round(0, 0, 145, 9.5, 20), round(0, 0, 150, 6, 10))
	m.loft(dim, upright, 8, round(0, 0, 86, 9, 16), round(0, 0, 94, 10.5, 17), round(0, 0, 104, 9, 14))
	for _, side := range []float64{-1, 1} {
		m.loft(plain, upright, 6, round(5, 28*side, 80, 3.5, 3), round(0, 27*side, 113, 4.8, 4.5),
			round(0, 23.5*side, 142, 5.5, 5.5), round(0, 22*side, 147, 3, 3))
		m.loft(dim, upright, 6, round(-1, 10*side, 6, 4.5, 4.5), round(1, 9.5*side, 50, 6.5, 6), round(0, 8.5*side, 88, 8.5, 7.5))
		m.loft(plain, lying, 4, round(-7, 10*side, 4.5, 4.5, 5), round(20, 11*side, 2, 2, 5))
	}
	return m.finished()
}

// newDistantFigure is for a figure too small to show limbs.
func newDistantFigure() *character.Mesh {
	m := new(mesh)
	m.loft(plain, upright, 4, round(0, 0, 0, 7, 12), round(0, 0, 148, 11, 24))
	m.loft(plain, upright, 4, round(0, 0, 154, 10, 9), round(0, 0, figureHeight, 10, 9))
	return m.finished()
}

// newProp is a box with a dark nose.
func newProp() *character.Mesh {
	m := new(mesh)
	m.loft(plain, lying, 4, round(-propHalf, 0, 0, propHalf, propHalf), round(propHalf, 0, 0, propHalf, propHalf))
	m.loft(dark, lying, 4, round(propHalf, 0, 0, 6, 6), round(propHalf+10, 0, 0, 0, 0))
	return m.finished()
}

// newSphere has a radius of one, and is smooth. If it glows, no light shades it.
func newSphere(glows bool) *character.Mesh {
	const levels, sides = 16, 32
	var rings []ring
	for level := range levels + 1 {
		height, radius := math.Sincos(math.Pi * (float64(level)/levels - 0.5))
		rings = append(rings, round(0, 0, height, radius, radius))
	}
	m := new(mesh)
	m.loft(plain, upright, sides, rings...)
	m.parts[0].Normals, m.parts[0].Material.Unlit = m.parts[0].Positions, glows
	if !glows {
		m.parts[0].Colors = chequered(m.parts[0].Positions)
	}
	return m.finished()
}

// chequered darkens every other octant, so that a spin shows.
func chequered(positions []mgl32.Vec3) []mgl32.Vec4 {
	colours := make([]mgl32.Vec4, len(positions))
	for i, p := range positions {
		grey := float32(1)
		if p[0]*p[1] > 0 == (p[2] > 0) {
			grey = 0.35
		}
		colours[i] = mgl32.Vec4{grey, grey, grey, 1}
	}
	return colours
}

// newCamera has its lens on its origin, and reels on top.
func newCamera() *character.Mesh {
	m := new(mesh)
	m.loft(plain, lying, 4, round(-cameraLength, 0, 0, 14, 11), round(-18, 0, 0, 14, 11))
	m.loft(dim, lying, 8, round(-18, 0, 0, 6, 6), round(0, 0, 0, 12, 12))
	for _, x := range []float64{-52, -28} {
		m.loft(dim, crossAxes{{1, 0, 0}, {0, 0, 1}}, 10, round(x, -4, 25, 12, 12), round(x, 4, 25, 12, 12))
	}
	return m.finished()
}

// newJoint has a radius of one, and comes to a point in front.
func newJoint() *character.Mesh {
	m := new(mesh)
	m.loft(plain, lying, 6, round(-1, 0, 0, 0.5, 0.5), round(0, 0, 0, 1, 1), round(1.7, 0, 0, 0, 0))
	return m.finished()
}

// newBone runs from the origin to one along X.
func newBone() *character.Mesh {
	m := new(mesh)
	m.loft(0.85, lying, 4, round(0, 0, 0, 0.2, 0.2), round(0.18, 0, 0, 1, 1), round(1, 0, 0, 0.2, 0.2))
	return m.finished()
}

var shapeCorners = [...][]vec{
	shapeFigure: {{0, 0, figureHeight}, {40, 0, 0}, {-40, 0, 0}, {0, 40, 0}, {0, -40, 0}},
	shapeProp: {
		{-propHalf, -propHalf, -propHalf}, {propHalf, -propHalf, -propHalf}, {-propHalf, propHalf, -propHalf}, {propHalf, propHalf, -propHalf},
		{-propHalf, -propHalf, propHalf}, {propHalf, -propHalf, propHalf}, {-propHalf, propHalf, propHalf}, {propHalf, propHalf, propHalf},
	},
	shapeSphere: {{0, 0, propHalf}, {0, 0, -propHalf}, {propHalf, 0, 0}, {-propHalf, 0, 0}, {0, propHalf, 0}, {0, -propHalf, 0}},
	shapeLight:  {{0, 0, float64(rayEnd) / bulbRadius}},
	shapeJoint:  {{}},
	shapeCamera: {{}, {-cameraLength, 0, 40}},
}

// corners returns points of a stand-in's own space that roughly bound it.
func (s shape) corners() []vec { return shapeCorners[s] }

// place returns where a stand-in is drawn. Scale has no meaning for a camera, a joint or a light.
func (s shape) place(p *pose.Pose) transform {
	if s == shapeCamera || s == shapeJoint || s == shapeLight {
		return p.Rigid()
	}
	return p.Transform
}
