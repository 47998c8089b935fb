package check

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhatVariantsHaveInCommon(t *testing.T) {
	type pick struct {
		hero, rival, language string
		mirrored              bool
	}
	roster := []string{"Ann", "Bob", "Cy", "Di", "Golem"}
	for want, has := range map[string]func(v pick) bool{
		"in every variant":                                       func(pick) bool { return true },
		"whenever Golem is the Hero":                             func(v pick) bool { return v.hero == "Golem" },
		"whenever Ann or Cy is the Rival":                        func(v pick) bool { return v.rival == "Ann" || v.rival == "Cy" },
		"whenever anyone but Golem is the Hero":                  func(v pick) bool { return v.hero != "Golem" },
		"only mirrored":                                          func(v pick) bool { return v.mirrored },
		"only in French":                                         func(v pick) bool { return v.language == "fr" },
		"only unmirrored and in English or Brazilian Portuguese": func(v pick) bool { return !v.mirrored && v.language != "fr" },
		"whenever Golem is the Hero and Di is the Rival":         func(v pick) bool { return v.hero == "Golem" && v.rival == "Di" },
		"whenever Golem is the Hero, or Golem is the Rival":      func(v pick) bool { return v.hero == "Golem" || v.rival == "Golem" },
		"whenever Golem is the Hero, or Golem is the Rival, provided that it is mirrored": func(v pick) bool {
			return v.mirrored && (v.hero == "Golem" || v.rival == "Golem")
		},
		"whenever Golem is the Hero, and in 6 other variants": func(v pick) bool {
			return v.hero == "Golem" || v.hero == v.rival && v.language == "fr" && v.hero != "Ann"
		},
		"in 30 of 150 variants": func(v pick) bool { return v.hero == v.rival },
		"in 12 of 150 variants, only when Di or Golem is the Hero and Di or Golem is the Rival": func(v pick) bool {
			return slices.Contains([]string{"DiGolem", "GolemDi"}, v.hero+v.rival)
		},
	} {
		var checked, found tally
		for i := range 150 {
			v := pick{roster[i/30], roster[i/6%5], []string{"en", "fr", "pt-BR"}[i%3], i/3%2 == 1}
			choices := []choice{
				{axis{castAxis, "Hero"}, v.hero}, {axis{castAxis, "Rival"}, v.rival},
				{axis{kind: sideAxis}, strconv.FormatBool(v.mirrored)}, {axis{kind: languageAxis}, v.language},
			}
			if checked.add(choices); has(v) {
				found.add(choices)
			}
		}
		assert.Equal(t, want, (&wording{checked: &checked}).describe(&found))
	}
}
