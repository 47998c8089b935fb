package bounce_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/bounce"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/session"
	"cueline/internal/model/euler"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

const radius = 20

func poser(d *doc.Document) *pose.Poser { return pose.Compile(engine.Compile(d), nil).Poser() }

func at(d *doc.Document, frame float64) doc.Pose {
	p := poser(d)
	return new(p.Pose(len(d.Bindings)-1, p.Scene().Frame(frame))).Decomposed()
}

// ball is a sphere on the floor, which moves to a point on frame 150.
func ball(t require.TestingT, to doc.Vector) *doc.Document {
	stage := cast.Stage{Poser: poser(session.Untitled())}
	d, err := stage.Add(cast.Newcomer{Kind: doc.BindingEntity, Name: "Ball", StandIn: doc.StandInSphere})
	require.NoError(t, err)
	for frame, location := range map[int]doc.Vector{0: {Z: radius}, 150: to} {
		d, _, err = edit.KeyProperty(d, d.Bindings[len(d.Bindings)-1].ID, doc.PathLocation,
			edit.Keying{Frame: frame, Value: doc.VectorValue(location.X, location.Y, location.Z), Smooth: true})
		require.NoError(t, err)
	}
	return d
}

func keyed(t require.TestingT, d *doc.Document, r bounce.Run) *doc.Document {
	d, err := r.Key(poser(d), len(d.Bindings)-1)
	require.NoError(t, err)
	require.Zero(t, engine.Compile(d).Report().Errors())
	return d
}

// lowest is the bottom of the ellipsoid that a pose makes of the ball.
func lowest(p doc.Pose) float64 {
	up := euler.Axes(p.Rotation).Row(2)
	return p.Location.Z - radius*math.Hypot(math.Hypot(up[0]*p.Scale.X, up[1]*p.Scale.Y), up[2]*p.Scale.Z)
}

func TestBouncesAreParabolasUnderOneGravity(t *testing.T) {
	// A quarter of the height takes half the time: 40, 20 and 10 frames.
	before := ball(t, doc.Vector{X: 900, Z: radius})
	d := keyed(t, before, bounce.Run{Start: 10, End: 80, Count: 3, Height: 160, Rebound: 0.25})
	heights := map[float64]float64{0: 0, 10: 0, 15: 70, 20: 120, 30: 160, 50: 0, 55: 30, 60: 40, 70: 0, 75: 10, 80: 0, 120: 0}
	for frame, height := range heights {
		assert.InDelta(t, radius+height, at(d, frame).Location.Z, 1e-6, "frame %v", frame)
		assert.InDelta(t, at(before, frame).Location.X, at(d, frame).Location.X, 1e-6, "frame %v", frame)
	}
}

func TestALandingIsUprightFlatAndOnTheFloor(t *testing.T) {
	// It lands on 40 and leaves on 42, and again on 62 and 64 at half the speed.
	run := bounce.Run{End: 64, Count: 2, Height: 160, Rebound: 0.25, Squash: 0.5, Turns: 1}
	d := keyed(t, ball(t, doc.Vector{X: 900, Z: radius}), run)
	for frame, height := range map[float64]float64{40: 40, 41: 20, 42: 40, 63: 30, 64: 40} {
		p := at(d, frame)
		assert.InDelta(t, height/2, p.Location.Z, 1e-6, "frame %v", frame)
		assert.InDelta(t, 0, lowest(p), 1e-6, "frame %v", frame)
		assert.InDelta(t, math.Sqrt(40/height), p.Scale.Y, 1e-6, "frame %v", frame)
	}
	assert.InDelta(t, -360, at(d, 64).Rotation.Pitch, 1e-9)
	again := keyed(t, d, run)
	assert.Len(t, again.Bindings[len(d.Bindings)-1].Rigs, 1)
	assert.InDelta(t, 10, at(again, 41).Location.Z, 1e-6)
}

func TestTheTopRollsTheWayThatItTravels(t *testing.T) {
	for _, to := range []doc.Vector{{X: 500}, {X: -500}, {Y: 500}, {Y: -500}} {
		d := keyed(t, ball(t, to), bounce.Run{End: 150, Count: 1, Height: 100, Rebound: 1, Turns: 0.25})
		top := euler.Axes(at(d, 150).Rotation).Col(2)
		assert.InDeltaSlice(t, []float64{to.X / 500, to.Y / 500, 0}, top[:], 1e-9)
	}
}

