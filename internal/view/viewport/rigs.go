package viewport

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/editor/place"
	"cueline/internal/render/paint"
	"cueline/internal/rigs"
	"cueline/internal/view"
	"cueline/internal/view/words"
)

func (k *gizmoPainter) rigs() {
	list, holder := k.subject.Binding().Rigs, k.subject.Holder()
	for i := range list {
		r := &list[i]
		anchor, target, found := k.subject.Target(r)
		kind := rigs.Of(r.Kind)
		if kind.Gizmo.Has(rigs.SplineGizmo) && len(r.Points) > 0 {
			k.drawPath(r)
		}
		for _, head := range k.subject.Heads(r) {
			k.dashes(k.subject.Pose.Origin, head)
		}
		if !found {
			continue
		}
		if kind.Gizmo.Has(rigs.RingGizmo) {
			k.orbit(r, target)
		}
		if kind.Gizmo.Has(rigs.SightGizmo) {
			k.dashes(k.subject.Source(r), target)
		}
		if kind.Gizmo.Has(rigs.TargetGizmo) {
			k.target(r, anchor, target, "the point that it "+kind.Verb)
		}
		if kind.Gizmo.Has(rigs.HolderGizmo) && r == holder {
			k.link(r, target)
		}
	}
}

func (k *gizmoPainter) dashes(from, to vec) {
	const count = 16
	var lines [][]vec
	for dash := range count {
		at := func(fraction float64) vec { return from.Add(to.Sub(from).Mul((float64(dash) + fraction) / count)) }
		lines = append(lines, []vec{at(0.2), at(0.8)})
	}
	k.Wire(k.c, 1.4, k.colours.Rig, lines...)
}

func (k *gizmoPainter) link(r *doc.Rig, target vec) {
	k.dashes(k.subject.Pose.Origin, target)
	at, _, inFront := k.lens.Project(target)
	if !inFront || !k.lens.Window().Contains(at) {
		return
	}
	k.c.Diamond(at, 6.5, k.colours.Edge)
	k.c.Diamond(at, 5, k.colours.Rig)
	name := words.Target(k.editor.Scene(), r.TargetBindingID, r.TargetNode)
	k.Note(k.c, paint.Pt(at.X+gizmoSize+12, at.Y), "held by "+name)
}

// target offers a rig's target. Rigs whose targets are at one place move together, as a crane's Orbit and LookAt do.
func (k *gizmoPainter) target(r *doc.Rig, anchor, target vec, what string) {
	k.Wire(k.c, 1, paint.Fade(k.colours.Rig, 0.7), []vec{anchor, target})
	press := func(p view.Pointer) *view.Drag {
		s := k.subjectNow(k.binding)
		return k.sliding("Move target", s, target, p, func(c *place.Change, by vec) {
			for i := range s.Binding().Rigs {
				other := &s.Binding().Rigs[i]
				if _, at, found := s.Target(other); other.ID == r.ID || found && at == target && other.Kind != doc.RigAttach {
					c.Offset(other, by)
				}
			}
		})
	}
	k.dot(gizmoPart{name: partID{kind: "target", rig: r.ID}, tip: "Move " + what + "; with Shift, up and down", bias: 4, press: press},
		target, 4.5, k.colours.Rig)
}

func (k *gizmoPainter) orbit(r *doc.Rig, target vec) {
	axes, arm := k.subject.SceneAxes(), k.subject.Arm(r)
	var ring []vec
	for piece := range 2*ringSegments + 1 {
		ring = append(ring, target.Add(axes.Mul3(mgl64.Rotate3DZ(math.Pi*float64(piece)/ringSegments)).Mul3x1(arm)))
	}
	arm = axes.Mul3x1(arm)
	k.Wire(k.c, 1.6, k.colours.Rig, ring, []vec{target, target.Add(arm)})
	k.dot(gizmoPart{
		name: partID{kind: "swing", rig: r.ID}, tip: "Swing round the ring; with Shift, up and down", bias: 4,
		press: func(p view.Pointer) *view.Drag { return k.swinging(k.subjectNow(k.binding), r, p) },
	}, target.Add(arm), 4, k.colours.Gizmo)
	const fraction = 0.6
	k.dot(gizmoPart{
		name: partID{kind: "reach", rig: r.ID}, tip: "Set the distance", bias: 3,
		press: func(pressed view.Pointer) *view.Drag {
			line := along(k.lens, pressed.Point, target.Add(arm.Mul(fraction)), arm.Normalize())
			return k.editing("Orbit", k.subjectNow(k.binding), func(p view.Pointer, c *place.Change) string {
				by := snapped(line(p.Point)/fraction, arm.Len(), k.lens.UnitAt(target), p.Control)
				c.Reach(r, by)
				return fmt.Sprintf("%.5g cm", max(arm.Len()+by, 0))
			})
		},
	}, target.Add(arm.Mul(fraction)), 3.5, k.colours.Gizmo)
}

func (v *View) swinging(s *place.Subject, r *doc.Rig, p view.Pointer) *view.Drag {
	slide := v.Lens().StartDrag(s.Pose.Origin, p.Point)
	return v.editing("Orbit", s, func(p view.Pointer, c *place.Change) string {
		c.Swing(r, slide.To(p.Point, p.Shift))
		return ""
	})
}

// framing offers, in a camera's own picture, the place where its LookAt keeps the target.
func (k *gizmoPainter) framing() {
	r, w := k.subject.Aimer(), k.lens.Window()
	if r == nil {
		return
	}
	at := paint.Pt(w.Centre().X+k.subject.Number(r, "screenX")*w.W/2, w.Centre().Y-k.subject.Number(r, "screenY")*w.H/2)
	colour := k.offer(gizmoPart{
		name: partID{kind: "framing"}, tip: "Place the target in the picture. Hold Ctrl to snap to thirds", outline: []paint.Point{at}, bias: 4,
		press: func(pressed view.Pointer) *view.Drag {
			s := k.subjectNow(k.binding)
			return k.editing("Frame target", s, func(p view.Pointer, c *place.Change) string {
				right, up := (p.X-pressed.X)/(w.W/2), (pressed.Y-p.Y)/(w.H/2)
				if x, y := s.Number(r, "screenX"), s.Number(r, "screenY"); p.Control {
					right, up = rounded(x+right, 1.0/3)-x, rounded(y+up, 1.0/3)-y
				}
				c.Frame(r, right, up)
				return ""
			})
		},
	}, k.colours.Rig)
	for _, direction := range [...]paint.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		from, to := paint.Pt(at.X+3.5*direction.X, at.Y+3.5*direction.Y), paint.Pt(at.X+8*direction.X, at.Y+8*direction.Y)
		k.c.Line(from, to, 3.5, k.colours.Edge)
		k.c.Line(from, to, 1.6, colour)
	}
}
