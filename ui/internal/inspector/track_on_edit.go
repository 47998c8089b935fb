package inspector

import (
	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

func init() {
	Register(Section{
		Page: engine.PartTrack, Order: 25, Build: buildOnEdit,
		When: func(in *Context) bool { return len(in.Session.Document().Shots) > 0 || in.Session.Track().OnEdit },
	})
}

func buildOnEdit(in *Context, f *form.Form) {
	s := in.Session
	f.Row("", f.Check("On the Edit", func() bool { return s.Track().OnEdit }, func(on bool) error { return setOnEdit(in, on) }))
	f.Note(func() string {
		if s.Track().OnEdit {
			return "Its keys count the edit's frames, and run on across the cuts."
		}
		return "Its keys go with the scene. Put music and fades on the edit."
	})
}

// setOnEdit tells the user of any keys that the track has lost.
func setOnEdit(in *Context, on bool) error {
	s := in.Session
	track, before := s.Selection().Track, s.Track().Keys
	err := s.Apply("Change track", session.Placing(func(d *doc.Document, policy edit.OnCollision) (*doc.Document, error) {
		return edit.SetOnEdit(d, track, on, policy)
	}))
	if err != nil {
		return err
	}
	lost := make(map[string]bool, before.Len())
	for _, k := range before.All() {
		lost[k.ID] = true
	}
	for _, k := range s.Document().Tracks[track].Keys.All() {
		delete(lost, k.ID)
	}
	if len(lost) > 0 {
		in.Shell.Desk.Host.Say("The edit plays as it did, without " + words.Count(len(lost), "key") + " that it no longer needs.")
	}
	return nil
}
