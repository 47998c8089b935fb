package ui

import (
	"fmt"
	"strings"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/internal/pose"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
	"cueline/ui/internal/inspector"
	"cueline/ui/internal/look"
	"cueline/ui/internal/rigging"
)

func recastCommands(e *editor) []command.Command {
	run := withTransform(e, func(binding int) error { return askRecast(e, binding) })
	onRequest(e, rigging.RecastBinding, func() { e.Report(run()) })
	rebindable := func() error {
		if err := needTransform(e)(); err != nil {
			return err
		}
		if b := e.document().Bindings[e.session.SelectedBinding()]; !b.Rebindable {
			return fmt.Errorf("%s is not rebindable; tick Rebindable in the Binding tab first", b.Label())
		}
		return nil
	}
	return []command.Command{{
		ID: "binding.recast", Label: "Recast…", Run: run,
		Needs: rebindable, When: func() bool { return rebindable() == nil },
	}}
}

func askRecast(e *editor, binding int) error {
	b := e.document().Bindings[binding]
	entity := b.EntityID
	name := b.Model
	model := e.context.Scene().Model(binding)
	f := form.New(e.shell)
	f.Row("Entity id", f.Text(form.Var(&entity)))
	if b.Kind != doc.BindingCamera {
		f.Row("Model", inspector.ModelChoice(f, e.chooser, e.files.Path, func() string { return name },
			func(picked string, loaded *pose.Model) error {
				name, model = picked, loaded
				f.Refresh(false)
				e.shell.FitDialogs()
				return nil
			}))
	}
	lacking := func() string { return describeMissing(cast.Lacks(e.document(), binding, model)) }
	f.Note(func() string {
		if text := lacking(); text != "" {
			return text
		}
		return "Its keys, clips and rigs stay as they are."
	})
	e.dialogs.Ask("Recast "+b.Label(), "Recast", f, func() error {
		err := e.session.Change("Recast", func(d *doc.Document) (*doc.Document, error) { return cast.Recast(d, binding, entity, name, model) })
		if err == nil {
			e.SetStatus(fmt.Sprintf("%s is played by %s. %s", b.Label(), strings.TrimSpace(entity), lacking()))
		}
		return err
	})
	return nil
}

func describeMissing(animations, joints []string) (text string) {
	if len(animations) > 0 {
		text = "The model lacks these clips: " + look.Elided(strings.Join(animations, ", "), 300) + ". "
	}
	if len(joints) > 0 {
		text += "The model lacks these joints: " + look.Elided(strings.Join(joints, ", "), 300) + "."
	}
	return strings.TrimSpace(text)
}
