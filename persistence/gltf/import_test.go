package gltf_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/persistence/gltf"
)

func TestPointsBecomeCentimetresWithZUp(t *testing.T) {
	d, notes := imported(t, slide().animate(0, "scale", "STEP", []float32{0.5, 2}, 1, 2, 3, 0.686, 5, 6).String())
	assert.Empty(t, notes)
	assert.Equal(t, []doc.Binding{{ID: "Box", Kind: doc.BindingEntity, EntityID: "Box"}}, d.Bindings)
	assert.Equal(t, 60, d.Duration)
	assert.Equal(t, map[int]doc.Channels{0: {}, 30: {100, 300, 200}}, keyValues(d.Tracks[0]))
	assert.Equal(t, doc.Channels{50, 150, 100}, player(t, d, "Box", doc.PathLocation)(0.5))
	scale := player(t, d, "Box", doc.PathScale)
	assert.Equal(t, []doc.Channels{{1, 3, 2}, {1, 3, 2}, {0.686, 6, 5}}, []doc.Channels{scale(0), scale(1.999), scale(2)})
}

func TestCubicSplinesBecomeTangentsWithNoKeyAdded(t *testing.T) {
	// From 0 to 1 in 2 s, leaving at 3 a second and arriving at -1; then back, smoothly.
	d, _ := imported(t, box().animate(0, "weights", "CUBICSPLINE", []float32{0, 2, 3}, 9, 0, 3, -1, 1, -1, 0, 0, 9).String())
	d = testkit.Decode(t, testkit.Encode(t, d))
	require.Equal(t, 3, d.CountKeyframes())
	at := player(t, d, "Box", "Morph.0")
	assert.InDelta(t, 0.5+2*(3+1)/8.0, at(1)[0], 1e-7)
	assert.InDelta(t, 0.15625+2*3*0.140625+2*0.046875, at(0.5)[0], 1e-7)
	assert.InDelta(t, 0.5-1/8.0, at(2.5)[0], 1e-7)
	assert.Equal(t, doc.TangentAligned, d.Tracks[0].Keys.At(1).Tangents.Channels[0].Mode)
}

func TestTheFirstRateThatHoldsEveryKeyIsTaken(t *testing.T) {
	for seconds, fps := range map[float32]float64{
		0.5: 30, 1.0/30 + 0.00009: 30, 1.0 / 24: 24, 0.04: 25, 1.0 / 60: 60, 1.0 / 48: 48, 0.02: 50, 1.0 / 120: 120,
		1_000_001.0 / 30: 30, // float32 cannot say this time to 0.1 ms
	} {
		d, notes := imported(t, box().animate(0, "weights", "LINEAR", []float32{0, seconds}, 0, 1).String())
		assert.Equal(t, fps, d.Rate.Nominal(), seconds)
		assert.Equal(t, 2, d.CountKeyframes(), seconds)
		assert.Empty(t, notes, seconds)
	}
}

func TestKeysBetweenFramesAreResampled(t *testing.T) {
	content := box().animate(0, "weights", "LINEAR", []float32{0, 1.003, 2}, 0, 1.003, 1.003).String()
	d, notes := imported(t, content)
	assert.Equal(t, []string{"No usual frame rate holds every key, so the animation was resampled at 120 fps."}, notes)
	assert.Equal(t, map[int]doc.Channels{0: {0}, 120: {1}, 121: {1.003}, 240: {1.003}}, keyValues(d.Tracks[0]))

	d, notes, err := tryImport(content, 29.97)
	require.NoError(t, err)
	assert.Contains(t, notes[0], "resampled at 29.97 fps")
	assert.Equal(t, map[int]doc.Channels{0: {0}, 30: {1.001}, 31: {1.003}, 59: {1.003}, 60: {1.003}}, keyValues(d.Tracks[0]))

	d, _ = imported(t, box().animate(0, "weights", "STEP", []float32{0, 1.003}, 0, 1).String())
	assert.Equal(t, map[int]doc.Channels{0: {0}, 121: {1}}, keyValues(d.Tracks[0]))

	for _, fps := range []float64{-1, math.NaN(), math.Inf(1)} {
		_, _, err = tryImport(content, fps)
		assert.ErrorContains(t, err, "above zero")
	}
}

