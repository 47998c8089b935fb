package selected

import (
	"fmt"

	"cueline/internal/view"
)

// SayIfLooped tells the user, after keying a frame, if the key went on another because its track loops there.
func SayIfLooped(editor *view.EditorContext, frame int) {
	if k, _, ok := editor.Session.Key(); ok && k.Frame != frame {
		editor.Host.Say(fmt.Sprintf("Frame %d repeats frame %d of the loop, so the key is there.", frame, k.Frame))
	}
}
