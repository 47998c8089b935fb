package inspector

import (
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/ui/internal/form"
)

// gameplaySection is on the scene's page, and on a shot's, where blends are worked on.
var gameplaySection = section{Build: buildGameplay}

func buildGameplay(in *Context, f *form.Form) {
	s := in.Session
	f.Row("Blend out", f.FrameCount(func() int { return s.Document().BlendOutFrames }, func(frames int) error {
		return s.Change("Change blend", func(d *doc.Document) (*doc.Document, error) { return edit.SetBlendOut(d, frames) })
	}))
	cameras := func() []string { return slices.Insert(bindingIDs(in, isCamera), 0, "") }
	get := func() string { return s.Document().GameplayCameraID }
	f.Row("Preview as", bindingChoice(in, f, "Gameplay Camera", cameras, get, func(id string) error {
		return s.Change("Change gameplay camera", func(d *doc.Document) (*doc.Document, error) { return edit.SetGameplayCamera(d, id) })
	}))
}
