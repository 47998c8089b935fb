package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"cueline/doc"
	"cueline/engine/bake"
	public "cueline/engine/pose"
	"cueline/internal/pose"
	"cueline/internal/view/words"
	"cueline/persistence"
)

// Baked is an export for the runtime that has been worked out, and not yet written.
type Baked struct {
	*bake.Result
	// Source is what it was made from, and with which Settings.
	Source   *pose.Scene
	Settings doc.ExportSettings

	unknownNames []Warning
}

// Bake works out the export for the runtime.
func Bake(ctx context.Context, r Request) (*Baked, error) {
	x := cmp.Or(r.Exporter, new(bake.Exporter))
	x.Path, x.Output, x.Variant = r.Path, r.Output, r.Variant
	result, err := x.Export(ctx, (*public.Scene)(r.Scene), r.Settings)
	if err != nil {
		return nil, err
	}
	return &Baked{result, r.Scene, r.Settings, nameWarnings(r.Scene.Program().Document(), r.Path)}, nil
}

// Write writes the export.
func (b *Baked) Write(ctx context.Context, w io.Writer) error {
	return persistence.EncodeExport(ctx, w, b.Document)
}

// Sentence says what the game gets.
func (b *Baked) Sentence() string {
	d, events := b.Document, 0
	for _, t := range d.Tracks {
		if t.Type == doc.TrackEvent && !t.Muted {
			events += t.Keys.Len()
		}
	}
	contents := words.Count(len(d.Tracks), "track")
	if events > 0 {
		contents += " and " + words.Count(events, "event")
	}
	plays := "which play as the stage does"
	if b.Settings.Space == doc.SpaceLocal {
		plays += " if it has the same parents and rest poses"
	}
	if b.Exceeded != nil {
		plays = "but not all play as the stage does"
	}
	return fmt.Sprintf("The game gets %s s with %s, %s.", words.Short(d.Rate.Seconds(float64(d.Duration)), 4), contents, plays)
}

// Summary gives the tick rate, the keys that baking added, and the largest errors.
func (b *Baked) Summary() string {
	summary := fmt.Sprintf("Keys added by baking: %d.\n%s", b.Report.KeysAdded, b.Report.Worst)
	if b.Multiplier > 1 {
		summary += fmt.Sprintf("\nThe tick rate is %s a second, %d times the frame rate.",
			words.Short(b.Document.Rate.Nominal(), 8), b.Multiplier)
	}
	return summary
}

// Warnings lists all the ways in which the game may differ from the editor.
func (b *Baked) Warnings() (messages []string) {
	for _, warning := range b.warnings() {
		messages = append(messages, warning.Message)
	}
	return messages
}

func (b *Baked) warnings() []Warning {
	warnings := slices.Concat(WarningsOf(b.Source.Issues()), b.unknownNames)
	for _, excess := range b.Exceeded {
		cause := "The motion changes faster than the fixed tick rate can represent"
		if excess.BeforeJump {
			cause = "It jumps there, so it holds for the tick before"
		}
		const message = "The game will be off by %s, beyond the tolerance. %s; with no oversampling set, export picks a rate that holds it."
		warnings = append(warnings, Warning{ToleranceExceeded, fmt.Sprintf(message, excess.Deviation, cause)})
	}
	return warnings
}

// notes returns the summary, unless baking changed nothing, and the warnings.
func (b *Baked) notes(r Request) (notes []string) {
	if b.Report != (bake.Report{}) || b.Multiplier > 1 {
		notes = append(notes, b.Summary())
	}
	return slices.Concat(notes, r.warn(b.warnings()))
}