func TestUnusualTimelines(t *testing.T) {
	for name, c := range map[string]struct {
		mode          string
		times, values []float32
		want          map[float64]float64
		duration      int
	}{
		"one key":       {"LINEAR", []float32{0}, []float32{7}, map[float64]float64{0: 7, 1: 7}, 1},
		"one cubic key": {"CUBICSPLINE", []float32{1}, []float32{1, 7, 1}, map[float64]float64{0: 7, 2: 7}, 30},
		"a late start":  {"LINEAR", []float32{1, 2}, []float32{4, 6}, map[float64]float64{0: 4, 1.5: 5}, 60},
		"before zero":   {"LINEAR", []float32{-2, -1, 1}, []float32{9, 0, 4}, map[float64]float64{0: 2, 0.5: 3}, 30},
		"a jump":        {"LINEAR", []float32{0, 1, 1, 2}, []float32{0, 30, 100, 0}, map[float64]float64{29.0 / 30: 29, 1: 100, 1.5: 50}, 60},
	} {
		d, _ := imported(t, box().animate(0, "weights", c.mode, c.times, c.values...).String())
		assert.Equal(t, c.duration, d.Duration, name)
		for seconds, want := range c.want {
			assert.InDelta(t, want, player(t, d, "Box", "Morph.0")(seconds)[0], 1e-6, "%s at %v s", name, seconds)
		}
	}
}

func TestEveryNodeGetsAnIDOfItsOwn(t *testing.T) {
	s := slide()
	s.nodes = `[{"name":"Arm"},{},{"name":"Arm","children":[0]},{"name":"arm"},{"name":"node1"},{"name":"Arm.2"},{"name":"腕 ✋"}]`
	d, notes := imported(t, s.String())
	var ids []string
	for _, b := range d.Bindings {
		ids = append(ids, b.ID)
	}
	assert.Equal(t, []string{"Arm", "node1.1", "Arm.2.2", "arm.3", "node1", "Arm.2", "腕 ✋"}, ids)
	assert.Equal(t, "Arm.2.2", d.Bindings[0].Parent)
	assert.Equal(t, "Arm", d.Bindings[2].EntityID)
	assert.Contains(t, notes[0], `"Arm.2.2", "arm.3"`)
}

func TestMatricesBecomeRestPoses(t *testing.T) {
	for matrix, want := range map[string]doc.Pose{
		// A quarter turn about Y takes X to -Z, which is left.
		"0,0,-2,0, 0,3,0,0, 4,0,0,0, 1,2,3,1": {Location: doc.Vector{X: 100, Y: 300, Z: 200},
			Rotation: doc.Rotator{Yaw: -90}, Scale: doc.Vector{X: 2, Y: 4, Z: 3}},
		"-2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1": {Scale: doc.Vector{X: -2, Y: 1, Z: 1}},
		"1,0,0,0, 0,1,0,0, 0,0,-1,0, 0,0,0,1": {Rotation: doc.Rotator{Yaw: -180}, Scale: doc.Vector{X: -1, Y: 1, Z: 1}},
		"0,0,-1,0, 0,0,0,0, 1,0,0,0, 0,0,0,1": {Rotation: doc.Rotator{Yaw: -90}, Scale: doc.Vector{X: 1, Y: 1}},
		"0,0,-1,0, 0,0,0,0, 0,0,0,0, 0,0,0,1": {Rotation: doc.Rotator{Yaw: -90}, Scale: doc.Vector{X: 1}},
		"0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1":  {},
	} {
		s := slide()
		s.nodes, want.FieldOfView = `[{},{"matrix":[`+matrix+`]}]`, 60
		d, notes := imported(t, s.String())
		assert.Equal(t, want, d.Bindings[1].RestPose(), matrix)
		assert.Empty(t, notes)
	}
	s := slide()
	s.nodes = `[{},{"matrix":[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]}]`
	_, notes := imported(t, s.String())
	assert.Equal(t, []string{`Skipped the shear in the matrices of: "node1".`}, notes)
}

