package ui

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/view/animpreview"
	"cueline/internal/view/list"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

// The choices of a role's joint besides the nodes.
const (
	automaticJoint = "(Automatic)"
	noJoint        = "(None)"
)

// askRoles shows which joint of the selected character has each humanoid role, and corrects them.
func askRoles(e *editor) error {
	binding, _, err := selectedCharacter(e)
	if err != nil {
		return err
	}
	b := e.document().Bindings[binding]
	return askRolesOf(e, b, func(joints []doc.JointRole) error {
		if b.Cast != nil {
			return e.project.edit(func(p *project.Project) error {
				c := p.Character(b.Cast.CharacterID)
				if c == nil {
					return errors.New("the roster no longer has " + b.Cast.DisplayName)
				}
				c.Joints = joints
				return nil
			})
		}
		return e.session.Change("Correct humanoid joints", func(d *doc.Document) (*doc.Document, error) {
			b.Joints = joints
			return edit.UpdateBinding(d, binding, b)
		})
	})
}

// askRolesOf is askRoles for any binding with a model.
func askRolesOf(e *editor, b doc.Binding, apply func([]doc.JointRole) error) error {
	model, err := e.context.Models()(b.Model) // without its corrections
	if model == nil {
		return errors.Join(errors.New("the model is not loaded"), err)
	}
	skeleton := animpreview.NewRoles(e.context, b)
	object, surface := e.shell.Surface(skeleton, 330, 360)
	items := roleItems(model, skeleton.Corrections)

	f := form.New(e.shell)
	f.Width = 660
	current := f.Pick(form.Picks{Items: items, Hint: "Search roles", Preview: object, Highlight: func(i int) {
		if i >= 0 {
			skeleton.Role = humanoid.Role(i)
		}
		surface.Redraw()
		f.Refresh(false)
	}})
	correct := func(choice string) error {
		if current() < 0 {
			return errors.New("select a role from the list")
		}
		skeleton.Corrections = corrected(skeleton.Corrections, skeleton.Role, choice)
		copy(items, roleItems(model, skeleton.Corrections))
		surface.Redraw()
		f.Refresh(false)
		return nil
	}
	skeleton.Picked = func(node string) { e.Report(correct(node)) }
	choices := []string{automaticJoint, noJoint}
	for _, node := range model.NamedNodes() {
		choices = append(choices, model.Nodes[node].Name)
	}
	f.Row("Joint", f.Choice(form.Fixed(choices), func() string { return choiceOf(skeleton.Corrections, skeleton.Role) }, correct))
	f.Note(func() string {
		if _, err := model.WithRoles(skeleton.Corrections).Humanoid(); err != nil {
			return "The model " + err.Error() + ". Select a role, then click its joint."
		}
		return "To correct a role, select it and click its joint in the picture. Blue is the character's left, and red its right."
	})
	e.dialogs.Ask("Humanoid Joints of "+kinds.BindingName(b.ID), "Apply", f, func() error {
		if slices.Equal(b.Joints, skeleton.Corrections) {
			return nil
		}
		return apply(skeleton.Corrections)
	})
	return nil
}

func roleItems(model *pose.Model, corrections []doc.JointRole) (items []list.Item) {
	roles := model.WithRoles(corrections).Roles()
	for role := range humanoid.RoleCount {
		item := list.Item{Text: words.Joint(role.Ref()), Note: "none", Dim: true}
		switch node := roles.Node(role); {
		case role.IsGrip() && node != pose.None && node == roles.Node(role.Parent()):
			item.Note, item.Dim = "in the palm", false
		case node != pose.None:
			name := model.Nodes[node].Name
			item.Note, item.Dim = name[strings.LastIndex(name, ":")+1:], false
		case role.Required():
			item.Note, item.Dim = "needed", false
		}
		if choiceOf(corrections, role) != automaticJoint {
			item.Note += " (set)"
		}
		items = append(items, item)
	}
	return items
}

func choiceOf(corrections []doc.JointRole, role humanoid.Role) string {
	if i := slices.IndexFunc(corrections, func(j doc.JointRole) bool { return j.Role == role.String() }); i >= 0 {
		return cmp.Or(corrections[i].Node, noJoint)
	}
	return automaticJoint
}

// corrected gives a role the choice, and takes that node from any other role that was set to it.
func corrected(corrections []doc.JointRole, role humanoid.Role, choice string) []doc.JointRole {
	node := doc.Some(choice)
	switch choice {
	case automaticJoint:
		node = doc.Optional[string]{}
	case noJoint:
		node.Value = ""
	}
	corrections = slices.DeleteFunc(slices.Clone(corrections), func(j doc.JointRole) bool { return j.Node == choice })
	return doc.WithJointRole(corrections, role.String(), node)
}
