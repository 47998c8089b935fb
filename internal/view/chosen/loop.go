package chosen

import (
	"fmt"

	"cueline/internal/view"
)

// SayIfLooped tells the user, after keying a frame, if the key went on another because its track loops there.
func SayIfLooped(desk *view.Desk, frame int) {
	if k, _, ok := desk.Session.Key(); ok && k.Frame != frame {
		desk.Host.Say(fmt.Sprintf("Frame %d repeats frame %d of the loop, so the key is there.", frame, k.Frame))
	}
}
