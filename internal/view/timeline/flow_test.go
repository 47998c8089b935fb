package timeline

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/audio"
	"cueline/internal/dev/testkit"
	"cueline/internal/dev/voicetest"
	"cueline/internal/view/viewtest"
)

func TestALinesSoundIsTrimmedAtBothEnds(t *testing.T) {
	b := actorBench(t, true)
	folder := filepath.Dir(testkit.TempFile(t, "halt.wav", voicetest.WAV(8000, voicetest.Silence(8000, 2))))
	loaded := make(chan struct{}, 8)
	sounds := audio.NewLibrary(func() { loaded <- struct{}{} })
	defer sounds.Close()
	drag := func(from, to float64) {
		for {
			b.editor.Soundtrack = sounds.Soundtrack(b.s.Program(), filepath.Join(folder, "scene.json"))
			if b.editor.Soundtrack.HasSound() {
				break
			}
			<-loaded
		}
		b.Drag(onBlocks(b, from, 2), onBlocks(b, to, 2).Point)
	}
	trim := func() doc.Trim { return b.s.Document().Tracks[1].Keys.At(0).Trim() }

	drag(80, 65) // it plays from 20 to 80
	drag(20, 35)
	assert.Equal(t, doc.Trim{InSeconds: 0.5, OutSeconds: doc.Some(1.5)}, trim())
	assert.Equal(t, [][]int{{35, 50}, {35}}, [][]int{b.frames(0), b.frames(1)})
	line, _, _ := b.Line()
	copied, _, err := edit.DuplicateLine(b.s.Document(), line)
	require.NoError(t, err)
	assert.Equal(t, trim(), copied.Tracks[1].Keys.At(1).Trim())

	drag(35, 5)
	drag(65, 120)
	assert.Zero(t, trim(), "each end stops at that of the file")
	assert.Equal(t, []int{20}, b.frames(1))
	assert.Empty(t, b.Errors)
}

func TestALoopMovesWithItsWaitAndItsStartIsDragged(t *testing.T) {
	d := short(testkit.Floats(0, 1))
	d.Markers = []doc.Marker{{ID: "W", Frame: 50, Kind: doc.MarkerWait, LoopFrames: 20}}
	b := newBench(d)
	b.Snap = Snapping{}
	for _, drag := range [][2]float64{{50, 60}, {40, 25}} {
		b.Drag(viewtest.At(b.X(drag[0]), markerTop+5), viewtest.At(b.X(drag[1]), markerTop+5).Point)
	}
	assert.Equal(t, []doc.Marker{{ID: "W", Frame: 60, Kind: doc.MarkerWait, LoopFrames: 35}}, b.s.Document().Markers)
}
