package ui

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/view"
	"cueline/internal/view/animpreview"
	"cueline/internal/view/list"
	"cueline/ui/internal/form"
)

// partClips returns a clip of each animation that the open sequence's parts play, with its file as the source.
func partClips(e *editor) map[string]doc.Clip {
	clips := map[string]doc.Clip{}
	for _, b := range e.session.Source().Characters() {
		for _, c := range b.Clips {
			c.Source = cmp.Or(c.Source, b.Model)
			clips[c.Animation] = c
		}
	}
	return clips
}

// askClipNames pairs the animations that sequences name with the selected character's own.
func (d *projectDialog) askClipNames(model *pose.Model) error {
	const automatic = "(Automatic)"
	e, b, used := d.editor, d.binding(), partClips(d.editor)
	own := maps.Collect(maps.All(d.character().Clips))
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Keys(used)), slices.Collect(maps.Keys(own))))))
	if len(names) == 0 {
		return errors.New("no character of this sequence has a clip yet, so there is no name to pair")
	}
	plays := func(name string) (animation, source string) {
		if own[name] != "" || model.Animation(name) != nil {
			return cmp.Or(own[name], name), ""
		}
		return name, used[name].Source
	}
	items := make([]list.Item, len(names))
	var shown struct{ view.View }
	preview := animpreview.New(e.context, b, "")
	shown.View = preview
	picture, surface := e.shell.Surface(&shown, 190, 220)
	began := time.Now()
	show := func(current int) {
		for i, name := range names {
			animation, source := plays(name)
			items[i] = list.Item{Text: name, Note: map[bool]string{true: "its own " + animation, false: "retargeted"}[source == ""]}
		}
		if current >= 0 {
			animation, source := plays(names[current])
			preview = animpreview.New(e.context, b, source)
			preview.Play(animation)
			shown.View, began = preview, time.Now()
			surface.Redraw()
		}
	}
	f := form.New(e.shell)
	f.Width = 560
	show(-1)
	current := f.Pick(form.Picks{Items: items, Hint: "Search clips", Preview: picture, Highlight: func(i int) {
		show(i)
		f.Refresh(false)
	}})
	choices := []string{automatic}
	for _, a := range model.Animations {
		choices = append(choices, a.Name)
	}
	f.Row("Plays", f.Choice(form.Fixed(choices), func() string { return cmp.Or(own[names[max(current(), 0)]], automatic) },
		func(choice string) error {
			if current() < 0 {
				return errors.New("select a clip from the list")
			}
			if own[names[current()]] = choice; choice == automatic {
				delete(own, names[current()])
			}
			show(current())
			f.Refresh(false)
			return nil
		}))
	f.Note(form.Fixed("Left to itself, a character plays its own animation of that name, or else the sequence's, retargeted."))
	asking := e.dialogs.Ask("Clip Names of "+kinds.BindingName(b.ID), "Apply", f, func() error {
		return d.changeCharacter(func(c *project.Character) { c.Clips = own })
	})
	whileInFront(e, asking, func() {
		if preview.Seek(time.Since(began)) {
			surface.Redraw()
		}
	})
	return nil
}
