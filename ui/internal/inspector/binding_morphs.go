package inspector

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/view/list"
	"cueline/internal/view/selected"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

var morphSection = section{
	Build: buildMorphs,
	When:  func(in *Context) bool { return modelOf(in) != nil && len(modelOf(in).MorphTargets()) > 0 },
	Shape: func(in *Context) string { return fmt.Sprintf("%q %p", in.Binding().ID, modelOf(in)) },
}

// buildMorphs adds a list of sliders, with a search field if it must scroll.
func buildMorphs(in *Context, f *form.Form) {
	const shown = 6
	bindingID := in.Binding().ID
	targets := modelOf(in).MorphTargets()
	matches := targets
	var rows []*morphRow
	sliders := widget.NewList(
		func() int { return len(matches) },
		func() fyne.CanvasObject {
			rows = append(rows, newMorphRow(in, bindingID))
			return rows[len(rows)-1]
		},
		func(i int, row fyne.CanvasObject) { row.(*morphRow).show(matches[i]) })
	sliders.HideSeparators = true
	sliders.OnSelected = func(widget.ListItemID) { sliders.UnselectAll() }
	f.Heading("Morph Targets")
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
	rowHeight := newMorphRow(in, bindingID).MinSize().Height + theme.Padding()
	f.Add(look.WithHeight(float32(min(len(targets), shown))*rowHeight, sliders))
	f.Watch(func() {
		for _, row := range rows {
			if row.morph.Target != "" {
				row.refresh()
			}
		}
	})
}

// morphRow is a morph target's name, slider, weight and key button.
type morphRow struct {
	widget.BaseWidget
	morph        selected.Morph
	name, weight *widget.Label
	slider       *form.SliderBar
	key          *widget.Button
}

// The key button is hollow off a key, and filled on one. It is grey for a target with no track.
var (
	hollowKey   = keyIcon("key-hollow.svg", "M12 3 21 12 12 21 3 12Z M12 6.5 6.5 12 12 17.5 17.5 12Z")
	noTrackIcon = theme.NewDisabledResource(hollowKey)
	offKeyIcon  = theme.NewPrimaryThemedResource(hollowKey)
	onKeyIcon   = theme.NewPrimaryThemedResource(keyIcon("key.svg", "M12 3 21 12 12 21 3 12Z"))
)

func keyIcon(name, path string) fyne.Resource {
	const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24"><path d="%s"/></svg>`
	return fyne.NewStaticResource(name, fmt.Appendf(nil, svg, path))
}

func newMorphRow(in *Context, bindingID string) *morphRow {
	s := in.Session
	r := &morphRow{
		morph:  selected.Morph{Editor: in.Shell.Editor, BindingID: bindingID},
		name:   &widget.Label{Truncation: fyne.TextTruncateEllipsis, SizeName: theme.SizeNameCaptionText},
		weight: &widget.Label{Importance: widget.LowImportance, SizeName: theme.SizeNameCaptionText},
		slider: form.NewSliderBar(in.Shell, form.Range{Max: 1}),
	}
	r.slider.OnChanged = func(weight float64) {
		s.Transport().Pause()
		in.Shell.Report(s.Preview(r.morph.Set(math.Round(100*weight)/100, in.AutoKey())))
		r.refresh()
	}
	r.slider.OnChangeEnded = func(float64) {
		if err := s.Commit("Set morph target"); err != nil {
			in.Shell.Report(err)
		}
		r.refresh()
	}
	r.key = &widget.Button{Importance: widget.LowImportance, Icon: noTrackIcon, OnTapped: func() {
		in.Shell.Canvas.Unfocus()
		s.Transport().Pause()
		in.Shell.Report(s.Apply("Key morph target", r.morph.Set(r.morph.Weight(), true)))
	}}
	r.ExtendBaseWidget(r)
	return r
}

func (r *morphRow) CreateRenderer() fyne.WidgetRenderer {
	right := container.NewHBox(look.WithWidth(30, r.weight), r.key)
	return widget.NewSimpleRenderer(container.NewBorder(nil, nil, look.WithWidth(118, r.name), right, r.slider))
}

func (r *morphRow) show(target string) {
	r.morph.Target = target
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
	weight := r.morph.Weight()
	look.SetLabel(r.weight, fmt.Sprintf("%.2f", weight), widget.LowImportance)
	if value := min(max(weight, 0), 1); r.slider.Value != value {
		r.slider.Value = value
		r.slider.Refresh()
	}
	var icon fyne.Resource = noTrackIcon
	if animated, here := r.morph.Keyed(); here {
		icon = onKeyIcon
	} else if animated {
		icon = offKeyIcon
	}
	if r.key.Icon != icon {
		r.key.SetIcon(icon)
	}
}
