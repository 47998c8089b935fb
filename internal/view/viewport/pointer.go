package viewport

import (
	"slices"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
	"cueline/internal/view"
)

// Hover shows what can be taken.
func (v *View) Hover(p view.Pointer) view.Feedback {
	v.hovered, v.pointerInside = partID{}, v.Lens().Window().Contains(p.Point)
	if v.inset.box.Contains(p.Point) {
		return view.Feedback{Cursor: view.Hand, Tip: "Look through the live camera"}
	}
	if v.picking != nil {
		return v.hoverJoint(p)
	}
	if g := partAt(v.parts, p.Point); g != nil {
		v.hovered = g.name
		return view.Feedback{Cursor: view.Hand, Tip: g.tip, Spot: g.outline[len(g.outline)/2]}
	}
	var feedback view.Feedback
	if _, ok := v.Pick(p.Point); ok {
		feedback.Cursor = view.Hand
	}
	if v.showsClean() && v.pointerInside {
		feedback.Spot = v.Lens().Window().Centre() // a change of feedback draws the gizmos, or clears them
	}
	return feedback
}

// Press takes a gizmo part, selects and drags a binding, or moves the view.
func (v *View) Press(p view.Pointer) *view.Drag {
	v.touched = true
	switch {
	case p.Button != view.Left || p.Alt:
		return v.navigate(p)
	case v.inset.box.Contains(p.Point):
		return &view.Drag{Click: func(view.Pointer) { v.LookThrough("") }}
	case v.picking != nil:
		return v.pressJoint(p)
	}
	id, _ := v.Pick(p.Point)
	d := v.editor.Session.Document()
	i := d.BindingIndex(id)
	var drag *view.Drag
	switch g := partAt(v.parts, p.Point); {
	case g != nil:
		v.hovered = g.name
		v.selectRig(g.name.rig)
		drag = g.press(p)
	case id == "" || i < 0:
		return v.steer(p)
	case v.composing():
		return v.pressPicture(i, p)
	case i == v.selected() && v.HasCharacter() && !v.OnLabel(p.Point):
		drag = v.pressCharacter(p)
	case p.Control && v.selected() != session.None && v.selected() != i:
		drag = v.pressAnother(i, p)
	case v.Tool == Select:
		v.joint = selectedJoint{}
		v.editor.Session.SelectBinding(i)
		drag = v.steerFreeView(p)
	default:
		v.joint = selectedJoint{}
		v.editor.Session.SelectBinding(i)
		drag = v.dragBody(v.subjectNow(i), p)
	}
	if p.Double && i >= 0 && d.Bindings[i].Kind == doc.BindingCamera {
		drag.Click = func(view.Pointer) { v.LookThrough(id) }
	}
	return drag
}

// composing reports whether the view is through the selected camera, and that has a Frame rig.
func (v *View) composing() bool {
	camera := v.viewer()
	return camera != pose.None && camera == v.selected() &&
		slices.ContainsFunc(v.editor.Session.Document().Bindings[camera].Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigFrame })
}

// pressPicture has a drag adjust the shot even on a binding, since a close-up has little empty space. A click selects the binding.
func (v *View) pressPicture(binding int, p view.Pointer) *view.Drag {
	drag := v.steer(p)
	before, endFlight := v.editor.Session.Document(), drag.Click
	drag.Click = func(p view.Pointer) {
		endFlight(p)
		switch {
		case v.editor.Session.Document() != before: // keys flew the camera
		case p.Control:
			v.editor.Rows.ToggleBinding(binding)
		default:
			v.editor.Session.SelectBinding(binding)
		}
	}
	return drag
}

// pressAnother adds a binding to the selection on a click, and leaves a drag to move it.
func (v *View) pressAnother(binding int, p view.Pointer) *view.Drag {
	drag := v.steerFreeView(p)
	if v.Tool != Select {
		drag = v.dragBody(v.subjectNow(binding), p)
		drop := drag.Drop
		drag.Drop = func(p view.Pointer) {
			drop(p)
			v.editor.Session.SelectBinding(binding)
		}
	}
	drag.Click = func(view.Pointer) { v.editor.Rows.ToggleBinding(binding) }
	return drag
}
