package ui

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"cueline/doc"
	"cueline/internal/export"
	"cueline/internal/view/words"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

// jsonExport is the Export JSON command, and what it remembers between uses.
type jsonExport struct {
	editor   *editor
	variants *variantsExport
	// path is the file that the user has agreed to write, in place of the default path offered.
	path, offered string
}

// exportDialog shows what will be exported, and where. The settings and the errors start collapsed.
type exportDialog struct {
	*jsonExport
	card          *dialog.Dialog
	main, details *form.Form
	settings      doc.ExportSettings
	target        string

	// baked and failure are both nil while the export is being computed.
	baked   *export.Baked
	failure error
	cancel  context.CancelFunc
	// justChanged holds through the event that changed a setting, so that Enter in a field writes nothing yet.
	justChanged bool
}

func (j *jsonExport) request() chooser.Request {
	return chooser.Request{
		Verb: "Choose", Noun: "the Export's File", Suggested: exportName(j.editor, ".export.json"), Extensions: export.JSON.Extensions,
	}
}

func (j *jsonExport) ask() {
	const width = 560
	e := j.editor
	if !exportable(e) {
		return
	}
	x := &exportDialog{jsonExport: j, main: form.New(e.shell), details: form.New(e.shell), settings: e.session.Committed().Export}
	x.target = e.chooser.Default(j.request())
	if x.target != j.offered {
		j.offered, j.path = x.target, ""
	} else if j.path != "" {
		x.target = j.path
	}
	x.addOutcome()
	x.addVariant()
	x.addTarget()
	x.addDetails()
	stop := func() { x.cancel() }
	x.card = e.dialogs.Show("Export JSON", width, x.main.Object,
		dialog.Choice{Label: "Cancel", Run: stop}, dialog.Choice{Label: "Export", Main: true, Stays: true, Run: x.accept})
	x.card.Dismissed = stop
	x.preview()
}

func (x *exportDialog) refresh() {
	x.main.Refresh(false)
	x.details.Refresh(false)
	x.editor.shell.FitDialogs()
}

// preview computes the export in the background. Export need not wait for it.
func (x *exportDialog) preview() {
	if x.cancel != nil {
		x.cancel()
	}
	ctx, cancel := context.WithCancel(context.Background())
	request, err := exportRequest(x.editor, x.settings)
	x.baked, x.failure, x.cancel = nil, err, cancel
	if x.refresh(); err != nil {
		return
	}
	go func() {
		baked, err := export.Bake(ctx, request(""))
		x.editor.shell.Post(func() {
			if ctx.Err() == nil {
				x.baked, x.failure = baked, err
				x.refresh()
			}
		})
	}()
}

func (x *exportDialog) addOutcome() {
	const warningHeight = 62
	sentence, warnings := look.Paragraph("", widget.MediumImportance), look.Paragraph("", widget.WarningImportance)
	scroll := container.NewVScroll(warnings)
	x.main.Add(sentence, scroll)
	x.main.Watch(func() {
		scroll.Hide()
		switch {
		case x.failure != nil:
			look.SetLabel(sentence, look.Elided(words.Sentence(x.failure.Error()), 500), widget.DangerImportance)
		case x.baked == nil:
			look.SetLabel(sentence, "Preparing the export…", widget.LowImportance)
		default:
			look.SetLabel(sentence, x.baked.Sentence(), widget.MediumImportance)
			if all := x.baked.Warnings(); all != nil {
				warnings.SetText(listed(all))
				scroll.SetMinSize(fyne.NewSize(0, warningHeight*float32(min(len(all), 2))))
				scroll.Show()
			}
		}
	})
}

// listed returns as many warnings as a label lays out quickly, and counts the rest.
func listed(warnings []string) string {
	const most = 60
	var lines []string
	for _, warning := range warnings[:min(len(warnings), most)] {
		lines = append(lines, "• "+look.Elided(warning, 300))
	}
	if more := len(warnings) - most; more > 0 {
		lines = append(lines, "There are "+words.Grouped(more)+" more, which `cueline export` lists.")
	}
	return strings.Join(lines, "\n")
}

