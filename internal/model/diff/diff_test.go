package diff_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	mt "cueline/internal/dev/modeltest"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/diff"
)

func lines(t require.TestingT, a, b *doc.Document, format func(*diff.Change, []byte) []byte) string {
	changes, err := diff.Documents(context.Background(), a, b)
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, diff.Write(context.Background(), &text, changes, format))
	return text.String()
}

func TestWords(t *testing.T) {
	for want, edit := range map[string]mt.Edit{
		`sequence: frame rate 30 → 29.97`: func(d *doc.Document) { d.Rate = doc.NewFrameRate(29.97) },
		`sequence: playback range (0, 0) → (10, 20)`: func(d *doc.Document) {
			d.PlayRange = doc.FrameRange{Start: 10, End: 20}
		},
		`tag "Final": added`: func(d *doc.Document) { d.Tags = []string{"Final"} },
		`track "T0" (Two\nlines): name "" → "Two\nlines"`: func(d *doc.Document) { d.Tracks[0].Name = "Two\nlines" },
		`track "T1": mute off → on`:                       func(d *doc.Document) { d.Tracks[1].Muted = true },
		`binding "B0": moved in the list from place 1 to 3`: func(d *doc.Document) {
			d.Bindings = append(d.Bindings[1:], d.Bindings[0])
		},
		`marker "M" (Beat) on frame 40: removed, with name "Beat"`: func(d *doc.Document) { d.Markers = nil },
		`ease "Soft": first handle (0, 0) → (0.5, 0)`:              func(d *doc.Document) { d.Specs[4].P1.X = 0.5 },
		`track "T0", unknown member "editor.tint": added, with value [1,2]`: func(d *doc.Document) {
			d.Tracks[0].Unknown = []doc.Member{{In: "editor", Name: "tint", JSON: "[1,\n 2]"}}
		},
		`track "T0", key "b" on frame 50: Z 0 → 7.5`:                           mt.SetValue(0, "b", doc.VectorValue(2, 0, 7.5)),
		`track "T0", key "b" on frame 50: value Vector (2, 0, 0) → Float 2`:    mt.SetValue(0, "b", doc.FloatValue(2)),
		`track "T0", key "a" on frame 150: frame 0 → 150`:                      mt.MoveKey(0, "a", 150),
		`track "T1", key "d" on frame 20: added, with value Vector (9, 0, 0)`:  mt.AddKey(1, mt.Key("d", 20, 9)),
		`track "T1", key "a" on frame 0: removed, with value Vector (1, 0, 0)`: mt.DeleteKey(1, "a"),
		`track "T0", key "a" on frame 0: tangents none → (free out on, channel 1 Flat)`: mt.OnKey(0, "a", func(k *doc.Keyframe) {
			k.Tangents = &doc.Tangents{Out: true, Channels: [3]doc.Tangent{{Mode: doc.TangentFlat}}}
		}),
		`track "T0", key "a" on frame 0: moved in the list from place 1 to 3`: mt.OnKeys(0, func(keys []doc.Keyframe) []doc.Keyframe {
			return append(keys[1:], keys[0])
		}),
	} {
		assert.Equal(t, want+"\n", lines(t, mt.Shot(), mt.Apply(mt.Shot(), edit), (*diff.Change).AppendWords))
	}
}

func TestJSON(t *testing.T) {
	after := mt.Apply(mt.Shot(), mt.SetValue(1, "c", doc.VectorValue(3, 1e-9, 0)))
	assert.JSONEq(t, `{"change":"changed","part":"keyframe","trackId":"T1","keyframeId":"c","field":"vectorValue.y","from":0,"to":1e-9,
		"message":"track \"T1\", key \"c\" on frame 100: Y 0 → 1e-09"}`, lines(t, mt.Shot(), after, (*diff.Change).AppendJSON))
}

