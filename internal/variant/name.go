package variant

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/project"
)

var unsafeInName = regexp.MustCompile(`[^\pL\pN_]+`)

// Name returns a name for v that every file system takes, and that no other variant of a sequence has,
// such as "Challenger-Mira.Champion-Golem.mirrored.fr". It depends on v alone.
func (v Variant) Name() string {
	const longest = 120 // bytes, which leaves room for a sequence's name and an extension
	var parts []string
	exact := true
	for _, id := range v.bindingIDs() {
		label, character := PartName(id), v.Cast[id]
		exact = exact && !unsafeInName.MatchString(label+character)
		parts = append(parts, unsafeInName.ReplaceAllString(label, "_")+"-"+unsafeInName.ReplaceAllString(character, "_"))
	}
	if parts == nil {
		parts = append(parts, "authored")
	}
	if v.Mirrored {
		parts = append(parts, "mirrored")
	}
	if v.Language != "" {
		exact = exact && !unsafeInName.MatchString(strings.ReplaceAll(v.Language, "-", ""))
		parts = append(parts, unsafeInName.ReplaceAllString(v.Language, "-"))
	}
	name := strings.Join(parts, ".")
	if exact && len(name) <= longest {
		return name
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%q %v %q", v.Cast, v.Mirrored, v.Language))
	return fmt.Sprintf("%s.%x", strings.ToValidUTF8(name[:min(len(name), longest)], ""), digest[:6])
}

// PartName returns what people call the part that a binding is, such as "Challenger".
func PartName(bindingID string) string { return kinds.Speaker(&doc.Binding{ID: bindingID}) }

// Describe returns v for people, such as "Mira as Challenger and Golem as Champion, mirrored, in fr". The project may be nil.
func (v Variant) Describe(p *project.Project) string {
	var cast []string
	for _, id := range v.bindingIDs() {
		name := v.Cast[id]
		if c := p.Character(name); c != nil {
			name = c.Name()
		}
		cast = append(cast, name+" as "+PartName(id))
	}
	text := "as authored"
	if last := len(cast) - 1; last == 0 {
		text = cast[0]
	} else if last > 0 {
		text = strings.Join(cast[:last], ", ") + " and " + cast[last]
	}
	if v.Mirrored {
		text += ", mirrored"
	}
	if v.Language != "" {
		text += ", in " + v.Language
	}
	return text
}
