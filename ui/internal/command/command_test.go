package command

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func nothing() error { return nil }

const menu Menu = "menu"

// oneMenu returns the layout of a menu bar with one menu.
func oneMenu(entries ...ID) Layout {
	return Layout{Bar: []Command{{Label: "File", Opens: menu}}, Menus: map[Menu][]ID{menu: entries}}
}

func TestALayoutMustMatchTheCommands(t *testing.T) {
	var table Table
	require.NoError(t, table.Add(Command{ID: "a"}, Command{ID: "b"}, Command{ID: "override", For: "a"}))
	require.NoError(t, table.Arrange(oneMenu("a", "b")))
	require.EqualError(t, table.Arrange(oneMenu("a")), "the command b is in no menu")
	require.EqualError(t, table.Arrange(oneMenu("a", "b", "c")), `the menu "menu" lists c, which names no command`)
	require.EqualError(t, table.Arrange(oneMenu("a", "b", "c.*")), `the menu "menu" lists c.*, which names no command`)
	require.NoError(t, table.Add(Command{ID: "sub", Opens: "other"}))
	require.EqualError(t, table.Arrange(oneMenu("a", "b", "sub")), `the command sub opens the menu "other", which has no list`)
}

func TestAMenuFollowsItsList(t *testing.T) {
	test.NewTempApp(t)
	var table Table
	require.NoError(t, table.Add(
		Command{ID: "c.2", Label: "C", Run: nothing},
		Command{ID: "c.1", Label: "D", Run: nothing},
		Command{ID: "b", Label: "B", Run: nothing},
		Command{ID: "hidden", Label: "Hidden", Run: nothing, When: func() bool { return false }},
		Command{ID: "a", Items: func() []Command { return []Command{{Label: "A", Run: nothing}} }},
	))
	require.NoError(t, table.Arrange(oneMenu("a", "b", Separator, "hidden", Separator, "c.*")))
	var labels []string
	for _, item := range table.PopUp(menu).Items {
		labels = append(labels, item.Label)
	}
	assert.Equal(t, []string{"A", "B", "", "C", "D"}, labels)
}

func TestShortcutsAlignInAColumnClearOfTheLabels(t *testing.T) {
	test.NewTempApp(t)
	var table Table
	require.NoError(t, table.Add(
		Command{ID: "cut", Label: "Cut", Keys: "Ctrl+X", Run: nothing},
		Command{ID: "after", Label: "Select After Playhead", Keys: "]", Run: nothing},
	))
	require.NoError(t, table.Arrange(oneMenu("cut", "after")))
	items := table.PopUp(menu).Items
	column := func(i int) float32 { return textWidth(items[i].Label[:strings.LastIndex(items[i].Label, "\t")+1]) }
	assert.InDelta(t, column(0), column(1), 1)
	assert.Greater(t, column(1), textWidth("Select After Playhead")+16)
	assert.Equal(t, "Cut", items[0].Shortcut.ShortcutName())
}

func TestATakenIDOrShortcutIsRefused(t *testing.T) {
	var table Table
	require.NoError(t, table.Add(Command{ID: "a", Keys: "F"}))
	require.ErrorContains(t, table.Add(Command{ID: "a"}), "an id of its own")
	require.ErrorContains(t, table.Add(Command{ID: "b", Also: []Keys{"F"}}), "a and b both have the shortcut F")
}

func TestKeysOnOtherLayouts(t *testing.T) {
	var table Table
	for _, keys := range []Keys{"M", "Shift+M", "1", "8", "0", "[", "]", "+", "=", "End", "Return"} {
		require.NoError(t, table.Add(Command{ID: ID(keys), Keys: keys}))
	}
	for what, c := range map[string]struct {
		name, position fyne.KeyName
		shift          bool
		char           rune
		want           ID
	}{
		"US bracket":                        {"[", "[", false, '[', "["},
		"Russian letter":                    {"", "M", false, 'ь', "M"},
		"Russian capital":                   {"", "M", true, 'Ь', "Shift+M"},
		"Russian bracket's place":           {"", "[", false, 'х', "["},
		"German plus, in a bracket's place": {"+", "]", false, '+', "+"},
		"German AltGr+8":                    {"8", "", false, '[', "["},
		"German Shift+0":                    {"0", "", true, '=', "="},
		"French 1":                          {"1", "", false, '&', "1"},
		"keypad 1":                          {"1", "End", false, '1', "1"},
		"keypad 1, Num Lock off":            {"1", "End", false, 0, "End"},
		"keypad Enter":                      {fyne.KeyEnter, "", false, 0, "Return"},
	} {
		var ran []ID
		later := func() {}
		k := Keyboard{
			Table: &table, Position: func(int) fyne.KeyName { return c.position },
			Post: func(f func()) { later = f }, Run: func(c *Command, _ bool) { ran = append(ran, c.ID) },
		}
		k.TypedKey(&fyne.KeyEvent{Name: c.name}, c.shift)
		if c.char != 0 {
			k.TypedRune(c.char)
		}
		later()
		assert.Equal(t, []ID{c.want}, ran, what)
	}
}

func TestShortcutsWithNoLatinLetterGoByPosition(t *testing.T) {
	const ctrl, alt, shift = fyne.KeyModifierShortcutDefault, fyne.KeyModifierAlt, fyne.KeyModifierShift
	for what, c := range map[string]struct {
		name, position fyne.KeyName
		held           fyne.KeyModifier
		want           Keys
	}{
		"Alt and a letter":                    {"", "M", alt, "Alt+M"},
		"with Shift":                          {"", "R", alt | shift, "Alt+Shift+R"},
		"Ctrl and a sign's place":             {"", ",", ctrl, "Ctrl+,"},
		"Ctrl and a letter, which Fyne finds": {"", "S", ctrl, ""},
		"a key with a name":                   {"M", "M", alt, ""},
		"AltGr":                               {"", "M", ctrl | alt, ""},
		"a plain key":                         {"", "M", shift, ""},
		"an unknown place":                    {"", "", alt, ""},
	} {
		k := Keyboard{Position: func(int) fyne.KeyName { return c.position }}
		assert.Equal(t, c.want, k.Unnamed(&fyne.KeyEvent{Name: c.name}, c.held), what)
	}
}

func TestTheBarAndThePaletteOfferWhatDoesNotApplyYet(t *testing.T) {
	var table Table
	require.NoError(t, table.Add(Command{ID: "later", Label: "Later", Run: Do(func() {}), When: func() bool { return false }}))
	require.NoError(t, table.Arrange(oneMenu("later")))
	menus, _ := table.MenuBar()
	assert.Len(t, menus.Items[0].Items, 1)
	assert.Len(t, table.Search("later"), 1)
	assert.Empty(t, table.PopUp(menu).Items)
}
