package lipsync

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/dev/voicetest"
	"cueline/internal/pose"
)

// voiceJob is for a sequence beside voice.wav, which at 30 frames a second has A on frames 6 to 15, I on 24 to 33 and U on 42 to 51.
func voiceJob(t *testing.T) Job {
	const rate = 16_000
	samples := voicetest.Silence(rate, 0.2)
	for _, vowel := range []voicetest.Formants{voicetest.A, voicetest.I, voicetest.U} {
		samples = slices.Concat(samples, voicetest.Vowel(rate, 0.3, 120, vowel), voicetest.Silence(rate, 0.3))
	}
	path := strings.Replace(testkit.TempFile(t, "voice.wav", voicetest.WAV(rate, samples)), "voice.wav", "scene.json", 1)
	return Job{BindingID: "Hero", Path: path, Models: pose.Files(path)}
}

func speaking(t require.TestingT, lines ...edit.Line) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 300))
	d.Bindings = []doc.Binding{doc.NewBinding("Hero", doc.BindingEntity, "Hero")}
	d.Bindings[0].Model = builtin.Figure
	for _, l := range lines {
		l.BindingID = "Hero"
		var err error
		d, _, err = edit.AddLine(d, l)
		require.NoError(t, err)
	}
	return d
}

var voiced = edit.Line{Start: 100, End: 160, Text: "Mmm", Sound: "voice.wav"}

func synced(t require.TestingT, j Job, d *doc.Document) *doc.Document {
	d, _, err := j.Run(context.Background(), d)
	require.NoError(t, err)
	require.Empty(t, slices.Collect(engine.Validate(d).All()))
	return d
}

// weightsAt returns the morph targets that are not at rest.
func weightsAt(d *doc.Document, frame float64) map[string]float64 {
	weights, program := map[string]float64{}, engine.Compile(d)
	for i, t := range d.Tracks {
		sampler := program.Track(i).Sampler()
		if name, isMorph := strings.CutPrefix(t.Path, "Morph."); isMorph && sampler.Float(frame) != 0 {
			weights[name] = sampler.Float(frame)
		}
	}
	return weights
}

func keyed(t *testing.T, d *doc.Document, path string, frame int, value float64) *doc.Document {
	d, _, err := edit.KeyProperty(d, "Hero", path, edit.Keying{Frame: frame, Value: doc.FloatValue(value)})
	require.NoError(t, err)
	return d
}

func TestASoundGivesItsVowelsInFewKeysAndClosesInSilence(t *testing.T) {
	d, report, err := voiceJob(t).Run(t.Context(), speaking(t, voiced))
	require.NoError(t, err)
	for frame, viseme := range map[float64]string{110.5: "viseme_aa", 128.5: "viseme_I", 146.5: "viseme_U"} {
		assert.Greater(t, weightsAt(d, frame)[viseme], 0.75, viseme)
	}
	for _, frame := range []float64{0, 102.5, 119.5, 137.5, 156, 300} {
		assert.Empty(t, weightsAt(d, frame), frame)
	}
	assert.LessOrEqual(t, report.Keys, 20)
	assert.Regexp(t, `^Synced 1 line of Hero \(from sound\): \d+ keys on visemes\.$`, report.String())
}

func TestTheSoundPlaysFromItsOffsetUpToTheNextKey(t *testing.T) {
	d := keyed(t, speaking(t, voiced), doc.PathSoundOffset, 0, 0.6)
	d, _, err := edit.SetKey(d, Lines(d, "Hero")[0].SoundKey.Track, 120, doc.StringValue(""))
	require.NoError(t, err)
	d = synced(t, voiceJob(t), d)
	assert.Greater(t, weightsAt(d, 110.5)["viseme_I"], 0.75)
	assert.Empty(t, weightsAt(d, 128.5))

	_, report, err := voiceJob(t).Run(t.Context(), keyed(t, d, doc.PathSoundOffset, 0, 60))
	require.NoError(t, err)
	assert.Equal(t, "Synced 1 line of Hero (from sound): 0 keys on visemes. Found no speech in 1 line.", report.String())
}

func TestTheLaterHalfOfASplitLineFollowsTheSameSound(t *testing.T) {
	d := speaking(t, voiced, edit.Line{Start: 200, End: 240, Text: "Go"})
	d, _, err := edit.SplitLine(d, Lines(d, "Hero")[0], 137)
	require.NoError(t, err)
	d = synced(t, voiceJob(t), d)
	assert.Greater(t, weightsAt(d, 146.5)["viseme_U"], 0.75)
	assert.Greater(t, weightsAt(d, 206)["viseme_O"], 0.75, "a line after the sound goes by its text")
}

func TestRunningAgainReplacesThatLinesKeysAlone(t *testing.T) {
	job := voiceJob(t)
	d := speaking(t, edit.Line{Start: 60, End: 100, Text: "Ah, ah"}, voiced)
	d = keyed(t, d, "Morph.mouthSmile", 110, 1)
	d = keyed(t, keyed(t, d, "Morph.viseme_aa", 240, 0), "Morph.viseme_aa", 250, 0.5)
	d = synced(t, job, d)
	assert.True(t, testkit.Encode(t, d) == testkit.Encode(t, synced(t, job, d)), "the same line gives the same keys")

	old := Lines(d, "Hero")[1]
	reworded := old
	reworded.Text = "Oh"
	reworded.Sound = ""
	after, _, err := edit.SetLine(d, old, reworded)
	require.NoError(t, err)
	job.Only = func(l edit.Line) bool { return l.Start == 100 }
	after = synced(t, job, after)
	for _, frame := range []float64{64, 77, 250} {
		assert.Contains(t, weightsAt(after, frame), "viseme_aa")
		assert.Equal(t, weightsAt(d, frame), weightsAt(after, frame))
	}
	assert.Greater(t, weightsAt(after, 104)["viseme_O"], 0.75)
	assert.Equal(t, map[string]float64{"mouthSmile": 1}, weightsAt(after, 110))
	assert.False(t, slices.ContainsFunc(after.Tracks, func(t *doc.Track) bool { return t.Path == "Morph.viseme_U" }))
}

