package locale_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/testkit"
	"cueline/internal/locale"
)

func line(sequenceID, keyID, text string) locale.Line {
	return locale.Line{Line: edit.Line{Text: text, TextKey: doc.KeyRef{Key: keyID}}, SequenceID: sequenceID, Speaker: "Mira", Seconds: 1.5}
}

const header = `msgid ""
msgstr ""
"Last-Translator: Zoé\n"
"Content-Type: text/plain; charset=UTF-8\n"
`

const french = header + `
# Tutoyer.
#. Speaker: Mira
#. Length: 1.5 s
#, no-wrap
msgctxt "S/A"
msgid "Take it."
msgstr ""
"Prends-la, \"héros\""
".\nVoil\303\240."

#. Speaker: Mira
#. Length: 1.5 s
msgctxt "S/B"
msgid "No."
msgstr "Non."

msgctxt "S/Other/A"
msgid  "One"
msgid_plural "Many"
msgstr[0] "Un"
msgstr[1] "Des"
`

func parsed(t require.TestingT, text string) *locale.Catalog {
	c, err := locale.Parse("fr.po", []byte(text))
	require.NoError(t, err)
	return c
}

// gettext runs one of its programs on a catalog.
func gettext(t *testing.T, data []byte, program string, args ...string) string {
	testkit.Need(t, program)
	out, err := exec.Command(program, append(args, testkit.TempFile(t, "fr.po", data))...).CombinedOutput()
	require.NoError(t, err, "%s\n%s", out, data)
	return string(out)
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	encoded := func(e encoding.Encoding, text string) string {
		out, err := e.NewEncoder().String(text)
		require.NoError(t, err)
		return out
	}
	for name, text := range map[string]string{
		"plain": french, "CRLF": strings.ReplaceAll(french, "\n", "\r\n"), "BOM": "\uFEFF" + french,
		"no blank lines": strings.TrimSpace(strings.ReplaceAll(french, "\n\n", "\n")),
		"UTF-16":         encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), french),
		"Windows":        encoded(charmap.Windows1252, strings.NewReplacer("UTF-8", "CP1252", `\303\240`, "à").Replace(french)),
		"wrapped":        gettext(t, []byte(french), "msgcat", "--width=20", "--indent"),
	} {
		c := parsed(t, text)
		locale.Declare(c, "fr")
		for _, c := range []*locale.Catalog{c, parsed(t, string(c.Bytes()))} {
			assert.Equal(t, locale.Translation{Text: "Prends-la, \"héros\".\nVoilà."}, c.Find(line("S", "A", "Take it.")), name)
			assert.Contains(t, string(c.Bytes()), "Zoé", name)
		}
	}
}

func TestAccentsAndSpacesMayBeEncodedEitherWay(t *testing.T) {
	const clean = header + "\n#. Speaker: Mira\n#. Length: 1.5 s\nmsgctxt \"Épée/Clé\"\nmsgid \"Zoé, go now\"\nmsgstr \"Zoé, va\"\n"
	script := locale.Script{SequenceID: "Épée", Lines: []locale.Line{line("Épée", "Clé", "Zoé, go now")}}
	for name, text := range map[string]string{
		"separate accents": strings.NewReplacer("é", "e\u0301", "É", "E\u0301").Replace(clean),
		"no-break spaces":  strings.NewReplacer(`msgid "Zoé, go now`, "msgid\u00a0\"Zoé,\u00a0go\u202fnow").Replace(clean),
	} {
		c := parsed(t, text)
		assert.Equal(t, locale.Translation{Text: "Zoé, va"}, c.Find(script.Lines[0]), name)
		c.Update(script)
		assert.Equal(t, text, string(c.Bytes()), name)
	}
	const kept = "\ufa19\u00a0!" // a variant form of a Han character, and a space that French wants
	assert.Equal(t, kept, parsed(t, strings.Replace(clean, "Zoé, va", kept, 1)).Find(script.Lines[0]).Text)
}

func TestADamagedFileIsRefusedWithItsLineAndKept(t *testing.T) {
	for want, change := range map[string][2]string{
		"line 20: the text has no closing quote":           {`"Non."`, `"Non.`},
		`line 20: "non\".\"" is outside the quotes`:        {`"Non."`, `"Dis "non"."`},
		`line 20: \d is no escape`:                         {`Non.`, `C:\dos`},
		"line 20: expected msgctxt, msgid or msgstr":       {`"Non."`, `“Non.”`},
		"line 20: the text is not UTF-8":                   {`Non.`, "N\xe9"},
		"line 20: the text has a NUL":                      {`Non.`, "Non.\x00"},
		"line 19: msgstr is out of place":                  {"msgid \"No.\"\n", ""},
		"line 18: the entry has no msgstr":                 {`msgstr "Non."`, "# cut"},
		"line 18: the entry repeats the one on line 10":    {"S/B\"\nmsgid \"No.", "S/A\"\nmsgid \"Take it."},
		"line 6: expected msgctxt":                         {"# Tutoyer.", "<<<<<<< HEAD"},
		"declares the charset ISO-8859-1, but its text is": {"UTF-8", "ISO-8859-1"},
	} {
		text := strings.Replace(french, change[0], change[1], 1)
		path := testkit.TempFile(t, "fr.po", []byte(text))
		_, err := locale.Edit(path, func(*locale.Catalog) error { return nil })
		require.ErrorContains(t, err, want)
		assert.Equal(t, text, string(testkit.ReadFile(t, path)))
	}
}

