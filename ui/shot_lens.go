package ui

import (
	"errors"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/view/shots"
	"cueline/ui/internal/command"
	"cueline/ui/internal/rigging"
)

// lensCommands are those of blends, speed curves and depth of field.
func lensCommands(e *editor) []command.Command {
	edits := session.Shots(e.session)
	return []command.Command{
		{ID: "shot.blend", Label: "Blend In", Run: func() error { return toggleBlend(e) }, Checked: func() bool {
			i, err := edits.Current()
			return err == nil && e.document().Shots[i].BlendFrames > 0
		}},
		{ID: "shot.hit-stop", Label: "Hit-Stop at Playhead", Run: func() error { return edits.AtPlayhead("Add hit-stop", edit.AddHitStop) }},
		{
			ID: "shot.slow-motion", Label: "Slow Motion at Playhead",
			Run: func() error { return edits.AtPlayhead("Add slow motion", edit.AddSlowMotion) },
		},
		{ID: "shot.no-curve", Label: "Remove Speed Curve", Run: func() error {
			meant, err := edits.Meant()
			if err == nil && !slices.ContainsFunc(meant, func(i int) bool { return len(e.document().Shots[i].SpeedCurve) > 0 }) {
				return errors.New("the shot has no speed curve")
			}
			return edits.ChangeAll("Remove speed curve", edit.RemoveSpeedCurves)
		}},
		{ID: "camera.depth-of-field", Label: "Depth of Field", Run: func() error { return toggleDepthOfField(e) }, Checked: func() bool {
			camera := cameraForLens(e)
			return camera != pose.None && e.context.Scene().HasFocus(camera)
		}},
	}
}

// toggleBlend has the shots start with a blend of half a second, or with a cut again.
func toggleBlend(e *editor) error {
	edits := session.Shots(e.session)
	i, err := edits.Current()
	if err != nil {
		return err
	}
	frames := max(int(math.Round(e.document().Rate.Frames(0.5))), 1)
	if e.document().Shots[i].BlendFrames > 0 {
		frames = 0
	}
	err = edits.SetBlend(frames)
	if err == nil {
		e.SetStatus(shots.DescribeBlend(e.document(), i) + ".")
	}
	return err
}

// cameraForLens returns the camera that is looked through, or else the selected shot's, the selected one or the live one.
func cameraForLens(e *editor) int {
	d := e.document()
	switch shot := session.Shots(e.session).Selected(); {
	case e.viewport.ThroughCamera && e.viewport.Camera != "":
		return d.BindingIndex(e.viewport.Camera)
	case e.viewport.ThroughCamera:
		return e.context.Poser().Camera(e.context.Time())
	case shot != session.None:
		return d.BindingIndex(d.Shots[shot].CameraBindingID)
	}
	return d.BindingIndex(cameraForShot(e))
}

func toggleDepthOfField(e *editor) error {
	camera := cameraForLens(e)
	if camera == pose.None {
		return errors.New("depth of field needs a camera; add one first")
	}
	on := !e.context.Scene().HasFocus(camera)
	err := e.session.Change("Change depth of field", func(*doc.Document) (*doc.Document, error) {
		return rigging.Stage(e.context).SetDepthOfField(camera, on)
	})
	if err != nil {
		return err
	}
	b, state := &e.document().Bindings[camera], " has no depth of field."
	if target := cast.FocusOf(b); target != (cast.Target{}) {
		state = " keeps " + target.String() + " in focus. The inspector has the aperture."
	} else if on {
		state = " has depth of field. The inspector has the distance and the aperture."
	}
	e.SetStatus(kinds.BindingName(b.ID) + state)
	return nil
}
