package movie

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/internal/sys/parallel"
)

func output(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), program, append([]string{"-v", "error"}, args...)...).Output()
	require.NoError(t, err)
	return out
}

type stream struct {
	Codec         string  `json:"codec_name"`
	Pixels        string  `json:"pix_fmt"`
	Rate          string  `json:"r_frame_rate"`
	Frames        int     `json:"nb_read_frames,string"`
	Seconds       float64 `json:"duration,string"`
	Width, Height int
}

func probe(t *testing.T, path string) []stream {
	t.Helper()
	var found struct{ Streams []stream }
	require.NoError(t, json.Unmarshal(output(t, "ffprobe", "-count_frames", "-show_streams", "-of", "json", path), &found))
	return found.Streams
}

// clicks returns the sample on which each click of a movie starts.
func clicks(t *testing.T, path string) (starts []float64) {
	t.Helper()
	raw, last := output(t, "ffmpeg", "-i", path, "-af", "pan=mono|c0=c0", "-f", "s16le", "-"), -1000
	for i := range len(raw) / 2 {
		if math.Abs(float64(int16(binary.LittleEndian.Uint16(raw[2*i:])))) > 8000 && i-last >= 1000 {
			starts, last = append(starts, float64(i)), i
		}
	}
	return starts
}

// blackFrames returns the frames of a movie whose middle is black.
func blackFrames(t *testing.T, path string) (frames []int) {
	t.Helper()
	for frame, grey := range output(t, "ffmpeg", "-i", path, "-vf", "crop=8:8,scale=1:1", "-f", "rawvideo", "-pix_fmt", "gray", "-") {
		if grey < 8 {
			frames = append(frames, frame)
		}
	}
	return frames
}

// clapper returns a scene of 60 frames that is black and clicks on frames 10 and 45, and the options to render it.
func clapper(t *testing.T, fps float64) (*doc.Document, Options) {
	t.Helper()
	testkit.Need(t, "ffmpeg", "ffprobe")
	folder := t.TempDir()
	output(t, "ffmpeg", "-f", "lavfi", "-i", "aevalsrc=0.8*cos(2*PI*1000*t):s=48000:d=0.005", filepath.Join(folder, "click.wav"))
	d := doc.New(doc.NewSequence("S", "", fps, 60))
	d.Bindings = []doc.Binding{doc.NewBinding("All", doc.BindingGlobal, ""), doc.NewBinding("Eye", doc.BindingCamera, "Eye")}
	key := func(frame int, value doc.Value) doc.Keyframe {
		return doc.Keyframe{ID: doc.NewID(), Frame: frame, Value: value, InterpolationID: "Interpolation.Step"}
	}
	click, dark, light := doc.StringValue("click.wav"), doc.FloatValue(1), doc.FloatValue(0)
	d.Tracks = []*doc.Track{
		doc.NewTrack("Clicks", "", doc.TrackAudio, "All", "Audio.Cue", key(10, click), key(45, click)),
		doc.NewTrack("Fade", "", doc.TrackProperty, "All", doc.PathFade, key(0, light),
			key(10, dark), key(11, light), key(45, dark), key(46, light)),
	}
	o := small(0, 60, 1)
	o.Light, o.SequencePath = true, filepath.Join(folder, "scene.json")
	return d, o
}

func renderMP4(t *testing.T, d *doc.Document, o Options) (path string, warnings []string) {
	t.Helper()
	result, err := Render(t.Context(), engine.Compile(d), filepath.Join(t.TempDir(), "review.mp4"), o)
	require.NoError(t, err)
	return result.Files[0], result.Warnings
}

func TestAClickLandsOnItsFrame(t *testing.T) {
	reordered := []doc.Shot{
		{ID: "Late", CameraBindingID: "Eye", InFrame: 40, OutFrame: 60},
		{ID: "Early", CameraBindingID: "Eye", InFrame: 0, OutFrame: 25},
		{ID: "Slow", CameraBindingID: "Eye", InFrame: 8, OutFrame: 13, LengthFrames: doc.Some(10)},
	}
	broken := slices.Clone(reordered)
	broken[0].CameraBindingID, broken[1].ID = "Gone", "Late"
	for name, c := range map[string]struct {
		fps, samplesAFrame float64
		rate               string
		shots              []doc.Shot
		start, end, frames int
		clicks, black      []int
	}{
		"plain":     {25, 1920, "25/1", nil, 0, 60, 60, []int{10, 45}, []int{10, 45}},
		"NTSC":      {29.97, 1601.6, "30000/1001", nil, 0, 60, 60, []int{10, 45}, []int{10, 45}},
		"a range":   {23.976, 2002, "24000/1001", nil, 20, 49, 30, []int{25}, []int{25}},
		"reordered": {30, 1600, "30/1", reordered, 0, 55, 55, []int{5, 30, 49}, []int{5, 30, 49, 50}},
		"errors":    {30, 1600, "30/1", broken, 0, 55, 55, []int{5, 30, 49}, []int{5, 30, 49, 50}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d, o := clapper(t, c.fps)
			d.Shots, o.Start, o.End = c.shots, c.start, c.end
			require.Equal(t, name != "errors", engine.Validate(d).Valid())
			path, warnings := renderMP4(t, d, o)
			assert.Empty(t, warnings)
			streams, seconds := probe(t, path), float64(c.frames)*c.samplesAFrame/48000
			require.Len(t, streams, 2)
			assert.Equal(t, stream{"h264", "yuv420p", c.rate, c.frames, streams[0].Seconds, 160, 90}, streams[0])
			assert.Equal(t, "aac", streams[1].Codec)
			assert.InDelta(t, seconds, streams[0].Seconds, 0.001)
			assert.InDelta(t, seconds, streams[1].Seconds, 0.001)
			assert.Equal(t, c.black, blackFrames(t, path))
			heard := clicks(t, path)
			require.Len(t, heard, len(c.clicks))
			for i, frame := range c.clicks {
				assert.InDelta(t, float64(frame)*c.samplesAFrame, heard[i], 4)
			}
		})
	}
}

