package ui

import (
	"errors"
	"fmt"
	"slices"

	"cueline/internal/model/kinds"
	"cueline/internal/view/list"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

// bindingPicker asks for one of some bindings by its name.
type bindingPicker struct {
	title, verb string
	// noun is what they are, such as "camera".
	noun string
	ids  []string
	// current is highlighted at first, and notes holds any words to show beside a binding.
	current string
	notes   map[string]string
	picked  func(binding int) error
}

func (p bindingPicker) show(e *editor) {
	items := make([]list.Item, len(p.ids))
	for i, id := range p.ids {
		items[i] = list.Item{Text: words.Binding(e.context.Scene(), id), Note: p.notes[id]}
	}
	f := form.New(e.shell)
	highlighted := f.Pick(form.Picks{Items: items, Hint: "Search " + p.noun + "s", Current: max(slices.Index(p.ids, p.current), 0)})
	e.dialogs.Ask(p.title, p.verb, f, func() error {
		if highlighted() < 0 {
			return fmt.Errorf("no %s has those words", p.noun)
		}
		binding := e.document().BindingIndex(p.ids[highlighted()])
		if binding < 0 {
			return fmt.Errorf("that %s no longer exists", p.noun)
		}
		return p.picked(binding)
	})
}

// askSelectBinding selects a binding by a few letters of its name.
func askSelectBinding(e *editor) error {
	p := bindingPicker{title: "Select by Name", verb: "Select", noun: "binding", picked: func(binding int) error {
		e.session.SelectBinding(binding)
		return nil
	}}
	p.notes = map[string]string{}
	for i := range e.document().Bindings {
		id := e.document().Bindings[i].ID
		p.ids = append(p.ids, id)
		p.notes[id], _ = kinds.SplitBindingID(id)
	}
	if p.ids == nil {
		return errors.New("the sequence has no bindings yet")
	}
	p.show(e)
	return nil
}
