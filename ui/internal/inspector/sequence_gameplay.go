package inspector

import (
	"cmp"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/query"
	"cueline/ui/internal/form"
)

// The rows come under a selected shot's, where blends are worked on, and else among the sequence's.
var (
	gameplaySection = section{
		Build: buildGameplay,
		When:  func(in *Context) bool { return !shotSection.When(in) && len(query.Cameras(in.Session.Document())) > 0 },
	}
	shotGameplaySection = section{
		When: shotSection.When,
		Build: func(in *Context, f *form.Form) {
			buildGameplay(in, f)
			f.Heading("Sequence")
		},
	}
)

func buildGameplay(in *Context, f *form.Form) {
	const none = "(none)"
	s := in.Session
	f.Heading("Gameplay Camera")
	f.Row("Blend out", f.FrameCount(func() int { return s.Document().BlendOutFrames }, func(frames int) error {
		return s.Change("Change blend", func(d *doc.Document) (*doc.Document, error) { return edit.SetBlendOut(d, frames) })
	}))
	cameras := func() []string { return slices.Insert(query.Cameras(s.Document()), 0, none) }
	f.Row("Preview as", f.Choice(cameras, func() string { return cmp.Or(s.Document().GameplayCameraID, none) }, func(id string) error {
		return s.Change("Change gameplay camera", func(d *doc.Document) (*doc.Document, error) {
			return edit.SetGameplayCamera(d, unless(id, none))
		})
	}))
}
