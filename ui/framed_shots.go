package ui

import (
	"errors"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/ui/internal/command"
	"cueline/ui/internal/rigging"
)

var errNothingToFrame = errors.New("select an actor or a prop to frame first; Ctrl+click adds a second")

func framedShotCommands(e *editor) []command.Command {
	canFrame := func() bool { return len(selectedSubjects(e, true)) > 0 }
	all := []command.Command{
		{ID: "shot.frame", Label: "Add Shot of Selection", Opens: framedShotsMenu, When: canFrame, Needs: need(canFrame, errNothingToFrame)},
	}
	for i, framing := range cast.Framings {
		all = append(all, command.Command{
			ID: command.ID("shot.frame-" + framing.ID), Label: framing.Label, Keys: command.Keys(fmt.Sprint("Alt+", i+1)),
			Needs: need(canFrame, errNothingToFrame), Run: func() error { return askFramedShot(e, framing) },
		})
	}
	return all
}

// selectedSubjects returns the selected bindings that a shot can be of, the one that was clicked last first.
// A selected camera stands for what it frames: for a pair, both characters, and otherwise the first.
func selectedSubjects(e *editor, pair bool) (subjects []int) {
	d, lead := e.document(), e.context.Rows.LeadBinding()
	if shot := session.Shots(e.session).Selected(); shot != session.None {
		lead = d.BindingIndex(d.Shots[shot].CameraBindingID)
	}
	if lead == session.None {
		return nil
	}
	subjects = append([]int{lead}, slices.DeleteFunc(e.context.Rows.Selected().Bindings, func(i int) bool { return i == lead })...)
	if d.Bindings[lead].Kind == doc.BindingCamera && len(subjects) == 1 {
		subjects = cast.FramedBy(d, lead)
		if !pair {
			subjects = subjects[:min(len(subjects), 1)]
		}
	}
	return slices.DeleteFunc(subjects, func(i int) bool { return !cast.CanFrame(&d.Bindings[i]) })
}

// askFramedShot adds a shot, and asks for the second of a pair only if there is a choice.
func askFramedShot(e *editor, framing cast.Framing) error {
	d, subjects := e.document(), selectedSubjects(e, framing.Pair)
	if !framing.Pair || len(subjects) != 1 {
		return addFramedShot(e, framing, subjects)
	}
	name, partners := kinds.BindingName(d.Bindings[subjects[0]].ID), rigging.Stage(e.context).Partners(subjects[0])
	switch len(partners) {
	case 0:
		return fmt.Errorf("%s takes two, and %s has no other character to play to; add one, or Ctrl+click a prop", framing.Label, name)
	case 1:
		return addFramedShot(e, framing, append(subjects, partners[0]))
	}
	p := bindingPicker{title: fmt.Sprintf("%s: who is with %s?", framing.Label, name), verb: "Add", noun: "character"}
	for _, i := range partners {
		p.ids = append(p.ids, d.Bindings[i].ID)
	}
	p.picked = func(partner int) error {
		first := e.document().BindingIndex(d.Bindings[subjects[0]].ID)
		if first < 0 {
			return fmt.Errorf("%s no longer exists", name)
		}
		return addFramedShot(e, framing, []int{first, partner})
	}
	p.show(e)
	return nil
}

func addFramedShot(e *editor, framing cast.Framing, subjects []int) error {
	e.session.Transport().Pause()
	stage, shot := rigging.Stage(e.context), 0
	err := e.session.Change("Add "+framing.Label, func(*doc.Document) (d *doc.Document, err error) {
		d, shot, err = stage.AddFramedShot(framing, subjects, e.context.Time())
		return d, err
	})
	if err != nil {
		return err
	}
	d := e.document()
	showNewShot(e, shot, len(d.Bindings)-1)
	advice := "Drag to orbit, Shift+drag to place the subject, and Ctrl+drag for more or less room."
	if framing.OverShoulder && stage.TurnedAway(subjects[0], subjects[1]) {
		advice = fmt.Sprintf("Turn %s towards %s to show the face.",
			kinds.BindingName(d.Bindings[subjects[0]].ID), kinds.BindingName(d.Bindings[subjects[1]].ID))
	}
	e.SetStatus(fmt.Sprintf("Added the shot %s. %s", d.Shots[shot].Label(), advice))
	return nil
}
