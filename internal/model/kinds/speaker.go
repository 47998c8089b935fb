package kinds

import (
	"cmp"
	"strings"

	"cueline/doc"
)

// Speaker returns the name that an audience reads with a binding's lines:
// that of the character who plays it, or else its label, less an actor's customary prefix.
func Speaker(b *doc.Binding) string {
	if b.Cast != nil {
		return b.Cast.DisplayName
	}
	return cmp.Or(strings.TrimPrefix(b.Label(), "Actor."), b.Label())
}
