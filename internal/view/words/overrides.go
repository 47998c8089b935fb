package words

import (
	"strconv"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/override"
	"cueline/internal/project"
)

// Override says what an override does, such as "Distance 250 for Golem as Champion, else 180". The project may be nil.
func Override(e override.Entry, p *project.Project) string {
	who := e.CharacterID
	if c := p.Character(who); c != nil {
		who = c.Name()
	}
	if e.BindingID != "" {
		who += " as " + kinds.Speaker(&doc.Binding{ID: e.BindingID})
	}
	text := Sentence(e.Label + " " + overrideValue(e.Value) + " for " + who + ", else " + overrideValue(e.Shared))
	return text[:len(text)-1]
}

func overrideValue(v doc.Value) string {
	switch v.Type() {
	case doc.Untyped:
		return "unset"
	case doc.TypeFloat:
		return Short(v.Float(), 4)
	case doc.TypeBool:
		return map[bool]string{true: "on", false: "off"}[v.Bool()]
	default:
		return strconv.Quote(v.Text())
	}
}
