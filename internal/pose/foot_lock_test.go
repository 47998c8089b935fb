package pose_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

const animationLibrary = "AnimationLibrary_Godot_Standard.gltf"

type walker struct{ model, source, walk, idle string }

var walkers = []walker{
	{builtin.Figure, "", "Walk", "Idle"},
	{builtin.Figure, "", "WalkForward", "Idle"},
	{builtin.Huge, animationLibrary, "Walk_Loop", "Idle_Loop"},
	{"Knight.glb", "", "Walking_A", "Idle"},
	{"Knight.glb", "", "Running_A", "Idle"},
	{"human-female.glb", animationLibrary, "Walk_Loop", "Idle_Loop"},
	{"human-female.glb", "Knight.glb", "Walking_A", "Idle"},
	{"human-kenney.glb", builtin.Figure, "Walk", "Idle"},
	{"robot.glb", "", "Robot_Walking", "Robot_Idle"},
}

// strolling returns a scene in which a walker stands, walks a curve that is so many times the usual, and stands again.
func (w walker) strolling(t *testing.T, size float64) *doc.Document {
	find := func(name string) string {
		if name == "" || strings.HasPrefix(name, "cueline:") {
			return name
		}
		return testkit.Shared(t, "models", name)
	}
	d := testkit.Walking(find(w.model), w.walk)
	d.Duration = 150
	hero := &d.Bindings[0]
	hero.Clips[0].StartFrame, hero.Clips[0].EndFrame = 10, 102
	hero.Clips = append(hero.Clips, doc.NewClip("Before", w.idle, 0, 20), doc.NewClip("After", w.idle, 90, 150))
	for i := range hero.Clips {
		hero.Clips[i].Source, hero.Clips[i].Loop = find(w.source), true
	}
	for i, p := range hero.Rigs[0].Points {
		hero.Rigs[0].Points[i] = doc.Vector{X: p.X * size, Y: p.Y * size}
	}
	return d
}

// floorSlide returns the furthest that the lower of a foot's joints moves while it stays within a height of where it stands at first.
func floorSlide(p *pose.Poser, height float64) (worst float64) {
	for _, side := range []string{"@left", "@right"} {
		joints := []string{side + "Foot", side + "Toes"}
		if _, found := p.Scene().Model(0).Node(joints[1]); !found {
			joints = joints[:1]
		}
		standing := map[string]float64{joints[0]: footAt(p, joints[0], 0)[2], joints[len(joints)-1]: footAt(p, joints[len(joints)-1], 0)[2]}
		for _, joint := range joints {
			var landed *vec
			for frame := 0.0; frame < 150; frame += 0.37 {
				lift := func(joint string) float64 { return footAt(p, joint, frame)[2] - standing[joint] }
				if lift(joint) > min(height, lift(joints[0]), lift(joints[len(joints)-1])) {
					landed = nil
				} else if at := footAt(p, joint, frame); landed == nil {
					landed = &at
				} else {
					worst = max(worst, at.Sub(*landed).Vec2().Len())
				}
			}
		}
	}
	return worst
}

// kneeJerk returns the greatest change in the speed of a knee's bend, in degrees a frame, from one frame to the next.
func kneeJerk(p *pose.Poser) (worst float64) {
	for _, side := range []string{"@left", "@right"} {
		bend := func(frame float64) float64 {
			knee := footAt(p, side+"LowerLeg", frame)
			thigh, shin := knee.Sub(footAt(p, side+"UpperLeg", frame)), footAt(p, side+"Foot", frame).Sub(knee)
			return mgl64.RadToDeg(math.Atan2(thigh.Cross(shin).Len(), thigh.Dot(shin)))
		}
		for frame := 1.0; frame < 149; frame++ {
			worst = max(worst, math.Abs(bend(frame-1)-2*bend(frame)+bend(frame+1)))
		}
	}
	return worst
}

