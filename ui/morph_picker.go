package ui

import (
	"errors"
	"fmt"

	"cueline/internal/model/kinds"
	"cueline/internal/view/list"
	"cueline/ui/internal/form"
)

// morphTargets returns the selected binding, and the morph targets of its model.
func morphTargets(e *editor) (binding int, targets []string, err error) {
	binding, model, err := selectedCharacter(e)
	if err != nil {
		return binding, nil, err
	}
	targets = model.MorphTargets()
	if len(targets) == 0 {
		return binding, nil, fmt.Errorf("the model of %s has no morph targets", kinds.BindingName(e.document().Bindings[binding].ID))
	}
	return binding, targets, nil
}

// askMorphTarget adds the track that sets a morph target, or selects the existing one.
func askMorphTarget(e *editor) error {
	binding, targets, err := morphTargets(e)
	if err != nil {
		return err
	}
	items := make([]list.Item, len(targets))
	for i, name := range targets {
		items[i].Text = name
	}
	b := e.document().Bindings[binding]
	f := form.New(e.shell)
	current := f.Pick(form.Picks{Items: items, Hint: "Search morph targets"})
	e.dialogs.Ask("Animate a Morph Target of "+kinds.BindingName(b.ID), "Add Track", f, func() error {
		if current() < 0 {
			return errors.New("select a morph target from the list")
		}
		return addModelTrack(e, b.ID, kinds.Morph, targets[current()], "Morph "+targets[current()])
	})
	return nil
}
