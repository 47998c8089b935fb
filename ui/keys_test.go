package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/internal/dev/testkit"
)

func TestMoveKeysHasAFieldForEachChannelAndReportsWhenItPassesTheEnd(t *testing.T) {
	r, _ := openHarness(t, testkit.OneTrack([]int{990}, doc.VectorValue(1, 2, 3)))
	r.do("select.all", "key.move")
	r.fill("20", "0", "0", "5")
	r.press(fyne.KeyReturn)
	r.idle()
	assert.Equal(t, doc.VectorValue(1, 2, 8), testkit.ValueAt(r.document(), 0))
	assert.Equal(t, "Keys went past the end, so the sequence now lasts 1,010 frames, not 1,000.", r.layout.status.Message())
}

func TestTypingZLeavesTheEaseOfX(t *testing.T) {
	r, _ := openHarness(t, testkit.OneTrack([]int{0, 90}, doc.VectorValue(0, 0, 0), doc.VectorValue(900, 0, 0)))
	r.do("select.all", "ease.ease-out", "select.none")
	before := r.document()
	r.session.Scrub(30)
	r.enter(r.layout.inspector.Form().Entries()[2], "300")
	for frame := 0.0; frame <= 90; frame++ {
		assert.InDelta(t, testkit.ValueAt(before, frame).Channels()[0], testkit.ValueAt(r.document(), frame).Channels()[0], 1e-3)
	}
	assert.NotSame(t, before, r.document())
}
