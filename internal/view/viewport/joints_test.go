package viewport

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

func TestClickingTheSelectedCharacterPosesIt(t *testing.T) {
	h, v := throughCamera(func(d *doc.Document) {
		d.Bindings[0].Rest.Location.Z = 100
		d.Bindings[1].Model = builtin.Figure
		d.Bindings[1].Rest.Location.X = 200
	})
	h.SetModels(pose.Files(""))
	h.Session.Scrub(30)
	h.Draw()
	shown := func(name string) paint.Point {
		joint, _ := h.Poser().Node(1, name, h.Time())
		at, _, _ := v.Lens().Project(joint.Origin)
		return at
	}
	hip, knee := shown("@leftUpperLeg"), shown("@leftLowerLeg")
	thigh := view.Pointer{Point: paint.Pt((hip.X+knee.X)/2, (hip.Y+knee.Y)/2)}
	h.Drag(thigh)
	assert.False(t, v.HasJoint(), "the first click selects the binding")
	h.Drag(thigh)
	assert.Equal(t, "@leftUpperLeg", v.joint.node)

	h.Draw()
	hand := shown("@rightHand")
	raised := paint.Pt(hand.X+15, hand.Y-50)
	h.Drag(view.Pointer{Point: hand}, raised)
	require.Empty(t, h.Errors)
	assert.InDelta(t, 0, paint.Distance(raised, shown("@rightHand")), 0.2)
	assert.Equal(t, "@rightHand", v.joint.node)

	h.Draw()
	plain := slices.Clone(h.Image.Pix)
	v.ShowOnionSkins = true
	h.Draw()
	assert.False(t, slices.Equal(plain, h.Image.Pix), "the arm shows where it was")

	require.True(t, h.Session.Undo())
	assert.Empty(t, h.Session.Document().Tracks, "the drag is one step")
	assert.True(t, v.LeaveJoint())
	assert.Equal(t, 1, h.Session.SelectedBinding())
}
