package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"cueline/doc"
	"cueline/engine/bake"
	"cueline/engine/pose"
	"cueline/internal/export"
	"cueline/internal/export/flatten"
	"cueline/internal/model/gauge"
	"cueline/internal/view/words"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

// exportDialog offers the export's settings, and shows what they give before anything is written.
type exportDialog struct {
	editor   *editor
	form     *form.Form
	settings doc.ExportSettings
	// baked is nil until the settings have been tried, and where that failed or was cancelled.
	baked   *export.Baked
	failure error
	// unseen holds through the event that changed the outcome, so that Enter in a field shows it and writes nothing yet.
	unseen bool
}

func askExportSettings(e *editor) {
	if !exportable(e) {
		return
	}
	const width = 560
	x := &exportDialog{editor: e, form: form.New(e.shell), settings: e.session.Committed().Export}
	x.addSpace()
	x.addTolerance()
	x.addOutcome()
	var card *dialog.Dialog
	card = e.dialogs.Show("Export JSON", width, x.form.Object, dialog.Choice{Label: "Cancel"}, dialog.Choice{Label: "Export…", Main: true, Stays: true, Run: func() {
		switch {
		case !x.form.Commit() || x.unseen:
		case x.baked == nil:
			x.try()
		default:
			card.Close()
			x.write()
		}
	}})
	x.try()
}

func (x *exportDialog) change(edit func(s *doc.ExportSettings)) error {
	next := x.settings
	edit(&next)
	if err := gauge.Check(next.Tolerance); err != nil {
		return err
	}
	x.settings = next
	x.try()
	return nil
}

func (x *exportDialog) try() {
	e, settings := x.editor, x.settings
	program, models := e.session.Program(), e.models.loaded()
	var baked *export.Baked
	x.baked, x.failure, x.unseen = nil, nil, true
	e.dialogs.Work("Working out the export", func(ctx context.Context) (err error) {
		baked, err = export.Bake(ctx, pose.Compile(program, models), settings)
		return err
	}, func(err error) {
		x.baked, x.failure = baked, err
		x.form.Refresh(false)
		e.shell.FitDialogs()
		e.shell.Post(func() { x.unseen = false })
	})
}

func (x *exportDialog) addSpace() {
	spaces := []doc.Space{doc.SpaceWorld, doc.SpaceLocal, ""}
	names := []string{"World: bake parents and rest poses into tracks", "Local: the game has the same hierarchy", "Not chosen: as local"}
	x.form.Row("Space", x.form.Choice(form.Fixed(names[:2]), func() string { return names[slices.Index(spaces, x.settings.Space)] }, func(name string) error {
		return x.change(func(s *doc.ExportSettings) { s.Space = spaces[slices.Index(names, name)] })
	}))
}

func (x *exportDialog) addTolerance() {
	f, now := x.form, &x.settings.Tolerance
	// A share given alone has no caps, so caps that are wanted are written out beside it.
	withCaps := func(t *doc.Tolerance) {
		t.MaxDistance, t.MaxAngle = doc.Some(t.MaxDistance.Or(gauge.DefaultMaxDistance)), doc.Some(t.MaxAngle.Or(gauge.DefaultMaxAngle))
	}
	f.Row("Tolerance", f.Number(func() float64 { return 100 * now.Share.Or(bake.DefaultTolerance) }, func(percent float64) error {
		if percent < 0 || percent > 100 {
			return errors.New("the tolerance must be from 0 to 100 %")
		}
		return x.change(func(s *doc.ExportSettings) {
			if gauge.Capped(s.Tolerance) {
				withCaps(&s.Tolerance)
			}
			s.Tolerance.Share = doc.Some(percent / 100)
		})
	}), look.Caption("% of a channel's range"))
	limit := func(label, unit string, fallback float64, field func(*doc.Tolerance) *doc.Optional[float64]) {
		f.Row(label, f.Text(func() string {
			if !gauge.Capped(*now) {
				return "none"
			}
			return words.Short(field(now).Or(fallback), 7)
		}, form.Parsed(form.ParseNumber, func(most float64) error {
			return x.change(func(s *doc.ExportSettings) { *field(&s.Tolerance) = doc.Some(most) })
		})), look.Caption(unit))
	}
	limit("At most", "cm for a location", gauge.DefaultMaxDistance, func(t *doc.Tolerance) *doc.Optional[float64] { return &t.MaxDistance })
	limit("", "degrees for an angle", gauge.DefaultMaxAngle, func(t *doc.Tolerance) *doc.Optional[float64] { return &t.MaxAngle })
	f.Row("Oversample", f.Whole(func() int { return cmp.Or(x.settings.Oversample, 1) }, x.oversample), look.Caption("× the frame rate"))
}

func (x *exportDialog) oversample(times int) error {
	if times < 1 || times > flatten.MaxOversample {
		return flatten.ErrOversample
	}
	return x.change(func(s *doc.ExportSettings) {
		if s.Oversample = times; times == 1 {
			s.Oversample = 0
		}
	})
}

func (x *exportDialog) addOutcome() {
	summary, warnings := look.Paragraph("", widget.MediumImportance), look.Paragraph("", widget.WarningImportance)
	remedy := widget.NewButton("", func() { x.editor.Report(x.oversample(x.baked.Oversampling())) })
	scroll := container.NewVScroll(warnings)
	x.form.Add(widget.NewSeparator(), summary, scroll, remedy)
	show := func() {
		warnings.SetText("")
		scroll.Hide()
		remedy.Hide()
		switch {
		case x.failure != nil && !errors.Is(x.failure, context.Canceled):
			look.SetLabel(summary, words.Sentence(x.failure.Error()), widget.DangerImportance)
			return
		case x.baked == nil:
			look.SetLabel(summary, "Press Export to work out the keys and the largest error.", widget.MediumImportance)
			return
		}
		look.SetLabel(summary, look.Elided(x.baked.Summary(), 500), widget.MediumImportance)
		if all := x.baked.Warnings(export.WindowTerms); all != nil {
			const warningHeight = 62
			warnings.SetText(listed(all))
			scroll.SetMinSize(fyne.NewSize(0, warningHeight*float32(min(len(all), 3))))
			scroll.Show()
		}
		if times := x.baked.Oversampling(); times > max(x.settings.Oversample, 1) {
			remedy.SetText(fmt.Sprintf("Oversample by %d", times))
			remedy.Show()
		}
	}
	show()
	x.form.Watch(show)
}

// listed returns as many warnings as a label lays out quickly, and counts the rest.
func listed(warnings []string) string {
	const most = 60
	var lines []string
	for _, warning := range warnings[:min(len(warnings), most)] {
		lines = append(lines, "• "+look.Elided(warning, 260))
	}
	if more := len(warnings) - most; more > 0 {
		lines = append(lines, "There are "+words.Grouped(more)+" more, which `cueline export` lists.")
	}
	return strings.Join(lines, "\n")
}

// write keeps the settings in the sequence, where the command finds them too, and asks for the file.
func (x *exportDialog) write() {
	e := x.editor
	e.Report(e.session.Change("Change export settings", func(d *doc.Document) (*doc.Document, error) {
		d = d.Clone()
		d.Export = x.settings
		return d, nil
	}))
	exportTo(e, []string{".json"}, func(ctx context.Context, w io.Writer, _ string) ([]string, error) {
		return []string{fmt.Sprintf("It has %s.", words.Count(x.baked.Document.CountKeyframes(), "key"))}, x.baked.Write(ctx, w)
	})
}
