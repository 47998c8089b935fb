package ui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
	"cueline/internal/view/layouts"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
	"cueline/ui/internal/rigging"
)

func rigCommands(e *editor) []command.Command {
	menuOnRequest(e, rigging.AddRigMenu, addRigMenu)
	addSubject(e, subject{
		Rank:     rankItems,
		Selected: func() bool { return e.session.SelectedRig() != session.None && !e.viewport.HasPoint() },
		Delete:   func() error { return rigging.Remove(e.session, e.session.SelectedRig()) },
	})
	rigged := func() bool {
		return hasTransform(e)() && len(e.document().Bindings[e.session.SelectedBinding()].Rigs) > 0
	}
	all := []command.Command{
		{
			ID: "rig.add", Label: "Add Rig",
			Needs: needTransform(e), Opens: addRigMenu, When: hasTransform(e),
		},
		{
			ID: "binding.walk-in", Label: "Walk In…", Needs: needTransform(e),
			When: func() bool {
				return hasTransform(e)() && rigging.Stage(e.context).CheckWalkIn(e.session.SelectedBinding()) == nil
			},
			Run: func() error { return askWalkIn(e) },
		},
		{
			ID: "rig.bake", Label: "Bake Rig", When: rigged,
			Needs: need(rigged, errors.New("select a binding that has a rig first")),
			Run:   withTransform(e, func(binding int) error { return bakeRig(e, binding) }),
		},
	}
	for _, kind := range rigs.All() {
		if kind.Stage != rigs.AttachStage {
			all = append(all, command.Command{
				ID: command.ID("rig.add-" + strings.ToLower(string(kind.Name))), Label: kind.Label,
				Run: withTransform(e, func(binding int) error { return askRig(e, binding, kind) }),
			})
		}
	}
	return all
}

// askRig adds a rig, and asks for its target only if there is a choice.
func askRig(e *editor, binding int, kind *rigs.Kind) error {
	stage, b := rigging.Stage(e.context), e.document().Bindings[binding]
	add := func(binding int, target cast.Target) error {
		return addRig(e, binding, kind, func(s cast.Stage) (*doc.Document, error) { return s.AddRig(binding, kind.Name, target) })
	}
	if kind.Travels {
		askPath(e, binding, kind)
		return nil
	}
	if kind.Target == rigs.NoTarget && !kind.HasSubjects || kind.HasSubjects && b.Kind != doc.BindingCamera {
		return add(binding, cast.Target{})
	}
	targets, likely := stage.Targets(binding), stage.Obvious(binding)
	if kind.HasSubjects {
		targets, likely.Node = slices.DeleteFunc(targets, func(t cast.Target) bool { return t.Node != "" }), ""
	}
	if len(targets) < 2 {
		return add(binding, append(targets, cast.Target{})[0])
	}
	f := form.New(e.shell)
	if kind.Stage == rigs.JointStage {
		likely = stage.JointTarget(binding, kind.Name)
	}
	target := rigging.PickTarget(f, stage, binding, kind.Name, targets, likely)
	askTarget(e, fmt.Sprintf("%s: the target of %s", kind.Label, kinds.BindingName(b.ID)), "Add", b, f, target, add)
	return nil
}

func addRig(e *editor, binding int, kind *rigs.Kind, add func(s cast.Stage) (*doc.Document, error)) error {
	before := e.document().Bindings[binding].Rigs
	err := e.session.Change("Add rig", func(*doc.Document) (*doc.Document, error) { return add(rigging.Stage(e.context)) })
	if err == nil {
		for _, r := range e.document().Bindings[binding].Rigs {
			if r.Kind == kind.Name && !slices.ContainsFunc(before, func(old doc.Rig) bool { return old.ID == r.ID }) {
				e.session.SelectRig(binding, r.ID)
			}
		}
		e.layout.show(layouts.Inspector)
		e.SetStatus(fmt.Sprintf("Added %s to %s. %s", kind.Label, kinds.BindingName(e.document().Bindings[binding].ID), kind.Hint))
	}
	return err
}

// askPath asks when a new Path starts and ends, and whom it ends facing.
func askPath(e *editor, binding int, kind *rigs.Kind) {
	d, frames, faced := e.document(), rigging.Stage(e.context).LikelyTravel(binding), ""
	f := form.New(e.shell)
	f.Row("From frame", f.Whole(func() int { return frames.Start }, func(start int) error {
		frames = cast.StartingOn(frames, start)
		f.Refresh(false)
		return nil
	}))
	f.Row("To frame", f.Whole(form.Var(&frames.End)))
	get, set := form.Var(&faced)
	f.Row("Ends facing", rigging.FacingChoice(e.context, f, func() []string { return cast.Faceable(d, binding) }, get, set))
	e.dialogs.Ask("Add a Path to "+kinds.BindingName(d.Bindings[binding].ID), "Add", f, func() error {
		now := e.document().BindingIndex(d.Bindings[binding].ID)
		if now < 0 {
			return fmt.Errorf("%s no longer exists", kinds.BindingName(d.Bindings[binding].ID))
		}
		return addRig(e, now, kind, func(s cast.Stage) (*doc.Document, error) { return s.AddPath(now, frames, faced) })
	})
}

// bakeRig bakes the rig that is being worked on, or else the binding's last.
func bakeRig(e *editor, binding int) error {
	b := e.document().Bindings[binding]
	order := append(cast.Attaches(&b), cast.Moving(&b)...)
	if len(order) == 0 {
		return fmt.Errorf("%s has no rig to bake", kinds.BindingName(b.ID))
	}
	rig := order[len(order)-1]
	if inUse := e.session.RigInUse(); inUse != session.None {
		rig = inUse
	}
	rigging.Bake(e.context, e.dialogs, e.models.loaded(), binding, rig)
	return nil
}
