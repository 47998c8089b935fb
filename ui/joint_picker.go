package ui

import (
	"errors"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character/humanoid"
	"cueline/internal/editor/posing"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/view/animpreview"
	"cueline/internal/view/list"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

// jointPicker asks for a joint of a binding's model, and shows where it is.
type jointPicker struct {
	title, verb, current string
	// none, if set, is the first choice, which gives no name.
	none   string
	picked func(name string) error
}

func (p jointPicker) ask(e *editor, binding int, model *pose.Model) {
	var names []string
	var items []list.Item
	if p.none != "" {
		names = []string{""}
		items = []list.Item{{Text: p.none}}
	}
	for _, ref := range model.Refs(model.NamedNodes()) {
		item := list.Item{Text: words.Joint(ref)}
		if role, isRole := humanoid.Parse(ref); isRole {
			if role.IsGrip() && model.Roles().Node(role) == model.Roles().Node(role.Parent()) {
				continue // a point in the palm, and no joint
			}
			if node := model.NodeName(ref); node != item.Text {
				item.Note = node
			}
		}
		names, items = append(names, ref), append(items, item)
	}
	if node, found := model.Node(p.current); found {
		p.current = model.Ref(node)
	}
	f := form.New(e.shell)
	preview := animpreview.New(e.context, e.document().Bindings[binding], "")
	object, surface := e.shell.Surface(preview, 190, 220)
	current := f.Pick(form.Picks{Items: items, Hint: "Search joints", Preview: object,
		Current: max(slices.Index(names, p.current), 0), Highlight: func(i int) {
			preview.Joint = ""
			if i >= 0 {
				preview.Joint = names[i]
			}
			surface.Redraw()
		}})
	e.dialogs.Ask(p.title, p.verb, f, func() error {
		if current() < 0 {
			return errors.New("select a joint from the list")
		}
		return p.picked(names[current()])
	})
}

// askMask asks which joints the selected clip animates.
func askMask(e *editor) error {
	clip, binding, model, err := selectedClip(e)
	if err != nil {
		return err
	}
	jointPicker{title: "Play on a Joint and All Below It", verb: "Choose", current: clip.MaskNode,
		none: "The whole body", picked: func(name string) error {
			clip.MaskNode = name
			return e.session.Change("Mask clip", func(d *doc.Document) (*doc.Document, error) { return edit.SetClip(d, binding, clip) })
		}}.ask(e, binding, model)
	return nil
}

// askJointRotation adds the track that rotates a joint on top of its clips, or selects the existing one.
func askJointRotation(e *editor) error {
	binding, model, err := selectedCharacter(e)
	if err != nil {
		return err
	}
	b := e.document().Bindings[binding]
	jointPicker{title: "Rotate a Joint of " + kinds.BindingName(b.ID), verb: "Add Track", picked: func(name string) error {
		picked, _ := model.Node(name)
		exists := false
		for _, t := range e.document().Tracks {
			keyed, isJoint := kinds.JointRotation.NameIn(t.Path)
			if node, _ := model.Node(keyed); isJoint && t.BindingID == b.ID && node == picked {
				name = keyed // its track may name it in the other way
				exists = true
			}
		}
		if !exists {
			name = model.Ref(picked)
			if err := addJointRotation(e, binding, picked); err != nil {
				return err
			}
		}
		return addModelTrack(e, b.ID, kinds.JointRotation, name, "Rotate "+words.Joint(name))
	}}.ask(e, binding, model)
	return nil
}

func addJointRotation(e *editor, binding, node int) error {
	c := posing.Take(e.context.Poser(), binding, e.context.Time())
	c.AutoKey = true
	return e.session.Change("Add track", func(d *doc.Document) (*doc.Document, error) {
		out, _, err := c.Edit(d, func(ch *posing.Change) { ch.AddRotation(node) })
		return out, err
	})
}

// addModelTrack adds a track for a named part of a binding's model, or selects the existing one.
func addModelTrack(e *editor, bindingID string, kind *kinds.Track, part, label string) error {
	path := kind.PathFor(part)
	e.context.Rows.Expand(bindingID)
	if i := slices.IndexFunc(e.document().Tracks, func(t *doc.Track) bool { return t.BindingID == bindingID && t.Path == path }); i >= 0 {
		e.session.SelectTrack(i, false)
		return nil
	}
	return e.session.Outline().AddTrack(bindingID, edit.Template{Name: label, Type: kind.Type, Path: path, ValueType: kind.ValueType()})
}
