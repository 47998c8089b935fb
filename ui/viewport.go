package ui

import (
	"errors"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/query"
	"cueline/internal/view/viewport"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
)

var errNoCamera = errors.New("there is no camera yet: choose View > Viewport > New Camera from This View")

func viewportCommands(e *editor) []command.Command {
	v := e.viewport
	v.AutoKey = func() bool { return e.autoKey }
	v.Switched = func() {
		e.commands.updateMenus()
		e.shell.RedrawBars()
		e.layout.viewport.Redraw()
	}
	addSubject(e, subject{Rank: rankItems, Selected: v.HasPoint, Delete: v.DeletePoint})
	refuseDuplicate := func() error { return errors.New("a point of a path cannot be duplicated") }
	addSubject(e, subject{Rank: rankItems, Selected: v.HasPoint, Needs: refuseDuplicate, Duplicate: refuseDuplicate})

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
		{ID: "view.viewport", Label: "Viewport", Opens: viewportMenu},
		{
			ID: "viewport.menu", Label: "Views, cameras and guides", Text: "More…",
			Run: command.Do(func() { e.commands.popUp(viewportMenu, cameraChoices(e)...) }),
		},
		tool(viewport.Select, "viewport.select", "No Gizmo", "", "Q"),
		tool(viewport.Move, "viewport.move", "Move Gizmo", "Move", "W"),
		tool(viewport.Rotate, "viewport.rotate", "Rotate Gizmo", "Rotate", "E"),
		tool(viewport.Scale, "viewport.scale", "Scale Gizmo", "Scale", "R"),
		command.Command{ID: "viewport.local-axes", Label: "Gizmo on Local Axes", Keys: "Shift+W"}.Toggling(&v.LocalAxes),
		{
			ID: "viewport.key-pose", Label: "Key Pose", Keys: "Shift+Q",
			Needs: need(func() bool { return hasTransform(e)() || v.ThroughCamera && hasCamera() }, session.ErrNoBinding), Run: v.KeyPose,
		},
		side(viewport.Top, "viewport.top", "Top View", "4"),
		side(viewport.Front, "viewport.front", "Front View", "5"),
		side(viewport.Right, "viewport.side", "Side View", "6"),
		{
			ID: "viewport.through-selected", Label: "Look Through Selected Camera", Keys: "0",
			Needs: need(canLookThrough, errors.New("select a camera or a shot first")), Run: func() error { return throughSelected(e) },
		},
		{ID: "viewport.new-camera", Label: "New Camera from This View", Keys: "Shift+R", Run: v.NewCamera},
		command.Command{ID: "viewport.inset", Label: "Camera Inset"}.Toggling(&v.Inset),
		guide(v, &v.Thirds, command.Command{ID: "viewport.thirds", Label: "Thirds", Keys: "Shift+E"}),
		guide(v, &v.SafeAreas, command.Command{ID: "viewport.safe-areas", Label: "Safe Areas"}),
	}
}

// guide returns the toggle of a guide, which switches to the camera view, where guides show.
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
	v := e.viewport
	id := selectedCamera(e)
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
				Label:   words.Binding(e.context.Scene(), b.ID),
				Checked: func() bool { return e.viewport.ThroughCamera && e.viewport.Camera == b.ID },
				Run:     func() error { return switchView(e.viewport, true, b.ID) },
			})
		}
	}
	if len(cameras) == 0 {
		return nil
	}
	return []command.Command{{Label: "Look Through", Items: func() []command.Command { return cameras }}}
}
