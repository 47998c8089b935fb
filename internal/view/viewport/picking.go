package viewport

import (
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
	"cueline/internal/view/words"
)

// Picking asks the user to click a joint, or a binding, in the viewport.
type Picking struct {
	// Prompt says what to click, such as "Click the joint that holds Sword".
	Prompt string
	// Except is the id of a binding that cannot be picked.
	Except string
	// Picked is told the answer. The node is empty for a click on a label, on a stand-in, or with Shift.
	Picked func(bindingID, node string)
}

type picking struct {
	Picking
	// under is what a click would pick; its BindingID is empty if nothing.
	under stage.Joint
}

// StartPicking shows the joints of all models until one is clicked, or CancelPicking is called.
// Selecting anything else cancels it, and so does Escape, which selects nothing.
func (v *View) StartPicking(p Picking) {
	v.picking = &picking{Picking: p}
	v.editor.Host.SetStatus(p.Prompt + ". Hold Shift for the whole binding. " + v.editor.KeyFor("select.none") + " cancels.")
}

// IsPicking reports whether the viewport waits for a joint.
func (v *View) IsPicking() bool { return v.picking != nil }

// CancelPicking ends the wait for a joint, and reports whether there was one.
func (v *View) CancelPicking() bool {
	if v.picking == nil {
		return false
	}
	v.picking = nil
	v.editor.Host.SetStatus("")
	return true
}

func (v *View) pickAt(p view.Pointer) stage.Joint {
	id, hit := v.Pick(p.Point)
	whole := hit && id != v.picking.Except
	if !whole || !p.Shift && !v.OnLabel(p.Point) && len(v.Joints(id)) > 0 {
		if joint, found := v.PickJoint(p.Point, v.picking.Except); found {
			return joint
		}
	}
	if whole {
		return stage.Joint{BindingID: id, At: p.Point}
	}
	return stage.Joint{}
}

func (v *View) hoverJoint(p view.Pointer) view.Feedback {
	v.picking.under = v.pickAt(p)
	if v.picking.under.BindingID == "" {
		return view.Feedback{}
	}
	return view.Feedback{Cursor: view.Hand, Spot: v.picking.under.At}
}

// pressJoint picks on a click, and leaves a drag to orbit the view.
func (v *View) pressJoint(p view.Pointer) *view.Drag {
	drag, asked, joint := v.steerFreeView(p), v.picking, v.pickAt(p)
	drag.Click = func(view.Pointer) {
		if joint.BindingID != "" && v.CancelPicking() {
			asked.Picked(joint.BindingID, joint.Name)
		}
	}
	return drag
}

func (v *View) drawPicking(c *paint.Canvas) {
	if v.picking == nil {
		return
	}
	d, under, colour := v.editor.Session.Document(), v.picking.under, v.Colours()
	for i := range d.Bindings {
		if id := d.Bindings[i].ID; id != v.picking.Except {
			for _, joint := range v.Joints(id) {
				c.Disc(joint.At, 3.5, colour.Edge)
				c.Disc(joint.At, 2.3, colour.Gizmo)
			}
		}
	}
	if d.BindingIndex(under.BindingID) >= 0 {
		name := words.Target(v.editor.Scene(), under.BindingID, under.Name)
		if under.Name != "" {
			c.Disc(under.At, 6.5, colour.Edge)
			c.Disc(under.At, 5, colour.Selected)
		}
		v.Caption(c, paint.Pt(under.At.X+12, under.At.Y-14), name)
	}
	v.Banner(c, v.picking.Prompt+" ("+v.editor.KeyFor("select.none")+" cancels)")
}
