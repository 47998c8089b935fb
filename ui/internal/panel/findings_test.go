package panel

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/internal/variant"
)

func TestALanguageThatIsNotReadyIsNamedWithoutTheIdsOfItsLines(t *testing.T) {
	err := &variant.LanguageError{Code: "fr", Lines: []variant.RefusedLine{{Context: "Seq/193f", Cause: "not translated"}}}
	assert.Equal(t, "Not checked in fr, until its lines are ready.", uncheckedText(err))
}
