package viewport

import (
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
	"cueline/internal/editor/posing"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
)

// Onion skins and trails have one colour before the playhead, and another after it.
var (
	pastColour   = color.NRGBA{R: 205, G: 130, B: 255, A: 255}
	futureColour = color.NRGBA{R: 240, G: 225, B: 110, A: 255}
)

// onionStepSeconds is the time between two onion skins.
const onionStepSeconds = 2.0 / 15

// onionSkins returns those to draw: two on each side of the playhead, within the sequence.
func (v *View) onionSkins(now pose.Time) (skins []stage.OnionSkin) {
	if !v.ShowOnionSkins || v.editor.Session.Playing() || exporting(v.editor) || !v.HasCharacter() {
		return nil
	}
	d := v.editor.Session.Document()
	step := max(math.Round(d.Rate.Frames(onionStepSeconds)), 1)
	for _, steps := range [...]float64{-1, 1, -2, 2} {
		colour := futureColour
		if steps < 0 {
			colour = pastColour
		}
		if frame := now.Scene + steps*step; frame >= 0 && frame <= float64(d.Duration) {
			skins = append(skins, stage.OnionSkin{Time: v.editor.Scene().Frame(frame), Colour: paint.Fade(colour, 0.7-0.2*math.Abs(steps))})
		}
	}
	return skins
}

// drawJointGizmos draws the skeleton, and the selected joint's trail and rings.
func (k *gizmoPainter) drawJointGizmos(selected int) {
	c := k.characterAt(k.editor.Time())
	if k.ShowTrail {
		k.drawTrail(c.Trail(selected))
	}
	k.drawSkeleton(c, selected)
	h := transformGizmo{gizmoPainter: k, origin: c.Location(selected), channels: c.GimbalAxes(selected)}
	h.axes = h.channels
	if k.LocalAxes {
		h.axes = c.Axes(selected)
	}
	if k.Tool != Select && h.project() {
		h.drawRotate(func(axis int, angle func(view.Pointer) float64) *view.Drag {
			return h.rotatingJoint(selected, axis, angle)
		})
	}
}

func (k *gizmoPainter) drawTrail(trail []posing.TrailPoint) {
	now := k.editor.Time().Scene
	var last paint.Point
	lastShown := false
	for _, point := range trail {
		at, _, shown := k.lens.Project(point.Location)
		colour := futureColour
		if float64(point.Frame) <= now {
			colour = pastColour
		}
		if shown && lastShown {
			k.c.Line(last, at, 1.3, colour)
		}
		if shown && point.Key {
			k.c.Diamond(at, 5, k.colours.Edge)
			k.c.Diamond(at, 3.6, colour)
		} else if shown {
			k.c.Disc(at, 1.9, colour)
		}
		last, lastShown = at, shown
	}
}

func (k *gizmoPainter) drawSkeleton(c *posing.Character, selected int) {
	m, joints := c.Model, posing.Joints(c.Model)
	openEnd, _ := posing.LimbEnd(m, selected)
	var shown []int
	for _, node := range joints {
		// Fingers and toes would hide their hand or foot, so they show only once that is selected.
		if end, found := posing.LimbEnd(m, node); !found || end == node || end == openEnd {
			shown = append(shown, node)
		}
	}
	for _, node := range shown {
		if parent := posing.Nearest(m, joints, m.Nodes[node].Parent); parent != pose.None {
			k.drawBone(c.Location(parent), c.Location(node), parent == selected)
		}
	}
	for _, node := range shown {
		name := posing.Label(m, node)
		part := gizmoPart{name: partID{kind: "joint", number: node}, tip: name, bias: -2}
		radius, colour := 2.3, k.colours.Gizmo
		if end, _ := posing.LimbEnd(m, node); end == node || isHips(m, node) {
			part.tip, part.bias = name+". Drag to move it", 4
			radius, colour = 4.5, k.colours.Rig
		}
		if node == selected {
			radius, colour = max(radius, 3.5), k.colours.Selected
		}
		part.press = func(p view.Pointer) *view.Drag { return k.pressDot(node, p) }
		k.dot(part, c.Location(node), radius, colour)
	}
}

func isHips(m *pose.Model, node int) bool {
	_, err := m.Humanoid()
	return err == nil && m.Roles().Node(humanoid.Hips) == node
}

func (k *gizmoPainter) drawBone(from, to vec, selected bool) {
	start, _, startShown := k.lens.Project(from)
	end, _, endShown := k.lens.Project(to)
	if !startShown || !endShown {
		return
	}
	colour := paint.Fade(k.colours.Gizmo, 0.8)
	if selected {
		colour = k.colours.Selected
	}
	k.c.Line(start, end, 3.2, paint.Fade(k.colours.Edge, 0.5))
	k.c.Line(start, end, 1.4, colour)
}

// pressDot selects a joint on a click. A drag moves its dot, which for most joints swings the bone above it.
func (v *View) pressDot(node int, p view.Pointer) *view.Drag {
	c := v.characterAt(v.wholeFrame())
	hit := posing.Hit{Joint: node, Point: c.Location(node)}
	parent := posing.Nearest(c.Model, posing.Joints(c.Model), c.Model.Nodes[node].Parent)
	if end, _ := posing.LimbEnd(c.Model, node); end != node && !isHips(c.Model, node) && parent != pose.None {
		hit.Joint = parent
	}
	drag := v.steerFreeView(p)
	if v.Tool != Select {
		drag = v.dragJoint(c, hit, p)
	}
	drag.Click = func(view.Pointer) { v.selectJoint(c, node) }
	return drag
}

// dragJoint returns the drag of a point of the body across the picture. A hand, a foot or the hips move, and any other bone swings.
func (v *View) dragJoint(c *posing.Character, hit posing.Hit, pressed view.Pointer) *view.Drag {
	lens, node := v.Lens(), hit.Joint
	end, isEnd := posing.LimbEnd(c.Model, node)
	if isEnd {
		node = end
	}
	return v.posingDrag("Pose in viewport", c, func(p view.Pointer, ch *posing.Change) string {
		v.joint = selectedJoint{c.Binding().ID, c.Model.Ref(node)}
		dx, dy := view.Travel(pressed, p)
		by := lens.Eye().Axes.Mul3x1(vec{0, dx, -dy}).Mul(lens.UnitAt(hit.Point))
		switch {
		case isEnd:
			ch.MoveLimb(node, by)
		case isHips(c.Model, node):
			ch.MoveHips(by)
		default:
			ch.Swing(node, hit.Point, hit.Point.Add(by))
		}
		return posing.Label(c.Model, node)
	})
}

func (h *transformGizmo) rotatingJoint(node, axis int, angle func(view.Pointer) float64) *view.Drag {
	return h.posingDrag("Rotate joint", h.characterAt(h.wholeFrame()), func(p view.Pointer, ch *posing.Change) string {
		degrees := angle(p)
		if h.LocalAxes {
			ch.Rotate(node, mgl64.QuatRotate(mgl64.DegToRad(degrees), h.axes.Col(axis)))
		} else {
			ch.RotateChannel(node, axis, degrees)
		}
		return fmt.Sprintf("%s %+.5g°", h.ringName(axis), degrees+0)
	})
}