func TestPlantedFeetHoldOnCurvesAndThroughFadesToAnIdle(t *testing.T) {
	for _, w := range walkers {
		t.Run(fmt.Sprint(w.model, " ", w.walk), func(t *testing.T) {
			models := pose.Files("")
			for _, size := range []float64{0.3, 0.8} {
				program := engine.Compile(w.strolling(t, size))
				p, unlocked := pose.Compile(program, models).Poser(), pose.Compile(program, models)
				contacts := p.Contacts(0, 0, 150)
				assert.GreaterOrEqual(t, len(contacts), 4)
				for _, c := range contacts {
					assert.Less(t, c.Drift, 0.5, "from frame %v", c.First)
				}
				assert.Less(t, floorSlide(p, 0.1), 2.0)

				unlocked.DropFootLock(0)
				assert.Greater(t, floorSlide(unlocked.Poser(), 0.1), 2*floorSlide(p, 0.1))
				assert.Less(t, kneeJerk(p), 2*kneeJerk(unlocked.Poser())+5)
			}
		})
	}
}

func TestContactsTellASlideFromTheClipsOwnMotion(t *testing.T) {
	worst := func(d *doc.Document) (excess float64) {
		contacts := withModels(d).Poser().Contacts(0, 0, 100)
		require.NotEmpty(t, contacts)
		for _, c := range contacts {
			excess = max(excess, c.Drift-c.Own)
		}
		return excess
	}
	standing := sceneOf(at("Hero", "", 0, 0, 0, playing(doc.NewClip("Idle", "Idle", 0, 100))))
	animate(standing, "Hero", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(30, 40, 0))
	assert.InDelta(t, 50, worst(standing), 0.5, "an idle that is dragged along")

	standing.Tracks[0] = standing.Tracks[0].WithKeys(doc.NewKeys(
		doc.Keyframe{ID: "A", Value: doc.VectorValue(0, 0, 0), InterpolationID: doc.SpecStep},
		doc.Keyframe{ID: "B", Frame: 10, Value: doc.VectorValue(500, 0, 0), InterpolationID: doc.SpecStep}))
	assert.Less(t, worst(standing), 0.01, "a teleport")

	walk := doc.NewClip("Walk", "WalkForward", 0, 100)
	walk.Loop, walk.RootMotion = true, doc.RootCarry
	assert.Less(t, worst(sceneOf(at("Hero", "", 0, 0, 0, playing(walk)))), 0.01, "root motion")
	walk.Animation, walk.RootMotion = "Walk", ""
	walking := sceneOf(at("Hero", "", 0, 0, 0, playing(walk)))
	assert.Less(t, worst(walking), 0.01, "a walk on the spot, which nothing moves")
	animate(walking, "Hero", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(1, 0, 0))
	assert.Greater(t, worst(walking), 40.0, "a walk that is moved too little")
}

func TestALongWalkHoldsAcrossItsSections(t *testing.T) {
	d := keyedWalker(1.5)
	d.Tracks, d.Duration, d.Bindings[0].Clips[0].EndFrame = nil, 1300, 1300
	rigged(doc.RigPath, "", func(r *doc.Rig) {
		r.Points, r.Closed, r.FaceForward = []doc.Vector{{X: 300}, {Y: 300}, {X: -300}, {Y: -300}}, true, true
	})(&d.Bindings[0])
	animate(d, "Hero", doc.RigPropertyPath("Path0", "progress"), doc.FloatValue(0), doc.FloatValue(0.03))
	d.Tracks[0].After = doc.ExtrapolateLinear
	p := withModels(d).Poser()
	contacts := p.Contacts(0, 350, 950)
	require.Greater(t, len(contacts), 30)
	for _, c := range contacts {
		assert.Less(t, c.Drift, 1.0, "from frame %v", c.First)
	}
	assert.Equal(t, footAt(withModels(d).Poser(), "@leftFoot", 700.3), footAt(p, "@leftFoot", 700.3))
}
