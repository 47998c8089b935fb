package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/model/vectors"
	"cueline/internal/render/paint"
)

const (
	// pickReach is how far, in units, a click may miss a stand-in.
	pickReach = 6
	// Where a ray climbs or falls less than this, the ground is too nearly edge-on to point at.
	grazing = 0.06
	// farthestDrag stops a stand-in dragged to the horizon, as a multiple of its depth.
	farthestDrag = 20
)

// Pick returns the id of the binding whose stand-in or label is at a point of the last picture.
func (s *Stage) Pick(at paint.Point) (bindingID string, ok bool) {
	if i := s.pick(at); i != none {
		return s.scene.nodes[i].binding.ID, true
	}
	return "", false
}

func (s *Stage) pick(at paint.Point) int {
	for _, l := range s.labels {
		if l.plate.Contains(at) {
			return l.node
		}
	}
	found, least := none, pickReach*pickReach+1
	for dy := -pickReach; dy <= pickReach; dy++ {
		for dx := -pickReach; dx <= pickReach; dx++ {
			if i := s.solids.nodeAt(paint.Point{X: at.X + float64(dx), Y: at.Y + float64(dy)}); i != none && dx*dx+dy*dy < least {
				found, least = i, dx*dx+dy*dy
			}
		}
	}
	return found
}

// Subject returns the point that the last picture is about: the middle of the selected binding if that
// is in it, else what shows at its centre, else the middle of the binding that is nearest to its centre.
func (s *drawing) Subject() (point mgl64.Vec3, found bool) {
	centre, least := s.lens.window.Centre(), math.Inf(1)
	for i := range s.poses {
		if !s.shows(i) {
			continue
		}
		s.corners = s.scene.bounds(s.corners[:0], i, s.time, s.place(i))
		low, high := s.corners[0], s.corners[0]
		for _, corner := range s.corners {
			for axis, v := range corner {
				low[axis], high[axis] = min(low[axis], v), max(high[axis], v)
			}
		}
		middle := vectors.Lerp(low, high, 0.5)
		switch at, _, inFront := s.lens.Project(middle); {
		case !inFront || !s.lens.window.Contains(at):
		case i == s.selected:
			return middle, true
		case paint.Distance(at, centre) < least:
			point, found, least = middle, true, paint.Distance(at, centre)
		}
	}
	if node, nearness := s.solids.nearest(centre); node != none && s.lens.far == 0 {
		return s.lens.eye.Point(vec{1 / nearness, 0, 0}), true
	}
	return point, found
}

// PlaneDrag turns the pointer's travel into that of a point of the world. It keeps the
// view that it began with, so the document may change under it.
type PlaneDrag struct {
	lens   Lens
	origin vec
	// The current leg began when the direction last changed.
	vertical   bool
	legPointer paint.Point
	legOffset  vec
	pointer    paint.Point
	offset     vec
}

// StartDrag grabs a point of the world, with the pointer anywhere.
func (l *Lens) StartDrag(world mgl64.Vec3, pointer paint.Point) *PlaneDrag {
	return &PlaneDrag{lens: *l, origin: world, legPointer: pointer, pointer: pointer}
}

// To returns how far the point has gone. It moves level with the ground, or in an orthographic view across
// the picture; or else straight up and down. A change between the two goes on from where the point is.
func (d *PlaneDrag) To(at paint.Point, vertical bool) mgl64.Vec3 {
	if vertical != d.vertical {
		d.vertical, d.legPointer, d.legOffset = vertical, d.pointer, d.offset
	}
	from := d.origin.Add(d.legOffset)
	dx := at.X - d.legPointer.X
	dy := at.Y - d.legPointer.Y
	move := d.slide
	if vertical {
		move = d.lift
	}
	if offset := d.legOffset.Add(move(from, dx, dy)); vectors.Finite(offset) {
		d.pointer, d.offset = at, offset
	}
	return d.offset
}

// slide returns the move that shifts a point by so much on the canvas.
func (d *PlaneDrag) slide(from vec, dx, dy float64) vec {
	if d.lens.far > 0 {
		return d.lens.eye.Axes.Mul3x1(vec{0, dx, -dy}).Mul(d.lens.UnitAt(from))
	}
	at, depth, inFront := d.lens.Project(from)
	if _, ray := d.lens.Ray(at); !inFront || math.Abs(ray.Normalize()[2]) < grazing {
		ahead := d.lens.eye.Axes.Col(0)
		move := d.lens.eye.Axes.Col(1).Mul(dx).Sub(ahead.Mul(dy)).Mul(d.lens.UnitAt(from))
		return vec{move[0], move[1], 0}
	}
	eye, ray := d.lens.Ray(paint.Point{X: at.X + dx, Y: at.Y + dy})
	reach := (from[2] - eye[2]) / ray[2]
	if !(reach > 0 && reach < farthestDrag*depth) {
		reach = farthestDrag * depth
	}
	move := eye.Add(ray.Mul(reach)).Sub(from)
	return vec{move[0], move[1], 0}
}

// lift returns the upright move that shifts a point by dy on the canvas.
func (d *PlaneDrag) lift(from vec, _, dy float64) vec {
	p, up := d.lens.view.Point(from), d.lens.view.Axes.Col(2)
	// Solve (p.z + h·up.z) / (p.x + h·up.x) = rise for the height h.
	rise := p[2]/p[0] - dy/d.lens.focal
	if rate := up[2] - rise*up[0]; d.lens.far == 0 && p[0] >= d.lens.near && rate > 3*grazing {
		return vec{0, 0, (rise*p[0] - p[2]) / rate}
	}
	return vec{0, 0, -dy * d.lens.UnitAt(from)}
}
