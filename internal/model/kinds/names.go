package kinds

import (
	"slices"
	"strings"

	"cueline/doc"
)

// Families lists the words that the editor puts before a name in a binding's id.
var Families = []string{"Actor", "Camera", "Prop", "Light", "Component", "Spawnable", "Global"}

// SplitBindingID takes Binding.Camera.Crane apart into Camera and Crane. An id of another form is all name.
func SplitBindingID(id string) (family, name string) {
	label := doc.BindingLabel(id)
	family, name, _ = strings.Cut(label, ".")
	if !slices.Contains(Families, family) || strings.Trim(name, "0123456789.") == "" {
		return "", label
	}
	return family, name
}

// BindingName returns what a message calls a binding. A list, which must tell two of one name apart, uses words.Binding.
func BindingName(id string) string {
	_, name := SplitBindingID(id)
	return name
}
