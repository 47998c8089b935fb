package ui

import (
	"fmt"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/session"
	"cueline/internal/model/query"
	"cueline/internal/pose"
	"cueline/internal/view/shots"
	"cueline/ui/internal/command"
	"cueline/ui/internal/rigging"
)

// cutCommands start a shot at the playhead, as a vision mixer does, and give it a move.
func cutCommands(e *editor) []command.Command {
	needCamera := need(func() bool { return len(query.Cameras(e.document())) > 0 }, edit.ErrNoCamera)
	onRequest(e, shots.Add, func() { e.commands.Perform(e.commands.Find("shot.cut")) })
	all := []command.Command{
		{ID: "shot.cut", Label: "Add Shot at Playhead…", Keys: "Shift+C", Needs: needCamera, Run: command.Do(func() { askCut(e) })},
		{
			ID: "shot.cut-to-selected", Label: "Add Shot at Playhead",
			When: func() bool { return selectedCamera(e) != "" }, Needs: needCamera,
			Run: func() error { return cutTo(e, e.document().BindingIndex(cameraForShot(e))) },
		},
		{ID: "shot.moves", Label: "Camera Move", Opens: cameraMovesMenu, Needs: needShots(e)},
	}
	for _, move := range cast.CameraMoves {
		all = append(all, command.Command{
			ID: command.ID("shot.move-" + move.ID), Label: move.Label, Run: func() error { return moveCamera(e, move) },
		})
	}
	return all
}

// askCut lists the cameras. It starts on the selected one, or else on the first that is not live. The first shot may take the live one.
func askCut(e *editor) {
	e.session.Transport().Pause()
	d, live := e.document(), ""
	if i := e.context.Poser().Camera(e.context.Time()); i != pose.None {
		live = d.Bindings[i].ID
	}
	p := bindingPicker{
		title: fmt.Sprintf("Which camera is live from frame %.0f?", e.session.Transport().Clock().Frame), verb: "Cut", noun: "camera",
		ids: query.Cameras(d), current: cameraForShot(e), notes: map[string]string{live: "live"},
		picked: func(camera int) error { return cutTo(e, camera) },
	}
	takesLive := len(d.Shots) == 0 && selectedCamera(e) != ""
	for _, id := range p.ids {
		if p.current == live && !takesLive {
			p.current = id
		}
	}
	p.show(e)
}

func cutTo(e *editor, camera int) error {
	e.session.Transport().Pause()
	at, shot := e.context.Time(), 0
	fromCuts := len(e.document().Shots) == 0 && len(e.context.Scene().Cuts()) > 0
	err := e.session.Change("Add shot", func(d *doc.Document) (out *doc.Document, err error) {
		out, shot, err = edit.CutTo(d, d.Bindings[camera].ID, at.Scene, editFrame(at))
		return out, err
	})
	if err != nil {
		return err
	}
	showNewShot(e, shot, camera)
	added := e.document().Shots[shot]
	status := fmt.Sprintf("The shot %s shows frames %d to %d.", added.Label(), added.InFrame, added.OutFrame)
	if fromCuts {
		status += " The camera cuts have become shots, which choose the camera from here on."
	}
	e.SetStatus(status)
	return nil
}

// editFrame returns the edit's frame at a moment, if a shot shows that.
func editFrame(at pose.Time) doc.Optional[float64] {
	return doc.Optional[float64]{Value: at.Edit, Set: at.Shot != pose.None}
}

// showNewShot turns to the edit, looks through a shot, and selects its camera.
func showNewShot(e *editor, shot, camera int) {
	transport := e.session.Transport()
	if transport.Time().Shot != shot {
		transport.SeekEdit(float64(pose.EditOf(e.document()).Start(shot)))
	}
	e.Report(transport.SetOnEdit(true))
	e.session.SelectBinding(camera)
	e.viewport.LookThrough("")
}

func moveCamera(e *editor, move cast.CameraMove) error {
	shot := 0
	err := session.Shots(e.session).Change(move.Label, func(_ *doc.Document, i int) (*doc.Document, error) {
		shot = i
		return rigging.Stage(e.context).MoveCamera(move, i)
	})
	if err == nil {
		const told = "Keyed the camera's %s over the shot %s. Its curve changes the move."
		e.SetStatus(fmt.Sprintf(told, move.Number.Label, e.document().Shots[shot].Label()))
	}
	return err
}
