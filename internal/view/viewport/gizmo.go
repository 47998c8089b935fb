package viewport

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"cueline/doc"
	"cueline/internal/editor/place"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
)

// Steps to which Control snaps.
const (
	snapCentimetres = 10
	snapDegrees     = 15
	snapScale       = 0.1
)

// partID tells a gizmo part from the others, from one picture to the next.
type partID struct {
	kind, rig string
	number    int
}

// gizmoPart is something on the picture that the pointer can take.
type gizmoPart struct {
	name partID
	tip  string
	// outline is a point or a line. Within bias of it, the part wins over any that has less.
	outline []paint.Point
	bias    float64
	press   func(p view.Pointer) *view.Drag
}

// partAt returns the nearest part in reach, or nil.
func partAt(parts []gizmoPart, at paint.Point) (nearest *gizmoPart) {
	least := math.Inf(1)
	for i := range parts {
		g, far := &parts[i], math.Inf(1)
		for n, to := range g.outline {
			if d := distanceToSegment(at, g.outline[max(n-1, 0)], to); d < far {
				far = d
			}
		}
		if far <= view.HitRadius && far-g.bias < least {
			nearest, least = g, far-g.bias
		}
	}
	return nearest
}

func distanceToSegment(p, a, b paint.Point) float64 {
	dx, dy, fraction := b.X-a.X, b.Y-a.Y, 0.0
	if square := dx*dx + dy*dy; square > 0 {
		fraction = min(max(((p.X-a.X)*dx+(p.Y-a.Y)*dy)/square, 0), 1)
	}
	return paint.Distance(p, paint.Pt(a.X+fraction*dx, a.Y+fraction*dy))
}

// gizmoPainter draws the gizmos of one binding over the picture, and gathers their parts.
type gizmoPainter struct {
	*View
	c       *paint.Canvas
	lens    *stage.Lens
	colours stage.Colours
	// subject is for drawing. A press grabs the binding afresh.
	subject *place.Subject
	binding int
}

func (v *View) drawGizmos(c *paint.Canvas) {
	v.parts = v.parts[:0]
	if v.picking != nil || v.editor.Session.Playing() && v.ThroughCamera || v.showsClean() && !v.pointerInside {
		return
	}
	of := func(binding int) *gizmoPainter {
		return &gizmoPainter{v, c.Clipped(v.Lens().Window()), v.Lens(), v.Colours(), v.subjectAt(binding, v.editor.Time()), binding}
	}
	if i := v.viewer(); i != pose.None && (i == v.selected() || !v.showsClean()) {
		of(i).framing()
	}
	if i := v.selected(); i != session.None && i != v.viewer() {
		k := of(i)
		kind := k.subject.Binding().Kind
		hidden := kind == doc.BindingCamera && v.viewer() != pose.None // one camera's picture shows no other
		if joint := v.jointNode(); joint != pose.None {
			k.drawJointGizmos(joint)
		} else if k.subject.Has(kinds.Location) && kind != doc.BindingGlobal && !hidden {
			k.pathKeys()
			k.rigs()
			k.drawTransformGizmo()
		}
	}
}

// offer adds a gizmo part, and returns the colour to draw it in.
func (k *gizmoPainter) offer(g gizmoPart, colour color.NRGBA) color.NRGBA {
	k.parts = append(k.parts, g)
	k.Room().TakeAround(view.HitRadius, g.outline...)
	if g.name == k.hovered {
		return hoverColour
	}
	return colour
}

var hoverColour = color.NRGBA{R: 255, G: 224, B: 64, A: 255}

// dot offers a round part at a point of the world.
func (k *gizmoPainter) dot(g gizmoPart, world vec, radius float64, colour color.NRGBA) (at paint.Point, shown bool) {
	at, _, inFront := k.lens.Project(world)
	if !inFront || !k.lens.Window().Contains(at) {
		return at, false
	}
	g.outline = []paint.Point{at}
	k.c.Disc(at, radius+1.3, k.colours.Edge)
	k.c.Disc(at, radius, k.offer(g, colour))
	return at, true
}

// sliding returns a drag of a point of the world over the ground, or with Shift up and down.
func (v *View) sliding(label string, s *place.Subject, from vec, p view.Pointer, move func(c *place.Change, by vec)) *view.Drag {
	lens := v.Lens()
	slide := lens.StartDrag(from, p.Point)
	return v.editing(label, s, func(p view.Pointer, c *place.Change) string {
		by := slide.To(p.Point, p.Shift)
		for axis := range by {
			by[axis] = snapped(by[axis], from[axis], lens.UnitAt(from), p.Control)
		}
		move(c, by)
		return describeMove(by)
	})
}

// snapped rounds a move from a place on an axis: to the grid if it snaps, and else to digits that the pointer can mean.
func snapped(by, from, unit float64, snaps bool) float64 {
	if snaps && math.Abs(by) > 1e-9 {
		return rounded(from+by, snapCentimetres) - from
	}
	return rounded(by, math.Pow(10, math.Floor(math.Log10(min(unit, 1)))))
}

func rounded(v, step float64) float64 { return math.Round(v/step) * step }

const axisNames = "XYZ"

func describeMove(by vec) string {
	var parts []string
	for axis, length := range by {
		if math.Abs(length) > 1e-9 {
			parts = append(parts, fmt.Sprintf("%c %+.6g cm", axisNames[axis], rounded(length, 0.01)))
		}
	}
	return strings.Join(parts, "   ")
}

// dragBody moves a binding by its own shape. On an Orbit it goes round the ring.
func (v *View) dragBody(s *place.Subject, p view.Pointer) *view.Drag {
	if r := s.Mover(); r != nil && r.Kind == doc.RigOrbit {
		return v.swinging(s, r, p)
	}
	return v.sliding("Move in viewport", s, s.Pose.Origin, p, (*place.Change).Move)
}

// pathKeys offers the keys of the motion path, which the stage has drawn.
func (k *gizmoPainter) pathKeys() {
	if exporting(k.editor) || k.subject.Mover() != nil || k.subject.Framer() != nil {
		return // the path is not that of its keys
	}
	scene := k.editor.Scene()
	for track := range scene.PropertyTracks(k.binding, doc.PathLocation).Tracks() {
		if k.editor.Session.Document().Tracks[track].OnEdit && scene.HasEdit() {
			return // its frames are not those of the path
		}
	}
	for _, key := range k.PathKeys() {
		at, _, _ := k.lens.Project(key.World)
		name := partID{kind: "key", number: int(key.Frame)}
		press := func(p view.Pointer) *view.Drag {
			s := k.subjectAt(k.binding, scene.Frame(key.Frame))
			s.AutoKey = true
			drag := k.sliding("Move key in viewport", s, key.World, p, (*place.Change).Move)
			drag.Click = func(view.Pointer) { k.editor.Session.Scrub(key.Frame) }
			return drag
		}
		tip := fmt.Sprintf("Key on frame %g. Drag to move it, with Shift up and down; click to go there", key.Frame)
		if k.offer(gizmoPart{name, tip, []paint.Point{at}, 2, press}, k.colours.Selected) == hoverColour {
			k.c.Diamond(at, 7.5, k.colours.Edge)
			k.c.Diamond(at, 6, hoverColour)
		}
	}
}
