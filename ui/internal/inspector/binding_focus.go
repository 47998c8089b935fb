package inspector

import (
	"fmt"

	"fyne.io/fyne/v2/widget"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/internal/model/kinds"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
	"cueline/ui/internal/rigging"
)

var focusSection = section{
	Build: buildFocus,
	When:  func(in *Context) bool { return in.Binding().Kind == doc.BindingCamera },
	Shape: func(in *Context) string { return fmt.Sprint(hasFocus(in), in.Binding().FocusBindingID == "") },
}

func hasFocus(in *Context) bool {
	return in.Shell.Editor.Scene().HasFocus(in.Session.Selection().Binding)
}

func buildFocus(in *Context, f *form.Form) {
	f.Row("", f.Check("Depth of field", func() bool { return hasFocus(in) }, func(on bool) error {
		return stageEdit(in, "Change depth of field", func(s cast.Stage, camera int) (*doc.Document, error) {
			return s.SetDepthOfField(camera, on)
		})
	}))
	if !hasFocus(in) {
		return
	}
	focusTargetRow(in, f)
	if in.Binding().FocusBindingID == "" {
		kindRow(in, f, kinds.FocusDistance)
	}
	kindRow(in, f, kinds.Aperture)
}

// focusTargetRow adds a button that names what the camera keeps in focus, and asks for another.
func focusTargetRow(in *Context, f *form.Form) {
	button := &widget.Button{}
	current := func() cast.Target { return cast.FocusOf(new(in.Binding())) }
	button.OnTapped = func() {
		in.Shell.Canvas.Unfocus()
		picking := form.New(in.Shell)
		selected := rigging.PickFocus(picking, rigging.Stage(in.Shell.Editor), in.Session.Selection().Binding, current())
		in.Files.Dialogs.Ask("What does "+bindingName(in, in.Binding().ID)+" focus on?", "Choose", picking, func() error {
			t, err := selected()
			if err != nil {
				return err
			}
			return stageEdit(in, "Change focus", func(s cast.Stage, camera int) (*doc.Document, error) { return s.SetFocus(camera, t) })
		})
	}
	f.Watch(func() {
		if name := targetName(in, current(), "A distance"); name != button.Text {
			button.SetText(name)
		}
	})
	f.Row("Focus on", button)
}

// targetName is short enough for a button.
func targetName(in *Context, t cast.Target, none string) string {
	if t == (cast.Target{}) {
		return none
	}
	return look.Elided(words.Target(in.Shell.Editor.Scene(), t.BindingID, t.Node), 24)
}
