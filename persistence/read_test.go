package persistence_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/bench/fixture"
	"cueline/internal/dev/testkit"
	"cueline/persistence"
)

func replace(pattern, with string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

// longShot has enough keys to cross the reader's window and to be read on several cores.
func longShot() *doc.Document {
	d := doc.New(doc.DefaultSequence())
	d.Name, d.Duration = "警備員 é 🎬", 9000
	var keys doc.KeysBuilder
	for i := range 3000 {
		keys.Add(doc.Keyframe{ID: fmt.Sprint("K", i), Frame: 3 * i, Value: doc.FloatValue(float64(i) / 7)})
	}
	return d.WithTrack(1, d.Tracks[1].WithKeys(keys.Keys()))
}

func TestEveryFormGivesTheCleanDocument(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			require.NoError(t, err)
			return encoded
		}
	}
	through := func(change func(file map[string]any) any) func(string) string {
		return func(text string) string {
			var file map[string]any
			require.NoError(t, json.Unmarshal([]byte(text), &file))
			out, err := json.Marshal(change(file))
			require.NoError(t, err)
			return string(out)
		}
	}
	clean := testkit.Encode(t, longShot())
	for name, form := range map[string]func(string) string{
		"as written":          strings.Clone,
		"byte-order mark":     replace(`^`, "\uFEFF"),
		"UTF-16 LE":           utf16(unicode.LittleEndian),
		"UTF-16 BE":           utf16(unicode.BigEndian),
		"CRLF":                replace("\n", "\r\n"),
		"whitespace":          replace(`": `, "\"\t:\n \u00a0\f"),
		"spaces in enums":     replace(`(Type|Kind|mode)": "(\w+)`, `$1": " $2 `),
		"keys on two lines":   replace(`, "valueType"`, `, "editor": {},`+"\n"+`"valueType"`),
		"sorted and minified": through(func(file map[string]any) any { return file }),
		"bare sequence":       through(func(file map[string]any) any { return file["sequence"] }),
		"no specs":            replace(`(?s),\s*"interpolationSpecs".*`, "}"),
		"rate last":           replace(`(?s)("tickResolutionFps": 30),(.*\])(\s*\},\s*"interp)`, "$2, $1$3"),
		"names in capitals": func(text string) string {
			return regexp.MustCompile(`"\w+":|(Type|Kind|mode)": "\w+"`).ReplaceAllStringFunc(text, strings.ToUpper)
		},
		"qualified enums":   replace(`(Type|Kind|mode)": "`, `$1": "EV2SequencerThing::`),
		"escaped text":      replace(`🎬`, `\ud83c\uDFAC`),
		"whole floats":      replace(`(Number|Fps|Frames|version)": (\d+)`, `$1": $2.0`),
		"numbers in quotes": replace(`": ([\d.]+)`, `": "$1"`),
		"nulls":             replace(`"trackType"`, `"bMuted": null, "editor": null, "trackType"`),
		"all six values": replace(`"floatValue"`,
			`"vectorValue": {"x": 1, "y": 1, "z": 1}, "rotatorValue": {}, "boolValue": true, "nameValue": "None", `+
				`"stringValue": "", "floatValue"`),
		"time alone":      replace(`"frameNumber": \d+, `, ""),
		"frame alone":     replace(`"timeSeconds": [\d.]+, `, ""),
		"comments":        replace(`(?m),$`, `, /* a "b" } */ // é {"`),
		"trailing commas": replace(`([}\]])(\n\s*[}\]])`, "$1,$2"),
	} {
		text := form(clean)
		require.True(t, name == "as written" || text != clean, name)
		d, err := persistence.Decode(t.Context(), name, []byte(text))
		require.NoError(t, err)
		assert.True(t, clean == testkit.Encode(t, d), name)
	}
}

