package viewport

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/editor/place"
	"cueline/internal/model/vectors"
	"cueline/internal/render/paint"
	"cueline/internal/rigs"
	"cueline/internal/view"
)

const (
	// A Path is drawn in so many pieces for each of its points, up to maxSegments.
	segmentsPerPoint, maxSegments = 32, 2048
	// leastRoom is the units that a span needs on the picture to offer a new point.
	leastRoom = 14
)

// selectedPoint is the point of a Path of the selected binding that was clicked last.
type selectedPoint struct {
	rig   string
	index int
	// of is the number of points that the Path had, so that an undo does not leave another one selected.
	of int
}

func (k *gizmoPainter) drawPath(r *doc.Rig) {
	spline, space := rigs.NewArcLengthSpline(r.Points, r.Closed), k.subject.Space()
	curve := make([]vec, min(segmentsPerPoint*len(r.Points), maxSegments)+1)
	for i := range curve {
		curve[i], _ = spline.At(float64(i) / float64(len(curve)-1))
	}
	// passes holds the piece on which the curve goes through each point, and last that of its end.
	passes, piece := []int{}, 0
	for _, point := range r.Points {
		near := func(at vec) bool {
			return at.Sub(vectors.FromDoc(point)).Len() <= 0.51*spline.Length()/float64(len(curve)-1)
		}
		piece += max(slices.IndexFunc(curve[piece:], near), 0)
		passes = append(passes, piece)
	}
	passes = append(passes, len(curve)-1)
	for i := range curve {
		curve[i] = space.Point(curve[i])
	}
	k.Wire(k.c, 2, k.colours.Rig, curve)
	for i, point := range r.Points {
		world := space.Point(vectors.FromDoc(point))
		k.Wire(k.c, 1, paint.Fade(k.colours.Rig, 0.4), []vec{world, {world[0], world[1], 0}})
		next := curve[(passes[i]+passes[i+1])/2]
		if i == len(r.Points)-1 && !r.Closed {
			// Past the end, the path can be drawn out.
			_, heading := spline.At(1)
			next = world.Add(space.Axes.Mul3x1(heading).Normalize().Mul(3 * leastRoom * k.lens.UnitAt(world)))
		}
		k.newPoint(r, i+1, world, next)
		k.pathPoint(r, i, world)
	}
}

func (k *gizmoPainter) pathPoint(r *doc.Rig, i int, world vec) {
	selected, colour := selectedPoint{r.ID, i, len(r.Points)}, k.colours.Gizmo
	if k.point == selected {
		colour = k.colours.Selected
	}
	k.dot(gizmoPart{
		name: partID{"point", r.ID, i}, bias: 4,
		tip: fmt.Sprintf("Point %d. Drag to move it, with Shift up and down; click it and press %s to remove it",
			i+1, k.editor.KeyFor("edit.delete")),
		press: func(p view.Pointer) *view.Drag {
			k.point = selected
			return k.sliding("Move path point", k.subjectNow(k.binding), world, p, func(c *place.Change, by vec) { c.MovePoint(r, i, by) })
		},
	}, world, 4.5, colour)
}

// newPoint offers to add a point i at a place, if that shows apart from the point before it.
func (k *gizmoPainter) newPoint(r *doc.Rig, i int, before, world vec) {
	from, _, _ := k.lens.Project(before)
	if at, _, _ := k.lens.Project(world); !(paint.Distance(from, at) >= leastRoom) {
		return
	}
	const label = "Add path point"
	at, shown := k.dot(gizmoPart{
		name: partID{"new point", r.ID, i}, tip: "Click or drag to add a point", bias: 1,
		press: func(p view.Pointer) *view.Drag {
			s := k.subjectNow(k.binding)
			k.point, k.hovered = selectedPoint{r.ID, i, len(r.Points) + 1}, partID{}
			drag := k.sliding(label, s, world, p, func(c *place.Change, by vec) { c.AddPoint(r, i, world.Add(by)) })
			drag.Click = func(view.Pointer) {
				k.report(k.apply(label, s, func(c *place.Change) { c.AddPoint(r, i, world) }))
			}
			return drag
		},
	}, world, 4, k.colours.Rig)
	plus := k.colours.Edge
	if k.Light {
		plus = k.colours.Gizmo
	}
	if shown {
		k.c.Line(paint.Pt(at.X-2.3, at.Y), paint.Pt(at.X+2.3, at.Y), 1.2, plus)
		k.c.Line(paint.Pt(at.X, at.Y-2.3), paint.Pt(at.X, at.Y+2.3), 1.2, plus)
	}
}

// selectedPath returns the Path of the selected point, or nil.
func (v *View) selectedPath() *doc.Rig {
	if i := v.selected(); i >= 0 && v.point.of > 0 {
		rigs := v.editor.Session.Document().Bindings[i].Rigs
		if at := slices.IndexFunc(rigs, func(r doc.Rig) bool { return r.ID == v.point.rig && len(r.Points) == v.point.of }); at >= 0 {
			return &rigs[at]
		}
	}
	return nil
}

// HasPoint reports whether a point of a Path is selected.
func (v *View) HasPoint() bool { return v.selectedPath() != nil }

// DeletePoint deletes the point that HasPoint reports, and selects its neighbour, so that a second Delete spares the binding.
func (v *View) DeletePoint() error {
	r, point := v.selectedPath(), v.point
	err := v.apply("Delete path point", v.subjectNow(v.selected()), func(c *place.Change) { c.DeletePoint(r, point.index) })
	if err == nil {
		v.point = selectedPoint{point.rig, max(point.index-1, 0), point.of - 1}
	}
	return err
}
