package inspector

import (
	"cueline/doc"
	"cueline/internal/editor/posing"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/ui/internal/form"
)

var jointSection = section{Build: buildJoint, Shape: func(in *Context) (shape string) {
	for _, kind := range kinds.Joints {
		shape += jointPath(in, kind)
	}
	return shape
}}

// jointNode returns the node of the binding's model that was selected last, or None.
func jointNode(in *Context) int {
	if name := in.Session.Selection().Joint; name != "" && in.Session.SelectedBinding() != session.None && modelOf(in) != nil {
		if node, found := modelOf(in).Node(name); found {
			return node
		}
	}
	return session.None
}

func jointPath(in *Context, kind *kinds.Track) string {
	return posing.JointPath(in.Shell.Editor.Scene(), in.Session.Selection().Binding, kind, jointNode(in))
}

func buildJoint(in *Context, f *form.Form) {
	for _, kind := range kinds.Joints {
		keyedRow(in, f, shortLabels[kind], jointPath(in, kind))
	}
	f.Note(form.Fixed("These add to the pose of the clips. A joint has no rest value, so typing sets a key."))
	f.Row("", f.Button("Reset Joint", func() error {
		editor := in.Shell.Editor
		in.Session.Transport().Pause()
		return in.Session.Change("Reset joint", func(d *doc.Document) (*doc.Document, error) {
			c := posing.Take(editor.Poser(), in.Session.Selection().Binding, editor.Time())
			c.AutoKey, c.Smooth = true, in.Session.SmoothKeys
			out, status, err := c.Edit(d, func(ch *posing.Change) { ch.ResetJoint(jointNode(in)) })
			editor.Host.SetStatus(status)
			return out, err
		})
	}))
}
