package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"cueline/internal/view/layouts"
)

func TestMoveTakesTheSelectedClipsAndLeavesTheDopeSheetInView(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("file.new")
	r.ask("binding.add-entity", "Hero")
	r.ask("clip.add", "idle")
	r.ask("clip.add", "strike")
	clips := func() [2]int {
		hero := r.document().Bindings[r.session.SelectedBinding()]
		return [2]int{hero.Clips[0].StartFrame, hero.Clips[1].StartFrame}
	}
	before := clips()
	r.do("view.dope-sheet", "select.all", "key.move")
	r.fill("20")
	r.press(fyne.KeyReturn)
	r.idle()
	assert.Equal(t, [2]int{before[0] + 20, before[1] + 20}, clips())
	assert.False(t, r.layout.shows(layouts.Curves))
	r.do("edit.undo")
	assert.Equal(t, before, clips())
}
