package export

import (
	"fmt"
	"math"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/engine/pose"
	"cueline/internal/export/flatten"
)

// Terms name the remedies as the command or the window offers them.
type Terms struct{ Oversample, World, Local string }

// The terms of the command, and of the window. Oversample takes the number.
var (
	CommandTerms = Terms{"--oversample %d", "--space world", "--space local"}
	WindowTerms  = Terms{"an oversampling of %d", "world space", "local space"}
)

// Summary gives the keys that baking added, and the largest errors.
func (b *Baked) Summary() string {
	return fmt.Sprintf("Keys added by baking: %d.\n%s", b.Report.KeysAdded, b.Report.Worst)
}

// Warnings lists all the ways in which the game may differ from the editor.
func (b *Baked) Warnings(terms Terms) []string {
	warnings := conflicts(b.Source)
	for _, missing := range b.Source.Missing() {
		warnings = append(warnings, missing.Message)
	}
	if lost := flatten.LostInLocalSpace(b.Source); b.Settings.Space == "" && lost != nil {
		warnings = append(warnings, spaceWarning(b.Source.Program().Document(), lost, len(lost), terms))
	}
	remedy := fmt.Sprintf(terms.Oversample, b.Oversampling())
	for _, stray := range b.Strays {
		cause := "Keys on whole frames cannot say its motion there; try " + remedy + "."
		switch stray.Cause {
		case bake.Jump:
			cause = "It jumps there, so it holds for the rest of that frame; " + remedy + " makes that shorter."
		case bake.Shear:
			cause = "A parent's uneven scale leans it over, which no track can say; scale the parent evenly."
		case bake.Swift:
		}
		warnings = append(warnings, fmt.Sprintf("The game will be off by %s, beyond the tolerance. %s", stray.Deviation, cause))
	}
	return warnings
}

// Oversampling returns the one to try next, or the present one if more would not help.
// A smooth motion's error falls with its square.
func (b *Baked) Oversampling() int {
	const margin, longestStride = 1.5, 8
	times := 1
	for _, stray := range b.Strays {
		for stray.Cause != bake.Shear && times < longestStride && float64(times) < math.Sqrt(margin*stray.Ratio) {
			times *= 2
		}
	}
	return min(times*max(b.Settings.Oversample, 1), flatten.MaxOversample)
}

func conflicts(scene *pose.Scene) (warnings []string) {
	for issue := range scene.Program().Report().All() {
		if issue.Type == engine.UnsettledConflict {
			warnings = append(warnings, issue.Message)
		}
	}
	return warnings
}

// SpaceIssue returns the warning for a sequence that has chosen no space, if that loses it anything.
func SpaceIssue(scene *pose.Scene) (engine.Issue, bool) {
	const mostNames = 3
	d := scene.Program().Document()
	if d.Export.Space != "" {
		return engine.Issue{}, false
	}
	lost := flatten.LostInLocalSpace(scene)
	if lost == nil {
		return engine.Issue{}, false
	}
	return engine.Issue{Type: engine.UnspecifiedExportSpace, SequenceID: d.ID, Message: spaceWarning(d, lost, mostNames, WindowTerms)}, true
}

func spaceWarning(d *doc.Document, lost []int, mostNames int, terms Terms) string {
	var names []string
	for _, i := range lost[:min(len(lost), mostNames)] {
		names = append(names, fmt.Sprintf("%q", d.Bindings[i].ID))
	}
	list := strings.Join(names, ", ")
	if more := len(lost) - len(names); more > 0 {
		list += fmt.Sprintf(" and %d more", more)
	}
	return fmt.Sprintf("The export loses the parent or rest pose of %s. Choose %s to bake them into tracks, or %s if the game has the same hierarchy.", list, terms.World, terms.Local)
}
