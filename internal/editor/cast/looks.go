package cast

import (
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/character/builtin"
)

// LikelyFigure returns the built-in figure for a new actor: of the two with the standard build, the one that the scene has fewer of.
func LikelyFigure(d *doc.Document) string {
	uses := map[string]int{}
	for i := range d.Bindings {
		uses[d.Bindings[i].Model]++
	}
	if uses[builtin.Rival] < uses[builtin.Figure] {
		return builtin.Rival
	}
	return builtin.Figure
}

// PropLooks lists what a prop can look like with no model file.
var PropLooks = []string{"Box", "Sphere", "Sword"}

// PropLookIn returns the look that a prop's name ends with, such as Sword for OldSword, or "".
func PropLookIn(name string) string {
	name = strings.ToLower(strings.TrimRight(name, " 0123456789"))
	if strings.HasSuffix(name, "ball") {
		return "Sphere"
	}
	if i := slices.IndexFunc(PropLooks, func(look string) bool { return strings.HasSuffix(name, strings.ToLower(look)) }); i >= 0 {
		return PropLooks[i]
	}
	return ""
}

// LookingLike returns a prop that has one of PropLooks, and is named after it.
func (n Newcomer) LookingLike(look string) Newcomer {
	n.Name, n.StandIn, n.Model = look, doc.StandInBox, ""
	switch look {
	case "Sphere":
		n.StandIn = doc.StandInSphere
	case "Sword":
		n.Model = builtin.Sword
	}
	return n
}
