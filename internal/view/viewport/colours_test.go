package viewport

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/model/vectors"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
	"cueline/internal/view/viewtest"
)

// pressable returns a place on a gizmo's axis that no other lies over, the way along it there, and the colour drawn on it.
func pressable(v *View, name partID) (at, direction paint.Point, colour color.NRGBA, found bool) {
	const scale = 4
	img := image.NewRGBA(image.Rect(0, 0, 640*scale, 360*scale))
	v.hovered = partID{}
	v.Draw(img, scale)
	for _, g := range v.parts {
		for n := 1; g.name == name && n < len(g.outline); n++ {
			a, b := g.outline[n-1], g.outline[n]
			at = paint.Pt(a.X+0.85*(b.X-a.X), a.Y+0.85*(b.Y-a.Y))
			alone := true
			for _, other := range v.parts {
				alone = alone && (other.name == name || partAt([]gizmoPart{other}, at) == nil)
			}
			if length := paint.Distance(a, b); alone && length > 1 {
				direction = paint.Pt((b.X-a.X)/length, (b.Y-a.Y)/length)
				return at, direction, color.NRGBA(img.RGBAAt(int(at.X*scale), int(at.Y*scale))), true
			}
		}
	}
	return at, direction, colour, false
}

func TestAGizmoHasTheColourOfTheChannelThatItChanges(t *testing.T) {
	tilted := doc.Rotator{Pitch: 20, Yaw: 70, Roll: -30}
	for name, c := range map[string]struct {
		own, origin, parent doc.Rotator
		parentScale         doc.Vector
		ownAxes             bool
	}{
		"plain":           {},
		"turned binding":  {own: tilted},
		"turned origin":   {origin: doc.Rotator{Yaw: 90}},
		"turned parent":   {own: doc.Rotator{Yaw: 30}, parent: tilted, parentScale: doc.Vector{X: 2, Y: 1, Z: 1}},
		"mirrored parent": {own: doc.Rotator{Pitch: 10}, parentScale: doc.Vector{X: 1, Y: -1, Z: 1}},
		"local axes":      {own: doc.Rotator{Yaw: 90}, ownAxes: true},
	} {
		t.Run(name, func(t *testing.T) {
			d := scene(thing("A", doc.BindingEntity, 0, 0, 0), thing("P", doc.BindingEntity, 0, 0, 0))
			d.Bindings[0].Rest.Rotation, d.Origin.Rotation = c.own, c.origin
			if c.parentScale != (doc.Vector{}) {
				d.Bindings[0].Parent, d.Bindings[1].Rest.Rotation, d.Bindings[1].Rest.Scale = "P", c.parent, c.parentScale
			}
			h, v := fromAbove(d)
			v.LocalAxes = c.ownAxes
			v.SetViewpoint(stage.Viewpoint{Yaw: 37, Pitch: -33, Distance: 800})
			for tool, kind := range map[Tool]string{Move: "Move", Rotate: "Rotate"} {
				v.Tool = tool
				for axis := range 3 {
					at, direction, colour, found := pressable(v, partID{kind: kind, number: axis})
					require.True(t, found, "%s %d", kind, axis)
					changed := dragChannels(h, tool, at, direction)
					require.Len(t, changed, 1, "%s %d", kind, axis)
					assert.Equal(t, v.Colours().Axes[changed[0]], colour, "%s %d", kind, axis)
				}
			}
		})
	}
}

// dragChannels drags the first binding's gizmo, takes that back, and returns the channels that it changed.
func dragChannels(h *viewtest.Simulator, tool Tool, at, direction paint.Point) (changed []int) {
	channels := func() vec {
		keyed := poseAt(h, 0, 0).Keyed
		if tool == Move {
			return vectors.FromDoc(keyed.Location)
		}
		return vec{keyed.Rotation.Pitch, keyed.Rotation.Yaw, keyed.Rotation.Roll}
	}
	before := channels()
	h.Drag(view.Pointer{Point: at}, paint.Pt(at.X+15*direction.X, at.Y+15*direction.Y))
	for channel, now := range channels() {
		if now != before[channel] {
			changed = append(changed, channel)
		}
	}
	h.Session.Undo()
	return changed
}

func TestARingFollowsThePointerInAMirroredOrTurnedSpace(t *testing.T) {
	for _, scaleY := range []float64{1, -1} {
		d := scene(thing("A", doc.BindingEntity, 0, 0, 0), thing("P", doc.BindingEntity, 0, 0, 0))
		d.Bindings[0].Parent, d.Bindings[1].Rest.Scale.Y, d.Origin.Rotation.Yaw = "P", scaleY, 90
		h, v := fromAbove(d)
		v.Tool = Rotate
		h.Draw()
		h.Drag(on(39.6, 39.6), over(-39.6, 39.6))
		forward := poseAt(h, 0, 0).Axes.Col(0)
		assert.InDeltaSlice(t, []float64{-1, 0, 0}, forward[:], 1e-3, "a quarter turn takes Y to -X")
	}
}

func TestAnArrowWinsOverThePlaneThatItCovers(t *testing.T) {
	h, v := fromAbove(scene(thing("A", doc.BindingEntity, 0, 0, 0)))
	covered := 0
	for yaw := 0.0; yaw < 360; yaw += 15 {
		v.SetViewpoint(stage.Viewpoint{Yaw: yaw, Pitch: -25, Distance: 800})
		h.Draw()
		planes := slices.DeleteFunc(slices.Clone(v.parts), func(g gizmoPart) bool { return g.name.kind != "plane" })
		for _, arrow := range v.parts {
			if tip := arrow.outline[len(arrow.outline)-1]; arrow.name.kind == "Move" && partAt(planes, tip) != nil {
				covered++
				assert.Equal(t, arrow.name, partAt(v.parts, paint.Pt(tip.X, tip.Y+1)).name, "yaw %g", yaw)
			}
		}
	}
	assert.Positive(t, covered)
}