func TestClipsRigsAndShotsAreComparedByID(t *testing.T) {
	path := testkit.Path("testdata", "versions", "2.json")
	before, after := testkit.Open(t, path), testkit.Open(t, path)
	after.Bindings[0].Clips[1].Speed, after.Bindings[1].Rigs[0].Offset.Z, after.Shots, after.Origin.Rotation.Yaw =
		2, 170, after.Shots[:1], 45
	assert.Equal(t, `sequence: origin rotation yaw 90 → 45
sequence, shot "Slow": removed, with camera "Crane", in 75, out 100, length 50
binding "Hero", clip "Wave": speed 1 → 2
binding "Crane", rig "arm": offset Z 150 → 170
`, lines(t, before, after, (*diff.Change).AppendWords))
	text := lines(t, before, after, (*diff.Change).AppendJSON)
	assert.Contains(t, text, `"part":"rig","bindingId":"Crane","rigId":"arm","field":"offset.z","from":150,"to":170`)
	assert.Contains(t, text, `"field":"origin.rotation.yaw"`)
}

func TestKeysWithNoIDAreToldApartByContent(t *testing.T) {
	with := func(keys ...doc.Keyframe) *doc.Document {
		return mt.Apply(mt.Shot(), func(d *doc.Document) { d.Tracks = []*doc.Track{mt.Track("T", "B0", keys...)} })
	}
	before := with(mt.Key("", 0, 1), mt.Key("", 10, 2), mt.Key("", 20, 3))
	assert.Equal(t, `track "T", key "" on frame 0: removed, with value Vector (1, 0, 0)`+"\n"+`track "T", key "" on frame 20: X 3 → 4`+"\n",
		lines(t, before, with(mt.Key("", 10, 2), mt.Key("", 20, 4)), (*diff.Change).AppendWords))
}

// A field added to package doc fails here until package model describes it.
func TestEveryFieldOfTheModelIsCompared(t *testing.T) {
	assert.Empty(t, lines(t, mt.Full(), mt.Full(), (*diff.Change).AppendJSON))
	for _, path := range mt.FieldPaths() {
		text := lines(t, mt.Full(), mt.Full(path), (*diff.Change).AppendJSON)
		assert.NotEmpty(t, text, "a change to %s goes unseen", path)
		for line := range strings.Lines(text) {
			var change struct{ From, To json.RawMessage }
			require.NoError(t, json.Unmarshal([]byte(line), &change), line)
			assert.NotEqual(t, string(change.From), string(change.To), "a change to %s does not show", path)
		}
	}
}

func TestDocumentsDifferExactlyWhenTheirFilesDo(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		mess := mt.Mess{T: t}
		a := mess.Of(mt.Shot())
		b := mess.Of(a)
		text := lines(t, a, b, (*diff.Change).AppendJSON)
		assert.Equal(t, testkit.Encode(t, a) == testkit.Encode(t, b), text == "")
		for line := range strings.Lines(text) {
			assert.True(t, json.Valid([]byte(line)), line)
		}
		assert.Empty(t, lines(t, b, testkit.Decode(t, testkit.Encode(t, b)), (*diff.Change).AppendWords))
	})
}

func TestManyChangesKeepTheirOrder(t *testing.T) {
	got := slices.Collect(strings.Lines(lines(t, mt.Dense(3, 40_000, -1), mt.Dense(3, 40_000, 0), (*diff.Change).AppendWords)))
	assert.Len(t, got, 12_000)
	assert.True(t, slices.IsSorted(got))
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := diff.Documents(ctx, mt.Shot(), mt.Shot())
	assert.ErrorIs(t, err, context.Canceled)
}

// BenchmarkDiff compares documents that differ in every tenth key, and words the changes.
func BenchmarkDiff(b *testing.B) {
	for _, size := range mt.DenseSizes {
		b.Run(fmt.Sprintf("%dx%d", size.Tracks, size.Keys), func(b *testing.B) {
			before, after := mt.Dense(size.Tracks, size.Keys, -1), mt.Dense(size.Tracks, size.Keys, 0)
			b.ReportAllocs()
			for b.Loop() {
				changes, err := diff.Documents(b.Context(), before, after)
				require.NoError(b, err)
				require.Len(b, changes, size.Tracks*size.Keys/10)
				require.NoError(b, diff.Write(b.Context(), io.Discard, changes, (*diff.Change).AppendWords))
			}
		})
	}
}
