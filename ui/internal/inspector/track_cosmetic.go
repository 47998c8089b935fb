package inspector

import (
	"cueline/doc"
	"cueline/doc/edit"
	"cueline/ui/internal/form"
)

var trackCosmeticSection = section{
	Build: buildCosmetic,
	When: func(in *Context) bool {
		return in.Session.Track().Type == doc.TrackEvent || in.Session.Track().Cosmetic
	},
}

func buildCosmetic(in *Context, f *form.Form) {
	s := in.Session
	f.Row("", f.Check("Cosmetic", func() bool { return s.Track().Cosmetic }, func(on bool) error {
		return s.Change("Change track", func(d *doc.Document) (*doc.Document, error) {
			return edit.SetCosmetic(d, s.Selection().Track, on)
		})
	}))
	f.Note(func() string {
		if s.Track().Cosmetic {
			return "Each event fires in every shot that shows it, and in no other."
		}
		return "Each event fires once, even if shots skip or repeat it. Tick Cosmetic for sparks and footsteps."
	})
}