func TestAVolumeFollowsTheEdit(t *testing.T) {
	d, o := clapper(t, 30)
	d.Tracks = append(d.Tracks, doc.NewTrack("Volume", "", doc.TrackProperty, "All", doc.PathVolume,
		doc.Keyframe{ID: "A", Frame: 20, Value: doc.FloatValue(0)}, doc.Keyframe{ID: "B", Frame: 30, Value: doc.FloatValue(1)}))
	d.Shots = []doc.Shot{{ID: "Late", CameraBindingID: "Eye", InFrame: 40, OutFrame: 60}, {ID: "Early", CameraBindingID: "Eye", OutFrame: 40}}
	path, _ := renderMP4(t, d, o)
	heard := clicks(t, path)
	require.Len(t, heard, 1)
	assert.InDelta(t, 5*1600, heard[0], 4)
}

func TestAMovieTakesOddSizesStepsAndMissingSounds(t *testing.T) {
	d, o := clapper(t, 30)
	o.Width, o.Height, o.Step, o.SequencePath = 161, 91, 4, filepath.Join(t.TempDir(), "moved.json")
	path, warnings := renderMP4(t, d, o)
	assert.Equal(t, []stream{{"h264", "yuv420p", "15/2", 15, 2, 162, 92}}, probe(t, path))
	require.Len(t, warnings, 3)
	assert.Contains(t, warnings[0], `"click.wav" on frame 10`)
	assert.Contains(t, warnings[2], "162×92")
}

func TestAnyNameStaysAName(t *testing.T) {
	d, o := clapper(t, 30)
	o.End = 1
	t.Chdir(t.TempDir())
	names := []string{"-y 100%d.mp4"}
	if runtime.GOOS != "windows" {
		names = append(names, "pipe:1.mp4", "take 1: 'é'.MP4")
	}
	for _, name := range names {
		_, err := Render(t.Context(), engine.Compile(d), name, o)
		require.NoError(t, err)
		assert.Equal(t, "ftyp", string(testkit.ReadFile(t, name)[4:8]))
	}
	assert.Equal(t, names, namesIn(t, "."))
}

func TestAMovieThatFailsLeavesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for ffmpeg is a shell script")
	}
	d, o := clapper(t, 30)
	old, scratch, programs := testkit.TempFile(t, "review.mp4", []byte("old")), t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	render := func(ctx context.Context) error {
		_, err := Render(ctx, engine.Compile(d), old, o)
		assert.Empty(t, namesIn(t, scratch))
		assert.Equal(t, []string{"review.mp4"}, namesIn(t, filepath.Dir(old)))
		assert.Equal(t, "old", string(testkit.ReadFile(t, old)))
		return err
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	require.ErrorIs(t, render(parallel.WithProgress(ctx, func(fraction float64) {
		if fraction > 0.5 {
			cancel()
		}
	})), context.Canceled)

	t.Setenv("PATH", programs)
	require.ErrorContains(t, render(t.Context()), "apt install ffmpeg")
	require.NoError(t, os.WriteFile(filepath.Join(programs, "ffmpeg"),
		[]byte("#!/bin/sh\necho half >movie.mp4\necho Unknown encoder >&2\nexit 1\n"), 0o700))
	require.ErrorContains(t, render(t.Context()), "ffmpeg failed (exit status 1): Unknown encoder")
}

func TestTheDefaultSizeHasTheSequencesShape(t *testing.T) {
	d := stillScene()
	for aspect, want := range map[float64][4]int{0: {1280, 720, 640, 360}, 2.39: {1280, 536, 640, 268},
		9.0 / 16: {720, 1280, 360, 640}, 1e9: {1280, 16, 640, 16}} {
		d.AspectRatio = aspect
		movie, gif := DefaultOptions(d, "a.mp4"), DefaultOptions(d, "a.gif")
		assert.Equal(t, want, [4]int{movie.Width, movie.Height, gif.Width, gif.Height})
	}
}

func TestEachSwitchChangesThePicture(t *testing.T) {
	p := engine.Compile(testkit.WalkShot(t))
	var pictures [][]byte
	for _, o := range []Options{{}, {Grid: true}, {Labels: true}, {FrameNumbers: true}, {ShotName: true}, {Timecode: true}} {
		o.Width, o.Height, o.ThroughCamera = 320, 180, true
		picture := newRenderer(pose.Compile(p, o.Models), o).draw(0).Pix
		assert.False(t, slices.ContainsFunc(pictures, func(other []byte) bool { return bytes.Equal(picture, other) }), "%+v", o)
		pictures = append(pictures, picture)
	}
}

func TestAMovieHasItsOwnRate(t *testing.T) {
	for _, c := range []struct {
		fps  float64
		step int
		rate string
	}{{119.88, 1, "2997/25"}, {47.952, 1, "5994/125"}, {100.5, 1, "201/2"}, {1000, 1, "1000/1"}, {0.75, 1, "3/4"}, {23.976, 5, "4800/1001"}} {
		d, o := clapper(t, c.fps)
		o.Step = c.step
		path, _ := renderMP4(t, d, o)
		video := probe(t, path)[0]
		assert.Equal(t, c.rate, video.Rate)
		assert.Equal(t, 60/c.step, video.Frames, c.rate)
		assert.InDelta(t, 60/c.fps, video.Seconds, 0.0011, c.rate)
	}
}
