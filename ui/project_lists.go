package ui

import (
	"fmt"
	"slices"
	"strings"

	"cueline/internal/project"
	"cueline/internal/view/list"
	"cueline/ui/internal/form"
)

// without returns nil for a list that loses its last item, since an empty one would allow no name at all.
func without[T any](items []T, i int) []T { return append([]T(nil), slices.Delete(items, i, i+1)...) }

// addingField returns the rows that add what is typed to the page's list.
func (d *projectDialog) addingField(hint string, add func(p *project.Project, name string)) func(*form.Form) {
	return func(f *form.Form) {
		field := f.Text(form.Fixed(""), func(name string) error {
			name = strings.TrimSpace(name)
			if slices.ContainsFunc(d.items, func(item list.Item) bool { return strings.EqualFold(item.Text, name) }) {
				return fmt.Errorf("%q is in the list already", name)
			}
			return d.add(func(p *project.Project) { add(p, name) })
		})
		field.PlaceHolder = hint
		f.Wide(field)
	}
}

func (d *projectDialog) eventsPage() projectPage {
	event := func() project.Event {
		if events := d.editor.session.Project().Events; d.rows.Current >= 0 && d.rows.Current < len(events) {
			return events[d.rows.Current]
		}
		return project.Event{}
	}
	change := func(change func(*project.Event)) error {
		return d.editCurrent(func(p *project.Project, i int) { change(&p.Events[i]) })
	}
	return projectPage{
		title: "Events", empty: "With no list, an event may have any name.",
		items: func(p *project.Project) (items []list.Item) {
			for _, e := range p.Events {
				items = append(items, list.Item{Text: e.Name})
			}
			return items
		},
		adding: d.addingField("Type a new event, and press Enter", func(p *project.Project, name string) {
			p.Events = append(p.Events, project.Event{Name: name})
		}),
		remove: func(p *project.Project, i int) { p.Events = without(p.Events, i) },
		details: func(f *form.Form) {
			if d.rows.Current >= 0 {
				f.Row("Name", f.Text(form.Member(event, change, func(e *project.Event) *string { return &e.Name })))
				get, set := form.Member(event, change, func(e *project.Event) *[]project.Parameter { return &e.Parameters })
				parameters := f.Text(func() string { return project.FormatParameters(get()) }, form.Parsed(project.ParseParameters, set))
				parameters.PlaceHolder = "round: Float, winner: String, bFinal: Bool"
				f.Row("Parameters", parameters)
			}
			f.Note(form.Fixed("The events that the game handles. An event key offers these and their parameters, and any other gets a warning."))
		},
	}
}

func (d *projectDialog) namePages() []projectPage {
	page := func(title, empty, example, about string, names func(*project.Project) *[]string) projectPage {
		return projectPage{
			title: title, empty: empty,
			items: func(p *project.Project) (items []list.Item) {
				for _, name := range *names(p) {
					items = append(items, list.Item{Text: name})
				}
				return items
			},
			adding: d.addingField("Type one like "+example+", then Enter", func(p *project.Project, name string) {
				*names(p) = append(*names(p), name)
			}),
			remove:  func(p *project.Project, i int) { *names(p) = without(*names(p), i) },
			details: func(f *form.Form) { f.Note(form.Fixed(about)) },
		}
	}
	return []projectPage{
		page("Entities", "With no list, a binding may drive any entity.", "Camera.*",
			"The entities that the game has. A binding of any other gets a warning. A * stands for any text.",
			func(p *project.Project) *[]string { return &p.Entities }),
		page("Properties", "With no list, a track may drive any property.", "Fog.Density",
			"The game's own properties, besides those that Cueline knows. A track of any other gets a warning.",
			func(p *project.Project) *[]string { return &p.Properties }),
		page("Languages", "Add the language of the sequences first.", "en",
			"The first is the language that the sequences are written in. With two or more, a switch shows above the stage.",
			func(p *project.Project) *[]string { return &p.Languages }),
	}
}
