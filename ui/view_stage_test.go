package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"cueline/internal/view/viewport"
)

func TestTheStageAnswersItsKeys(t *testing.T) {
	r := newRig(t, t.TempDir())
	r.press(fyne.KeyE)
	assert.Equal(t, viewport.Rotate, r.stage.Tool)

	r.do("view.through-camera", "stage.top")
	assert.True(t, r.stage.LooksFrom(viewport.Top))
	r.do("stage.top")
	assert.False(t, r.stage.Viewpoint().Orthographic)

	r.stage.StartPicking(viewport.Picking{Prompt: "Click a joint"})
	r.press(fyne.KeyEscape)
	assert.False(t, r.stage.IsPicking())
}

func TestOnlyTheFirstSequenceIsShownAsAFilm(t *testing.T) {
	r := newRig(t, t.TempDir())
	showAsFilm(r.editor)
	assert.True(t, r.stage.ThroughCamera)
	r.do("file.new")
	assert.False(t, r.stage.ThroughCamera)
}
