package tests

import (
	"image"
	"testing"

	"cueline/internal/view/style"
)

func TestTheStartScreenTakesKeysClicksAndShortcuts(t *testing.T) {
	d := newDesktop(t, 1)
	d.launch("Duel")
	// The curve beside the name is the one thing in this colour, since the panels are dimmed.
	untilShown := func() { d.find(style.Dark.Others[0], image.Rect(200, 120, 250, 170), image.Point{}) }
	untilShown()
	d.snapshot("start")
	d.keys("Tab", "Right", "Right", "Return")
	d.untilTitle("Walk")

	d.command("start screen")
	untilShown()
	d.keys("ctrl+n")
	d.untilTitle("Untitled")

	d.command("start screen")
	untilShown()
	d.click(image.Pt(600, 280), 1)
	d.untilTitle("Duel")
}