func TestAnUpdateLosesNothing(t *testing.T) {
	c := parsed(t, french)
	c.Update(locale.Script{SequenceID: "S", Lines: []locale.Line{line("S", "A", "Take it."), line("S", "B", "No.")}})
	require.Equal(t, french, string(c.Bytes()))

	changed := locale.Script{SequenceID: "S", Lines: []locale.Line{line("S", "New", "Why?"), line("S", "A", "Keep it.")}}
	assert.Equal(t, locale.Outdated, c.Find(changed.Lines[1]).State)
	c.Update(changed)
	assert.Equal(t, header+`
#. Speaker: Mira
#. Length: 1.5 s
msgctxt "S/New"
msgid "Why?"
msgstr ""

# Tutoyer.
#. Speaker: Mira
#. Length: 1.5 s
#, fuzzy, no-wrap
#| msgid "Take it."
msgctxt "S/A"
msgid "Keep it."
msgstr ""
"Prends-la, \"héros\".\n"
"Voilà."

`+french[max(strings.Index(french, `msgctxt "S/Other`), 0):]+`
#~ msgctxt "S/B"
#~ msgid "No."
#~ msgstr "Non."
`, string(c.Bytes()))

	c = parsed(t, string(c.Bytes()))
	back := locale.Script{SequenceID: "S", Lines: []locale.Line{line("S", "A", "Hold it."), line("S", "B", "No."), line("S", "Moved", "No.")}}
	c.Update(back)
	assert.Equal(t, "Take it.", c.Find(back.Lines[0]).Previous, "the translation is still that of the first text")
	assert.Equal(t, locale.Translation{Text: "Non."}, c.Find(back.Lines[1]))
	assert.Equal(t, locale.Translation{Text: "Non.", State: locale.Fuzzy}, c.Find(back.Lines[2]))
}

func TestAnyUpdateIsStableAndReadsBack(t *testing.T) {
	texts := rapid.OneOf(rapid.SampledFrom([]string{"No.", " a\n\"b\"\\\n", "%s\x04\x00\r\n#~ x"}), rapid.StringMatching(`é.{0,9}`))
	var last []byte
	testkit.Property(t, func(t *rapid.T) {
		c := locale.Template()
		for range 4 {
			s := locale.Script{SequenceID: rapid.SampledFrom([]string{"S", "S/A"}).Draw(t, "sequence")}
			for range rapid.IntRange(0, 4).Draw(t, "lines") {
				s.Lines = append(s.Lines, line(s.SequenceID, rapid.SampledFrom([]string{"A", "B", "C\""}).Draw(t, "key"), texts.Draw(t, "text")))
			}
			c.Update(s)
			for _, l := range s.Lines[:len(s.Lines)/2] {
				require.NoError(t, c.Translate(l, "fr "+l.Text))
			}
			last = c.Bytes()
			c = parsed(t, string(last))
			for _, l := range s.Lines[:len(s.Lines)/2] {
				require.Equal(t, locale.Translated, c.Find(l).State)
			}
			c.Update(s)
			require.Equal(t, string(last), string(c.Bytes()))
		}
	})
	c := parsed(t, string(last))
	awkward := locale.Script{SequenceID: "S", Lines: []locale.Line{line("S", "Z", " a\n\"b\"\\\x04\x00\n")}}
	c.Update(awkward)
	require.NoError(t, c.Translate(awkward.Lines[0], "\nc\t"))
	assert.NotContains(t, gettext(t, c.Bytes(), "msgfmt", "--check", "-o", os.DevNull), "error")
}

func TestAVoiceIsInAFolderOfEitherSpelling(t *testing.T) {
	sequence := filepath.Join(t.TempDir(), "scene.json")
	name, _ := locale.Voice(sequence, `voice\a b.wav`, "pt-BR")
	assert.Equal(t, "voice/pt-BR/a b.wav", name)
	file := filepath.Join(filepath.Dir(sequence), "pt_BR", "a.wav")
	require.NoError(t, os.Mkdir(filepath.Dir(file), 0o700))
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	name, found := locale.Voice(sequence, "a.wav", "pt-BR")
	assert.Equal(t, []string{"pt_BR/a.wav", file}, []string{name, found})
}
