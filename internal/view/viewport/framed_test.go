package viewport

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/internal/render/paint"
	"cueline/internal/rigs"
	"cueline/internal/view"
)

func withFrameRig(turns bool) func(*doc.Document) {
	return func(d *doc.Document) {
		rig := doc.NewRig("F", doc.RigFrame)
		rig.Subjects, rig.TurnWithSubjects = []string{d.Bindings[1].ID}, turns
		d.Bindings[0].Rigs, d.Bindings[1].StandIn = []doc.Rig{rig}, doc.StandInFigure
	}
}

func TestDraggingAFramedPictureSetsTheRigsNumbers(t *testing.T) {
	for member, c := range map[string]struct {
		press view.Pointer
		by    paint.Point
		want  float64
	}{
		"azimuth":   {view.Pointer{}, paint.Pt(200/0.35, 0), 200},
		"elevation": {view.Pointer{}, paint.Pt(0, 30/0.35), 30},
		"room":      {view.Pointer{Control: true}, paint.Pt(0, 250*math.Ln2), 2},
		"screenX":   {view.Pointer{Shift: true}, paint.Pt(80, 0), 0.25},
	} {
		for _, autoKey := range []bool{false, true} {
			h, v := throughCamera(withFrameRig(true))
			v.AutoKey = func() bool { return autoKey }
			h.Draw()
			before := h.Session.Document()
			c.press.Point = sky
			h.Drag(c.press, paint.Pt(sky.X+c.by.X/2, sky.Y+c.by.Y/2), paint.Pt(sky.X+c.by.X, sky.Y+c.by.Y))
			d, subject := h.Session.Document(), v.subjectNow(0)
			rig := &d.Bindings[0].Rigs[0]
			for _, n := range rigs.Of(doc.RigFrame).Numbers {
				want := n.Get(&before.Bindings[0].Rigs[0])
				if n.Member == member {
					want = c.want
				}
				assert.InDelta(t, want, subject.Number(rig, n.Member), 0.002, "%s, on a drag of %s", n.Member, member)
			}
			assert.Equal(t, autoKey, len(d.Tracks) == len(before.Tracks)+1, member)
			assert.Equal(t, before.Bindings[0].Rest, d.Bindings[0].Rest)
			assert.Equal(t, 1, steps(h))
		}
	}
}

func TestOrbitingAFrameThatKeepsItsDirectionMovesTheCamera(t *testing.T) {
	h, _ := throughCamera(withFrameRig(false))
	h.Draw()
	before := poseAt(h, 0, 0)
	h.Drag(view.Pointer{Point: sky}, paint.Pt(sky.X+90/0.35, sky.Y))
	after := poseAt(h, 0, 0)
	assert.InDelta(t, 90, after.Decomposed().Rotation.Yaw-before.Decomposed().Rotation.Yaw, 0.1)
	assert.Empty(t, h.Session.Document().Bindings[0].Rigs[0].Numbers)
}

func TestADragOnTheSubjectAdjustsTheSelectedCamerasShotAndAClickSelectsTheSubject(t *testing.T) {
	h, v := throughCamera(withFrameRig(true))
	h.Session.SelectBinding(0)
	h.Draw()
	before := h.Session.Document()
	on := view.Pointer{Point: paint.Pt(320, 200)}
	id, _ := v.Pick(on.Point)
	subject := before.BindingIndex(id)
	if !assert.Positive(t, subject) {
		return
	}
	h.Drag(on, paint.Pt(320+35/0.35, 200))
	d := h.Session.Document()
	assert.InDelta(t, 35, v.subjectNow(0).Number(&d.Bindings[0].Rigs[0], "azimuth"), 0.002)
	assert.Equal(t, before.Bindings[subject], d.Bindings[subject])
	assert.Equal(t, 0, h.Session.SelectedBinding())

	h.Draw()
	h.Drag(on)
	assert.Equal(t, subject, h.Session.SelectedBinding())
	assert.Same(t, d, h.Session.Document())
}
