package ui

import (
	"errors"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/query"
	"cueline/internal/view/viewport"
	"cueline/ui/internal/command"
)

var errNoCamera = errors.New("there is no camera yet: choose View > Stage > New Camera from This View")

func stageViewCommands(e *editor) []command.Command {
	v := e.stage
	v.AutoKey = func() bool { return e.autoKey }
	v.Switched = func() {
		e.commands.showChecks()
		e.shell.RedrawBars()
		e.layout.stage.Redraw()
	}
	offerSubject(e, subject{Rank: rankItems, Chosen: v.HasPoint, Delete: v.DeletePoint})
	refuseDuplicate := func() error { return errors.New("a point of a path cannot be duplicated") }
	offerSubject(e, subject{Rank: rankItems, Chosen: v.HasPoint, Needs: refuseDuplicate, Duplicate: refuseDuplicate})
	flyByKeys(e)

	tool := func(t viewport.Tool, id command.ID, label, text string, keys command.Keys) command.Command {
		return command.Choosing(&v.Tool, t, command.Command{ID: id, Label: label, Text: text, Keys: keys})
	}
	side := func(from viewport.Side, id command.ID, label string, keys command.Keys) command.Command {
		return command.Command{
			ID: id, Label: label, Keys: keys,
			Checked: func() bool { return v.LooksFrom(from) }, Run: command.Do(func() { v.LookFrom(from) }),
		}
	}
	hasCamera := func() bool { return len(query.Cameras(e.document())) > 0 }
	canLookThrough := func() bool { return v.ThroughCamera || e.session.ShotSelected() || selectedCamera(e) != "" }
	return []command.Command{
		{
			ID: "view.through-camera", Label: "Look Through Camera", Keys: "C", Text: "Camera view",
			Needs:   need(func() bool { return v.ThroughCamera || hasCamera() }, errNoCamera),
			Checked: func() bool { return v.ThroughCamera }, Run: func() error { return switchView(v, !v.ThroughCamera, "") },
		},
		{ID: "view.stage", Label: "Stage", Opens: viewportMenu},
		{
			ID: "stage.menu", Label: "Views, cameras and guides", Text: "More…",
			Run: command.Do(func() { e.commands.popUp(viewportMenu, cameraChoices(e)...) }),
		},
		tool(viewport.Select, "stage.select", "No Handles", "", "Q"),
		tool(viewport.Move, "stage.move", "Move Handles", "Move", "W"),
		tool(viewport.Rotate, "stage.turn", "Turn Handles", "Turn", "E"),
		tool(viewport.Scale, "stage.scale", "Scale Handles", "Scale", "R"),
		command.Command{ID: "stage.own-axes", Label: "Handles on Own Axes", Keys: "Shift+W"}.Toggling(&v.LocalAxes),
		{
			ID: "stage.key-pose", Label: "Key Pose", Keys: "Shift+Q",
			Needs: need(func() bool { return hasPlace(e)() || v.ThroughCamera && hasCamera() }, session.ErrNoBinding), Run: v.KeyPose,
		},
		side(viewport.Top, "stage.top", "Top View", "4"),
		side(viewport.Front, "stage.front", "Front View", "5"),
		side(viewport.Right, "stage.side", "Side View", "6"),
		{
			ID: "stage.through-selected", Label: "Look Through Selected Camera", Keys: "0",
			Needs: need(canLookThrough, errors.New("select a camera or a shot first")), Run: func() error { return throughSelected(e) },
		},
		{ID: "stage.new-camera", Label: "New Camera from This View", Keys: "Shift+R", Run: v.NewCamera},
		command.Command{ID: "stage.inset", Label: "Camera Inset"}.Toggling(&v.Inset),
		guide(v, &v.Thirds, command.Command{ID: "stage.thirds", Label: "Thirds", Keys: "Shift+E"}),
		guide(v, &v.SafeAreas, command.Command{ID: "stage.safe-areas", Label: "Safe Areas"}),
	}
}

// showAsFilm looks through the cameras until another sequence opens, which starts in the free view.
func showAsFilm(e *editor) {
	showing := true
	e.stage.ThroughCamera = true
	e.stage.Switched()
	e.session.Listen(func(c session.Change) {
		if showing && c&session.Opened != 0 {
			showing, e.stage.ThroughCamera = false, false
			e.stage.Switched()
		}
	})
}

// guide returns the switch of a guide, which goes to the camera view, where guides show.
func guide(v *viewport.View, on *bool, c command.Command) command.Command {
	c.Checked = func() bool { return *on }
	c.Run = func() error {
		*on = !*on
		if *on && !v.ThroughCamera {
			return switchView(v, true, "")
		}
		return nil
	}
	return c
}

func switchView(v *viewport.View, throughCamera bool, cameraID string) error {
	switch {
	case !throughCamera:
		v.ThroughCamera = false
		v.Switched()
	case !v.HasCamera():
		return errNoCamera
	default:
		v.LookThrough(cameraID)
	}
	return nil
}

// selectedCamera returns the id of the selected binding if that is a camera.
func selectedCamera(e *editor) string {
	if i := e.session.SelectedBinding(); i != session.None && e.document().Bindings[i].Kind == doc.BindingCamera {
		return e.document().Bindings[i].ID
	}
	return ""
}

// throughSelected looks through the selected camera, or that of the selected shot, and the next time leaves it.
func throughSelected(e *editor) error {
	v, id := e.stage, selectedCamera(e)
	if id == "" {
		return switchView(v, !v.ThroughCamera, "")
	}
	return switchView(v, !v.ThroughCamera || v.Camera != id, id)
}

// cameraChoices offers each camera to look through.
func cameraChoices(e *editor) []command.Command {
	var cameras []command.Command
	for _, b := range e.document().Bindings {
		if b.Kind == doc.BindingCamera {
			cameras = append(cameras, command.Command{
				Label: b.Label(), Checked: func() bool { return e.stage.ThroughCamera && e.stage.Camera == b.ID },
				Run: func() error { return switchView(e.stage, true, b.ID) },
			})
		}
	}
	if len(cameras) == 0 {
		return nil
	}
	return []command.Command{{Label: "Look Through", Items: func() []command.Command { return cameras }}}
}
