package pose_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

func withModels(d *doc.Document) *pose.Scene { return pose.Compile(engine.Compile(d), pose.Files("")) }

func footAt(p *pose.Poser, foot string, frame float64) vec {
	node, _ := p.Node(0, foot, p.Scene().Frame(frame))
	return node.Origin
}

// footSlide returns the mean speed, in cm/s, of the feet while they are within half a centimetre of their lowest.
func footSlide(d *doc.Document, joint string) float64 {
	const step = 0.25
	p, distance, seconds := withModels(d).Poser(), 0.0, 0.0
	for _, side := range []string{"@left", "@right"} {
		var path []vec
		floor := math.Inf(1)
		for frame := 10.0; frame <= 100; frame += step {
			path = append(path, footAt(p, side+joint, frame))
			floor = min(floor, path[len(path)-1][2])
		}
		for i := range len(path) - 1 {
			if max(path[i][2], path[i+1][2]) < floor+0.5 {
				distance += path[i+1].Sub(path[i]).Vec2().Len()
				seconds += step / 30
			}
		}
	}
	return distance / seconds
}

func TestMatchingTheStrideKeepsFeetPlantedOnACurvedEasedPath(t *testing.T) {
	compare := func(t *testing.T, model, animation, joint string, limit float64) {
		d := testkit.Walking(model, animation)
		matched := footSlide(d, joint)
		d.Bindings[0].Clips[0].MatchStride = false
		d.Bindings[0].Clips[0].RootMotion = doc.RootInPlace
		plain := footSlide(d, joint)
		t.Logf("feet slide %.1f cm/s, and %.1f by the clock", matched, plain)
		assert.Less(t, matched, limit)
		assert.Greater(t, plain, 2.5*matched)
	}
	for _, animation := range []string{"Walk", "WalkForward"} {
		t.Run(animation, func(t *testing.T) { compare(t, builtin.Figure, animation, "Foot", 4) })
	}
	t.Run("Knight", func(t *testing.T) { compare(t, testkit.Shared(t, "models", "Knight.glb"), "Walking_A", "Toes", 15) })
}

func TestFeetSlideNoMoreThanTheAnimationsOwnOnAStraightEasedPath(t *testing.T) {
	d := testkit.Walking(builtin.Figure, "Walk")
	d.Bindings[0].Rigs[0].Points = []doc.Vector{{}, {X: 300, Y: 300}}
	slide := footSlide(d, "Foot")

	carried := testkit.Walking(builtin.Figure, "WalkForward")
	carried.Tracks, carried.Bindings[0].Rigs = nil, nil
	carried.Bindings[0].Clips[0].MatchStride = false
	carried.Bindings[0].Clips[0].RootMotion = doc.RootCarry
	own := footSlide(carried, "Foot")
	t.Logf("feet slide %.1f cm/s, and %.1f under their own root motion", slide, own)
	assert.Less(t, slide, own+2)
}

func TestWalksAreToldFromOtherAnimations(t *testing.T) {
	for file, walks := range map[string]map[string]bool{
		"Knight.glb": {"Walking_A": true, "Walking_Backwards": true, "Running_A": true, "Idle": false, "Death_A": false, "Cheer": false},
		"robot.glb":  {"Robot_Walking": true, "Robot_Running": true, "Robot_Dance": false, "Robot_Sitting": false},
		"AnimationLibrary_Godot_Standard.gltf": {
			"Swim_Idle_Loop": false, "Push_Loop": true, "Crouch_Fwd_Loop": true,
			"Walk_Loop": true, "Jog_Fwd_Loop": true, "Sprint_Loop": true, "Dance_Loop": false, "Roll_RM": false, "Death01": false,
		},
	} {
		s := withModels(testkit.Walking(testkit.Shared(t, "models", file), ""))
		for animation, want := range walks {
			gait, _ := s.Gait(0, new(doc.NewClip("", animation, 0, 1)))
			assert.Equal(t, want, gait.Cycle, animation)
		}
	}
}

// keyedWalker has the figure's walk, which covers 120 cm in its one second, and a location key on every tenth frame.
func keyedWalker(scale float64, xs ...float64) *doc.Document {
	walk := doc.NewClip("Walk", "Walk", 0, 100)
	walk.Loop, walk.MatchStride = true, true
	d := sceneOf(at("Hero", "", 0, 0, 0, playing(walk), scaled(scale, scale, scale)))
	var locations []doc.Value
	for _, x := range xs {
		locations = append(locations, doc.VectorValue(x, 0, 0))
	}
	animate(d, "Hero", doc.PathLocation, locations...)
	return d
}

func playedBy(s *pose.Scene, frame float64) float64 {
	return s.ClipPlaybacks(0)[&s.Program().Document().Bindings[0].Clips[0]].Played(frame)
}

