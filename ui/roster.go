package ui

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2/container"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/character/library"
	"cueline/internal/editor/cast"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/view"
	"cueline/internal/view/animpreview"
	"cueline/internal/view/list"
	"cueline/internal/view/words"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/form"
	"cueline/ui/internal/inspector"
)

func (d *projectDialog) rosterPage() projectPage {
	return projectPage{
		title: "Roster", empty: "Drop .glb or .gltf files here to add characters, or use the buttons below.",
		items: func(p *project.Project) (items []list.Item) {
			for _, c := range p.Characters {
				item := list.Item{Text: c.Name()}
				if c.ID != item.Text {
					item.Note = c.ID
				}
				items = append(items, item)
			}
			return items
		},
		adding: func(f *form.Form) {
			f.Wide(f.Button("Add Model…", func() error {
				chosen := func(file string) { d.addCharacters(file) }
				d.editor.chooser.Choose(chooser.Request{Verb: "Add Model", Extensions: modelExtensions, Chosen: chosen})
				return nil
			}), f.Button("Add Figures", d.addFigures))
		},
		details: d.characterRows,
		remove:  func(p *project.Project, i int) { p.Characters = slices.Delete(p.Characters, i, i+1) },
		losing:  "Its name, parts, joints and clip names leave the project, which cannot be undone. Its model's file stays.",
	}
}

// dropped takes models that are dropped on the dialog.
func (d *projectDialog) dropped(models []string) (taken bool) {
	if d.shown == nil || d.editor.dialogs.Top() != d.shown || len(models) == 0 {
		return false
	}
	d.turnTo(0, 0)
	d.addCharacters(models...)
	return true
}

// addCharacters adds the models that can be read, and names the others.
func (d *projectDialog) addCharacters(files ...string) {
	var usable []project.Character
	var faults []error
	d.editor.dialogs.Attempt("Reading "+words.Count(len(files), "model"), func(ctx context.Context) error {
		for i := 0; i < len(files) && ctx.Err() == nil; i++ {
			if model, err := library.Open(files[i]); err != nil {
				faults = append(faults, fmt.Errorf("%s: %w", filepath.Base(files[i]), err))
			} else {
				usable = append(usable, project.Character{Model: files[i], HiddenNodes: cast.SpareProps(model)})
			}
		}
		return ctx.Err()
	}, func() { d.report(errors.Join(append(faults, d.addModels(usable))...)) })
}

func (d *projectDialog) addModels(models []project.Character) error {
	return d.add(func(p *project.Project) {
		for _, m := range models {
			p.AddCharacter(m.Model)
			p.Characters[len(p.Characters)-1].HiddenNodes = m.HiddenNodes
		}
	})
}

func (d *projectDialog) addFigures() error {
	var missing []project.Character
	roster := d.editor.session.Project().Characters
	for _, m := range builtin.Models {
		if m.Character && !slices.ContainsFunc(roster, func(c project.Character) bool { return c.Model == m.Name }) {
			missing = append(missing, project.Character{Model: m.Name})
		}
	}
	if missing == nil {
		return errors.New("the roster has all of Cueline's figures")
	}
	return d.addModels(missing)
}

// character returns the selected character, or a blank one.
func (d *projectDialog) character() project.Character {
	if p := d.editor.session.Project(); p != nil && d.rows.Current >= 0 && d.rows.Current < len(p.Characters) {
		return p.Characters[d.rows.Current]
	}
	return project.Character{}
}

func (d *projectDialog) changeCharacter(change func(*project.Character)) error {
	return d.editCurrent(func(p *project.Project, i int) { change(&p.Characters[i]) })
}

// binding returns one that the selected character plays, for the views that show a binding.
func (d *projectDialog) binding() doc.Binding {
	c, source := d.character(), d.editor.session.Source()
	b := doc.NewBinding(c.Name(), doc.BindingEntity, c.EntityID)
	if c.Model != "" {
		b.Model, b.HiddenNodes, b.Joints = source.Project.ModelFrom(source.Path, &c), c.HiddenNodes, c.Joints
	}
	return b
}

