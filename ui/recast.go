package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/project/names"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
	"cueline/ui/internal/inspector"
	"cueline/ui/internal/look"
	"cueline/ui/internal/rigging"
)

func recastCommands(e *editor) []command.Command {
	run := withTransform(e, func(binding int) error { return offerRecast(e, binding) })
	onRequest(e, rigging.RecastBinding, func() { e.Report(run()) })
	rebindable := func() error {
		if err := needTransform(e)(); err != nil {
			return err
		}
		if b := e.document().Bindings[e.session.SelectedBinding()]; !b.Rebindable {
			return fmt.Errorf("%s is not rebindable; tick Rebindable in the inspector, under Advanced", kinds.BindingName(b.ID))
		}
		return nil
	}
	return []command.Command{{
		ID: "binding.recast", Label: "Recast…", Run: run,
		Needs: rebindable, When: func() bool { return rebindable() == nil },
	}}
}

// offerRecast lists the roster for a part, which changes nothing in the file. Any other binding is recast in the file.
func offerRecast(e *editor, binding int) error {
	s, id := e.session, e.document().Bindings[binding].ID
	if len(s.Project().CharacterIDs()) == 0 || !slices.Contains(s.Source().Parts(), id) {
		return askRecast(e, binding)
	}
	inFile := command.Command{Label: "Change the Authored Model…", Run: func() error {
		return cmp.Or(s.SetVariant(s.Variant().With(id, "")), askRecast(e, binding))
	}}
	e.commands.popUp(noMenu, append(characterChoices(e, id), inFile)...)
	return nil
}

func askRecast(e *editor, binding int) error {
	b := e.document().Bindings[binding]
	entity := b.EntityID
	name := b.Model
	model := e.context.Scene().Model(binding)
	f := form.New(e.shell)
	f.Row("Entity id", f.Suggest(f.Text(form.Var(&entity)), func() []string { return names.Entities(e.session.Project()) }))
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
		return "This changes the file; its keys, clips and rigs stay. To try characters without that, add them to the roster."
	})
	e.dialogs.Ask("Recast "+kinds.BindingName(b.ID), "Recast", f, func() error {
		err := e.session.ChangeAuthored("Recast", func(d *doc.Document) (*doc.Document, error) {
			return cast.Recast(d, binding, entity, name, model)
		})
		if err == nil {
			e.SetStatus(fmt.Sprintf("%s is played by %s. %s", kinds.BindingName(b.ID), strings.TrimSpace(entity), lacking()))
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
