package inspector

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/model/override"
	"cueline/internal/pose"
	"cueline/internal/rigs"
	"cueline/internal/view/bar"
	"cueline/ui/internal/form"
	"cueline/ui/internal/rigging"
)

// rigSection shows the selected rig, or the one whose track is selected.
var rigSection = section{Build: buildRig, Shape: func(in *Context) string {
	b, i := in.Binding(), in.Session.RigInUse()
	r := &b.Rigs[i]
	return fmt.Sprint(b.ID, i, len(b.Rigs), r.ID, r.Kind, r.TargetBindingID != "", len(r.Overrides), len(r.Subjects), rigs.SetsDirection(r))
}}

// rigRows makes the rows of one rig of the page's binding.
type rigRows struct {
	in  *Context
	f   *form.Form
	rig int
}

func hasRig(in *Context) bool { return in.Session.RigInUse() != session.None }

func rigName(r doc.Rig) string {
	switch {
	case r.Kind != doc.RigAttach:
		return kinds.RigName(r.ID)
	case r.TargetBindingID == "":
		return "Let Go"
	}
	return "Attach"
}

func buildRig(in *Context, f *form.Form) {
	r := rigRows{in, f, in.Session.RigInUse()}
	buildOverrides(in, f, func() []override.Entry { return rigOverrides(in, r.read().ID) })
	if r.read().Kind == doc.RigAttach {
		r.attach()
	} else {
		r.members()
	}
	r.actions()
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

// actions adds the buttons that reorder, bake and remove the rig.
func (r rigRows) actions() {
	in, f := r.in, r.f
	mover := func(label string, step int) fyne.CanvasObject {
		return f.Button(label, func() error {
			return bindingEdit(in, "Reorder rigs", func(d *doc.Document, binding int) (*doc.Document, error) {
				return cast.MoveRig(d, binding, r.rig, step)
			})
		})
	}
	if moving := cast.Moving(new(in.Binding())); len(moving) > 1 && slices.Contains(moving, r.rig) {
		f.Row("Order", mover("Earlier", -1), mover("Later", 1))
	}
	f.Row("", f.Button("Bake", func() error {
		rigging.Bake(in.Shell.Editor, in.Files.Dialogs, pose.Files(in.Path()), in.Session.Selection().Binding, r.rig)
		return nil
	}), f.Button("Remove", func() error { return rigging.Remove(in.Session, r.rig) }))
}
