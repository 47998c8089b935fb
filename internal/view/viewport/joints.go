package viewport

import (
	"errors"
	"fmt"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/posing"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

// The reasons why a pose command cannot run.
var (
	ErrNoCharacter = errors.New("select a character first, in the list or the viewport")
	ErrNoJoint     = errors.New("select a joint first: click the body of the selected character")
)

// selectedJoint names a joint as a document does, so that it outlasts a reload of the model.
type selectedJoint struct{ bindingID, node string }

// HasCharacter reports whether the selected binding has a skeleton to pose.
func (v *View) HasCharacter() bool {
	i := v.selected()
	return i != session.None && posing.Posable(v.editor.Scene().Model(i))
}

// HasJoint reports whether a joint is selected.
func (v *View) HasJoint() bool { return v.jointNode() != pose.None }

// jointNode returns the selected joint of the selected binding's model, or pose.None.
func (v *View) jointNode() int {
	if v.joint.node == "" || !v.HasCharacter() || v.editor.Session.Document().Bindings[v.selected()].ID != v.joint.bindingID {
		return pose.None
	}
	node, _ := v.editor.Scene().Model(v.selected()).Node(v.joint.node)
	return node
}

// forgetOthersJoint drops the selected joint once a whole binding, or a part of another, is selected.
func (v *View) forgetOthersJoint() {
	sel := v.editor.Session.Selection()
	whole := sel.Subject == engine.PartBinding && sel.Joint == ""
	if i := v.selected(); whole || i == session.None || v.editor.Session.Document().Bindings[i].ID != v.joint.bindingID {
		v.joint = selectedJoint{}
	}
}

// LeaveJoint selects the binding in place of its joint, and reports whether a joint was selected.
func (v *View) LeaveJoint() bool {
	had := v.HasJoint()
	v.joint = selectedJoint{}
	if had {
		v.editor.Session.SelectBinding(v.selected())
		v.editor.Host.SetStatus("")
	}
	return had
}

func (v *View) selectJoint(c *posing.Character, node int) {
	v.joint = selectedJoint{c.Binding().ID, c.Model.Ref(node)}
	v.showJointTracks()
	v.editor.Host.SetStatus(fmt.Sprintf("Selected %s. Drag a ring, a bone, a hand or a foot. %s goes back to %s.",
		posing.Label(c.Model, node), v.editor.KeyFor("select.none"), kinds.BindingName(c.Binding().ID)))
}

// showJointTracks shows the selected joint's curves; with none, the binding's.
func (v *View) showJointTracks() {
	var tracks []int
	if node := v.jointNode(); node != pose.None {
		tracks = v.characterAt(v.editor.Time()).Tracks(node)
	}
	v.editor.Session.SelectJoint(v.selected(), v.joint.node, tracks)
}

func (v *View) characterAt(t pose.Time) *posing.Character {
	c := posing.Take(v.editor.Poser(), v.selected(), t)
	c.AutoKey, c.Smooth = v.AutoKey(), v.editor.Session.SmoothKeys
	return c
}

// jointAt returns the joint under the pointer, or for a near miss the one that shows nearest to it.
func (v *View) jointAt(c *posing.Character, at paint.Point) (hit posing.Hit, found bool) {
	lens := v.Lens()
	if hit, found := c.Pick(lens.Ray(at)); found {
		return hit, true
	}
	least := 0.0
	for _, node := range posing.Joints(c.Model) {
		shown, _, inFront := lens.Project(c.Location(node))
		if distance := paint.Distance(shown, at); inFront && (!found || distance < least) {
			hit, found, least = posing.Hit{Joint: node, Point: c.Location(node)}, true, distance
		}
	}
	return hit, found
}

// pressCharacter handles a press on the selected character's body. A click selects a joint.
// A drag poses it if a joint is selected already, and else moves the binding.
func (v *View) pressCharacter(p view.Pointer) *view.Drag {
	c := v.characterAt(v.wholeFrame())
	hit, found := v.jointAt(c, p.Point)
	var drag *view.Drag
	switch {
	case v.Tool == Select:
		drag = v.steerFreeView(p)
	case found && v.HasJoint():
		drag = v.dragJoint(c, hit, p)
	default:
		drag = v.dragBody(v.subjectNow(v.selected()), p)
	}
	if found {
		drag.Click = func(view.Pointer) { v.selectJoint(c, hit.Joint) }
	}
	return drag
}

// posingDrag is editing for a character's joints.
func (v *View) posingDrag(label string, c *posing.Character, step func(p view.Pointer, ch *posing.Change) string) *view.Drag {
	return v.previewing(label, v.showJointTracks, func(p view.Pointer, d *doc.Document) (*doc.Document, string, error) {
		return c.Edit(d, func(ch *posing.Change) { v.readout = readout{step(p, ch), p.Point} })
	})
}

// ChangePose keys a change to the selected character's pose as one step, with or without Auto-key.
func (v *View) ChangePose(label string, step func(ch *posing.Change)) error {
	if !v.HasCharacter() {
		return ErrNoCharacter
	}
	c := v.characterAt(v.wholeFrame())
	c.AutoKey = true
	return v.commit(label, v.showJointTracks, func(d *doc.Document) (*doc.Document, string, error) { return c.Edit(d, step) })
}

// ResetJoint keys the selected joint back to the pose of the clips.
func (v *View) ResetJoint() error {
	node := v.jointNode()
	if node == pose.None {
		return ErrNoJoint
	}
	return v.ChangePose("Reset joint", func(ch *posing.Change) { ch.ResetJoint(node) })
}

// CopyPose returns the selected character's pose at the playhead.
func (v *View) CopyPose() (*posing.Copied, error) {
	if !v.HasCharacter() {
		return nil, ErrNoCharacter
	}
	c := v.characterAt(v.wholeFrame())
	v.editor.Host.SetStatus("Copied the pose of " + kinds.BindingName(c.Binding().ID) + ".")
	return c.Copy(), nil
}
