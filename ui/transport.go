package ui

import (
	"math"

	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/view/bar"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

func transportCommands(e *editor) []command.Command {
	s := e.session
	t := e.session.Transport()
	// Scrubbing changes the clock too, with no command to update its check mark and its switch.
	wasOnEdit := t.OnEdit()
	s.Listen(func(session.Change) {
		if wasOnEdit != t.OnEdit() {
			wasOnEdit = t.OnEdit()
			e.commands.updateMenus()
			e.shell.RedrawBars()
		}
	})
	playing := func(direction engine.Direction, icon bar.Icon) func() bar.Icon {
		return func() bar.Icon {
			if s.Playing() && s.Cursor().Direction == direction {
				return bar.PauseIcon
			}
			return icon
		}
	}
	return []command.Command{
		{
			ID: "play.toggle", Label: "Play or Pause", Keys: "Space",
			Icon: playing(engine.Forward, bar.PlayIcon),
			Run:  func() error { return togglePlay(e, engine.Forward, true) },
		},
		{
			ID: "play.backwards", Label: "Play Backwards", Keys: "Shift+Space",
			Icon: playing(engine.Reverse, bar.PlayIcon.Mirrored()),
			Run:  func() error { return togglePlay(e, engine.Reverse, false) },
		},
		{
			ID: "play.loop", Label: "Loop", Keys: "L",
			Icon: form.Fixed(bar.LoopIcon), Checked: func() bool { return t.Settings().Loop },
			Run: command.Do(func() { t.SetLoop(!t.Settings().Loop) }),
		},
		{
			ID: "play.edit", Label: "Play the Edit", Keys: "P",
			Needs:   needShots(e),
			Checked: t.OnEdit, Run: func() error { return t.SetOnEdit(!t.OnEdit()) },
		},
		{
			ID: "play.previous-frame", Label: "Previous Frame", Keys: "Left",
			Icon: form.Fixed(bar.NextFrameIcon.Mirrored()),
			Run:  command.Do(func() { t.Seek(math.Ceil(t.Clock().Frame) - 1) }),
		},
		{
			ID: "play.next-frame", Label: "Next Frame", Keys: "Right",
			Icon: form.Fixed(bar.NextFrameIcon),
			Run:  command.Do(func() { t.Seek(math.Floor(t.Clock().Frame) + 1) }),
		},
		{
			ID: "play.previous-key", Label: "Previous Key", Keys: "Down",
			Needs: needTracks(e),
			Icon:  form.Fixed(bar.NextKeyIcon.Mirrored()),
			Run:   command.Do(func() { t.StepToKey(false, e.timeline.Includes) }),
		},
		{
			ID: "play.next-key", Label: "Next Key", Keys: "Up",
			Needs: needTracks(e),
			Icon:  form.Fixed(bar.NextKeyIcon),
			Run:   command.Do(func() { t.StepToKey(true, e.timeline.Includes) }),
		},
		{
			ID: "play.start", Label: "Go to Start", Keys: "Home",
			Icon: form.Fixed(bar.EndIcon.Mirrored()),
			Run:  command.Do(func() { t.Seek(float64(t.Range().Start)) }),
		},
		{
			ID: "play.end", Label: "Go to End", Keys: "End",
			Icon: form.Fixed(bar.EndIcon),
			Run:  command.Do(func() { t.Seek(float64(t.Range().End)) }),
		},
	}
}

// togglePlay pauses, or plays in a direction; the other direction's button reverses playback.
func togglePlay(e *editor, direction engine.Direction, anyDirection bool) error {
	if s := e.session; s.Playing() && (anyDirection || s.Cursor().Direction == direction) {
		s.Transport().Pause()
		return nil
	}
	return e.session.Transport().Play(direction)
}
