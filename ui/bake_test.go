package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/internal/dev/testkit"
)

func TestBakingOneChannelLeavesTheOthersTheirKeys(t *testing.T) {
	r, _ := openHarness(t, testkit.OneTrack([]int{0, 4}, doc.VectorValue(0, 0, 0), doc.VectorValue(4, 8, 12)))
	r.do("view.solo-3", "select.all", "key.bake")
	r.press(fyne.KeyReturn)
	frames := map[doc.Channel][]int{}
	for _, track := range r.document().Tracks {
		frames[track.Channel] = testkit.Frames(track)
	}
	assert.Equal(t, map[doc.Channel][]int{doc.ChannelX: {0, 4}, doc.ChannelY: {0, 4}, doc.ChannelZ: {0, 1, 2, 3, 4}}, frames)
	assert.Equal(t, 5, r.session.Selection().Keys.Len())
}