// model returns the selected character's, or while that loads neither it nor an error.
func (d *projectDialog) model() (*pose.Model, error) {
	if name := d.binding().Model; name != "" {
		return d.editor.context.Models()(name)
	}
	return nil, nil
}

func (d *projectDialog) characterRows(f *form.Form) {
	if d.rows.Current < 0 {
		f.Note(form.Fixed("Each character of the roster can play every rebindable part, in every sequence of the project."))
		return
	}
	e := d.editor
	text := func(label, hint string, field func(*project.Character) *string) {
		entry := f.Text(form.Member(d.character, d.changeCharacter, field))
		entry.PlaceHolder = hint
		f.Row(label, entry)
	}
	text("Name", "The same as its id", func(c *project.Character) *string { return &c.DisplayName })
	text("Id", "", func(c *project.Character) *string { return &c.ID })
	text("Entity id", "The binding's own", func(c *project.Character) *string { return &c.EntityID })
	projectPath := func() string { return e.session.Project().Path }
	f.Row("Model", inspector.ModelChoice(f, e.chooser, projectPath, func() string { return d.character().Model }, d.setModel))
	scale, setScale := form.Member(d.character, d.changeCharacter, func(c *project.Character) *float64 { return &c.Scale })
	f.Row("Scale", f.Number(scale, func(n float64) error {
		if err := project.CheckScale(n); err != nil {
			return err
		}
		return setScale(n)
	}))
	f.Note(d.describeModel)
	if model, _ := d.model(); model != nil {
		d.modelRows(f, model)
	}
}

func (d *projectDialog) modelRows(f *form.Form, model *pose.Model) {
	e := d.editor
	f.Row("", f.Button("Humanoid Joints…", func() error {
		return askRolesOf(e, d.binding(), func(joints []doc.JointRole) error {
			return d.changeCharacter(func(c *project.Character) { c.Joints = joints })
		})
	}), f.Button("Clip Names…", func() error { return d.askClipNames(model) }))
	hidden, setHidden := form.Member(d.character, d.changeCharacter, func(c *project.Character) *[]string { return &c.HiddenNodes })
	inspector.PartsList(e.shell, f, model, hidden, setHidden)

	var shown struct{ view.View }
	shown.View = animpreview.New(e.context, d.binding(), "")
	picture, surface := e.shell.Surface(&shown, 190, 300)
	last := hidden()
	f.Watch(func() {
		if !slices.Equal(last, hidden()) {
			last, shown.View = hidden(), animpreview.New(e.context, d.binding(), "")
			surface.Redraw()
		}
	})
	f.Beside(container.NewVBox(picture))
}

func (d *projectDialog) setModel(name string, loaded *pose.Model) error {
	if name == "" {
		return errors.New("a character needs a model")
	}
	return d.changeCharacter(func(c *project.Character) {
		b := doc.Binding{Model: c.Model, HiddenNodes: c.HiddenNodes, Joints: c.Joints}
		cast.SetModel(&b, name, loaded)
		c.Model, c.HiddenNodes, c.Joints = b.Model, b.HiddenNodes, b.Joints
		maps.DeleteFunc(c.Clips, func(_, own string) bool { return loaded.Animation(own) == nil })
	})
}

func (d *projectDialog) describeModel() string {
	c := d.character()
	model, err := d.model()
	switch {
	case err != nil:
		return words.Sentence(err.Error())
	case model == nil:
		return "Loading the model."
	}
	box := model.Bounds(c.HiddenNodes)
	text := fmt.Sprintf("It stands %.2f m tall.", float64(box.High[2]-box.Low[2])*c.Scale/100)
	if _, err := model.WithRoles(c.Joints).Humanoid(); err != nil {
		text += " The model " + err.Error() + "."
	}
	return text
}