func TestCamerasLookTheSameWayAndSeeAsMuch(t *testing.T) {
	s := &sketch{
		nodes: `[{"name":"Eye","camera":0,"scale":[1,2,3],"children":[1]},{"name":"Prop","translation":[1,0,-5]},{"name":"Twin","camera":0}]`,
		more:  `"cameras":[{"type":"perspective","perspective":{"yfov":1.5707963267948966,"aspectRatio":2,"znear":1}}],`,
	}
	d, notes := imported(t, s.point("/cameras/0/perspective/yfov", 1, []float32{0, 2}, math.Pi/2, 0.2).String())
	assert.Empty(t, notes)
	assert.Equal(t, doc.BindingCamera, d.Bindings[0].Kind)
	// glTF's -Z is -Y here; twice as wide as 90° high is 2·atan(2).
	assert.Equal(t, doc.Pose{Rotation: doc.Rotator{Yaw: -90}, Scale: doc.Vector{X: 3, Y: 1, Z: 2}, FieldOfView: 126.8699},
		d.Bindings[0].RestPose())
	// Five metres ahead of the camera and one to its right, and still facing as the world does.
	assert.Equal(t, doc.Vector{X: 500, Y: 100}, d.Bindings[1].Rest.Location)
	assert.Equal(t, doc.Rotator{Yaw: 90}, d.Bindings[1].Rest.Rotation)
	for _, camera := range []string{"Eye", "Twin"} {
		at := player(t, d, camera, doc.PathFieldOfView)
		for _, seconds := range evenTimes(2, 97) {
			yfov := math.Pi/2 + (0.2-math.Pi/2)*seconds/2
			assert.InDelta(t, 2*math.Atan(2*math.Tan(yfov/2))*180/math.Pi, at(seconds)[0], 0.002*104)
		}
	}
}

func TestAnImpossibleZoomIsNotChasedWithKeys(t *testing.T) {
	for _, aspect := range []string{"2", "1e-5", "1e5"} {
		for _, yfov := range [][]float32{{0, 60000}, {-1, 1e-6}, {1e-4, 2e-4}} {
			s := &sketch{nodes: `[{"camera":0}]`, more: `"cameras":[{"perspective":{"yfov":1,"aspectRatio":` + aspect + `}}],`}
			d, _ := imported(t, s.point("/cameras/0/perspective/yfov", 1, []float32{0, 1000}, yfov...).String())
			assert.Less(t, d.CountKeyframes(), 200, "%v at an aspect of %s", yfov, aspect)
		}
	}
}

func TestPointersAndWeights(t *testing.T) {
	s := &sketch{
		nodes: `[{"name":"Face","mesh":0},{"name":"Hand"}]`,
		more:  `"meshes":[{"primitives":[{"attributes":{},"targets":[{},{}]}],"extras":{"targetNames":["Smile","Blink"]}}],`,
	}
	times := []float32{0, 1}
	s.point("/nodes/0/weights", 1, times, 1, 2, 3, 4).point("/nodes/1/weights/3", 1, times, 5,
		6).point("/nodes/1/translation", 3, times, 0, 0, 0, 1, 2, 3)
	d, _ := imported(t, s.String())
	got := map[string]map[int]doc.Channels{}
	for _, track := range d.Tracks {
		got[track.BindingID+" "+track.Path+" "+track.Name] = keyValues(track)
	}
	assert.Equal(t, map[string]map[int]doc.Channels{
		"Face Morph.0 Smile": {0: {1}, 30: {3}}, "Face Morph.1 Blink": {0: {2}, 30: {4}},
		"Hand Morph.3 Morph 3": {0: {5}, 30: {6}}, "Hand Transform.Location Location": {0: {}, 30: {100, 300, 200}},
	}, got)
}

func TestWhatIsSkippedIsListed(t *testing.T) {
	s := slide().animate(0, "translation", "STEP", []float32{0}, 9, 9, 9).point("/materials/0/alphaCutoff", 1, []float32{0}, 1)
	s.nodes = `[{"name":"Box","mesh":0},{"name":"Plan","camera":0}]`
	s.more = `"extensionsUsed":["KHR_draco_mesh_compression"],"extensionsRequired":["KHR_draco_mesh_compression"],"materials":[{},{}],
		"meshes":[{"primitives":[],"extras":7}],"cameras":[{"type":"orthographic"}],"scenes":[{"nodes":[0]},{"nodes":[1]}],`
	d, notes := imported(t, s.String())
	assert.Len(t, d.Tracks, 1)
	assert.Equal(t, []string{
		`These orthographic cameras became perspective ones: "Plan".`,
		`Skipped channels that repeat an earlier one's target: 1.`,
		`Skipped channels that drive what a sequence does not: "/materials/0/alphaCutoff".`,
		`Skipped what is not animation: 1 mesh, 2 materials.`,
		`Skipped extensions: "KHR_draco_mesh_compression".`,
		`The nodes of all 2 scenes are in the one sequence.`,
	}, notes)
}

