package gltf_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
)

func turn(degrees, x, y, z float64) mgl64.Quat {
	return mgl64.QuatRotate(mgl64.DegToRad(degrees), mgl64.Vec3{x, y, z}.Normalize())
}

func packed(turns ...mgl64.Quat) (numbers []float32) {
	for _, q := range turns {
		numbers = append(numbers, float32(q.V[0]), float32(q.V[1]), float32(q.V[2]), float32(q.W))
	}
	return numbers
}

func TestWholeTurnsStayOnOneAxis(t *testing.T) {
	for axis, quarter := range map[mgl64.Vec3]doc.Channels{{1, 0, 0}: {0, 0, 90}, {0, 1, 0}: {0, -90, 0}, {0, 0, 1}: {90, 0, 0}} {
		var times []float32
		var turns []mgl64.Quat
		want := map[int]doc.Channels{}
		for i := range 9 {
			times = append(times, float32(i))
			turns = append(turns, turn(90*float64(i), axis[0], axis[1], axis[2]).Scale(float64(1-i%2*2))) // q and -q are one rotation
			want[30*i] = doc.Channels(mgl64.Vec3(quarter).Mul(float64(i)))
		}
		d, _ := imported(t, box().animate(0, "rotation", "LINEAR", times, packed(turns...)...).String())
		assert.Equal(t, want, keyValues(d.Tracks[0]))
		assert.NotContains(t, fmt.Sprint(keyValues(d.Tracks[0])), "-0 ")
	}
}

func TestSpinningWhileLookingStraightDownIsYaw(t *testing.T) {
	down := turn(-90, 0, 0, 1)
	d, _ := imported(t, box().animate(0, "rotation", "LINEAR", []float32{0, 1, 2},
		packed(down, turn(-120, 0, 1, 0).Mul(down), turn(-240, 0, 1, 0).Mul(down))...).String())
	assert.Equal(t, map[int]doc.Channels{0: {-90, 0, 0}, 30: {-90, 120, 0}, 60: {-90, 240, 0}}, keyValues(d.Tracks[0]))
}

func TestHalfATurnGetsAKeyOnTheWay(t *testing.T) {
	d, _ := imported(t, box().animate(0, "rotation", "LINEAR", []float32{0, 1}, 0, 0, 0, 1, 1, 0, 0, 0).String())
	assert.Equal(t, map[int]doc.Channels{0: {}, 15: {0, 0, 90}, 30: {0, 0, 180}}, keyValues(d.Tracks[0]))
}

// Each node tumbles its own way, and three.js says where it is on and between frames.
func TestRandomRotationsFollowThree(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	anyTurn := func(degrees float64) mgl64.Quat {
		return turn(degrees, random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
	}
	const nodes = 90
	s := &sketch{nodes: "[" + strings.Repeat("{},", nodes-1) + "{}]"}
	var all []string
	for node := range nodes {
		all = append(all, fmt.Sprint(node))
		turns := []mgl64.Quat{anyTurn(360 * random.Float64())}
		for i := range 2 {
			turns = append(turns, anyTurn(170*random.Float64()).Mul(turns[i]))
		}
		if node%3 == 1 { // past a pole, by anything from nothing to some degrees
			pole := anyTurn(math.Pow(10, 3.5*random.Float64()-2.5)).Mul(turn(360*random.Float64(),
				0, 1, 0)).Mul(turn(90-180*float64(node%2), 0, 0, 1))
			step := anyTurn(20 + 60*random.Float64())
			turns = []mgl64.Quat{step.Conjugate().Mul(pole), step.Mul(pole), pole}
		}
		mode := "LINEAR"
		if node%3 == 2 {
			slope := func() mgl64.Quat { return anyTurn(180).Scale(0.3) }
			mode, turns = "CUBICSPLINE", []mgl64.Quat{slope(), turns[0], slope(), slope(), turns[1], slope(), slope(), turns[2], slope()}
		}
		s.animate(node, "rotation", mode, []float32{0, 1.1, 2}, packed(turns...)...)
	}
	s.more = `"scenes":[{"nodes":[` + strings.Join(all, ",") + `]}],`
	d, notes := imported(t, s.String())
	assert.Empty(t, notes)
	times := evenTimes(2, 60*5)
	played, worst := playInThree(t, s.String(), times), 0.0
	for node, b := range d.Bindings {
		worst = max(worst, requireClose(t, "rotation", played.series(node, "rotation"), inFileTerms(t, d, b.ID, "rotation", 0, times), b.ID))
	}
	t.Logf("%d keys; the largest gap is %.3f°", d.CountKeyframes(), worst)
}

// No key fits between these, so handles must hold the bound.
func TestFastTumblingOnEveryFrameFollowsThree(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, 2))
	times, turns := []float32{0}, []mgl64.Quat{mgl64.QuatIdent()}
	for i := range 150 {
		times = append(times, float32(i+1)/30)
		turns = append(turns, turn(20, random.NormFloat64(), random.NormFloat64(), 2+random.NormFloat64()).Mul(turns[i]))
	}
	s := box().animate(0, "rotation", "LINEAR", times, packed(turns...)...)
	s.more = `"scenes":[{"nodes":[0]}],`
	d, notes := imported(t, s.String())
	assert.NotContains(t, strings.Join(notes, ""), "shorter")
	at := evenTimes(5, 150*13)
	d = testkit.Decode(t, testkit.Encode(t, d))
	t.Log(requireClose(t, "rotation", playInThree(t, s.String(), at).series(0, "rotation"),
		inFileTerms(t, d, "Box", "rotation", 0, at), "Box"))
}

func TestNoiseIsRightOnEveryFrame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	times, turns := make([]float32, 200), make([]mgl64.Quat, 200)
	for i := range times {
		times[i], turns[i] = float32(i)/30, turn(360*random.Float64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
	}
	d, notes := imported(t, box().animate(0, "rotation", "LINEAR", times, packed(turns...)...).String())
	assert.Contains(t, notes[0], "represent between two")
	values := keyValues(d.Tracks[0])
	for frame, q := range turns {
		assert.Less(t, degreesApart(quaternionAxes(append(q.V[:], q.W)), contractAxes(values[frame])), 0.001)
	}
}

func TestATurnTooFastForItsFramesIsNamed(t *testing.T) {
	d, notes, err := tryImport(box().animate(0, "rotation", "LINEAR", []float32{0, 0.3, 0.6, 1},
		packed(turn(0, 1, 0, 0), turn(170, 1, 2, 3), turn(-100, 3, 1, 2), turn(40, 0, 1, 0))...).String(), 1)
	require.NoError(t, err)
	assert.Equal(t, map[int]doc.Channels{0: {}, 1: {0, -40, 0}}, keyValues(d.Tracks[0]))
	require.Len(t, notes, 3)
	assert.Regexp(t, `represent between two.*"Track.Box.Rotation" by [\d.]+° on frame 0\.\d+`, notes[1])
	assert.Contains(t, notes[2], "shorter than a frame")
}
