package ui

import (
	"cmp"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/editor/cast"
	"cueline/internal/model/kinds"
	"cueline/ui/internal/form"
	"cueline/ui/internal/rigging"
)

// askWalkIn asks for the walk with which the selected humanoid comes in, and for whom it ends facing.
func askWalkIn(e *editor) error {
	binding, model, err := selectedCharacter(e)
	if err != nil {
		return err
	}
	stage, d := rigging.Stage(e.context), e.document()
	if err := stage.CheckWalkIn(binding); err != nil {
		return err
	}
	var partners []string
	for _, partner := range stage.OtherHumanoids(binding) {
		partners = append(partners, d.Bindings[partner].ID)
	}
	faced, arrival, label := cmp.Or(partners...), stage.WalkInArrival(), kinds.BindingName(d.Bindings[binding].ID)
	p := animationPicker{binding: binding, model: model, title: label + " Walks In", verb: "Walk In", likely: "walk"}
	p.rows = func(f *form.Form) {
		f.Row("Arrives on", f.Whole(form.Var(&arrival)))
		get, set := form.Var(&faced)
		f.Row("Ends facing", rigging.FacingChoice(e.context, f, func() []string { return slices.Clone(partners) }, get, set))
	}
	p.picked = func(source string, walk *character.Animation) error {
		err := applyToClips(e, "Walk in", binding, func(*doc.Document) (out *doc.Document, id string, err error) {
			out, err = rigging.Stage(e.context).WalkIn(binding, e.context.Scene().Find(faced), arrival, source, walk)
			if err != nil {
				return nil, "", err
			}
			clips := out.Bindings[binding].Clips
			return out, clips[slices.IndexFunc(clips, func(c doc.Clip) bool { return c.EndFrame == arrival })].ID, nil
		})
		if err == nil {
			e.session.SelectBinding(binding)
			e.SetStatus(fmt.Sprintf("%s arrives on frame %d. Drag the Path's points to change its way.", label, arrival))
		}
		return err
	}
	source := ""
	if cast.LikelyAnimation(model, p.likely) == nil {
		source = builtin.Figure
	}
	p.show(e, source)
	return nil
}