func TestUsualLastsAsLongAsTheMoveOrAsGravityTakes(t *testing.T) {
	d := ball(t, doc.Vector{X: 900})
	assert.Equal(t, 150, bounce.Usual(poser(d).Scene(), len(d.Bindings)-1, 0).End)
	// 2 m takes 1.277 s, and the five bounces 3.199 times that: 123 frames, and 10 on the floor.
	assert.Equal(t, 150+133, bounce.Usual(poser(d).Scene(), len(d.Bindings)-1, 150).End)
}

func TestWhatCannotBounceIsRefusedWithTheCause(t *testing.T) {
	d := ball(t, doc.Vector{})
	index := len(d.Bindings) - 1
	usual := bounce.Usual(poser(d).Scene(), index, 0)
	for cause, change := range map[string]func(*bounce.Run){
		"frame 20 or later": func(r *bounce.Run) { r.End = 19 },
		"from 1 to 100":     func(r *bounce.Run) { r.Count = 0 },
		"height":            func(r *bounce.Run) { r.Height = math.NaN() },
		"rebound":           func(r *bounce.Run) { r.Rebound = 0 },
		"squash":            func(r *bounce.Run) { r.Squash = 1 },
		"spin":              func(r *bounce.Run) { r.Turns = math.Inf(1) },
	} {
		r := usual
		change(&r)
		_, err := r.Key(poser(d), index)
		require.ErrorContains(t, err, cause)
	}
	d, err := cast.Stage{Poser: poser(d)}.AddRig(index, doc.RigPath, cast.Target{})
	require.NoError(t, err)
	_, err = usual.Key(poser(d), index)
	require.ErrorContains(t, err, "Path rig")
}

func TestABallKeepsItsVolumeAndNeverSinks(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		r := bounce.Run{
			Start: rapid.IntRange(0, 160).Draw(t, "start"), Count: rapid.IntRange(1, 12).Draw(t, "count"), Height: testkit.Number(t, 1, 500),
			Rebound: testkit.Number(t, 0.01, 1), Squash: testkit.Number(t, 0, 0.9), Turns: testkit.Number(t, -3, 3),
		}
		r.End = r.Start + 4*r.Count + rapid.IntRange(0, 200).Draw(t, "spare")
		d := keyed(t, ball(t, doc.Vector{X: testkit.Number(t, -900, 900), Y: testkit.Number(t, -900, 900), Z: radius}), r)
		p := poser(d)
		for frame := 0.0; frame <= float64(r.End); frame += 0.5 {
			now := new(p.Pose(len(d.Bindings)-1, p.Scene().Frame(frame))).Decomposed()
			require.InDelta(t, 1, now.Scale.X*now.Scale.Y*now.Scale.Z, 1e-9)
			require.Greater(t, lowest(now), -1e-6)
			if math.Abs(now.Scale.Z-1) > 1e-9 {
				require.InDelta(t, 0, lowest(now), 1e-6, "it is squashed only on the floor")
			}
		}
	})
}

func TestATiltedSquashKeepsTheVolumeAndTheLowestPoint(t *testing.T) {
	d := ball(t, doc.Vector{Z: radius})
	index := len(d.Bindings) - 1
	b := d.Bindings[index]
	b.Rest = &doc.Pose{Rotation: doc.Rotator{Pitch: 45}, Scale: doc.Vector{X: 1, Y: 1, Z: 1}, FieldOfView: b.RestPose().FieldOfView}
	b.Rigs = []doc.Rig{doc.NewRig("Squash", rigs.Squash)}
	rigs.SquashAmount.Set(&b.Rigs[0], 0.75)
	d, err := edit.UpdateBinding(d, index, b)
	require.NoError(t, err)
	// The tilted axes each take a quarter of the strain, and the level one makes up for both.
	p := at(d, 0)
	assert.InDeltaSlice(t, []float64{math.Sqrt(0.5), 2, math.Sqrt(0.5)}, []float64{p.Scale.X, p.Scale.Y, p.Scale.Z}, 1e-9)
	assert.InDelta(t, 0, lowest(p), 1e-9)

	baked, _, err := cast.Bake(t.Context(), d, nil, index, 0)
	require.NoError(t, err)
	assert.InDelta(t, 2, at(baked, 0).Scale.Y, 1e-3)
	assert.InDelta(t, 0, lowest(at(baked, 0)), 1e-3)
}

func TestTheExportPlaysTheBall(t *testing.T) {
	d := ball(t, doc.Vector{X: 900, Z: radius})
	r := bounce.Usual(poser(d).Scene(), len(d.Bindings)-1, 0)
	r.Turns = 2
	d = keyed(t, d, r)
	var frames []float64
	for frame := 0.0; frame < 150; frame += 0.3 {
		frames = append(frames, frame)
	}
	testkit.Play(t, testkit.Encode(t, testkit.Export(t, d))).RequirePoses(t, poser(d).Scene(), frames)
}
