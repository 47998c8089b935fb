package inspector

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/view/list"
	"cueline/internal/view/selected"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

var morphSection = section{Build: buildMorphs, Shape: func(in *Context) string { return fmt.Sprintf("%p", modelOf(in)) }}

func hasMorphs(in *Context) bool { return modelOf(in) != nil && len(modelOf(in).MorphTargets()) > 0 }

// buildMorphs adds a list of sliders, with a search field if it must scroll.
func buildMorphs(in *Context, f *form.Form) {
	const shown = 6
	targets := modelOf(in).MorphTargets()
	matches := targets
	var rows []*morphRow
	sliders := widget.NewList(
		func() int { return len(matches) },
		func() fyne.CanvasObject {
			rows = append(rows, newMorphRow(in))
			return rows[len(rows)-1]
		},
		func(i int, row fyne.CanvasObject) { row.(*morphRow).show(matches[i]) })
	sliders.HideSeparators = true
	sliders.OnSelected = func(widget.ListItemID) { sliders.UnselectAll() }
	if len(targets) > shown {
		items := make([]list.Item, len(targets))
		for i, name := range targets {
			items[i].Text = name
		}
		search := form.NewEntry(in.Shell)
		search.PlaceHolder = fmt.Sprintf("Search %d morph targets", len(targets))
		search.OnChanged = func(text string) {
			matches = nil
			for _, i := range list.Search(text, items) {
				matches = append(matches, targets[i])
			}
			sliders.ScrollToTop()
			sliders.Refresh()
		}
		f.Add(search)
	}
	rowHeight := newMorphRow(in).MinSize().Height + theme.Padding()
	f.Add(look.WithHeight(float32(min(len(targets), shown))*rowHeight, sliders))
	f.Watch(func() {
		for _, row := range rows {
			if row.target != "" {
				row.refresh()
			}
		}
	})
}

// morphRow is a morph target's name, slider, weight and key button.
type morphRow struct {
	widget.BaseWidget
	in           *Context
	target       string
	name, weight *widget.Label
	slider       *form.SliderBar
	key          fyne.CanvasObject
	refreshKey   func()
}

func (r *morphRow) value() selected.Value { return valueOf(r.in, kinds.Morph.PathFor(r.target)) }

func newMorphRow(in *Context) *morphRow {
	s := in.Session
	r := &morphRow{
		in:     in,
		name:   &widget.Label{Truncation: fyne.TextTruncateEllipsis, SizeName: theme.SizeNameCaptionText},
		weight: &widget.Label{Importance: widget.LowImportance, SizeName: theme.SizeNameCaptionText},
		slider: form.NewSliderBar(in.Shell, form.Range{Max: 1}),
	}
	r.slider.OnChanged = func(weight float64) {
		s.Transport().Pause()
		in.Shell.Report(s.Preview(r.value().Set(doc.FloatValue(math.Round(100*weight)/100), in.AutoKey())))
		r.refresh()
	}
	r.slider.OnChangeEnded = func(float64) {
		if err := s.Commit("Set morph target"); err != nil {
			in.Shell.Report(err)
		}
		s.ShowTracks(r.value().Tracks())
		r.refresh()
	}
	r.key, r.refreshKey = keyButton(in, r.value)
	r.ExtendBaseWidget(r)
	return r
}

func (r *morphRow) CreateRenderer() fyne.WidgetRenderer {
	right := container.NewHBox(look.WithWidth(30, r.weight), r.key)
	return widget.NewSimpleRenderer(container.NewBorder(nil, nil, look.WithWidth(118, r.name), right, r.slider))
}

func (r *morphRow) show(target string) {
	r.target = target
	// Long names differ at their ends, as in mouthLowerDownLeft.
	const head, tail = 7, 12
	if letters := []rune(target); len(letters) > head+tail+1 {
		target = string(letters[:head]) + "…" + string(letters[len(letters)-tail:])
	}
	look.SetLabel(r.name, look.OneLine(target), widget.MediumImportance)
	r.refresh()
}

// refresh repaints only what has changed, since it runs on every frame of playback.
func (r *morphRow) refresh() {
	if r.in.Session.SelectedBinding() == session.None { // Fyne may lay the list out once more after its page has gone
		return
	}
	weight := r.value().Get().Float()
	look.SetLabel(r.weight, fmt.Sprintf("%.2f", weight), widget.LowImportance)
	if value := min(max(weight, 0), 1); r.slider.Value != value {
		r.slider.Value = value
		r.slider.Refresh()
	}
	r.refreshKey()
}
