package ui

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/mathgl/mgl64"

	"cueline/widgets"
)

// flightKeys go by their positions on a US keyboard, and give a direction: forward, right and up.
var flightKeys = map[fyne.KeyName]mgl64.Vec3{
	fyne.KeyW: {1, 0, 0}, fyne.KeyS: {-1, 0, 0}, fyne.KeyD: {0, 1, 0}, fyne.KeyA: {0, -1, 0}, fyne.KeyE: {0, 0, 1}, fyne.KeyQ: {0, 0, -1},
}

const (
	// shiftSpeedFactor is how many times faster Shift flies.
	shiftSpeedFactor = 3
	// longestStep keeps a stall of the window from throwing the camera far.
	longestStep = 200 * time.Millisecond
)

// flyByKeys makes held keys fly the viewport's camera while the right button is down. Other presses go to keyDown.
func flyByKeys(e *editor, window fyne.Canvas, keyDown func(*fyne.KeyEvent)) {
	canvas, ok := window.(desktop.Canvas)
	if !ok {
		return
	}
	held := map[int]mgl64.Vec3{}
	var last time.Time
	var typedKey func(*fyne.KeyEvent)
	clock := &fyne.Animation{Duration: time.Second, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
		var direction mgl64.Vec3
		for _, key := range held {
			direction = direction.Add(key)
		}
		if widgets.Modifiers()&fyne.KeyModifierShift != 0 {
			direction = direction.Mul(shiftSpeedFactor)
		}
		passed := min(time.Since(last), longestStep)
		last = time.Now()
		e.viewport.Fly(direction[0], direction[1], direction[2], passed)
		e.layout.viewport.Redraw()
	}}
	canvas.SetOnKeyDown(func(event *fyne.KeyEvent) {
		direction, flies := flightKeys[keyPosition(event.Physical.ScanCode)]
		if !flies || !e.viewport.Flying() {
			keyDown(event)
			return
		}
		if len(held) == 0 {
			// A key that is still held when the button is let go must not repeat as a shortcut.
			last = time.Now()
			typedKey = window.OnTypedKey()
			window.SetOnTypedKey(func(event *fyne.KeyEvent) {
				if _, flying := held[event.Physical.ScanCode]; !flying {
					typedKey(event)
				}
			})
			clock.Start()
		}
		held[event.Physical.ScanCode] = direction
	})
	canvas.SetOnKeyUp(func(event *fyne.KeyEvent) {
		if _, flying := held[event.Physical.ScanCode]; flying {
			delete(held, event.Physical.ScanCode)
			if len(held) == 0 {
				clock.Stop()
				window.SetOnTypedKey(typedKey)
			}
		}
	})
}
