package gltf_test

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/persistence/gltf"
)

func fault(t *testing.T, name string) string {
	return string(testkit.ReadFile(t, filepath.Join("..", "..", "testdata", "cases", "faults", name)))
}

func requireNeverFalls(t require.TestingT, d *doc.Document, binding string) {
	at, last := player(t, d, binding, doc.PathLocation), math.Inf(-1)
	for _, seconds := range evenTimes(d.Rate.Seconds(float64(d.Duration)), 16*d.Duration) {
		x := at(seconds)[0]
		if x < last-1e-9 {
			require.Fail(t, "X falls", "from %v to %v at %v s", last, x, seconds)
		}
		last = x
	}
}

func TestAJumpDoesNotSwingBack(t *testing.T) {
	d, notes := imported(t, fault(t, "jump.gltf"))
	requireNeverFalls(t, d, "Thing")
	assert.Contains(t, notes,
		`These tracks had changes shorter than a frame, which only a higher frame rate can keep: "Track.Thing.Location" on frame 120.12.`)
}

var strayed = regexp.MustCompile(`represent between two.* by ([\d.e+-]+) cm on frame ([\d.]+)\.`)

func TestRisingKeysAtAnyTimesRiseAndTheirErrorIsTold(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		times, xs, values := []float32{0}, []float32{0}, []float32{0, 0, 0}
		for i := range rapid.IntRange(1, 6).Draw(t, "keys") {
			times = append(times, times[i]+rapid.SampledFrom([]float32{0.001, 0.007, 0.021, 0.1, 0.33}).Draw(t, "wait"))
			xs = append(xs, xs[i]+float32(rapid.IntRange(0, 900).Draw(t, "rise"))/100)
			values = append(values, xs[i+1], 0, 0)
		}
		d, notes, err := tryImport(box().animate(0, "translation", "LINEAR", times, values...).String(), 30)
		require.NoError(t, err)
		requireNeverFalls(t, d, "Box")

		at := player(t, d, "Box", doc.PathLocation)
		errorOn := func(frame float64) float64 {
			next, want := slices.IndexFunc(times, func(s float32) bool { return float64(s) > frame/30 }), float64(xs[len(xs)-1])
			if next > 0 {
				want = float64(xs[next-1]) + float64(xs[next]-xs[next-1])*(frame/30-float64(times[next-1]))/float64(times[next]-times[next-1])
			}
			return math.Abs(at(frame / 30)[0] - 100*want)
		}
		worst := 0.0
		for quarter := range 4*d.Duration + 1 {
			worst = max(worst, errorOn(float64(quarter)/4))
		}
		told := strayed.FindStringSubmatch(strings.Join(notes, "\n"))
		if told == nil {
			require.LessOrEqual(t, worst, 0.101)
			return
		}
		amount, _ := strconv.ParseFloat(told[1], 64)
		frame, _ := strconv.ParseFloat(told[2], 64)
		require.InDelta(t, worst, amount, 0.006*worst+0.001)
		require.InDelta(t, worst, errorOn(frame), 0.001)
	})
}

func TestWhatIsShorterThanAFrameIsNamed(t *testing.T) {
	for want, s := range map[string]*sketch{
		"30.3": box().animate(0, "weights", "STEP", []float32{0, 1.01, 1.012, 2}, 0, 1, 0, 0),
		"0.3": box().animate(0, "weights", "STEP", []float32{0.01, 0.02}, 1, 0).animate(0, "scale",
			"STEP", []float32{0, 0.01, 0.02}, 1, 1, 1, 2, 2, 2, 1, 1, 1),
		"30":   box().animate(0, "weights", "LINEAR", []float32{0, 0.99998, 1, 1.00002, 2}, 0, 0, 1, 0, 0),
		"15":   box().animate(0, "weights", "STEP", []float32{0, 0.5, 0.50005}, 0, 1, 0),
		"3.06": box().animate(0, "weights", "LINEAR", []float32{0, 0.101, 0.102, 0.103, 1}, 0, 0, 1, 0, 0),
		"6.03": box().animate(0, "rotation", "LINEAR", []float32{0.2, 0.201, 0.202},
			packed(mgl64.QuatIdent(), turn(30, 1, 0, 0), mgl64.QuatIdent())...),
	} {
		_, notes, err := tryImport(s.String(), 30)
		require.NoError(t, err)
		assert.Regexp(t, `shorter than a frame[^\n]*: "Track.Box.\w+" on frame `+want+`\.(\n|$)`, strings.Join(notes, "\n"))
	}
	d, _, err := tryImport(box().animate(0, "weights", "STEP", []float32{0.01, 0.02}, 1, 0).String(), 30)
	require.NoError(t, err)
	assert.Equal(t, map[int]doc.Channels{0: {1}, 1: {0}}, keyValues(d.Tracks[0]))
}