// addVariant says which variant the file gets, and leads to the export of them all.
func (x *exportDialog) addVariant() {
	e := x.editor
	if e.session.Project() == nil && e.session.Variant().IsAuthored() {
		return
	}
	name := &widget.Label{Text: e.session.Variant().Describe(e.session.Project()), Truncation: fyne.TextTruncateEllipsis}
	all := widget.NewButton("Export All…", func() {
		if x.details.Commit() {
			x.close()
			e.Report(x.variants.ask())
		}
	})
	x.main.Row("Variant", container.NewBorder(nil, nil, nil, all, name))
}

func (x *exportDialog) addTarget() {
	name := &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	change := widget.NewButton("Change…", func() {
		r := x.request()
		r.Chosen = func(path string) {
			x.target, x.path = path, path
			x.refresh()
		}
		x.editor.chooser.Choose(r)
	})
	x.main.Row("File", container.NewBorder(nil, nil, nil, change, name))
	x.main.Watch(func() { name.SetText(filepath.Base(x.target) + "  in " + filepath.Dir(x.target)) })
}

func (x *exportDialog) addDetails() {
	expander := &widget.Button{Text: "Settings and errors", Importance: widget.LowImportance, Alignment: widget.ButtonAlignLeading}
	show := func(open bool) {
		setVisible(x.details.Object, open)
		expander.SetIcon(theme.MenuExpandIcon())
		if open {
			expander.SetIcon(theme.MenuDropDownIcon())
		}
	}
	expander.OnTapped = func() {
		show(!x.details.Object.Visible())
		x.refresh()
	}
	x.addSettings()
	x.details.Note(func() string {
		if x.baked == nil {
			return ""
		}
		return look.Elided(x.baked.Summary(), 600)
	})
	show(false)
	x.main.Add(expander, x.details.Object)
}

// accept writes the file, and asks first if that replaces one which the user has not agreed to.
func (x *exportDialog) accept() {
	e := x.editor
	if !x.details.Commit() || x.justChanged {
		return
	}
	err := x.failure
	if err == nil {
		err = e.chooser.Check(x.request(), x.target)
	}
	if err != nil {
		e.dialogs.Tell("Cannot export", words.Sentence(err.Error()))
		return
	}
	if _, err := os.Lstat(x.target); err != nil || x.target == x.path {
		x.write()
		return
	}
	e.dialogs.Choose("Replace "+filepath.Base(x.target)+"?", "A file with this name is already in "+filepath.Dir(x.target)+".",
		dialog.Choice{Label: "Cancel"}, dialog.Choice{Label: "Replace", Main: true, Run: x.write})
}

// close keeps the settings in the sequence, where the command finds them too.
func (x *exportDialog) close() {
	e := x.editor
	x.cancel()
	x.card.Close()
	if x.settings != e.session.Committed().Export {
		e.Report(e.session.Change("Change export settings", func(d *doc.Document) (*doc.Document, error) {
			d = d.Clone()
			d.Export = x.settings
			return d, nil
		}))
	}
}

func (x *exportDialog) write() {
	e, baked := x.editor, x.baked
	x.close()
	x.path = x.target
	request, err := exportRequest(e, x.settings)
	if err != nil {
		e.Report(err)
		return
	}
	exportTo(e, x.target, request, func(ctx context.Context, w io.Writer, r export.Request) (notes []string, err error) {
		if baked == nil || len(baked.ClipFiles) > 0 { // those are named after the file
			if baked, err = export.Bake(ctx, r); err != nil {
				return nil, err
			}
			notes = baked.Warnings() // the dialog may have had no time to show them
		}
		if err := baked.PlaceClipFiles(r); err != nil {
			return nil, err
		}
		return append([]string{baked.Sentence()}, notes...), baked.Write(ctx, w)
	})
}
