package ui

import (
	"errors"
	"fmt"
	"math"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/pose"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

// typedTimeCommands take a frame or a length from the keyboard.
func typedTimeCommands(e *editor) []command.Command {
	return []command.Command{
		{ID: "play.go-to", Label: "Go to Frame…", Keys: "Ctrl+G", Run: command.Do(func() { askFrame(e) })},
		{ID: "time.duration", Label: "Duration…", Run: command.Do(func() { askDuration(e) })},
	}
}

func askFrame(e *editor) {
	t := e.session.Transport()
	t.Pause()
	frame := int(math.Round(t.Clock().Frame))
	f := form.New(e.shell)
	f.Row("Frame", f.Whole(form.Var(&frame)))
	f.Note(form.Fixed("Type a frame, seconds such as 4s, or a step such as +=10."))
	e.dialogs.Ask("Go to Frame", "Go", f, func() error {
		if frame < 0 {
			return errors.New("the first frame is 0")
		} else if frame > t.Length() {
			return fmt.Errorf("the last frame is %d", t.Length())
		}
		t.Seek(float64(frame))
		return nil
	})
}

func askDuration(e *editor) {
	frames := e.document().Duration
	f := form.New(e.shell)
	f.Row("Duration", f.FrameCount(form.Var(&frames)))
	f.Note(form.Fixed("Type frames, or seconds such as 15s. No key moves."))
	e.dialogs.Ask("Duration of the Scene", "Set", f, func() error {
		err := e.session.Change("Change duration", func(d *doc.Document) (*doc.Document, error) {
			info := edit.InfoOf(d)
			info.Duration = frames
			return edit.SetInfo(d, info)
		})
		if err != nil {
			return err
		}
		e.timeline.ShowFrames(0, frames)
		status := fmt.Sprintf("The scene lasts %d frames.", frames)
		if d := e.document(); d.HasEdit() && pose.EditLength(d) != frames {
			status += fmt.Sprintf(" The edit lasts %d; drag the end of its last shot to change that.", pose.EditLength(d))
		}
		e.SetStatus(status)
		return nil
	})
}
