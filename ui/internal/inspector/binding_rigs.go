package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/internal/model/kinds"
	"cueline/internal/model/override"
	"cueline/internal/pose"
	"cueline/internal/rigs"
	"cueline/internal/view/bar"
	"cueline/ui/internal/form"
	"cueline/ui/internal/rigging"
)

var rigsSection = section{Build: buildRigs, When: hasTransform, Shape: func(in *Context) string {
	var shape strings.Builder
	b := in.Binding()
	for _, i := range slices.Concat(cast.Attaches(&b), cast.Moving(&b)) {
		fmt.Fprint(&shape, i, b.Rigs[i].ID, b.Rigs[i].Kind, b.Rigs[i].TargetBindingID != "", len(b.Rigs[i].Overrides))
		fmt.Fprint(&shape, len(b.Rigs[i].Subjects), rigs.SetsDirection(&b.Rigs[i]))
	}
	return shape.String()
}}

// rigRows makes the rows of one rig of the page's binding.
type rigRows struct {
	in  *Context
	f   *form.Form
	rig int
}

func buildRigs(in *Context, f *form.Form) {
	b := in.Binding()
	f.Row("", f.Button("Add Rig…", requesting(in, rigging.AddRigMenu)), f.Button("Attach…", requesting(in, rigging.AttachBinding)))
	for _, i := range cast.Attaches(&b) {
		rigRows{in, f, i}.attach()
	}
	moving := cast.Moving(&b)
	for n, i := range moving {
		r := rigRows{in, f, i}
		var tools []bar.Tool
		if n > 0 {
			tools = append(tools, r.mover("Up", "Act before the rig above", -1))
		}
		if n < len(moving)-1 {
			tools = append(tools, r.mover("Down", "Act after the rig below", 1))
		}
		r.heading(kinds.RigName(b.Rigs[i].ID), tools...)
		r.members()
	}
}

// read gives nothing for a rig that has just gone, whose fields are read once more as their edit ends.
func (r rigRows) read() doc.Rig {
	if rigs := r.in.Binding().Rigs; r.rig < len(rigs) {
		return rigs[r.rig]
	}
	return doc.Rig{}
}

func (r rigRows) change(with func(*doc.Rig)) error {
	return bindingEdit(r.in, "Change rig", func(d *doc.Document, binding int) (*doc.Document, error) {
		return cast.ChangeRig(d, binding, r.rig, with)
	})
}

func (r rigRows) tool(label, tip string, run func() error) bar.Tool {
	return bar.Tool{Label: form.Fixed(label), Tip: tip, Run: func() {
		r.in.Shell.Canvas.Unfocus() // what was typed counts
		if err := run(); err != nil {
			r.in.Shell.Report(err)
		}
	}}
}

func (r rigRows) mover(label, tip string, step int) bar.Tool {
	return r.tool(label, tip, func() error {
		return bindingEdit(r.in, "Reorder rigs", func(d *doc.Document, binding int) (*doc.Document, error) {
			return cast.MoveRig(d, binding, r.rig, step)
		})
	})
}

// bar returns a row of buttons, and how to paint it again.
func (r rigRows) bar(tools ...bar.Tool) (fyne.CanvasObject, func()) {
	row := &bar.Bar{Editor: r.in.Shell.Editor, Tools: tools}
	object, surface := r.in.Shell.Surface(row, float32(int(row.Width()+1)), bar.Height)
	palette := r.in.Shell.Editor.Palette
	r.f.Watch(func() {
		if palette != r.in.Shell.Editor.Palette {
			palette = r.in.Shell.Editor.Palette
			surface.Redraw()
		}
	})
	return object, surface.Redraw
}

func (r rigRows) heading(name string, tools ...bar.Tool) {
	in := r.in
	tools = append(tools, r.tool("Bake", "Turn this rig into keys", func() error {
		rigging.Bake(in.Shell.Editor, in.Files.Dialogs, pose.Files(in.Path()), in.Session.Selection().Binding, r.rig)
		return nil
	}))
	buttons, _ := r.bar(append(tools, r.tool("Remove", "Remove this rig and its tracks", func() error {
		return bindingEdit(in, "Remove rig",
			func(d *doc.Document, binding int) (*doc.Document, error) { return cast.RemoveRig(d, binding, r.rig) })
	}))...)
	title := &widget.Label{Text: name, TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis}
	r.f.Add(widget.NewSeparator(), container.NewBorder(nil, nil, nil, buttons, title))
	buildOverrides(in, r.f, func() []override.Entry { return rigOverrides(in, r.read().ID) })
}
