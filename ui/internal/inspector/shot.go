package inspector

import (
	"fmt"
	"strings"

	"cueline/doc"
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

// sharedCamera returns the camera of the selected shots, or says that they differ.
func sharedCamera(in *Context) string {
	camera := selectedShot(in).CameraBindingID
	for _, i := range session.Shots(in.Session).All() {
		if in.Session.Document().Shots[i].CameraBindingID != camera {
			return mixed
		}
	}
	return camera
}

func buildShot(in *Context, f *form.Form) {
	edits := session.Shots(in.Session)
	read := func() doc.Shot { return selectedShot(in) }
	change := func(change func(s *doc.Shot)) error { return edits.Set("Change shot", change) }

	f.Row("Name", f.Text(func() string { return read().Label() }, func(name string) error {
		return change(func(s *doc.Shot) { s.Name = name })
	}))
	cameras := func() []string { return query.Cameras(in.Session.Document()) }
	f.Row("Camera", bindingChoice(in, f, "Camera", cameras, func() string { return sharedCamera(in) }, edits.SetCamera))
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
	f.Row("Blend in", f.FrameCount(func() int { return read().BlendFrames }, edits.SetBlend))
	f.Note(func() string {
		if count := len(edits.All()); count > 1 {
			return fmt.Sprintf("Camera, Speed and Blend in change all %d shots, and the other fields this one.", count)
		}
		laid := in.Session.Transport().Edit()
		i := edits.Selected()
		return fmt.Sprintf("Frames %d to %d of the edit. A new length changes the speed; 0%% is a freeze.", laid.Start(i), laid.Start(i+1))
	})
}
