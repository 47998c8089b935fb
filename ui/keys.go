package ui

import (
	"fmt"
	"slices"
	"strings"

	"cueline/internal/editor/session"
	"cueline/internal/view/bar"
	"cueline/internal/view/rows"
	"cueline/internal/view/selected"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

func keyCommands(e *editor) []command.Command {
	s := e.session
	reportExtendedDuration(e)
	// A selected channel may have no track yet.
	hasTarget := func() bool {
		return s.SelectedTrack() != nil || slices.ContainsFunc(e.context.Rows.All(), func(row rows.Row) bool {
			return row.Kind == rows.Channel && e.context.Rows.IsSelected(row)
		})
	}
	return []command.Command{
		{
			ID: "key.add", Label: "Key at Playhead", Keys: "Return",
			Needs: need(hasTarget, session.ErrNoTrack),
			Icon:  form.Fixed(bar.AddKeyIcon), Run: e.timeline.InsertAtPlayhead,
		},
		remembered(e, "autoKey", &e.autoKey, command.Command{ID: "key.auto", Label: "Auto-Key", Text: "Auto-key"}),
		remembered(e, "smooth keys", &s.SmoothKeys, command.Command{ID: "key.smooth-new", Label: "New Keys Are Smooth"}),
		{
			ID: "key.add-here", Label: "Add Key Here",
			Needs: need(func() bool { return s.Track() != nil }, session.ErrNoTrack),
			Run: func() error {
				err := s.Keys().Insert(e.timeline.Frame, s.Track().ID)
				if err == nil {
					selected.ReportLoopedKey(e.context, e.timeline.Frame)
				}
				return err
			},
		},
		{
			ID: "key.earlier", Label: "Nudge Earlier", Keys: "Shift+Left",
			Needs: needMovable(e), Run: func() error { return s.Keys().Nudge(-1) },
		},
		{
			ID: "key.later", Label: "Nudge Later", Keys: "Shift+Right",
			Needs: needMovable(e), Run: func() error { return s.Keys().Nudge(1) },
		},
	}
}

// remembered returns the command as a toggle of a flag that starts on, and is kept between runs.
func remembered(e *editor, preference string, flag *bool, c command.Command) command.Command {
	*flag = e.app.Preferences().BoolWithFallback(preference, true)
	c.Checked, c.Run = func() bool { return *flag }, command.Do(func() {
		*flag = !*flag
		e.app.Preferences().SetBool(preference, *flag)
	})
	return c
}

// reportExtendedDuration tells the user when keys that went past the end have made the sequence longer.
func reportExtendedDuration(e *editor) {
	s := e.session
	duration := s.Committed().Duration
	s.Listen(func(c session.Change) {
		if c&session.Settled == 0 {
			return
		}
		before := duration
		duration = s.Committed().Duration
		if duration <= before || c&session.Opened != 0 {
			return
		}
		if _, at := s.Steps(); strings.HasSuffix(strings.TrimSuffix(s.StepLabel(at), "s"), " key") {
			text := fmt.Sprintf("Keys went past the end, so the sequence now lasts %s, not %s.",
				words.Count(duration, "frame"), words.Grouped(before))
			e.shell.Post(func() { e.SetStatus(text) }) // after the gesture or dialog has cleared the bar
		}
	})
}
