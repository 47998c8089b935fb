package selected

import (
	"fmt"

	"cueline/internal/view"
)

// ReportLoopedKey tells the user, after keying a frame, if the key went on another because its track loops there.
func ReportLoopedKey(editor *view.EditorContext, frame int) {
	if k, _, ok := editor.Session.Key(); ok && k.Frame != frame {
		editor.Host.SetStatus(fmt.Sprintf("Frame %d repeats frame %d of the loop, so the key is there.", frame, k.Frame))
	}
}
