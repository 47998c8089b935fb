package ui

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"cueline/doc"
	"cueline/internal/export"
	"cueline/internal/export/variantset"
	"cueline/internal/variant"
	"cueline/internal/view/words"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

// variantsExport is the Export All Variants command, and what it remembers between uses.
type variantsExport struct {
	editor *editor
	// folder is the one that the user has chosen, in place of the default offered.
	folder, offered, extension string
}

// variantsDialog narrows a set of variants, and says where it goes.
type variantsDialog struct {
	*variantsExport
	set  variantset.Set
	form *form.Form
	card *dialog.Dialog
}

func (v *variantsExport) request() chooser.Request {
	return chooser.Request{Verb: "Choose Folder", Suggested: v.editor.files.FileName("-variants"), Folder: true}
}

func (v *variantsExport) ask() error {
	const width = 560
	e := v.editor
	if err := e.session.ProjectError(); err != nil {
		return fmt.Errorf("the variants cannot be exported until the project file is fixed: %w", err)
	}
	if !exportable(e) {
		return nil
	}
	if offered := e.chooser.Default(v.request()); offered != v.offered {
		v.offered, v.folder = offered, offered
	}
	source := e.session.Source()
	x := &variantsDialog{variantsExport: v, form: form.New(e.shell)}
	x.set = variantset.Set{Source: source, Settings: source.Document.Export, Extension: v.extension}
	x.addOutcome()
	x.addParts()
	x.addChoices()
	x.addFolder()
	x.card = e.dialogs.Show("Export All Variants", width, x.form.Object,
		dialog.Choice{Label: "Cancel"}, dialog.Choice{Label: "Export", Main: true, Stays: true, Run: x.accept})
	x.refresh()
	return nil
}

func (x *variantsDialog) refresh() {
	x.form.Refresh(false)
	x.editor.shell.FitDialogs()
}

func (x *variantsDialog) addOutcome() {
	sentence := look.Paragraph("", widget.MediumImportance)
	x.form.Add(sentence)
	x.form.Watch(func() {
		if err := x.set.Check(); err != nil {
			look.SetLabel(sentence, words.Sentence(err.Error()), widget.DangerImportance)
			return
		}
		text := "The game gets " + words.Count(x.set.Count(), "variant") + ", and an index of them."
		if len(x.set.Source.Project.CharacterIDs()) == 0 {
			text += " The project has no characters yet, so the cast is as authored."
		}
		look.SetLabel(sentence, text, widget.MediumImportance)
	})
}

// choose adds a row that picks one of the names, the first to begin with.
func (x *variantsDialog) choose(f *form.Form, label string, names []string, current int, pick func(i int)) {
	f.Row(look.Elided(label, 11), f.Choice(form.Fixed(names), func() string { return names[current] }, func(name string) error {
		current = slices.Index(names, name)
		pick(current)
		x.refresh()
		return nil
	}))
}

func (x *variantsDialog) addParts() {
	const mostRows = 5
	source, rows := x.set.Source, form.New(x.editor.shell)
	roster, parts := source.Project.CharacterIDs(), source.Parts()
	if len(roster) == 0 || len(parts) == 0 {
		return
	}
	names := []string{"Each of the " + words.Count(len(roster), "character")}
	for _, id := range roster {
		name := look.Elided(source.Project.Character(id).Name(), 40) + " only"
		names = append(names, doc.UniqueID(name, func(name string) bool { return slices.Contains(names, name) }))
	}
	for _, part := range parts {
		x.choose(rows, variant.PartName(part), names, 0, func(i int) {
			x.set.Only.Cast = variant.Variant{Cast: x.set.Only.Cast}.With(part, append([]string{""}, roster...)[i]).Cast
		})
	}
	x.form.Watch(func() { rows.Refresh(false) })
	if len(parts) <= mostRows {
		x.form.Add(rows.Object)
		return
	}
	scroll := container.NewVScroll(rows.Object)
	scroll.SetMinSize(fyne.NewSize(0, rows.Object.MinSize().Height*(mostRows+0.5)/float32(len(parts))))
	x.form.Add(scroll)
}

func (x *variantsDialog) addChoices() {
	only := &x.set.Only
	x.choose(x.form, "Side", []string{"Both", "As authored only", "Mirrored only"}, 0, func(i int) {
		only.Mirrored = doc.Optional[bool]{Value: i == 2, Set: i > 0}
	})
	if languages := x.set.Source.Languages(); len(languages) > 1 {
		names := []string{"Each of the " + words.Count(len(languages), "language")}
		for _, code := range x.set.Source.Project.Languages {
			names = append(names, code+" only")
		}
		x.choose(x.form, "Language", names, 0, func(i int) {
			only.Language = doc.Optional[string]{Value: languages[max(i-1, 0)], Set: i > 0}
		})
	}
	var names []string
	extensions := variantset.Extensions()
	for _, extension := range extensions {
		format, _ := export.FormatOf(extension)
		names = append(names, format.Name+" ("+extension+")")
	}
	x.choose(x.form, "Format", names, slices.Index(extensions, cmp.Or(x.extension, extensions[0])), func(i int) {
		x.set.Extension, x.extension = extensions[i], extensions[i]
	})
}

func (x *variantsDialog) addFolder() {
	name := &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	change := widget.NewButton("Change…", func() {
		r := x.request()
		r.Chosen = func(path string) {
			x.folder = path
			x.refresh()
		}
		x.editor.chooser.Choose(r)
	})
	x.form.Row("Folder", container.NewBorder(nil, nil, nil, change, name))
	x.form.Watch(func() { name.SetText(filepath.Base(x.folder) + "  in " + filepath.Dir(x.folder)) })
	x.form.Note(func() string {
		return "This replaces the sequence's last export of variants in that folder, and no other file."
	})
}

func (x *variantsDialog) accept() {
	e, set := x.editor, x.set
	if err := set.Check(); err != nil {
		e.dialogs.Tell("Cannot export", words.Sentence(err.Error()))
		return
	}
	x.card.Close()
	set.Source.Models = e.models.loaded()
	var written *variantset.Written
	e.dialogs.Attempt("Exporting variants", func(ctx context.Context) (err error) {
		written, err = set.Write(ctx, x.folder)
		return err
	}, func() {
		e.dialogs.Tell("Exported "+words.Count(written.Variants, "variant"), summarised(written.Notes()))
	})
}

// summarised returns as many notes as a dialog has room for, and counts the rest.
func summarised(notes []string) string {
	const most = 5
	var lines []string
	for _, note := range notes[:min(len(notes), most)] {
		lines = append(lines, look.Elided(note, 300))
	}
	if more := len(notes) - most; more > 0 {
		lines = append(lines, "There are "+words.Grouped(more)+" more, which `cueline export` lists.")
	}
	return strings.Join(lines, "\n")
}
