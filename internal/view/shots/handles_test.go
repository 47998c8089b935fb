package shots

import (
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

func TestOverlappingANeighbourMakesABlendWhoseEndCanBeDragged(t *testing.T) {
	b := newBench(edited(t))
	before := b.shots()
	b.Drag(b.on(28), b.on(16).Point)
	require.Equal(t, before, b.shots())
	require.Equal(t, 12, b.Session.Document().Shots[1].BlendFrames)
	require.Contains(t, b.Status, "Wide blends from Teaser over 12 frames")
	end := b.strip.handles()[0].at
	b.Drag(view.Pointer{Point: end}, paint.Pt(b.strip.X(25), end.Y))
	require.Equal(t, 5, b.Session.Document().Shots[1].BlendFrames)
	b.Drag(b.on(160), b.on(169).Point)
	require.Equal(t, 9, b.Session.Document().BlendOutFrames)
}

func TestASpeedCurveIsEditedOnItsShot(t *testing.T) {
	d, err := edit.AddHitStop(edited(t), 49)
	require.NoError(t, err)
	b := newBench(d)
	curve := func() []doc.SpeedPoint { return b.Session.Document().Shots[1].SpeedCurve }
	hold := b.strip.handles()[1].at
	b.Drag(view.Pointer{Point: hold}, paint.Pt(b.strip.X(59), hold.Y))
	require.Equal(t, []doc.SpeedPoint{{Frame: 30, Speed: 1, HoldFrames: 10}}, curve())
	b.DoubleDrag(view.Pointer{Point: paint.Pt(b.strip.X(29), b.strip.speedY(1))})
	point := b.strip.handles()[0].at
	b.Drag(view.Pointer{Point: point}, paint.Pt(b.strip.X(34), point.Y+unitsPerDoubling))
	require.Equal(t, []doc.SpeedPoint{{Frame: 15, Speed: 0.5}, {Frame: 30, Speed: 1, HoldFrames: 10}}, curve())
	require.Equal(t, 14*2+20+10+30, b.Session.Document().Shots[1].Length())
	b.Drag(view.Pointer{Point: b.strip.handles()[0].at, Button: view.Right})
	require.Equal(t, 59+10, b.Session.Document().Shots[1].Length())
}

func TestOneClickSwitchesTakes(t *testing.T) {
	b := newBench(edited(t))
	shots := session.Shots(b.Session)
	shots.Select(1)
	require.NoError(t, shots.AddTake(""))
	for button, want := range []string{"Wide", "Wide Take 2"} {
		b.Drag(view.Pointer{Point: b.strip.takeButtons(1)[button].box.Centre()})
		require.Equal(t, want, b.Session.Document().Shots[b.Session.Transport().Time().Shot].Name)
	}
	for i := range b.Session.Document().Shots {
		require.NoError(t, shots.SetDisabled(i, true))
	}
	b.Draw()
	b.Drag(b.on(30))
	require.False(t, b.Session.Transport().OnEdit())
	require.NoError(t, shots.NextTake())
	require.Equal(t, 20, b.Session.Transport().Edit().Length())
}
