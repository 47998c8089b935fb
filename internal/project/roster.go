package project

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/model/refs"
)

// AddCharacter adds a character, named after its model, to a project that is being edited. The model is built in, or has a whole path.
func (p *Project) AddCharacter(file string) {
	model := refs.FileName(p.Path, file)
	stem, _, _ := strings.Cut(path.Base(strings.TrimPrefix(model, builtin.Prefix)), ".")
	words := strings.FieldsFunc(stem, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) })
	for i, word := range words {
		letters := []rune(word)
		words[i] = string(unicode.ToUpper(letters[0])) + string(letters[1:])
	}
	base := cmp.Or(strings.Join(words, ""), "Character")
	c := Character{ID: base, Model: model}
	for n := 2; slices.ContainsFunc(p.Characters, func(other Character) bool { return strings.EqualFold(other.ID, c.ID) }); n++ {
		c.ID = fmt.Sprint(base, n)
	}
	c.EntityID = "Actor." + c.ID
	if len(words) > 1 {
		c.DisplayName = strings.Join(words, " ")
	}
	p.Characters = append(p.Characters, c)
}

// FormatParameters returns parameters as people type them: "round: Float, winner: String".
func FormatParameters(parameters []Parameter) string {
	var parts []string
	for _, p := range parameters {
		parts = append(parts, p.Name+": "+p.Type.String())
	}
	return strings.Join(parts, ", ")
}

// ParseParameters is the reverse of FormatParameters. A parameter with no type is a Float.
func ParseParameters(text string) (parameters []Parameter, err error) {
	for part := range strings.SplitSeq(text, ",") {
		name, typeName, _ := strings.Cut(part, ":")
		name, typeName = strings.TrimSpace(name), strings.TrimSpace(typeName)
		t, known := ParameterType(cmp.Or(typeName, doc.TypeFloat.String()))
		switch {
		case name == "" && typeName == "":
			continue
		case name == "":
			return nil, fmt.Errorf("the %s parameter needs a name before its colon", typeName)
		case !known:
			return nil, fmt.Errorf("%q is no type; choose one of %v", typeName, ParameterTypes())
		case slices.ContainsFunc(parameters, func(p Parameter) bool { return p.Name == name }):
			return nil, fmt.Errorf("the parameter %q is repeated", name)
		}
		parameters = append(parameters, Parameter{name, t})
	}
	return parameters, nil
}
