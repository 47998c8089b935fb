package inspector

import (
	"fmt"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/query"
	"cueline/internal/model/timemap"
	"cueline/internal/model/timing"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

var shotSection = section{
	Build: buildShot,
	Shape: func(in *Context) string { return selectedShot(in).ID },
}

func selectedShot(in *Context) doc.Shot {
	return in.Session.Document().Shots[session.Shots(in.Session).Selected()]
}

func buildShot(in *Context, f *form.Form) {
	edits := session.Shots(in.Session)
	read := func() doc.Shot { return selectedShot(in) }
	change := func(change func(s *doc.Shot)) error { return edits.Set("Change shot", change) }

	f.Row("Name", f.Text(func() string { return read().Label() }, func(name string) error {
		return change(func(s *doc.Shot) { s.Name = name })
	}))
	getCamera, setCamera := form.Member(read, change, func(s *doc.Shot) *string { return &s.CameraBindingID })
	f.Row("Camera", bindingChoice(in, f, "Camera", func() []string { return query.Cameras(in.Session.Document()) }, getCamera, setCamera))
	f.Row("In, out",
		f.FrameCount(func() int { return read().InFrame }, func(frame int) error {
			return change(func(s *doc.Shot) {
				if s.Frozen() { // a freeze holds another frame
					*s = timing.ShotShowing(*s, frame, frame)
				} else {
					*s = timing.ShotShowing(*s, frame, s.OutFrame)
				}
			})
		}),
		f.FrameCount(func() int { return read().OutFrame }, func(frame int) error {
			return change(func(s *doc.Shot) { *s = timing.ShotShowing(*s, s.InFrame, frame) })
		}))
	f.Row("Length", f.FrameCount(func() int { return read().Length() }, func(length int) error {
		return change(func(s *doc.Shot) { *s = timing.ShotLasting(*s, length) })
	}))
	f.Row("Speed", f.Text(func() string { return words.Short(100*timemap.ShotSpeed(read()), 4) + "%" }, func(text string) error {
		set := func(percent float64) error { return edits.SetSpeed(percent / 100) }
		return form.Parsed(form.ParseNumber, set)(strings.TrimRight(text, "% "))
	}).Steps(form.Percent))
	f.Row("Blend in", f.FrameCount(func() int { return read().BlendFrames }, func(frames int) error {
		return edits.Change("Change blend", func(d *doc.Document, i int) (*doc.Document, error) { return edit.SetBlend(d, i, frames) })
	}))
	f.Note(func() string {
		laid := in.Session.Transport().Edit()
		i := edits.Selected()
		return fmt.Sprintf("Frames %d to %d of the edit. A new length changes the speed; 0%% is a freeze.", laid.Start(i), laid.Start(i+1))
	})
}
