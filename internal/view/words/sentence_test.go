package words

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASentenceLeavesOutTheSystemCall(t *testing.T) {
	for text, want := range map[string]string{
		"mkdir /a/b: not a directory":       "/a/b: not a directory.",
		"autosave failed: mkdir /a: denied": "Autosave failed: /a: denied.",
		"stat is not a property":            "Stat is not a property.",
	} {
		assert.Equal(t, want, Sentence(text))
	}
}
