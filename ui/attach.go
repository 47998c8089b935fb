package ui

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/view/layouts"
	"cueline/internal/view/viewport"
	"cueline/ui/internal/command"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/rigging"
)

func attachCommands(e *editor) []command.Command {
	run := withTransform(e, func(binding int) error { return askAttach(e, binding) })
	onRequest(e, rigging.AttachBinding, func() { e.Report(run()) })
	return []command.Command{{
		ID: "binding.attach", Label: "Attach or Detach…", Keys: "Ctrl+Shift+T",
		Needs: needTransform(e),
		When:  hasTransform(e), Run: run,
	}, {
		ID: "binding.hand-over", Label: "Hand Over",
		Needs: needTransform(e),
		When:  hasTransform(e), Run: withTransform(e, func(binding int) error { return handOver(e, binding) }),
	}}
}

// handOver passes the selected prop, or the one that the selected character holds, to the nearest other character.
func handOver(e *editor, binding int) error {
	stage := rigging.Stage(e.context)
	prop, err := stage.Carried(binding)
	if err != nil {
		return err
	}
	var to cast.Target
	err = e.session.Change("Hand over", func(*doc.Document) (d *doc.Document, err error) {
		d, to, err = stage.HandOver(prop)
		return d, err
	})
	if err == nil {
		taker, _ := e.document().FindBinding(to.BindingID)
		e.SetStatus(fmt.Sprintf("The hands meet on frame %d, and %s takes %s.",
			stage.Frame, kinds.BindingName(taker.ID), kinds.BindingName(e.document().Bindings[prop].ID)))
	}
	return err
}

// hasTransform returns a test of whether the selected binding has a transform: all kinds but Global do.
func hasTransform(e *editor) func() bool {
	return func() bool {
		i := e.session.SelectedBinding()
		return i != session.None && e.document().Bindings[i].Kind != doc.BindingGlobal
	}
}

// withTransform returns a command's Run for the selected binding, which must have a transform.
func withTransform(e *editor, run func(binding int) error) func() error {
	return func() error {
		if err := needTransform(e)(); err != nil {
			return err
		}
		e.session.Transport().Pause()
		return run(e.session.SelectedBinding())
	}
}

func askAttach(e *editor, binding int) error {
	stage := rigging.Stage(e.context)
	b := e.document().Bindings[binding]
	targets := stage.Targets(binding)
	holder := cast.Holder(&b, stage.Frame)
	current := stage.FreeHand(binding)
	if holder != (cast.Target{}) {
		targets = slices.Insert(targets, 0, cast.Target{})
	}
	if len(targets) == 0 {
		return fmt.Errorf("the scene has nothing that could hold %s; add an actor first", kinds.BindingName(b.ID))
	}
	keep := stage.KeepsPose(binding)
	f := form.New(e.shell)
	picked := rigging.PickTarget(f, stage, binding, doc.RigAttach, targets, current)
	get, set := form.Var(&keep)
	f.Add(f.Check("Keep its pose, with no jump", get, set))
	title := fmt.Sprintf("What holds %s from frame %d?", kinds.BindingName(b.ID), stage.Frame)
	askTarget(e, title, "Attach", b, f, picked, func(binding int, to cast.Target) error {
		err := e.session.Change("Attach", func(*doc.Document) (*doc.Document, error) {
			return rigging.Stage(e.context).Attach(binding, to, keep)
		})
		if err == nil && to == (cast.Target{}) {
			e.SetStatus(fmt.Sprintf("%s is detached on frame %d.", kinds.BindingName(b.ID), e.session.Frame()))
		} else if err == nil {
			e.SetStatus(fmt.Sprintf("%s holds %s from frame %d.", to, kinds.BindingName(b.ID), e.session.Frame()))
		}
		return err
	})
	return nil
}

// askTarget shows a form that lists targets for a binding, with a button that leaves it for a click in the viewport.
func askTarget(e *editor, title, verb string, b doc.Binding, f *form.Form, picked func() (cast.Target, error),
	take func(binding int, t cast.Target) error) {
	taken := func(t cast.Target) error {
		binding := e.document().BindingIndex(b.ID)
		if binding < 0 {
			return fmt.Errorf("%s no longer exists", kinds.BindingName(b.ID))
		}
		return take(binding, t)
	}
	var shown *dialog.Dialog
	f.Add(f.Button("Pick in the Viewport", func() error {
		shown.Close()
		prompt := "Click a joint for " + kinds.BindingName(b.ID)
		e.viewport.StartPicking(viewport.Picking{Prompt: prompt, Except: b.ID, Picked: func(id, node string) {
			if err := taken(cast.Target{BindingID: id, Node: node}); err != nil {
				e.Report(err)
			}
		}})
		e.layout.show(layouts.Stage)
		e.layout.viewport.Redraw()
		return nil
	}))
	shown = e.dialogs.Ask(title, verb, f, func() error {
		t, err := picked()
		if err != nil {
			return err
		}
		return taken(t)
	})
}
