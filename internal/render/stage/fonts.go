package stage

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
)

// FontWarnings names each script of the subtitles and their speakers that no font has, with a line that uses it.
func FontWarnings(d *doc.Document) (warnings []string) {
	const most = 8
	var named []string
	for _, t := range d.Tracks {
		if t.Path != doc.PathSubtitle || t.Muted {
			continue
		}
		b, _ := d.FindBinding(t.BindingID)
		for _, k := range t.Keys.All() {
			if k.Value.Text() == "" {
				continue
			}
			for _, script := range paint.MissingScripts(kinds.Speaker(&b) + " " + k.Value.Text()) {
				if !slices.Contains(named, script) && len(named) < most {
					const text = "No installed font has %s, so the line of %.60s on frame %d is drawn with boxes. Install one that has it."
					named, warnings = append(named, script), append(warnings, fmt.Sprintf(text, script, kinds.Speaker(&b), k.Frame))
				}
			}
		}
	}
	return warnings
}
