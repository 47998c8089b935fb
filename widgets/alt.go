package widgets

import (
	"time"

	"fyne.io/fyne/v2"
)

// menuCanvas is a desktop window's canvas.
type menuCanvas interface{ DismissMenu() bool }

// noteAlt keeps the menu bar shut after Alt has been used with the mouse. Fyne opens it when Alt is let go with no
// other key between, and tells nobody, so this watches the key until then.
func (in *Input) noteAlt() {
	canvas, hasMenu := in.Canvas.(menuCanvas)
	if !hasMenu || !in.last.Alt || in.altWatch != nil {
		return
	}
	in.altWatch = &fyne.Animation{Duration: time.Second, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
		if in.altWatch != nil && Modifiers()&fyne.KeyModifierAlt == 0 {
			in.altWatch.Stop()
			in.altWatch = nil
			canvas.DismissMenu()
		}
	}}
	in.altWatch.Start()
}