func TestUnknownMembersAndEnumsSurvive(t *testing.T) {
	text := testkit.Encode(t, testkit.WalkShot(t))
	text = strings.ReplaceAll(text, `"z": 0}`, `"z": 0, "w": [1, {"a": null}]}`)
	text = strings.Replace(text, `"bindingKind": "Global"`, `"bindingKind": "Global", "colour": "red", "editor": {"fold": true}`, 1)
	d := testkit.Decode(t, text)
	assert.Equal(t, 3, engine.Validate(d).Warnings(), "one for each name")
	exported := testkit.Export(t, d)
	for _, kept := range []string{`"w": [1, {"a": null}]`, `"colour": "red"`} {
		assert.Contains(t, testkit.Encode(t, d), kept)
		assert.Contains(t, testkit.Encode(t, exported), kept)
	}
	assert.Contains(t, testkit.Encode(t, d), `"editor": {"fold": true}`)

	text = strings.NewReplacer(`"Rotator"`, `"Quat"`, `"Entity"`, `"Ghost"`, `"Event"`,
		`"Cue"`, `"Step"`, `"Spring"`).Replace(testkit.Encode(t, d))
	assert.Equal(t, text, testkit.Encode(t, testkit.Decode(t, text)))
}

func TestAnUnknownMemberStaysWithItsMarker(t *testing.T) {
	d := testkit.Decode(t, `{"sequenceId": "S", "editor": {"markers": [{"markerId": "A"}, {"markerId": "B", "colour": 1}]}}`)
	assert.Contains(t, testkit.Encode(t, edit.DeleteMarker(d, "A")), `{"markerId": "B", "name": "", "frame": 0, "colour": 1}`)
}

func TestRefusalsNameThePlaceAndCause(t *testing.T) {
	key := func(members string) string {
		return "{\"tickResolutionFps\": 30, \"tracks\": [{\"keyframes\": [\n{" + members + "}]}]}"
	}
	for text, want := range map[string]string{
		``:                                      "1:1: the file is empty",
		`[1]`:                                   "1:1: this JSON is no sequence",
		`{"asset": {}}`:                         "1:1: this JSON is no sequence",
		`{"format": "other", "sequence": {}}`:   "1:12: this JSON is no sequence",
		`{"sequence": {"tracks": [`:             "1:26: the file ends",
		`{"sequenceId": "é" "tracks": []}`:      "1:20: expected a comma or }",
		`{"sequenceId": "a`:                     "1:16: the file ends inside this string",
		`{"sequenceId": "a"} x`:                 "1:21: expected the end of the file",
		`{"sequenceId": "a"} /* `:               "1:21: this comment is never closed",
		"{\"sequenceId\": \"caf\xe9\"}":         "1:20: these bytes are neither UTF-8 nor UTF-16",
		"{\x00\"\x00":                           "1:2: these bytes are neither",
		"\xff\xfe{\x00\x00\xd8}\x00":            "1:2: these bytes are neither",
		`{"sequenceId": "C:\dir"}`:              "1:19: this is no JSON escape",
		"{\n<<<<<<< HEAD":                       "2:1: this is a git conflict marker",
		`{"sequenceId": "a", "SequenceID": ""}`: `1:21: the member "sequenceId" is repeated`,
		`{"x": {"a": 1, "a": 2}}`:               `1:16: the member "a" is repeated`,
		`{"sequence": {"tracks": {}}}`:          `1:25: "tracks" has an object where a list should be`,
		`{"sequenceId": 7}`:                     `1:16: "sequenceId" has a number where a string should be`,
		`{"sequence": 7, "version": 4}`:         "1:28: a newer Cueline wrote this file",
		key(`"frameNumber": 1.5`):               `2:17: "frameNumber" is 1.5, but frames are whole`,
		key(`"frameNumber": "soon"`):            `2:17: "frameNumber" has the string "soon"`,
		key(`"keyframeId": "K"`):                "2:1: this key has neither",
		key(`"floatValue": 1e999`):              "2:16: this number is not finite",
		key(`"floatValue": NaN`):                "2:16: this number is not finite",
		key(`"floatValue": "-Infinity"`):        "2:16: this number is not finite",
		key(`"floatValue": 1.`):                 "2:16: this number is not well formed",
		key(`"frameNumber": 2147483648`):        "2:17: frame 2147483648 is beyond the limit",
		key(`"timeSeconds": 1e300`):             "2:1: frame 3e+301 is beyond the limit",
		`{"x": ` + strings.Repeat("[", 64):      "1:70: nesting is over the limit of 64",
		`{"x": "` + strings.Repeat("a", 2<<20):  "1:7: a string is over the limit of 1 MiB",
	} {
		_, err := persistence.Decode(t.Context(), "f.json", []byte(text))
		assert.ErrorContains(t, err, "f.json:"+want, "%.80s", text)
	}
}

