package stage

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/model/vectors"
	"cueline/internal/render/paint"
	"cueline/internal/render/raster"
)

// Sizes on the canvas, in logical units.
const (
	// A figure shorter than this has no limbs, no arrow and no shadow.
	detailedFigure = 22
	jointRadius    = 2.8
	boneRadius     = 2.8
	leastCamera    = 20
	axisLength     = 26
)

const (
	// A crowd of more figures than this shows limbs only on those that are large.
	crowd = 64
	// Beyond this many cameras, only the current and the selected one have a frustum.
	maxFrustums = 8
)

func (s *drawing) addSolids() {
	for i := range s.poses {
		if s.shows(i) && s.scene.nodes[i].shape != shapeModel {
			s.addStandIn(i)
		}
	}
	// Models come last, so that they never take the room of a stand-in.
	for i := range s.poses {
		if s.shows(i) && s.scene.nodes[i].shape == shapeModel && !s.addModel(i) {
			s.addStandIn(i)
		}
	}
}

func (s *drawing) addStandIn(i int) {
	look := raster.Instance{Owner: i, Tint: s.colour(i)}
	add := func(m *character.Mesh, place transform) { s.solids.AddMesh(m, place.Matrix(), look) }
	switch place := s.place(i); s.scene.nodes[i].standIn {
	case shapeFigure:
		look.CastsShadow = s.detailed(i)
		if look.CastsShadow {
			add(figureMesh, place)
		} else {
			add(distantFigureMesh, place)
		}
	case shapeProp:
		look.CastsShadow = true
		add(propMesh, place)
	case shapeSphere:
		look.CastsShadow = true
		add(sphereMesh, resized(place, propHalf))
	case shapeLight:
		look.Tint = s.bulbColour(i)
		add(bulbMesh, place)
	case shapeCamera:
		add(cameraMesh, place)
	case shapeJoint:
		add(jointMesh, place)
		s.addBone(i)
	case shapeNone, shapeModel:
	}
}

// place returns where node i is drawn. Joints and lights keep one size on the canvas, and cameras a least size.
func (s *drawing) place(i int) transform {
	shape := s.scene.nodes[i].standIn
	place := shape.place(&s.poses[i])
	if shape == shapeLight {
		return resized(place, bulbRadius*s.lens.UnitAt(place.Origin))
	}
	if shape == shapeJoint {
		return resized(place, jointRadius*s.lens.UnitAt(place.Origin))
	}
	if shape == shapeCamera {
		return resized(place, max(1, leastCamera*s.lens.UnitAt(place.Origin)/cameraLength))
	}
	return place
}

func (s *drawing) detailed(i int) bool {
	least := float64(detailedFigure)
	if len(s.poses) > crowd {
		least *= 3
	}
	world := &s.poses[i].Transform
	return i == s.selected || figureHeight*world.Axes.Col(2).Len() >= least*s.lens.UnitAt(world.Origin)
}

// addBone links a joint to its parent. The bone is the parent's, since that is what turns it.
func (s *drawing) addBone(i int) {
	parent := s.scene.nodes[i].parent
	if parent == none || s.scene.nodes[parent].shape != shapeJoint {
		return
	}
	from := s.poses[parent].Origin
	along := s.poses[i].Origin.Sub(from)
	side := along.Cross(vec{0.36, 0.48, 0.8}).Normalize()
	if !vectors.Finite(side) {
		side = vec{0.8, -0.6, 0}
	}
	radius := min(along.Len()/9, boneRadius*s.lens.UnitAt(from))
	if from == s.poses[s.scene.nodes[i].root].Origin {
		// The link from a rig's origin to its hips would otherwise look like one more leg.
		radius /= 5
	}
	axes := mgl64.Mat3FromCols(along, side.Mul(radius), along.Normalize().Cross(side).Mul(radius))
	s.solids.AddMesh(boneMesh, transform{Axes: axes, Origin: from}.Matrix(), raster.Instance{Owner: parent, Tint: s.colour(parent)})
}

var arrowOutline = []vec{{44, -15, 0}, {70, 0, 0}, {44, 15, 0}, {50, 0, 0}}

// drawFootprints puts an arrow on the ground under each figure, which shows its facing.
func (s *drawing) drawFootprints(c *paint.Canvas) {
	drawn := 0
	for i := range s.poses {
		if drawn == crowd {
			return
		}
		if s.scene.nodes[i].shape != shapeFigure || !s.shows(i) || !s.detailed(i) {
			continue
		}
		flat := transform{Axes: mgl64.Diag3(vec{1, 1, 0})}
		flat = flat.Of(s.poses[i].Transform)
		s.fillOnGround(c, &flat, arrowOutline, paint.Fade(s.colour(i), 0.85))
		drawn++
	}
}

func (s *drawing) fillOnGround(c *paint.Canvas, place *transform, outline []vec, colour color.NRGBA) {
	s.outline = s.outline[:0]
	for _, p := range outline {
		at, _, inFront := s.lens.Project(place.Point(p))
		if !inFront {
			return
		}
		s.outline = append(s.outline, at)
	}
	c.FillPolygon(s.outline, colour)
}

// drawFrustums shows what each camera sees, with a line down to the ground to show its height.
func (s *drawing) drawFrustums(c *paint.Canvas) {
	drawn := 0
	for i := range s.poses {
		if s.scene.nodes[i].shape != shapeCamera || !s.shows(i) || drawn >= maxFrustums && i != s.camera && i != s.selected {
			continue
		}
		drawn++
		place, spread := s.place(i), vectors.HalfViewWidth(s.poses[i].Keyed.FieldOfView)
		// The edges keep their length, so that a wide lens does not fill the stage.
		depth := 3 * cameraLength / math.Hypot(1, spread)
		corner := func(right, up float64) vec {
			return place.Point(vec{depth, right * depth * spread, up * depth * spread / s.aspect()})
		}
		apex, colour := place.Origin, s.colour(i)
		s.Wire(c, 1.1, paint.Fade(colour, 0.85),
			[]vec{apex, corner(-1, 1), corner(1, 1), apex, corner(1, -1), corner(-1, -1), apex},
			[]vec{corner(-1, 1), corner(-1, -1)}, []vec{corner(1, 1), corner(1, -1)},
			[]vec{corner(-0.3, 1), corner(0, 1.4), corner(0.3, 1)})
		foot, arm := vec{apex[0], apex[1], 0}, 5*s.lens.UnitAt(apex)
		s.Wire(c, 1, paint.Fade(colour, 0.35), []vec{apex, foot},
			[]vec{foot.Sub(vec{arm, 0, 0}), foot.Add(vec{arm, 0, 0})}, []vec{foot.Sub(vec{0, arm, 0}), foot.Add(vec{0, arm, 0})})
	}
}

// drawSelectedAxes shows how a selected joint is turned, which its small stand-in barely can.
func (s *drawing) drawSelectedAxes(c *paint.Canvas) {
	if s.selected == none || s.scene.nodes[s.selected].shape != shapeJoint || !s.shows(s.selected) {
		return
	}
	place := s.poses[s.selected].Rigid()
	for axis, colour := range s.palette.axes {
		tip := place.Origin.Add(place.Axes.Col(axis).Mul(axisLength * s.lens.UnitAt(place.Origin)))
		s.Wire(c, 1.5, colour, []vec{place.Origin, tip})
	}
}