func TestTelevisionRatesKeepTheirKeys(t *testing.T) {
	d, notes := imported(t, fault(t, "ntsc.gltf"))
	assert.Equal(t, doc.NewFrameRate(29.97), d.Rate)
	assert.Equal(t, 18, d.CountKeyframes())
	assert.Empty(t, notes)
	for _, whole := range []float64{24, 30, 48, 60, 120} {
		for _, frames := range [][]float32{{0, 1, 2}, {1, 7, 100_003}} {
			var times []float32
			for _, frame := range frames {
				times = append(times, frame*float32(1.001/whole))
			}
			d, notes := imported(t, box().animate(0, "weights", "LINEAR", times, 0, 1, 0).String())
			d = testkit.Decode(t, testkit.Encode(t, d))
			assert.InDelta(t, whole/1.001, d.Rate.Frames(1), 1e-9)
			assert.Equal(t, map[int]doc.Channels{int(frames[0]): {0}, int(frames[1]): {1}, int(frames[2]): {0}}, keyValues(d.Tracks[0]))
			assert.Empty(t, notes)
		}
	}
}

func TestALensComesBack(t *testing.T) {
	portrait := fault(t, "portrait.gltf")
	d, _ := imported(t, portrait)
	assert.Equal(t, &doc.Lens{AspectRatio: 0.5625, Near: 50, Far: 8000}, d.Bindings[0].Lens)
	for _, content := range []string{portrait, strings.Replace(portrait, `, "zfar": 80`, "", 1),
		strings.Replace(portrait, `"aspectRatio": 0.5625,`, "", 1)} {
		d, _ := imported(t, content)
		again, _ := exported(t, d, gltf.Text)
		var want, got struct {
			Cameras []struct{ Perspective map[string]float64 }
		}
		require.NoError(t, json.Unmarshal([]byte(content), &want))
		require.NoError(t, json.Unmarshal([]byte(again), &got))
		assert.InDeltaMapValues(t, want.Cameras[0].Perspective, got.Cameras[0].Perspective, 1e-5)
	}
}

func TestVisibilityComesAndGoes(t *testing.T) {
	const hidden = `"extensions":{"KHR_node_visibility":{"visible":false}}`
	s := &sketch{nodes: `[{"name":"Flash",` + hidden + `},{"name":"Spare",` + hidden + `},{"name":"Seen"}]`,
		more: `"extensionsUsed":["KHR_node_visibility"],`}
	s.drive(`{"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":"/nodes/0/extensions/KHR_node_visibility/visible"}}}`, "STEP",
		s.floats(1, 0, 0.5, 1), s.accessor(`{"bufferView":%d,"componentType":5121,"count":3,"type":"SCALAR"}`, s.view([]uint8{0, 255, 0}, "")))
	d, notes := imported(t, s.String())
	assert.Empty(t, notes)
	content, _ := exported(t, d, gltf.Text)
	validInThree(t, content, []float64{0})
	assert.Equal(t, 2, strings.Count(content, `"visible": false`))
	back, _ := imported(t, content)
	for _, d := range []*doc.Document{d, back} {
		var got []string
		for _, track := range d.Tracks {
			for _, k := range track.Keys.All() {
				got = append(got, fmt.Sprintf("%s %s %d %s", track.BindingID, track.Path, k.Frame, k.Value))
			}
		}
		assert.Equal(t, []string{"Flash Visibility 0 false", "Flash Visibility 15 true",
			"Flash Visibility 30 false", "Spare Visibility 0 false"}, got)
	}
}

func TestOnlyAPathRoundThePoleWinds(t *testing.T) {
	// An arm hangs down, and swings to and fro past that: through it, or round it at some distance.
	swing := func(aside float64) (*doc.Document, []string) {
		var turns []mgl64.Quat
		for _, at := range [][2]float64{{30, 0}, {0, aside}, {-30, 0}, {0, -aside}, {30, 0}} {
			turns = append(turns, turn(at[1], 1, 0, 0).Mul(turn(at[0]-90, 0, 0, 1)))
		}
		return imported(t, box().animate(0, "rotation", "LINEAR", []float32{0, 0.5, 1, 1.5, 2}, packed(turns...)...).String())
	}
	d, notes := swing(0)
	assert.Empty(t, notes)
	assert.Equal(t, map[int]doc.Channels{0: {-60}, 15: {-90}, 30: {-120}, 45: {-90}, 60: {-60}}, keyValues(d.Tracks[0]))
	_, notes = swing(10)
	require.Len(t, notes, 1)
	assert.Contains(t, notes[0], "go round straight up or straight down")
}
