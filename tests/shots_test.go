package tests

import (
	"image"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
	"cueline/internal/view/style"
)

func TestShotsAreSwappedAndSplitInTheStrip(t *testing.T) {
	d := newDesktop(t, 1)
	source := testkit.Open(t, testkit.Scenes(t, "edited"))
	path := d.open("edited.json", source)
	d.keys("F4")

	// The strip's playhead starts on the first shot, which is about 100 pixels wide.
	start := d.find(style.Dark.Accent, image.Rect(0, 600, 40, 690), image.Point{})
	d.drag(start.Add(image.Pt(50, 0)), start.Add(image.Pt(200, 0)))
	d.keys("Right", "Right", "ctrl+k")
	d.snapshot("shots")

	saved := d.saved(path)
	var got [][2]int
	for _, shot := range saved.Shots {
		got = append(got, [2]int{shot.InFrame, shot.OutFrame})
	}
	require.Equal(t, [][2]int{{1, 3}, {3, 60}, {90, 110}, {60, 70}, {70, 70}, {55, 120}}, got)
	saved.Shots = source.Shots
	require.Equal(t, testkit.Encode(t, source), testkit.Encode(t, saved), "all else is as it was")
}
