package gltf_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine/bake"
	"cueline/internal/dev/testkit"
	"cueline/persistence/gltf"
)

// written is what the tests read of an export's JSON.
type written struct {
	Nodes []struct {
		Name     string
		Children []int
	}
	Cameras []struct {
		Perspective struct{ YFov, AspectRatio float64 }
	}
	Meshes []struct {
		Extras struct{ TargetNames []string }
	}
	Animations []struct {
		Samplers []struct{ Interpolation string }
	}
}

func parsed(t *testing.T, content string) (w written) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(content), &w))
	return w
}

const stepSpec, easeSpec = "Hold", "Ease"

// shot returns two seconds of an actor, A, with those tracks.
func shot(tracks ...*doc.Track) *doc.Document {
	d := doc.New(doc.NewSequence("Seq.Test", "Test", 30, 60))
	d.Bindings, d.Tracks = []doc.Binding{doc.NewBinding("A", doc.BindingEntity, "A")}, tracks
	d.Specs = append(d.Specs, doc.Spec{ID: stepSpec, Mode: doc.ModeStep},
		doc.Spec{ID: easeSpec, Mode: doc.ModeCubicBezier, P1: doc.Point{X: 0.6}, P2: doc.Point{X: 0.7, Y: 1}})
	return d
}

func track(path string, keys ...doc.Keyframe) *doc.Track {
	return doc.NewTrack("T."+path, "", doc.TrackProperty, "A", path, keys...)
}

func key(frame int, v doc.Value, spec string) doc.Keyframe {
	return doc.Keyframe{ID: fmt.Sprint("K", frame), Frame: frame, Value: v, InterpolationID: spec}
}

func validInThree(t *testing.T, content string, times []float64) playback {
	t.Helper()
	played := playInThree(t, content, times)
	require.Empty(t, played.Errors)
	return played
}

func TestTheWalkShotPlaysInThree(t *testing.T) {
	t.Parallel()
	d, times := testkit.WalkShot(t), evenTimes(10, 700)
	content, notes := exported(t, d, gltf.Text)
	assert.Equal(t, []string{
		`glTF cannot carry events: "Track.Events".`,
		`These cameras zoom only where KHR_animation_pointer is understood; elsewhere the first field of view holds: "Camera.Wide", "Cuts".`,
	}, notes[:2])
	assert.Regexp(t, `^The largest error is 0.0\d+ cm on frame [\d.]+ in .*Camera.Wide`, notes[2])
	again, _ := exported(t, d, gltf.Text)
	assert.Equal(t, content, again)
	file := parsed(t, content)
	require.Len(t, file.Nodes, 4)
	assert.InDelta(t, 2*math.Atan(math.Tan(math.Pi/6)*9/16), file.Cameras[0].Perspective.YFov, 1e-9)

	played := validInThree(t, content, times)
	assert.InDelta(t, 10, played.Seconds, 1e-6)
	requireClose(t, "rotation", inFileTerms(t, d, d.Bindings[0].ID, "rotation", 0, times), played.series(0, "rotation"), "guard")
	for node, name := range []string{"Actor.Guard", "Camera.Wide", "Camera.Close"} {
		assert.Equal(t, name, file.Nodes[node].Name)
		requireClose(t, "translation", inFileTerms(t, d, "Binding."+name, "translation", 0, times), played.series(node, "translation"), name)
	}
	assert.Equal(t, "Cuts", file.Nodes[3].Name)
	for i, filming := range map[int]int{0: 1, 419: 1, 420: 2, 700: 2} { // the cut is at six seconds
		assert.InDeltaSlice(t, played.Poses[i][filming].WorldPosition, played.Poses[i][3].WorldPosition, 0.005)
	}
	for node, aim := range map[int]doc.Channels{1: {-10, 90, 0}, 2: {-5, -90, 0}} {
		q, want := quat(played.Poses[0][node].WorldRotation), contractAxes(aim)
		for i, own := range []mgl64.Vec3{{0, 0, -1}, {1, 0, 0}, {0, 1, 0}} { // a glTF camera's forward, right and up
			assert.InDelta(t, 0, swapYZ.Mul3x1(q.Rotate(own)).Sub(want.Col(i)).Len(), 1e-6)
		}
	}
}

