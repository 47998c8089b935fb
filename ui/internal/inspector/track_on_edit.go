package inspector

import (
	"context"
	"math"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/audio"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

var trackOnEditSection = section{
	Build: buildOnEdit,
	When:  func(in *Context) bool { return in.Session.Document().HasEdit() || in.Session.Track().OnEdit },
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

// setOnEdit tells the user of whatever does not stay as it was.
func setOnEdit(in *Context, on bool) error {
	s := in.Session
	position := s.Selection().Track
	old := s.Track()
	soundFrames := soundLengths(in)
	err := s.Apply("Change track", session.Placing(func(d *doc.Document, policy edit.OnCollision) (*doc.Document, error) {
		return edit.SetOnEdit(d, position, on, soundFrames, policy)
	}))
	if err != nil {
		return err
	}
	var notes []string
	if lost := lostKeys(old, s.Document().Tracks[position]); lost > 0 {
		notes = append(notes, "Removed "+words.Count(lost, "key")+" that the edit does not need.")
	}
	joinsLate := func(cue pose.SoundCue) bool { return cue.Late > 0 }
	if on && old.Type == doc.TrackAudio && slices.ContainsFunc(s.Transport().Edit().Sounds(old, soundFrames), joinsLate) {
		notes = append(notes, "A sound that a shot joined partway now plays from its start there.")
	}
	in.Shell.Editor.Host.SetStatus(strings.Join(notes, " "))
	return nil
}

// soundLengths returns how many frames the sound of a key lasts. One that cannot be read may be of any length.
func soundLengths(in *Context) func(*doc.Keyframe) float64 {
	frames := map[string]float64{}
	return func(k *doc.Keyframe) float64 {
		name := k.Value.Text()
		if _, known := frames[name]; !known {
			frames[name] = math.Inf(1)
			if seconds, err := audio.SecondsOf(context.Background(), in.Path(), name); err == nil {
				frames[name] = in.Session.Document().Rate.Frames(seconds)
			}
		}
		return frames[name]
	}
}

func lostKeys(before, after *doc.Track) int {
	lost := make(map[string]bool, before.Keys.Len())
	for _, k := range before.Keys.All() {
		lost[k.ID] = true
	}
	for _, k := range after.Keys.All() {
		delete(lost, k.ID)
	}
	return len(lost)
}
