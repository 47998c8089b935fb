package paint

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/norm"
)

// lacks holds the result of lackOf for each character that has been asked about.
var lacks sync.Map

// MissingScripts names the scripts of those characters of a text that no font has, and which are so drawn as boxes.
// A character of no script, such as an emoji, is named by its number.
func MissingScripts(text string) (names []string) {
	for _, r := range norm.NFC.String(text) {
		if r <= unicode.MaxASCII {
			continue
		}
		lack, known := lacks.Load(r)
		if !known {
			lack = lackOf(r)
			lacks.Store(r, lack)
		}
		if name := lack.(string); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// lackOf returns nothing for a character that can be drawn, or has no picture.
func lackOf(r rune) string {
	if unicode.In(r, unicode.Cc, unicode.Cf, unicode.Z, unicode.Variation_Selector) {
		return ""
	}
	f := sharedFonts()
	f.mu.Lock()
	defer f.mu.Unlock()
	f.SetScript(language.LookupScript(r))
	if _, found := f.ResolveFace(r).NominalGlyph(r); found {
		return ""
	}
	for name, script := range unicode.Scripts {
		if script != unicode.Common && script != unicode.Inherited && script != unicode.Latin && unicode.Is(script, r) {
			return strings.ReplaceAll(name, "_", " ")
		}
	}
	return fmt.Sprintf("the character %U", r)
}
