package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"cueline/internal/view/viewport"
)

func TestTheViewportsShortcuts(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.press(fyne.KeyE)
	assert.Equal(t, viewport.Rotate, r.viewport.Tool)

	r.do("view.through-camera", "viewport.top")
	assert.True(t, r.viewport.LooksFrom(viewport.Top))
	r.do("viewport.top")
	assert.False(t, r.viewport.Viewpoint().Orthographic)

	r.viewport.StartPicking(viewport.Picking{Prompt: "Click a joint"})
	r.press(fyne.KeyEscape)
	assert.False(t, r.viewport.IsPicking())
}
