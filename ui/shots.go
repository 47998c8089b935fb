package ui

import (
	"cmp"
	"fmt"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/check"
	"cueline/internal/editor/session"
	"cueline/internal/model/query"
	"cueline/internal/pose"
	"cueline/internal/view/layouts"
	"cueline/internal/view/shots"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

func shotCommands(e *editor) []command.Command {
	edits := session.Shots(e.session)
	strip := addShotStrip(e)
	hasShots := func() bool { return len(e.document().Shots) > 0 }
	addSubject(e, subject{
		Rank: rankItems, Selected: func() bool { return edits.Selected() != session.None },
		Delete: edits.Delete, Duplicate: edits.Duplicate, Split: edits.Split, Copy: func() error { return copyShots(e) }, Cut: edits.Cut,
	})
	addSubject(e, subject{Rank: rankFallback, Selected: hasShots, Split: edits.Split})
	menuOnRequest(e, shots.Menu, onShot)
	onRequest(e, shots.Open, func() { e.Report(openShot(e)) })
	needCamera := need(func() bool { return len(query.Cameras(e.document())) > 0 }, edit.ErrNoCamera)
	needNoShots := need(func() bool { return !hasShots() }, edit.ErrHasShots)
	needCuts := func() error { return cmp.Or(needNoShots(), needCamera()) }
	all := []command.Command{
		{ID: "shot.menu", Label: "Shots", Opens: shotsMenu, Needs: needShots(e)},
		{ID: "shot.from-cuts", Label: "Make Shots from Cuts", Run: edits.FromCuts, Needs: needCuts},
		{
			ID: "shot.from-cuts-here", Label: "Make Shots from Cuts",
			Needs: needCuts,
			When:  func() bool { return !hasShots() }, Run: edits.FromCuts,
		},
		{
			ID: "shot.add", Label: "Add Shot from Range", Keys: "Shift+P",
			Needs: needCamera,
			Run:   func() error { return edits.Add(cameraForShot(e)) },
		},
		{ID: "shot.open", Label: "Go to Shot in Scene", Run: func() error { return openShot(e) }},
		{ID: "shot.rename", Label: "Rename Shot…", Run: func() error { return askShotName(e) }},
		{ID: "shot.camera", Label: "Camera", Items: func() []command.Command { return shotCameras(e) }},
		{ID: "shot.speed", Label: "Shot Speed", Opens: shotSpeedMenu},
		{ID: "shot.hold", Label: "Hold First Frame", Run: func() error { return edits.SetSpeed(0) }},
		{ID: "shot.freeze", Label: "Freeze Frame at Playhead", Run: edits.Freeze},
		{ID: "shot.split", Label: "Split Shot at Playhead", Run: edits.Split},
		{ID: "shot.duplicate", Label: "Duplicate Shot", Run: edits.Duplicate},
		{ID: "shot.delete", Label: "Delete Shot", Run: edits.Delete},
	}
	all = append(all, stripZoomCommands(e, strip)...)
	for _, percent := range [...]int{25, 50, 100, 200, 400} {
		all = append(all, command.Command{
			ID: command.ID(fmt.Sprint("shot.speed-", percent)), Label: fmt.Sprint(percent, "%"),
			Run: func() error { return edits.SetSpeed(float64(percent) / 100) },
		})
	}
	return all
}

func addShotStrip(e *editor) *shots.Strip {
	var redraw func()
	strip := shots.New(e.context, func(keep func()) {
		e.shell.Post(func() {
			keep()
			redraw()
		})
	})
	strip.Units = func() words.Units { return e.timeline.Units }
	object, surface := e.shell.Surface(strip, 100, shots.Height)
	redraw = surface.Redraw
	strip.Findings = e.checking.Findings
	strip.GoTo = func(f *check.Finding) { goToFinding(e, f) }
	e.checking.listeners = append(e.checking.listeners, redraw)
	addPart(e, part{Slot: inShotStrip, Object: object, When: func() bool { return len(e.document().Shots) > 0 },
		Refresh: func(session.Change) { redraw() }})
	return strip
}

// cameraForShot returns the id of the selected camera, or else of the live one.
func cameraForShot(e *editor) string {
	bindings := e.document().Bindings
	i := e.session.Selection().Binding
	if i == session.None || i >= len(bindings) || bindings[i].Kind != doc.BindingCamera {
		i = e.context.Poser().Camera(e.context.Time())
		if i == pose.None {
			return ""
		}
	}
	return bindings[i].ID
}

// openShot goes to a shot's part of the scene: the playhead, the timeline's zoom and the camera.
func openShot(e *editor) error {
	i, err := session.Shots(e.session).Current()
	if err != nil {
		return err
	}
	shot := e.document().Shots[i]
	if camera := e.document().BindingIndex(shot.CameraBindingID); camera >= 0 && e.session.Transport().UsesEditTime(e.session.Track()) {
		e.session.SelectBinding(camera) // so that the ruler counts the scene's frames again
	}
	if !e.layout.shows(layouts.Timeline) {
		e.layout.use(layouts.Animate)
	}
	e.timeline.ShowFrames(shot.InFrame, shot.OutFrame)
	e.viewport.ThroughCamera, e.viewport.Camera = true, ""
	e.session.Transport().EnterShot(i)
	e.commands.updateMenus()
	e.shell.RedrawBars()
	e.Redraw()
	return nil
}

func askShotName(e *editor) error {
	edits := session.Shots(e.session)
	i, err := edits.Current()
	if err != nil {
		return err
	}
	edits.Select(i) // playback may bring another into view
	name := e.document().Shots[i].Label()
	f := form.New(e.shell)
	f.Row("Name", f.Text(form.Var(&name)))
	e.dialogs.Ask("Rename Shot", "Rename", f, func() error { return edits.Set("Rename shot", func(s *doc.Shot) { s.Name = name }) })
	return nil
}

func shotCameras(e *editor) (items []command.Command) {
	edits := session.Shots(e.session)
	i, err := edits.Current()
	if err != nil {
		return nil
	}
	for _, id := range query.Cameras(e.document()) {
		items = append(items, command.Command{
			Label: words.Binding(e.context.Scene(), id), Checked: form.Fixed(id == e.document().Shots[i].CameraBindingID),
			Run: func() error { return edits.SetCamera(id) },
		})
	}
	return items
}