func TestAStrideAdvancesByDistance(t *testing.T) {
	s := withModels(keyedWalker(1, 0, 60, 60, 240, 180))
	for frame, seconds := range map[float64]float64{0: 0, 2.5: 0.125, 10: 0.5, 17.3: 0.5, 30: 2, 40: 1.5, 99: 1.5} {
		assert.InDelta(t, seconds, playedBy(s, frame), 0.005, "frame %v", frame)
	}
	assert.InDelta(t, 0.25, playedBy(withModels(keyedWalker(2, 0, 60)), 10), 0.005, "a giant takes longer steps")
	assert.InDelta(t, 0.5, playedBy(withModels(keyedWalker(1, 0, -180)), 10), 0.005, "backwards from two whole loops")
	assert.Zero(t, playedBy(withModels(keyedWalker(0, 0, 60)), 10))

	jumping := keyedWalker(1)
	jumping.Tracks[0] = jumping.Tracks[0].WithKeys(doc.NewKeys(
		doc.Keyframe{ID: "A", Value: doc.VectorValue(0, 0, 0), InterpolationID: doc.SpecStep},
		doc.Keyframe{ID: "B", Frame: 10, Value: doc.VectorValue(500, 0, 0), InterpolationID: doc.SpecStep}))
	assert.Zero(t, playedBy(withModels(jumping), 20), "a teleport takes no steps")

	riding := keyedWalker(1, 0, 60)
	riding.Bindings[0].Parent = "Ship"
	riding.Bindings = append(riding.Bindings, at("Ship", "", 0, 0, 0))
	animate(riding, "Ship", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(900, 70, 0))
	assert.InDelta(t, 0.5, playedBy(withModels(riding), 10), 0.005, "its parent is its ground")
}

func TestAClipThatDoesNotWalkIsReportedAndPlaysByTheClock(t *testing.T) {
	for _, animation := range []string{"Idle", "Strike", "Hit", "Give"} {
		d, plain := testkit.Walking(builtin.Figure, animation), testkit.Walking(builtin.Figure, animation)
		plain.Bindings[0].Clips[0].MatchStride = false
		s := withModels(d)
		require.Len(t, s.Issues(), 1, animation)
		assert.Contains(t, s.Issues()[0].Message, `cannot match the stride of its clip "Walk", since its feet take no steps`)
		assert.Empty(t, s.Blockers())
		assert.Equal(t, footAt(withModels(plain).Poser(), "@leftHand", 47), footAt(s.Poser(), "@leftHand", 47))
	}
}

func TestAStrideFollowsAnEditOfWhatItsBindingFollows(t *testing.T) {
	d := keyedWalker(1)
	d.Tracks = nil
	rigged(doc.RigOrbit, "Post", func(r *doc.Rig) { r.Distance = 100 })(&d.Bindings[0])
	d.Bindings = append(d.Bindings, at("Post", "", 0, 0, 0))
	animate(d, "Post", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(0, 60, 0))
	s := withModels(d)
	before := playedBy(s, 10)
	next := d.Clone()
	next.Tracks = nil
	animate(next, "Post", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(0, 90, 0))
	after := playedBy(s.Update(s.Program().Update(next)), 10)
	assert.NotEqual(t, before, after)
	assert.Equal(t, playedBy(withModels(next), 10), after)
}

func TestSplitsAndTrimsKeepAStridesPoses(t *testing.T) {
	for _, loop := range []bool{true, false} {
		d := testkit.Walking(builtin.Figure, "WalkForward")
		d.Bindings[0].Clips[0].Loop = loop
		s := withModels(d)
		assertSameFrom := func(first, limit float64, edited *doc.Document) {
			t.Helper()
			want, got := s.Poser(), withModels(edited).Poser()
			for frame := first; frame < 120; frame += 3.5 {
				assert.Less(t, footAt(want, "@leftFoot", frame).Sub(footAt(got, "@leftFoot", frame)).Len(), limit, "frame %v, loop %v", frame, loop)
			}
		}
		split, _, err := edit.SplitClip(d, 0, "Walk", 23, 1)
		require.NoError(t, err)
		assertSameFrom(0, 1e-3, split)

		trimmed := slices.Clone(d.Bindings[0].Clips)[0]
		trimmed.StartFrame = 31
		trimmed.OffsetSeconds, _ = s.StrideOffset(0, "Walk", 31)
		short, err := edit.SetClip(d, 0, trimmed)
		require.NoError(t, err)
		assertSameFrom(31, 1, short) // its first foot is planted a little elsewhere

		trimmed.StartFrame = 20
		trimmed.OffsetSeconds, _ = withModels(short).StrideOffset(0, "Walk", 20)
		longer, err := edit.SetClip(d, 0, trimmed)
		require.NoError(t, err)
		assertSameFrom(20, 1, longer)
	}
}

func TestAPathGivesItsLengthAndSpeed(t *testing.T) {
	d := sceneOf(at("Hero", "", 0, 0, 0, rigged(doc.RigPath, "", func(r *doc.Rig) { r.Points = []doc.Vector{{}, {X: 300, Y: 400}} })))
	animate(d, "Hero", doc.RigPropertyPath("Path0", "progress"), doc.FloatValue(0), doc.FloatValue(0.1))
	s := withModels(d)
	length, speed := s.Poser().PathMotion(0, "Path0", s.Frame(4))
	assert.InDelta(t, 500, length, 1e-6)
	assert.InDelta(t, 150, speed, 0.01)
	_, speed = s.Poser().PathMotion(0, "Path0", s.Frame(10))
	assert.Zero(t, speed)
}
