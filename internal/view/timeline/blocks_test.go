package timeline

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/internal/view/viewtest"
)

// actorBench has a figure that walks from 10 to 40 and strikes from 70, and says a line from 20 to 50.
// Its rows are the binding, Clips, Subtitle and Audio.
func actorBench(t *testing.T, dopeSheet bool) *bench {
	d := doc.New(doc.NewSequence("S", "", 30, 200))
	d.Bindings = []doc.Binding{doc.NewBinding("B", doc.BindingEntity, "B")}
	d.Bindings[0].Model = builtin.Figure
	d.Bindings[0].Clips = []doc.Clip{doc.NewClip("Walk", "WalkForward", 10, 40), doc.NewClip("Strike", "Strike", 70, 90)}
	d, _, err := edit.AddLine(d, edit.Line{BindingID: "B", Start: 20, End: 50, Text: "Halt", Sound: "halt.wav"})
	require.NoError(t, err)
	b := newBench(d)
	b.SetModels(pose.Files(""))
	b.DopeSheet, b.Snap = dopeSheet, Snapping{}
	b.s.SelectBinding(0)
	b.Simulator.Draw()
	return b
}

// onBlocks returns a place on a lane, counted from that of the clips.
func onBlocks(b *bench, frame float64, lane int) view.Pointer {
	if b.DopeSheet {
		lane++
	}
	return viewtest.At(b.X(frame), b.lanes()[lane].y())
}

func TestClipsAreWorkedAlikeOverCurvesAndOnTheDopeSheet(t *testing.T) {
	for _, dopeSheet := range []bool{false, true} {
		b := actorBench(t, dopeSheet)
		clip := func(i int) doc.Clip { return b.s.Document().Bindings[0].Clips[i] }
		b.Drag(onBlocks(b, 40, 0), onBlocks(b, 60, 0).Point, onBlocks(b, 80, 0).Point)
		assert.Equal(t, doc.Clip{ID: "Walk", Animation: "WalkForward", StartFrame: 10, EndFrame: 80,
			Speed: 1, Loop: true, RootMotion: doc.RootCarry}, clip(0))
		assert.Contains(t, b.Status, "70 frames long (+40) · Loops 2.33 times")
		steps, _ := b.s.Steps()
		assert.Equal(t, 2, steps)

		b.Drag(onBlocks(b, 10, 0), onBlocks(b, 25, 0).Point)
		assert.Equal(t, 0.5, clip(0).OffsetSeconds)

		end := onBlocks(b, 90, 0)
		end.Shift = true
		b.Drag(end, onBlocks(b, 110, 0).Point)
		assert.Equal(t, 0.5, clip(1).Speed)

		from := onBlocks(b, 95, 0)
		b.Hold(from, paint.Pt(b.X(150), from.Y+rows.Height))
		assert.Equal(t, 1, clip(1).Layer)
		b.CancelDrag()
		assert.Equal(t, [2]int{70, 0}, [2]int{clip(1).StartFrame, clip(1).Layer})
		_, selected := b.Rows.Clip()
		assert.Equal(t, "Strike", selected.ID)
		assert.Empty(t, b.Rows.Selected().Bindings, "Delete is not meant for the binding")
		assert.Empty(t, b.Errors)
	}
}

func TestEitherEndOfABlockSnapsUnlessControlIsHeld(t *testing.T) {
	b := actorBench(t, true)
	b.Snap.Keys = true
	for control, want := range map[bool]int{false: 78, true: 69} {
		from := onBlocks(b, 25, 0)
		from.Control = control
		b.Hold(from, onBlocks(b, 54, 0).Point)
		assert.Equal(t, want, b.s.Document().Bindings[0].Clips[0].EndFrame, "it snaps to 70, and then cross-fades")
		b.CancelDrag()
	}
}

func TestALineMovesWithItsSoundFromEitherLane(t *testing.T) {
	b := actorBench(t, true)
	b.Drag(onBlocks(b, 30, 1), onBlocks(b, 40, 1).Point)
	b.Drag(onBlocks(b, 40, 2), onBlocks(b, 45, 2).Point)
	b.Drag(onBlocks(b, 65, 1), onBlocks(b, 100, 1).Point)
	assert.Equal(t, []int{35, 100}, b.frames(0))
	assert.Equal(t, []int{35}, b.frames(1))
	b.DoubleDrag(onBlocks(b, 60, 1))
	assert.Equal(t, []view.Request{view.EditLine}, b.Requests)
	line, alone, _ := b.Line()
	assert.True(t, alone)
	assert.Equal(t, "halt.wav", line.Sound)
}

func TestAColourShowsOnItsLane(t *testing.T) {
	d := short(testkit.OneTrack([]int{20, 80}, doc.VectorValue(1, 0, 0), doc.VectorValue(0, 0, 1)))
	d.Tracks[0].Type, d.Tracks[0].Path = kinds.LightColour.Type, kinds.LightColour.Path
	b := newBench(d)
	for frame, want := range map[float64]color.RGBA{10: {255, 0, 0, 255}, 90: {0, 0, 255, 255}} {
		assert.Equal(t, want, b.Image.RGBAAt(int(b.X(frame)), int(b.lanes()[0].y())))
	}
}
