package inspector

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/view/list"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
	"cueline/widgets"
)

var specListSection = section{
	Build: buildSpecs,
}

func selectedSpec(in *Context) (doc.Spec, bool) {
	sel := in.Session.Selection()
	if i := sel.Spec; sel.Subject == engine.PartSpec && i != session.None && i < len(in.Session.Document().Specs) {
		return in.Session.Document().Specs[i], true
	}
	return doc.Spec{}, false
}

func hasSpec(in *Context) bool {
	_, ok := selectedSpec(in)
	return ok
}

func specList(in *Context, f *form.Form) fyne.CanvasObject {
	var named []int
	specs := &list.List{
		Editor: in.Shell.Editor, Empty: "The sequence has no named specs.",
		Len: func() int { return len(named) },
		Item: func(i int) list.Item {
			spec := in.Session.Document().Specs[named[i]]
			return list.Item{Text: words.Spec(in.Session.Document(), spec.ID), Note: string(spec.Mode)}
		},
		Pick: func(i int, _ bool) { in.Session.SelectSpec(named[i]) },
	}
	object, surface := widgets.NewSurface(in.Shell.Input, specs, fyne.NewSize(200, 100))
	f.Watch(func() {
		named = named[:0]
		for i, spec := range in.Session.Document().Specs {
			if !spec.Own() || i == in.Session.Selection().Spec {
				named = append(named, i)
			}
		}
		specs.Current = slices.Index(named, in.Session.Selection().Spec)
		if !hasSpec(in) {
			specs.Current = -1
		}
		if specs.Current >= 0 {
			specs.Select(specs.Current)
		}
		surface.Redraw()
	})
	return object
}

// filling is a column that gives all its spare height to one of its objects.
type filling struct {
	column fyne.Layout
	tall   fyne.CanvasObject
}

func (l filling) MinSize(objects []fyne.CanvasObject) fyne.Size { return l.column.MinSize(objects) }

func (l filling) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	l.column.Layout(objects, size)
	spare := max(size.Height-l.MinSize(objects).Height, 0)
	l.tall.Resize(l.tall.Size().AddWidthHeight(0, spare))
	for _, below := range objects[slices.Index(objects, l.tall)+1:] {
		below.Move(below.Position().AddXY(0, spare))
	}
}

func buildSpecs(in *Context, f *form.Form) {
	s := in.Session
	if !hasSpec(in) {
		f.Heading("Specs")
	}
	specs := specList(in, f)
	f.Add(specs)
	f.Object.Layout = filling{layout.NewVBoxLayout(), specs}
	add := f.Button("New Spec", func() error {
		err := s.Change("Add spec", func(d *doc.Document) (*doc.Document, error) {
			p1, p2 := engine.ControlPoints(doc.DefaultSpecs()[1])
			return edit.AddSpec(d, doc.Spec{Mode: doc.ModeCubicBezier, P1: p1, P2: p2})
		})
		s.SelectSpec(len(in.Session.Document().Specs) - 1)
		return err
	})
	if !hasSpec(in) {
		f.Row("", add)
		f.Note(form.Fixed("A spec is a named ease. Editing one changes every key that uses it."))
		return
	}
	f.Row("", add, f.Button("Delete", func() error {
		return s.Change("Delete spec", func(d *doc.Document) (*doc.Document, error) { return edit.DeleteSpec(d, s.Selection().Spec) })
	}))
}