func TestTheWalkShotComesBack(t *testing.T) {
	d := testkit.WalkShot(t)
	content, _ := exported(t, d, gltf.Binary)
	back, notes := imported(t, content)
	assert.Empty(t, notes)
	assert.Equal(t, d.Rate, back.Rate)
	assert.Equal(t, d.Duration, back.Duration)
	assert.Equal(t, keyValues(d.Tracks[0]), keyValues(back.Tracks[0]))
	for i, bound := range []float64{1e-4, 0.5, 0.002 * 400, 1e-4, 0.002 * 30, 1e-4, 1e-4} {
		source := d.Tracks[i]
		want, got := player(t, d, source.BindingID, source.Path), player(t, back, doc.BindingLabel(source.BindingID), source.Path)
		for _, seconds := range evenTimes(10, 700) {
			require.InDelta(t, 0, mgl64.Vec3(want(seconds)).Sub(mgl64.Vec3(got(seconds))).Len(), bound, "%s at %v s", source.ID, seconds)
		}
	}
}

func TestAStepTrackOfVectorsIsAStepSampler(t *testing.T) {
	t.Parallel()
	d := shot(track(doc.PathLocation,
		key(0, doc.VectorValue(0, 0, 0), stepSpec), key(1, doc.VectorValue(100, 0, 0), stepSpec), key(10, doc.VectorValue(100, 200, 300), "")))
	content, _ := exported(t, d, gltf.Text)
	assert.Equal(t, "STEP", parsed(t, content).Animations[0].Samplers[0].Interpolation)
	// The nearest float32 to either of these times is after it.
	played := validInThree(t, content, []float64{0.033, 1.0 / 30, 0.333, 10.0 / 30})
	assert.Equal(t, [][]float64{{0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 3, 2}}, played.series(0, "translation"))
	assert.InDelta(t, 2, played.Seconds, 1e-6, "the last value holds to the end")
}

func TestHoldsAmongLinesComeBackAsTheyWere(t *testing.T) {
	d := shot(track("Morph.0", key(0, doc.FloatValue(0), ""), key(10, doc.FloatValue(1), stepSpec),
		key(40, doc.FloatValue(5), ""), key(60, doc.FloatValue(0), "")))
	content, _ := exported(t, d, gltf.Binary)
	back, _ := imported(t, content)
	assert.Equal(t, keyValues(d.Tracks[0]), keyValues(back.Tracks[0]))
	assert.Equal(t, doc.Channels{1}, player(t, back, "A", "Morph.0")(39.9/30))
}

func TestTwoWholeTurnsSurvive(t *testing.T) {
	content, _ := exported(t, shot(track(doc.PathRotation, key(0, doc.RotatorValue(0, 0, 0), ""), key(60, doc.RotatorValue(0, 720, 0), ""))),
		gltf.Binary)
	back, _ := imported(t, content)
	for _, seconds := range evenTimes(2, 50) {
		assert.InDelta(t, 360*seconds, player(t, back, "A", doc.PathRotation)(seconds)[1], 1e-3)
	}
}

func TestRandomShotsPlayInThree(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 7))
	d := shot()
	d.Bindings = nil
	const actors = 24
	for a := range actors {
		b := doc.NewBinding(fmt.Sprint("A", a), doc.BindingEntity, fmt.Sprint("A", a))
		d.Bindings = append(d.Bindings, b)
		for i, path := range []string{doc.PathLocation, doc.PathRotation, "Morph.0", "Morph.1"} {
			zero := doc.ZeroValue([]doc.ValueType{doc.TypeVector, doc.TypeRotator, doc.TypeFloat, doc.TypeFloat}[i])
			var keys []doc.Keyframe
			for frame := 0; frame <= 60; frame += 10 + a%2*random.IntN(9) {
				value := zero.WithChannels(doc.Channels{random.NormFloat64() * 90, random.NormFloat64() * 90, random.NormFloat64() * 90})
				k := key(frame, value, []string{"", stepSpec, easeSpec, doc.SpecCameraEase}[random.IntN(4)])
				if a%3 == 0 {
					k.InterpolationID, k.Tangents = "", &doc.Tangents{In: true, Out: true}
				}
				keys = append(keys, k)
			}
			d.Tracks = append(d.Tracks, doc.NewTrack(b.ID+path, "", doc.TrackProperty, b.ID, path, keys...))
		}
	}
	times := evenTimes(2, 60)
	for range 300 {
		times = append(times, (float64(random.IntN(60))+0.96*random.Float64())/30) // a step takes the last millisecond of its frame
	}
	content, _ := exported(t, d, gltf.Binary)
	played := validInThree(t, content, times)
	for node, b := range d.Bindings {
		for _, channel := range []string{"translation", "rotation", "weights"} {
			requireClose(t, channel, inFileTerms(t, d, b.ID, channel, 2, times), played.series(node, channel), b.ID)
		}
	}
}

