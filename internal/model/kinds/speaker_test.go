package kinds_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/internal/model/kinds"
)

func TestASpeakerIsNamedWithoutPrefixes(t *testing.T) {
	for id, want := range map[string]string{"Binding.Actor.Mira": "Mira", "Binding.Mira": "Mira",
		"Binding.Dr.No": "Dr.No", "Actor.": "Actor."} {
		assert.Equal(t, want, kinds.Speaker(&doc.Binding{ID: id}))
	}
}
