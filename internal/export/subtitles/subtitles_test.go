package subtitles_test

import (
	"bytes"
	"encoding/json"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/export/subtitles"
	"cueline/internal/pose"
)

// says returns a track with those texts, ten frames apart from the first.
func says(binding string, first int, texts ...string) *doc.Track {
	keys := make([]doc.Keyframe, len(texts))
	for i, text := range texts {
		keys[i] = doc.Keyframe{ID: doc.NewID(), Frame: first + 10*i, Value: doc.StringValue(text)}
	}
	return doc.NewTrack(doc.NewID(), "", doc.TrackProperty, binding, doc.PathSubtitle, keys...)
}

func scene(duration int, tracks ...*doc.Track) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 10, duration))
	d.Bindings = []doc.Binding{doc.NewBinding("Ann", doc.BindingEntity, "Ann"), doc.NewBinding("All", doc.BindingGlobal, ""),
		doc.NewBinding("Eye", doc.BindingCamera, "Eye")}
	d.Tracks = tracks
	return d
}

func written(t *testing.T, d *doc.Document, write func(io.Writer, []subtitles.Cue) error) string {
	t.Helper()
	cues, err := subtitles.Cues(pose.Compile(engine.Compile(d), nil))
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, write(&out, cues))
	return out.String()
}

type parsedCue struct {
	Start, End    float64
	Speaker, Text string
}

func parseVTT(t *testing.T, file string) []parsedCue {
	t.Helper()
	var parsed struct {
		Errors []string
		Cues   []parsedCue
	}
	require.NoError(t, json.Unmarshal(testkit.Node(t, "vtt-read.js", []byte(file)), &parsed))
	require.Empty(t, parsed.Errors)
	return parsed.Cues
}

func TestCuesFollowTheEdit(t *testing.T) {
	title := says("All", 5, "Dawn", "")
	title.OnEdit = true
	d := scene(60, says("Ann", 10, "Halt!", "", "Who goes\r\nthere?"), title)
	d.Shots = []doc.Shot{
		{ID: "A", CameraBindingID: "Eye", InFrame: 40, OutFrame: 50},
		{ID: "B", CameraBindingID: "Eye", InFrame: 0, OutFrame: 15},
		{ID: "C", CameraBindingID: "Eye", InFrame: 15, OutFrame: 25, LengthFrames: doc.Some(20)},
	}
	assert.Equal(t, []parsedCue{{0, 1, "Ann", "Who goes\nthere?"}, {0.5, 1.5, "", "Dawn"}, {2, 3.5, "Ann", "Halt!"}},
		parseVTT(t, written(t, d, subtitles.WriteVTT)))
	assert.Equal(t, "\ufeff1\n00:00:00,000 --> 00:00:01,000\nAnn: Who goes\nthere?\n\n2\n00:00:00,500 --> 00:00:01,500\nDawn\n\n3\n00:00:02,000 --> 00:00:03,500\nAnn: Halt!\n\n",
		written(t, d, subtitles.WriteSRT))
}

func TestTimesKeepToNTSCOverHours(t *testing.T) {
	d := scene(200_000, says("All", 108_000, "Late", ""))
	d.Rate = doc.NewFrameRate(29.97)
	assert.Contains(t, written(t, d, subtitles.WriteVTT), "01:00:03.600 --> 01:00:03.933")
}

var awkward = []string{
	"a < b & c > d", "<i>no tag</i> <v Bob> <00:01.000>", "&amp; &#65; R&D;", "go --> there",
	"one\n\n\ntwo\n \nthree", `{\an8}top {b} C:\New\home`,
	"NOTE this", "WEBVTT", "so\n\n7\n00:00:01,000 --> 00:00:02,000\nforged", "42", "日本語 é 🙂",
}

func TestTextStaysTextInWebVTT(t *testing.T) {
	d := scene(200, says("Ann", 0, awkward...), says("All", 1, awkward...))
	cues := parseVTT(t, written(t, d, subtitles.WriteVTT))
	require.Len(t, cues, 2*len(awkward))
	for i, cue := range cues {
		assert.Equal(t, awkward[i/2], cue.Text)
	}

	d = scene(10, says("<b>\n-->", 0, "Hi\x00"))
	d.Bindings[0].ID = "<b>\n-->"
	// This parser leaves a voice's name as it is written, where browsers decode it.
	assert.Equal(t, []parsedCue{{0, 1, "&lt;b&gt; --&gt;", "Hi"}}, parseVTT(t, written(t, d, subtitles.WriteVTT)))
}

func TestTextStaysTextInSubRip(t *testing.T) {
	testkit.Need(t, "ffmpeg")
	// Written as plain text, a cue loses whatever ffmpeg took for markup.
	reader := exec.CommandContext(t.Context(), "ffmpeg", "-v", "error", "-f", "srt", "-i", "-", "-c:s", "text", "-f", "srt", "-")
	reader.Stdin = strings.NewReader(written(t, scene(200, says("All", 0, awkward...)), subtitles.WriteSRT))
	out, err := reader.Output()
	require.NoError(t, err)
	cues := strings.Split(strings.TrimSpace(string(bytes.ReplaceAll(out, []byte("\r"), nil))), "\n\n")
	require.Len(t, cues, len(awkward))
	for i, cue := range cues {
		assert.Equal(t, awkward[i], strings.ReplaceAll(strings.SplitN(cue, "\n", 3)[2], "\u2060", ""))
	}
}

func TestSilenceIsRefused(t *testing.T) {
	muted := says("Ann", 0, "Hush")
	muted.Muted = true
	for _, track := range []*doc.Track{muted, says("Ann", 0, "", " \n"), says("Ann", 20, "Too late")} {
		_, err := subtitles.Cues(pose.Compile(engine.Compile(scene(20, track)), nil))
		require.ErrorIs(t, err, subtitles.ErrNone)
	}
}

func TestEveryFrameHasTheSubtitleOfTheStage(t *testing.T) {
	testkit.Property(t, func(rt *rapid.T) {
		d := scene(60, says("Ann", rapid.IntRange(0, 20).Draw(rt, "first"),
			rapid.SliceOfN(rapid.SampledFrom([]string{"", "A", "B"}), 1, 4).Draw(rt, "texts")...))
		for range rapid.IntRange(0, 4).Draw(rt, "shots") {
			in := rapid.IntRange(0, 60).Draw(rt, "in")
			d.Shots = append(d.Shots, doc.Shot{
				ID: doc.NewID(), CameraBindingID: "Eye", InFrame: in, OutFrame: rapid.IntRange(in, 60).Draw(rt, "out"),
				LengthFrames: doc.Some(rapid.IntRange(1, 40).Draw(rt, "length")),
			})
		}
		p := engine.Compile(d)
		cues, err := subtitles.Cues(pose.Compile(p, nil))
		if err != nil {
			require.ErrorIs(rt, err, subtitles.ErrNone)
		}
		stage := pose.Compile(p, nil)
		for frame := range pose.EditLength(d) {
			shown := ""
			for _, cue := range cues {
				if now := int64(100 * frame); cue.Start <= now && now < cue.End {
					shown += cue.Lines[0]
				}
			}
			require.Equal(rt, stage.Poser().Value(0, doc.PathSubtitle, stage.EditFrame(float64(frame))).Text(), shown, "frame %d", frame)
		}
	})
}
