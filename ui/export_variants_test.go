package ui

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/variant"
)

func TestTheWindowExportsTheShownVariantOrAll(t *testing.T) {
	r, path := openHarness(t, doc.New(doc.DefaultSequence()))
	stem := strings.TrimSuffix(path, ".json")
	require.NoError(t, r.session.SetVariant(variant.Variant{Mirrored: true}))
	r.do("export.json")
	r.idle()
	require.True(t, r.dialogs.Top().Press("Export"))
	r.idle()
	shown := testkit.ReadFile(t, stem+".authored.mirrored.export.json")
	game := testkit.Play(t, string(shown))
	assert.Equal(t, [3]float64{-420, 160, 30}, game.Numbers(game.Track("Binding.Actor.Cassia", doc.PathLocation), 180))

	r.dialogs.CloseAll()
	r.do("export.variants")
	require.True(t, r.dialogs.Top().Press("Export"))
	r.idle()
	inFolder := filepath.Join(stem+"-variants", filepath.Base(stem))
	assert.Equal(t, string(shown), string(testkit.ReadFile(t, inFolder+".authored.mirrored.json")))
	assert.FileExists(t, inFolder+".authored.json")
	assert.FileExists(t, inFolder+".variants.json")
}