func TestTheChildOfACameraStaysInPlace(t *testing.T) {
	t.Parallel()
	d := shot(track(doc.PathLocation, key(0, doc.VectorValue(500, 100, 20), "")))
	rest := doc.Pose{Rotation: doc.Rotator{Yaw: 90}, Scale: doc.Vector{X: 2, Y: 1, Z: 1}, FieldOfView: 40}
	d.Bindings[0].Parent = "Eye"
	d.Bindings = append(d.Bindings, doc.Binding{ID: "Eye", Kind: doc.BindingCamera, EntityID: "Eye", Rest: &rest})
	content, _ := exported(t, d, gltf.Binary)
	back, _ := imported(t, content)
	assert.Equal(t, d.Bindings[1], back.Bindings[1])
	assert.Equal(t, "Eye", back.Bindings[0].Parent)
	// Twice 5 m along the camera's forward, which is +Y, and 1 m to its right, which is -X.
	assert.InDeltaSlice(t, []float64{-1, 0.2, 10}, validInThree(t, content, []float64{0}).Poses[0][0].WorldPosition, 1e-5)
}

func TestWhatGLTFCannotCarryIsListed(t *testing.T) {
	t.Parallel()
	one := key(0, doc.FloatValue(1), "")
	muted, twin := track("Morph.Frown", one), track("Morph.1", one)
	muted.Muted, twin.ID = true, "Twin"
	d := shot(track(doc.PathFade, one), track(doc.PathLocation, one), track(doc.PathFieldOfView, one), muted,
		track("Morph.Smile", one), track("Morph.1", one), twin)
	d.Bindings[0].Parent, d.Markers = "A", []doc.Marker{{ID: "M"}}
	content, notes := exported(t, d, gltf.Text)
	assert.Equal(t, []string{
		`glTF cannot carry properties other than transforms, fields of view, visibility and morph weights: "T.Fade".`,
		`glTF cannot carry values of a type that does not suit their path: "T.Transform.Location".`,
		`glTF cannot carry a field of view on a binding that is no camera: "T.CineCamera.FieldOfView".`,
		`glTF cannot carry a second track for one property: "Twin".`,
		`glTF cannot carry markers.`,
		`These bindings have no parent in the file, since theirs does not exist or is their descendant: "A".`,
	}, notes)
	assert.Equal(t, []string{"Morph 0", "Morph 1", "Smile"}, parsed(t, content).Meshes[0].Extras.TargetNames)
	assert.Equal(t, []float64{0, 1, 1}, validInThree(t, content, []float64{1}).Poses[0][0].Weights)

	d.Tracks, d.Bindings[0] = d.Tracks[:1], doc.NewBinding("A", doc.BindingGlobal, "")
	content, notes = exported(t, d, gltf.Binary)
	assert.Contains(t, notes, "The file has no animation, since the sequence has nothing to place.")
	assert.Contains(t, content, `{"asset":{"version":"2.0","generator":"Cueline"}}`)
}

func TestExportRefuses(t *testing.T) {
	try := func(d *doc.Document, tolerance float64) error {
		_, err := exportWithin(t.Context(), io.Discard, d, gltf.Binary, tolerance)
		return err
	}
	assert.ErrorAs(t, try(shot(track(doc.PathLocation)), 0.001), new(*bake.InvalidError))
	assert.ErrorIs(t, try(testkit.WalkShot(t), math.NaN()), bake.ErrTolerance)
	assert.ErrorContains(t, try(shot(track("Morph.0", key(5, doc.FloatValue(1e39), ""))), 0.001), "is too large for glTF's 32-bit numbers")
}
