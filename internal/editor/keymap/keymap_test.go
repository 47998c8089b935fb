package keymap

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func sample() *Keymap {
	return New(Shortcuts{"key.add": {"Return"}, "key.scale": {"S"}, "edit.delete": {"Delete", "BackSpace"}, "key.reverse": nil})
}

func TestKeysAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]Keys{
		"shift+CTRL+s": "Ctrl+Shift+S", "Cmd + Page Up": "Ctrl+Prior", "enter": "Return", "+": "+", "ctrl++": "Ctrl++", "<": "<", "f12": "F12",
		"Alt+Comma": "Alt+,",
	} {
		keys, err := ParseKeys(text)
		require.NoError(t, err)
		assert.Equal(t, want, keys)
	}
	for _, text := range []string{"", "Ctrl+", "Shift", "Tab", "F13", "Hyper+A", "ö", "Ctrl+<", "Alt+F4", "Shift+Delete", "\xff"} {
		_, err := ParseKeys(text)
		assert.Error(t, err, text)
	}
}

func TestAChangeTakesAKeyAndAResetGivesItBack(t *testing.T) {
	k := sample()
	assert.Equal(t, Shortcuts{"edit.delete": {"Delete"}}, k.Clashes("key.reverse", "Delete", "Q"))
	k.Assign("key.reverse", "Delete")
	assert.Equal(t, []Keys{"BackSpace"}, k.Shortcuts()["edit.delete"])
	assert.True(t, k.Changed("edit.delete"))
	assert.Equal(t, []string{"key.reverse = Delete"}, k.Lines())

	k.Assign("edit.delete", k.PresetKeys("edit.delete")...)
	assert.Equal(t, ID("edit.delete"), k.Shortcuts().Owner("Delete"))
	assert.False(t, k.Changed("edit.delete") || k.Changed("key.reverse"))
}

func TestACommandWhoseKeyAPresetTakesGetsItWithAlt(t *testing.T) {
	k := sample()
	k.SetPreset(FindPreset("Maya-like"))
	assert.Equal(t, []Keys{"S"}, k.Shortcuts()["key.add"])
	assert.Equal(t, []Keys{"Alt+S"}, k.Shortcuts()["key.scale"])
	assert.False(t, k.Changed("key.scale"))
}

func TestLinesThatCannotBeUsedAreReportedAndKept(t *testing.T) {
	k := sample()
	bad := []string{"gone = Q", "key.scale = Hyper+Q", "nonsense", "key.reverse = K", "key.add = L"}
	faults := k.Load("Houdini", append([]string{"key.add = k ="}, bad...))
	require.Len(t, faults, 6)
	causes := []string{`no preset "Houdini"`, "no such command", `"Hyper+Q" is not a key`, "form", "K to key.add", "earlier line"}
	for i, cause := range causes {
		require.ErrorContains(t, faults[i], cause)
	}
	assert.Equal(t, []Keys{"S"}, k.Shortcuts()["key.scale"])
	assert.Equal(t, append([]string{"key.add = K ="}, bad...), k.Lines())
}

func TestNoChangesMakeAClashAndAllSurviveSaving(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		k := sample()
		ids := rapid.SampledFrom(slices.Sorted(maps.Keys(k.defaults)))
		keys := rapid.SliceOfN(rapid.SampledFrom([]Keys{"S", "Alt+S", "Return", "Delete", "X", "I", "="}), 0, 3)
		for range rapid.IntRange(1, 12).Draw(t, "steps") {
			k.SetPreset(rapid.SampledFrom(Presets).Draw(t, "preset"))
			id, wanted := ids.Draw(t, "id"), keys.Draw(t, "keys")
			k.Assign(id, wanted...)
			require.Subset(t, k.Shortcuts()[id], wanted)
			all := slices.Concat(slices.Collect(maps.Values(k.Shortcuts()))...)
			require.Len(t, slices.Compact(slices.Sorted(slices.Values(all))), len(all))
		}
		loaded := sample()
		require.Empty(t, loaded.Load(k.Preset().Name, k.Lines()))
		require.True(t, maps.EqualFunc(k.Shortcuts(), loaded.Shortcuts(), slices.Equal))
	})
}
