package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/checktest"
	"cueline/internal/view/layouts"
)

func (r *harness) checked() { r.until(func() bool { return !r.checking.Busy() && len(r.posted) == 0 }) }

func TestAFaultOfAnotherVariantIsShownAndWaived(t *testing.T) {
	r, path := openHarness(t, checktest.CloseUp())
	r.checking.Delay = 0
	writeProject(t, path, checktest.Roster)
	r.until(func() bool { return r.session.Project() != nil })
	problems := r.layout.lists.Problems
	r.do("check.every")
	r.until(func() bool { return problems.Count() == 1 && !r.checking.Busy() })
	problems.Pick(0)
	r.checked()
	assert.Equal(t, "Giant", r.session.Variant().Cast["Hero"])
	assert.Equal(t, 10, r.session.Frame())
	assert.True(t, r.viewport.ThroughCamera)
	assert.NotNil(t, r.viewport.Finding())

	askWaiver(r.editor, r.checking.Remedies(r.checking.Entries()[0].Fault))
	r.fill("He towers")
	r.answer("Waive Finding", "Waive")
	r.checked()
	assert.Zero(t, problems.Count())
	assert.Nil(t, r.viewport.Finding())

	r.do("check.every", "check.waivers")
	r.checked()
	require.Len(t, waiverItems(r.editor), 1)
	assert.Equal(t, "in force", waiverItems(r.editor)[0].Note)
	r.answer("Waivers", "Remove")
	r.press(fyne.KeyEscape)
	r.checked()
	assert.Equal(t, 1, problems.Count())
	assert.False(t, r.checking.waiversShow)
}

func TestTheWallGivesItsRoomBack(t *testing.T) {
	r := newHarness(t, t.TempDir())
	height := func() float64 { return r.layout.dock.placed.Panels[layouts.Stage].H }
	usual := height()
	r.do("check.wall")
	assert.Greater(t, height(), usual)
	assert.True(t, r.layout.shows(layouts.Problems))
	r.do("check.wall")
	assert.InDelta(t, usual, height(), 0)
}