func TestKeysMoveAndGoWithTheirLine(t *testing.T) {
	d := synced(t, voiceJob(t), speaking(t, voiced))
	old := Lines(d, "Hero")[0]
	later := old
	later.Start, later.End = 103, 163
	moved, _, err := edit.SetLine(d, old, later)
	require.NoError(t, err)
	for frame := 100.0; frame < 160; frame++ {
		require.Equal(t, weightsAt(d, frame), weightsAt(moved, frame+3))
	}
	deleted, err := edit.DeleteLine(d, old)
	require.NoError(t, err)
	assert.Empty(t, deleted.Tracks)
}

func TestRefusalsNameTheCause(t *testing.T) {
	job := voiceJob(t)
	lastTrack := func(change func(*doc.Track)) func(*doc.Document) {
		return func(d *doc.Document) { change(d.Tracks[len(d.Tracks)-1]) }
	}
	for want, change := range map[string]func(*doc.Document){
		"Hero has no mouth to move: it has no model": func(d *doc.Document) { d.Bindings[0].Model = "" },
		"no jaw joint":                     func(d *doc.Document) { d.Bindings[0].Model = builtin.Sword },
		"the model of Hero cannot be read": func(d *doc.Document) { d.Bindings[0].Model = "gone.glb" },
		"Hero has no lines":                func(d *doc.Document) { d.Tracks = nil },
		"is locked":                        lastTrack(func(t *doc.Track) { t.Locked = true }),
		"is muted":                         lastTrack(func(t *doc.Track) { t.Muted = true }),
		"loops":                            lastTrack(func(t *doc.Track) { t.After = doc.ExtrapolateCycle }),
	} {
		d := keyed(t, keyed(t, speaking(t, voiced), "Morph.viseme_aa", 0, 0), "Morph.viseme_aa", 9, 0)
		change(d)
		_, _, err := job.Run(t.Context(), d)
		assert.ErrorContains(t, err, want)
	}
	_, _, err := job.Run(t.Context(), speaking(t, edit.Line{Start: 5, End: 9, Text: "A", Sound: "gone.wav"}))
	assert.ErrorContains(t, err, `on frame 5: the sound "gone.wav" cannot be read`)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err = job.Run(ctx, speaking(t, voiced))
	assert.Equal(t, context.Canceled, err)
}

func TestAnyLinesGiveWeightsWithinRangeThatRestBetweenThem(t *testing.T) {
	job := voiceJob(t)
	testkit.Property(t, func(t *rapid.T) {
		var lines []edit.Line
		end := 0
		for range rapid.IntRange(1, 3).Draw(t, "lines") {
			start := end + rapid.IntRange(0, 20).Draw(t, "gap")
			end = start + rapid.IntRange(1, 60).Draw(t, "length")
			lines = append(lines, edit.Line{Start: start, End: end, Text: rapid.StringMatching(`[a-z][a-z ,.]{0,40}`).Draw(t, "text")})
		}
		before := speaking(t, lines...)
		before.Rate = doc.NewFrameRate(testkit.Pick(t, 12, 29.97, 120))
		d := synced(t, job, before)
		require.Equal(t, before.Duration, d.Duration)
		for frame := 0.5; frame < float64(end+3); frame += 2 {
			inLine := slices.ContainsFunc(lines, func(l edit.Line) bool { return float64(l.Start) < frame && frame < float64(l.End) })
			for name, weight := range weightsAt(d, frame) {
				require.True(t, inLine && weight > 0 && weight <= 1+1e-9, "%s is %v on frame %v", name, weight, frame)
			}
		}
		require.Equal(t, d.CountKeyframes(), synced(t, job, d).CountKeyframes())
	})
}

func TestAllLinesAtOnceGiveTheKeysOfOneAtATime(t *testing.T) {
	job := voiceJob(t)
	testkit.Property(t, func(rt *rapid.T) {
		var lines []edit.Line
		for i := range rapid.IntRange(2, 4).Draw(rt, "lines") {
			lines = append(lines, edit.Line{Start: 30 * i, End: 30*i + testkit.Pick(rt, 20, 30), Text: testkit.Pick(rt, "Ah", "Go", "Mama")})
		}
		d := speaking(rt, lines...)
		for range rapid.IntRange(0, 5).Draw(rt, "own keys") {
			d = keyed(t, d, "Morph.viseme_aa", rapid.IntRange(0, 130).Draw(rt, "frame"), testkit.Pick(rt, 0, 0.5))
		}
		singly, one := d, job
		for _, l := range lines {
			one.Only = func(other edit.Line) bool { return other.Start == l.Start }
			singly = synced(rt, one, singly)
		}
		// One line may empty a track that the next adds again, under another id.
		byPath := func(d *doc.Document) map[string][]doc.Keyframe {
			keys := map[string][]doc.Keyframe{}
			for _, track := range d.Tracks {
				keys[track.Path] = track.Keys.Slice()
			}
			return keys
		}
		require.Equal(rt, byPath(singly), byPath(synced(rt, job, d)))
	})
}