func TestAccessorForms(t *testing.T) {
	for name, c := range map[string]struct {
		output func(s *sketch) int
		want   [3]float64
	}{
		"strided": {func(s *sketch) int {
			return s.accessor(`{"bufferView":%d,"byteOffset":4,"componentType":5126,"count":3,"type":"SCALAR"}`,
				s.view([]float32{9, 1, 9, 9, 2, 9, 9, 3}, `"byteStride":12,`))
		}, [3]float64{1, 2, 3}},
		"int8":           {normalised(5120, []int8{-128, -127, 127}), [3]float64{-1, -1, 1}},
		"uint8":          {normalised(5121, []uint8{0, 51, 255}), [3]float64{0, 0.2, 1}},
		"int16":          {normalised(5122, []int16{-32768, 0, 32767}), [3]float64{-1, 0, 1}},
		"uint16":         {normalised(5123, []uint16{0, 13107, 65535}), [3]float64{0, 0.2, 1}},
		"no buffer view": {func(s *sketch) int { return s.accessor(`{"componentType":5126,"count":3.0,"type":"SCALAR"}`) }, [3]float64{}},
		"sparse":         {sparse(true, 0, 2), [3]float64{7, 2, 8}},
		"sparse alone":   {sparse(false, 1, 2), [3]float64{0, 7, 8}},
	} {
		d, _ := imported(t, withWeights(c.output))
		assert.Equal(t, map[int]doc.Channels{0: {c.want[0]}, 30: {c.want[1]}, 60: {c.want[2]}}, keyValues(d.Tracks[0]), name)
	}
}

// withWeights returns a file of three keys, whose values are an accessor of the caller's.
func withWeights(output func(s *sketch) int) string {
	s := box()
	return s.drive(`{"node":0,"path":"weights"}`, "LINEAR", s.floats(1, 0, 1, 2), output(s)).String()
}

func normalised[T int8 | uint8 | int16 | uint16](componentType int, stored []T) func(s *sketch) int {
	return func(s *sketch) int {
		return s.accessor(`{"bufferView":%d,"componentType":%d,"normalized":true,"count":3,"type":"SCALAR"}`, s.view(stored, ""), componentType)
	}
}

func sparse(overValues bool, indices ...uint16) func(s *sketch) int {
	return func(s *sketch) int {
		base := ""
		if overValues {
			base = fmt.Sprintf(`"bufferView":%d,`, s.view([]float32{1, 2, 3}, ""))
		}
		return s.accessor(
			`{%s"componentType":5126,"count":3,"type":"SCALAR","sparse":{"count":2,"indices":{"bufferView":%d,"componentType":5123},"values":{"bufferView":%d}}}`,
			base, s.view(indices, ""), s.view([]float32{7, 8}, ""))
	}
}

func TestAnimationsAreListedAndChosen(t *testing.T) {
	s := slide()
	second := fmt.Sprintf(
		`"animations":[{"name":"Idle","channels":[{"sampler":0,"target":{"node":0,"path":"weights"}}],"samplers":[{"input":%d,"output":%d}]},{"name":"7",`,
		s.floats(1, 0, 2.5), s.floats(1, 0, 1))
	content := strings.Replace(s.String(), `"animations":[{`, second, 1)
	file, err := gltf.Read("pair.gltf", strings.NewReader(content), int64(len(content)))
	require.NoError(t, err)
	assert.Equal(t, []gltf.Animation{{Index: 0, Name: "Idle", Seconds: 2.5}, {Index: 1, Name: "7", Seconds: 1}}, file.Animations())
	for choice, want := range map[string]int{"": 0, "Idle": 0, "1": 1, "7": 1} {
		got, err := file.FindAnimation(choice)
		require.NoError(t, err)
		assert.Equal(t, want, got, choice)
	}
	_, err = file.FindAnimation("Run")
	require.EqualError(t, err, `pair.gltf: has no animation "Run"; it has 0 ("Idle"), 1 ("7")`)
	_, _, err = file.Import(t.Context(), 2, 0)
	require.EqualError(t, err, "pair.gltf: has no animation 2")

	d, notes, err := file.Import(t.Context(), 1, 0)
	require.NoError(t, err)
	assert.Equal(t, "Seq.7", d.ID)
	assert.Equal(t, doc.PathLocation, d.Tracks[0].Path)
	assert.Equal(t, []string{`Skipped the other animations: 0 ("Idle").`}, notes)

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err = file.Import(cancelled, 0, 0)
	assert.ErrorIs(t, err, context.Canceled)
}
