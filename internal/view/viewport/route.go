package viewport

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/editor/place"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

const (
	// A Path is drawn in so many pieces for each of its points, up to mostPieces.
	piecesAPoint, mostPieces = 32, 2048
	// leastRoom is the units that a span needs on the picture to offer a new point.
	leastRoom = 14
)

// chosenPoint is the point of a Path of the selected binding that was clicked last.
type chosenPoint struct {
	rig   string
	index int
	// of is the number of points that the Path had, so that an undo does not leave another one chosen.
	of int
}

func (k *sketch) route(r *doc.Rig) {
	route, space := pose.NewArcLengthSpline(r.Points, r.Closed), k.subject.Space()
	curve := make([]vec, min(piecesAPoint*len(r.Points), mostPieces)+1)
	for i := range curve {
		curve[i], _ = route.At(float64(i) / float64(len(curve)-1))
	}
	// passes holds the piece on which the curve goes through each point, and last that of its end.
	passes, piece := []int{}, 0
	for _, point := range r.Points {
		near := func(at vec) bool {
			return at.Sub(vectors.FromDoc(point)).Len() <= 0.51*route.Length()/float64(len(curve)-1)
		}
		piece += max(slices.IndexFunc(curve[piece:], near), 0)
		passes = append(passes, piece)
	}
	passes = append(passes, len(curve)-1)
	for i := range curve {
		curve[i] = space.Point(curve[i])
	}
	k.Wire(k.c, 2, k.ink.Rig, curve)
	for i, point := range r.Points {
		world := space.Point(vectors.FromDoc(point))
		k.Wire(k.c, 1, paint.Fade(k.ink.Rig, 0.4), []vec{world, {world[0], world[1], 0}})
		next := curve[(passes[i]+passes[i+1])/2]
		if i == len(r.Points)-1 && !r.Closed {
			// Past the end, the path can be drawn out.
			_, heading := route.At(1)
			next = world.Add(space.Axes.Mul3x1(heading).Normalize().Mul(3 * leastRoom * k.lens.UnitAt(world)))
		}
		k.newPoint(r, i+1, world, next)
		k.routePoint(r, i, world)
	}
}

func (k *sketch) routePoint(r *doc.Rig, i int, world vec) {
	chosen, colour := chosenPoint{r.ID, i, len(r.Points)}, k.ink.Gizmo
	if k.point == chosen {
		colour = k.ink.Selected
	}
	k.dot(grip{
		name: gripName{"point", r.ID, i}, bias: 4, tip: fmt.Sprintf("Point %d. Drag to move it, with Shift up and down; click it and press Delete to remove it", i+1),
		press: func(p view.Pointer) *view.Drag {
			k.point = chosen
			return k.sliding("Move path point", k.take(k.binding), world, p, func(c *place.Change, by vec) { c.MovePoint(r, i, by) })
		},
	}, world, 4.5, colour)
}

// newPoint offers to add a point i at a place, if that shows apart from the point before it.
func (k *sketch) newPoint(r *doc.Rig, i int, before, world vec) {
	from, _, _ := k.lens.Project(before)
	if at, _, _ := k.lens.Project(world); !(paint.Distance(from, at) >= leastRoom) {
		return
	}
	const label = "Add path point"
	at, shown := k.dot(grip{
		name: gripName{"new point", r.ID, i}, tip: "Click or drag to add a point", bias: 1,
		press: func(p view.Pointer) *view.Drag {
			s := k.take(k.binding)
			k.point, k.hot = chosenPoint{r.ID, i, len(r.Points) + 1}, gripName{}
			drag := k.sliding(label, s, world, p, func(c *place.Change, by vec) { c.AddPoint(r, i, world.Add(by)) })
			drag.Click = func(view.Pointer) {
				k.report(k.apply(label, s, func(c *place.Change) { c.AddPoint(r, i, world) }))
			}
			return drag
		},
	}, world, 4, k.ink.Rig)
	plus := k.ink.Edge
	if k.Light {
		plus = k.ink.Gizmo
	}
	if shown {
		k.c.Line(paint.Pt(at.X-2.3, at.Y), paint.Pt(at.X+2.3, at.Y), 1.2, plus)
		k.c.Line(paint.Pt(at.X, at.Y-2.3), paint.Pt(at.X, at.Y+2.3), 1.2, plus)
	}
}

// chosenRoute returns the Path of the chosen point, or nil.
func (v *View) chosenRoute() *doc.Rig {
	if i := v.selected(); i >= 0 && v.point.of > 0 {
		rigs := v.editor.Session.Document().Bindings[i].Rigs
		if at := slices.IndexFunc(rigs, func(r doc.Rig) bool { return r.ID == v.point.rig && len(r.Points) == v.point.of }); at >= 0 {
			return &rigs[at]
		}
	}
	return nil
}

// HasPoint reports whether a point of a Path is chosen.
func (v *View) HasPoint() bool { return v.chosenRoute() != nil }

// DeletePoint deletes the point that HasPoint reports, and chooses its neighbour, so that a second Delete spares the binding.
func (v *View) DeletePoint() error {
	r, point := v.chosenRoute(), v.point
	err := v.apply("Delete path point", v.take(v.selected()), func(c *place.Change) { c.DeletePoint(r, point.index) })
	if err == nil {
		v.point = chosenPoint{point.rig, max(point.index-1, 0), point.of - 1}
	}
	return err
}
