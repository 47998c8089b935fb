package names

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/model/quickfix"
	"cueline/internal/project"
	"cueline/internal/sys/spelling"
)

// Events lists the names of the project's events. The project may be nil.
func Events(p *project.Project) (names []string) {
	if p != nil {
		for _, e := range p.Events {
			names = append(names, e.Name)
		}
	}
	return names
}

// Event returns the project's event of a name. The project may be nil.
func Event(p *project.Project, name string) (e project.Event, known bool) {
	if p != nil {
		if i := slices.IndexFunc(p.Events, func(e project.Event) bool { return e.Name == name }); i >= 0 {
			return p.Events[i], true
		}
	}
	return e, false
}

// HeldAs returns the type in which a key holds a parameter. A file has one form for a Name and a String.
func HeldAs(p project.Parameter) doc.ValueType {
	if p.Type == doc.TypeName {
		return doc.TypeString
	}
	return p.Type
}

// Declares reports whether an event has a parameter of that name.
func Declares(e project.Event, name string) bool {
	return slices.ContainsFunc(e.Parameters, func(p project.Parameter) bool { return p.Name == name })
}

// SetEvent gives keys the name of an event. Each gains the parameters that the project declares for that one, and
// loses those that were declared for its old one alone.
func SetEvent(d *doc.Document, p *project.Project, keys doc.KeySet, name string) (*doc.Document, error) {
	out, err := renameEvents(d, keys, name)
	event, known := Event(p, name)
	if err != nil || !known {
		return out, err
	}
	for _, t := range d.Tracks {
		for _, k := range t.Keys.Among(keys[t.ID]) {
			old, _ := Event(p, k.Value.Text())
			list := slices.DeleteFunc(slices.Clone(k.Parameters()), func(held doc.Parameter) bool {
				return Declares(old, held.Name) && !Declares(event, held.Name)
			})
			for _, declared := range event.Parameters {
				if held := list.Get(declared.Name); held.Type() == doc.Untyped || Declares(old, declared.Name) {
					list = list.With(declared.Name, Convert(held, HeldAs(declared)))
				}
			}
			if out, err = edit.SetParameters(out, doc.KeyRef{Track: t.ID, Key: k.ID}, list); err != nil {
				return nil, err
			}
		}
	}
	return out, nil
}

func renameEvents(d *doc.Document, keys doc.KeySet, name string) (*doc.Document, error) {
	return edit.SetValues(d, keys, func(v doc.Value) doc.Value { return edit.ConvertValue(doc.StringValue(name), v.Type()) })
}

// Convert returns a parameter's value as another type. A number that was written in quotes keeps its value.
func Convert(v doc.Value, to doc.ValueType) doc.Value {
	if number, err := strconv.ParseFloat(strings.TrimSpace(v.Text()), 64); err == nil && doc.FloatValue(number).Finite() && to != v.Type() {
		v = doc.FloatValue(number)
	}
	return edit.ConvertValue(v, to)
}

func (c *checker) events(p *project.Project) {
	byName, spellings := map[string]project.Event{}, &list{names: Events(p), suggested: map[string]string{}}
	for _, e := range p.Events {
		byName[e.Name] = e
	}
	for i, t := range c.doc.Tracks {
		if t.Type != doc.TrackEvent || t.ValueType() != doc.TypeName && t.ValueType() != doc.TypeString {
			continue
		}
		for n, k := range t.Keys.All() {
			place := engine.Place{Part: engine.PartKey, Index: i, Key: n}
			subject := engine.Issue{TrackID: t.ID, BindingID: t.BindingID, KeyframeID: k.ID, Place: place}
			name, ref := k.Value.Text(), doc.KeyRef{Track: t.ID, Key: k.ID}
			if event, known := byName[name]; known {
				c.parameters(subject, ref, k, event)
				continue
			}
			sentence := fmt.Sprintf("The project has no event %.200q, which fires on frame %d.", name, k.Frame)
			rename := func(d *doc.Document, to string) (*doc.Document, error) {
				return renameEvents(d, doc.NewKeySet(ref), to)
			}
			c.unknown(subject, engine.UnknownEvent, sentence, spellings.nearest(name), rename)
		}
	}
}

func (c *checker) parameters(subject engine.Issue, ref doc.KeyRef, k *doc.Keyframe, event project.Event) {
	held := k.Parameters()
	where := fmt.Sprintf("The event %.200q on frame %d", event.Name, k.Frame)
	setting := func(label, name string, v doc.Value) quickfix.Fix {
		return quickfix.Fix{Label: label, Apply: func(d *doc.Document) (*doc.Document, error) {
			return edit.SetParameters(d, ref, held.With(name, v))
		}}
	}
	var missing []string
	for _, declared := range event.Parameters {
		if v := held.Get(declared.Name); v.Type() == doc.Untyped {
			missing = append(missing, declared.Name)
		} else if v.Type() != HeldAs(declared) {
			message := fmt.Sprintf("%s has a %s for %.200q, but the project makes it a %s. Convert it.",
				where, v.Type(), declared.Name, declared.Type)
			converted := Convert(v, HeldAs(declared))
			label := fmt.Sprintf("Make it the %s %s", declared.Type, converted)
			c.add(subject, engine.WrongParameterType, message, setting(label, declared.Name, converted))
		}
	}
	for _, p := range held {
		if Declares(event, p.Name) {
			continue
		}
		nearest := spelling.Nearest(p.Name, missing)
		missing = slices.DeleteFunc(missing, func(name string) bool { return name == nearest }) // one typo is one finding
		sentence := fmt.Sprintf("%s has the parameter %.200q, which the project does not give it.", where, p.Name)
		rename := func(d *doc.Document, to string) (*doc.Document, error) {
			return edit.RenameParameter(d, ref, p.Name, to)
		}
		c.unknown(subject, engine.UnknownParameter, sentence, nearest, rename, setting("Delete the parameter", p.Name, doc.Value{}))
	}
	for _, declared := range event.Parameters {
		if slices.Contains(missing, declared.Name) {
			message := fmt.Sprintf("%s lacks its %s parameter %.200q. Give it a value.", where, declared.Type, declared.Name)
			c.add(subject, engine.MissingParameter, message, setting("Add "+declared.Name, declared.Name, doc.ZeroValue(HeldAs(declared))))
		}
	}
}