func TestAnErrorAmongManyKeysHasItsLine(t *testing.T) {
	lines := strings.Split(testkit.Encode(t, longShot()), "\n")
	at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, `"K2500"`) })
	lines[at] = strings.Replace(lines[at], "7500", "7500.5", 1)
	_, err := persistence.Decode(t.Context(), "f", []byte(strings.Join(lines, "\n")))
	assert.ErrorContains(t, err, fmt.Sprintf("f:%d:50: ", at+1))
}

// repeating is a file of a head and then one line for ever.
type repeating struct{ head, line string }

func (r repeating) ReadAt(p []byte, at int64) (n int, _ error) {
	n = copy(p, r.head[min(int(at), len(r.head)):])
	for n < len(p) {
		n += copy(p[n:], r.line[(int(at)+n-len(r.head))%len(r.line):])
	}
	return n, nil
}

func TestHugeFilesAreRefusedByName(t *testing.T) {
	keys := repeating{`{"tickResolutionFps": 30, "tracks": [{"keyframes": [`, "{\"FrameNumber\":1},\n"}
	_, err := persistence.Read(t.Context(), "f", keys, 2<<30+1)
	require.ErrorContains(t, err, "limit of 2 GiB")

	_, err = persistence.Read(t.Context(), "f", keys, 11_000_000*int64(len(keys.line)))
	require.ErrorContains(t, err, "limit of 10 million keys")
	var refusal *persistence.ReadError
	require.ErrorAs(t, err, &refusal)
	assert.Less(t, refusal.Line, 2_000_000, "it is refused long before all are in memory")

	keys.head = `{"sequence": {"tracks": [{"keyframes": [`
	_, err = persistence.Read(t.Context(), "f", keys, 11_000_000*int64(len(keys.line)))
	require.ErrorContains(t, err, "f:1:25: the file is over the limit of 10 million keys")
}

func TestReadingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := persistence.Open(ctx, frozenSample)
	assert.ErrorIs(t, err, context.Canceled)
}

// FuzzDecode holds that whatever opens also validates, samples, and saves to a file that opens the same.
func FuzzDecode(f *testing.F) {
	f.Add(testkit.ReadFile(f, frozenSample))
	f.Add(testkit.ReadFile(f, frozenScene))
	f.Add([]byte(`{"bindings": [{"editor": {"clips": 3, "lens": {"a": 1}, "standIn": "Box", "rigs": [{"rigId": "r", ` +
		`"offset": {"w": 0}}]}}]}`))
	f.Add([]byte(`{"tracks": [{"keyframes": [{"timeSeconds": "1", "valueType": "x", "vectorValue": {"w": 1},},]}], ` +
		`/**/ "tickResolutionFps": 2}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := persistence.Decode(t.Context(), "f", data)
		if err != nil {
			var refusal *persistence.ReadError
			require.ErrorAs(t, err, &refusal)
			require.Positive(t, refusal.Line)
			return
		}
		program := engine.Compile(d)
		for i := range d.Tracks {
			sampler := program.Track(i).Sampler()
			require.True(t, sampler.Sample(50.5).Value.Finite())
		}
		text := testkit.Encode(t, d)
		again := testkit.Decode(t, text)
		require.Equal(t, text, testkit.Encode(t, again))
		require.Equal(t, program.Report().Errors(), engine.Validate(again).Errors())
	})
}

func TestLongTracksReadAlikeInAnyLayout(t *testing.T) {
	d := fixture.WithFreeTangents(fixture.Sequence(3, 400, false))
	clean := testkit.Encode(t, d)
	var minified, indented bytes.Buffer
	require.NoError(t, json.Compact(&minified, []byte(clean)))
	require.NoError(t, json.Indent(&indented, []byte(clean), "", "\t"))
	commented := strings.Replace(minified.String(), `,{"keyframeId"`, `/*,{"keyframeId":"gone"}*/,{"keyframeId"`, 100)
	for _, text := range []string{minified.String(), indented.String(), commented} {
		assert.Equal(t, clean, testkit.Encode(t, testkit.Decode(t, text)))
	}
}
