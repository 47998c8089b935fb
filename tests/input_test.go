package tests

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/internal/dev/testkit"
	"cueline/internal/view/style"
)

// X's codes for keys, named for what a US keyboard has there. xdotool would look a letter up in the layout, or borrow a key for it.
const (
	keyT, keyY, keyS, keyG, keyZ                                             = "28", "29", "39", "42", "52"
	keyA                                                                     = "38"
	key8, key9, keyLeftBracket, keyRightBracket                              = "17", "18", "34", "35"
	keyAltGr                                                                 = "92"
	keypad1, keypad6, keypad7, keypadPlus, keypadMinus, keypadEnter, numLock = "87", "85", "79", "86", "82", "104", "77"
)

func TestShortcutsOnOtherLayouts(t *testing.T) {
	for layout, keys := range map[string]struct{ before, after, undo string }{
		"de": {keyAltGr + "+" + key8, keyAltGr + "+" + key9, "ctrl+" + keyY},
		"ru": {keyLeftBracket, keyRightBracket, "ctrl+" + keyZ},
	} {
		t.Run(layout, func(t *testing.T) {
			d := newDesktop(t, 1)
			d.layout(layout)
			path := d.ramp()
			d.launch("a ramp", path)
			d.keys(keyT, keyG) // select the track's keys, and move them
			d.fill("5")
			d.keys("Up", keys.before, "shift+Left", keys.after, "shift+Right", "shift+Right", keys.undo)
			d.untilTitle("a ramp é.json •")
			d.keys("ctrl+" + keyS)
			d.untilTitle("a ramp é.json –")
			assert.Equal(t, []int{4, 106}, testkit.Frames(testkit.Open(t, path).Tracks[0]))
			assert.Contains(t, string(d.run("setxkbmap", "-query")), " "+layout+"\n")
		})
	}
}

func TestAltWithALetterIsRecordedAndRunsOnARussianLayout(t *testing.T) {
	d := newDesktop(t, 1)
	path := d.open("shot.json", testkit.Floats(10, 1))
	d.command("hotkeys")
	d.fill("nudge later")
	d.layout("ru")
	d.keys("alt+" + keyG)
	d.keys("Escape", "Escape", "ctrl+"+keyA, "alt+"+keyG)
	d.untilTitle("shot.json •")
	d.keys("ctrl+" + keyS)
	d.untilTitle("shot.json –")
	assert.Equal(t, []int{11}, testkit.Frames(testkit.Open(t, path).Tracks[0]))
}

func TestTheKeypad(t *testing.T) {
	d := newDesktop(t, 1)
	path := d.ramp()
	d.launch("a ramp", path)
	d.keys(keypad1, keypadEnter, keypad7, keypad6, keypadEnter) // with Num Lock off: End, Enter, Home, Right, Enter
	assert.Equal(t, []int{0, 1, 100, 200}, testkit.Frames(d.saved(path).Tracks[0]))

	d.keys(numLock, keypad1, keypad6, "Right", keypadEnter)
	assert.Equal(t, []int{0, 1, 2, 100, 200}, testkit.Frames(d.saved(path).Tracks[0]), "digits do not move the playhead")

	d.keys("Escape", "Up", "Up", "bracketright", "Home", "shift+Left") // only the last key
	d.saved(path)
	whole := d.find(style.Dark.Selected, curveCanvas, image.Point{})
	d.keys(keypadMinus)
	out := d.find(style.Dark.Selected, curveCanvas, whole)
	assert.Less(t, out.X, whole.X)
	d.keys(keypadPlus)
	assert.Greater(t, d.find(style.Dark.Selected, curveCanvas, out).X, out.X)
}

func TestSideButtonsDoNothing(t *testing.T) {
	d := newDesktop(t, 1)
	path := d.ramp()
	d.launch("a ramp", path)
	at := d.calibrate(1)
	d.click(at(100, 100), 1)
	d.press(at(0, 0), 8)
	d.press(at(150, 20), 9)
	d.keys("shift+Right")
	assert.Equal(t, []int{0, 101}, testkit.Frames(d.saved(path).Tracks[0]), "the selection stayed")
}

func TestATooltipShowsInAnIdleWindow(t *testing.T) {
	d := newDesktop(t, 1)
	d.launch("a ramp", d.ramp())
	d.calibrate(1) // by then all is drawn
	d.move(playButton)
	d.find(style.Dark.Raised, image.Rect(255, 366, 262, 375), image.Point{})
	d.snapshot("tooltip")
}

func TestLettingGoOfAltAfterADragLeavesTheMenuBarShut(t *testing.T) {
	d := newDesktop(t, 1)
	path := d.open("shot.json", testkit.Floats(10, 1))
	d.keys("ctrl+a")
	d.run("xdotool", "keydown", "alt")
	d.drag(image.Pt(200, 120), image.Pt(260, 140)) // on the stage
	d.run("xdotool", "keyup", "alt", "sleep", "0.5")
	d.keys("shift+Right") // an open menu would take the arrow
	assert.Equal(t, []int{11}, testkit.Frames(d.saved(path).Tracks[0]))
}
