package inspector

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/model/override"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

var keyOverridesSection = overridesSection(func(in *Context) []override.Entry {
	if len(in.Key.Overrides()) == 0 {
		return nil
	}
	t, found := in.Session.Authored().FindTrack(in.Session.Track().ID)
	if !found || t.Keys.Index(in.Key.ID) < 0 {
		return nil
	}
	return override.InKey(t, new(t.Keys.At(t.Keys.Index(in.Key.ID))))
})

var clipOverridesSection = overridesSection(func(in *Context) []override.Entry {
	return bindingOverrides(in, func(item override.Item) bool { return item.ClipID != "" && item.ClipID == selectedClip(in).ID })
})

func restOverrides(in *Context) []override.Entry { return bindingOverrides(in, override.Item.IsRest) }

func rigOverrides(in *Context, rigID string) []override.Entry {
	return bindingOverrides(in, func(item override.Item) bool { return item.RigID != "" && item.RigID == rigID })
}

func bindingOverrides(in *Context, wanted func(override.Item) bool) []override.Entry {
	d, i := in.Session.Authored(), in.Session.Selection().Binding
	if i >= len(d.Bindings) {
		return nil
	}
	return slices.DeleteFunc(override.InBinding(&d.Bindings[i]), func(e override.Entry) bool { return !wanted(e.Item) })
}

func overridesSection(entries func(*Context) []override.Entry) section {
	return section{
		Shape: func(in *Context) string { return overridesShape(entries(in)) },
		Build: func(in *Context, f *form.Form) { buildOverrides(in, f, func() []override.Entry { return entries(in) }) },
	}
}

func overridesShape(entries []override.Entry) string { return fmt.Sprint(len(entries)) }

// buildOverrides lists an item's overrides beside its fields. One that applies now stands out, since its field edits it.
func buildOverrides(in *Context, f *form.Form, entries func() []override.Entry) {
	for i := range entries() {
		label := look.Paragraph("", widget.LowImportance)
		f.Watch(func() {
			if now := entries(); i < len(now) {
				importance := widget.LowImportance
				if override.Cast(in.Session.Variant().Cast).Applies(now[i].Override, now[i].Item.BindingID) {
					importance = widget.SuccessImportance
				}
				title := map[bool]string{false: "Override: ", true: "Override, before the mirror: "}[in.Session.Variant().Mirrored]
				look.SetLabel(label, title+look.Elided(words.Override(now[i], in.Session.Project()), 160), importance)
			}
		})
		remove := widget.NewButton("Remove", func() {
			in.Shell.Canvas.Unfocus()
			if now := entries(); i < len(now) {
				in.Shell.Report(in.Session.RemoveOverride(now[i]))
			}
		})
		f.Add(container.NewBorder(nil, nil, nil, container.NewCenter(remove), label))
	}
}
