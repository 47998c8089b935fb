package timeline

import (
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view/viewtest"
)

func TestTheRulerCountsTheSelectedTracksFrames(t *testing.T) {
	d := testkit.Open(t, testkit.Scenes(t, "edited"))
	d.Tracks[1].OnEdit = true
	h, line := viewtest.New(d, 800, 300, New)
	require.InDelta(t, 90, line.Playhead(), 0, "the edit starts there")
	h.Drag(viewtest.At(line.X(83), 8))
	require.False(t, h.Session.Transport().OnEdit())
	require.InDelta(t, 83, h.Time().Scene, 0)

	h.Session.SelectTrack(1, false)
	h.Drag(viewtest.At(line.X(83), 8))
	require.Equal(t, pose.Time{Scene: 61, Edit: 83, Shot: 2}, h.Time())
	require.InDelta(t, 83, line.Playhead(), 0)
}

func TestAShotSlidesOverTheScene(t *testing.T) {
	h, line := viewtest.New(testkit.Open(t, testkit.Scenes(t, "edited")), 800, 300, New)
	const y = HeaderHeight - 8
	h.Drag(viewtest.At(line.X(65), y), paint.Pt(line.X(45), y))
	slow := h.Session.Document().Shots[2]
	require.Equal(t, []int{40, 50, 40}, []int{slow.InFrame, slow.OutFrame, slow.Length()})
	require.Contains(t, shotRow(line).Find(viewtest.At(line.X(45), y)).Tip, "Reorder shots in the Direct layout")
}
