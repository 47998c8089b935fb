package check_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/check"
	"cueline/internal/editor/cast"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/variant"
)

// meeting follows the manual's "A meeting, step by step" with the commands' defaults, and adds a two-shot and two close-ups.
func meeting(t *testing.T, first, second, sword string) *scene {
	s := newScene(180)
	on := func(frame int) cast.Stage {
		return cast.Stage{Poser: pose.Compile(engine.Compile(s.Document), files).Poser(), Frame: frame}
	}
	keep := func(d *doc.Document, err error) {
		t.Helper()
		require.NoError(t, err)
		s.Document = d
	}
	load := func(name string) *pose.Model {
		model, err := files(name)
		require.NoError(t, err)
		return model
	}
	actors, prop := []string{first, second}, 2
	for _, name := range []string{first, second, sword} {
		keep(on(0).Add(cast.FromModel(name, load(name))))
	}
	for i, name := range actors {
		source := ""
		if cast.LikelyAnimation(load(name), "walk") == nil {
			source, name = builtin.Figure, builtin.Figure
		}
		d, err := on(0).WalkIn(i, 1-i, on(0).WalkInArrival(), source, cast.LikelyAnimation(load(name), "walk"))
		keep(d, err)
	}
	keep(on(0).Attach(prop, on(0).FreeHand(prop), on(0).KeepsPose(prop)))
	d, _, err := on(125).HandOver(prop)
	keep(d, err)
	for i := range actors {
		keep(on(95).AddRig(i, doc.RigAim, on(95).JointTarget(i, doc.RigAim)))
	}
	shoot := func(frame int, id string, subjects ...int) {
		stage, framing := on(frame), slices.IndexFunc(cast.Framings, func(f cast.Framing) bool { return f.ID == id })
		d, _, err := stage.AddFramedShot(cast.Framings[framing], subjects, stage.Poser.Scene().Frame(float64(frame)))
		keep(d, err)
	}
	shoot(0, "two-shot", 0, 1)
	shoot(145, "close-up", 0)
	shoot(165, "close-up", 1)
	s.Bindings[0].Rebindable, s.Bindings[1].Rebindable = true, true
	return s
}

func (s *scene) assertNeedsNoRepair(t *testing.T, roster []project.Character) {
	s.project = &project.Project{Path: project.FileName, Characters: roster}
	_, findings := s.all(t)
	for _, f := range findings {
		if f.Type == check.Occluded { // where a prop is held is the designer's choice
			t.Log(f.Variant, brief(&f))
			continue
		}
		assert.Fail(t, "needs repair", "%v %s by %.1f", f.Variant, brief(&f), f.Amount)
	}
}

func TestAMeetingMadeByTheCommandsSuitsEveryCast(t *testing.T) {
	var roster []project.Character
	for _, name := range []string{"figure", "rival", "short", "huge"} {
		roster = append(roster, project.Character{ID: name, Model: "cueline:" + name})
	}
	t.Run("figures", func(t *testing.T) {
		meeting(t, builtin.Figure, builtin.Rival, "cueline:sword").assertNeedsNoRepair(t, roster)
	})
	t.Run("public", func(t *testing.T) {
		knight, woman := shared(t, "Knight.glb"), shared(t, "human-female.glb")
		all := slices.Concat(roster, []project.Character{
			{ID: "knight", Model: knight, HiddenNodes: knightSpares},
			{ID: "woman", Model: woman},
			{ID: "robot", Model: shared(t, "robot.glb"), Scale: 0.4},
			{ID: "kenney", Model: shared(t, "human-kenney.glb"), Scale: 0.47},
			{ID: "makehuman", Model: shared(t, "makehuman-face.glb")},
		})
		meeting(t, knight, woman, shared(t, "sword_1handed.gltf")).assertNeedsNoRepair(t, all)
	})
}

func TestThoseWhoWalkInStandAsFarApartAsTheirBuildsNeed(t *testing.T) {
	s := meeting(t, builtin.Figure, builtin.Rival, builtin.Sword)
	apart := func(model string) float64 {
		s.project = &project.Project{Path: project.FileName, Characters: []project.Character{{ID: "A", Model: model}}}
		scene, err := s.source().Scene(variant.Variant{}.With(s.Bindings[0].ID, "A").With(s.Bindings[1].ID, "A"))
		require.NoError(t, err)
		poser, arrived := scene.Poser(), scene.Frame(110)
		return poser.Pose(0, arrived).Origin.Sub(poser.Pose(1, arrived).Origin).Len()
	}
	assert.Less(t, apart(builtin.Short), apart(builtin.Huge)-30)
}

func TestThoseWhoWalkInFaceEachOtherInEveryVariant(t *testing.T) {
	s := meeting(t, builtin.Figure, builtin.Rival, builtin.Sword)
	s.project = &project.Project{Path: project.FileName, Characters: []project.Character{{ID: "Huge", Model: builtin.Huge}}}
	last := len(s.Bindings[0].Rigs[0].Points) - 1
	s.Bindings[0].Rigs[0].Points[last].X += 90 // so that neither Path points at the other
	for _, v := range []variant.Variant{{}, {Mirrored: true}, variant.Variant{Mirrored: true}.With(s.Bindings[0].ID, "Huge")} {
		scene, err := s.source().Scene(v)
		require.NoError(t, err)
		for walker := range 2 {
			own, other := scene.Poser().Pose(walker, scene.Frame(110)), scene.Poser().Pose(1-walker, scene.Frame(110))
			assert.InDelta(t, 1, own.Axes.Col(0).Dot(other.Origin.Sub(own.Origin).Normalize()), 1e-9, "%v", v)
		}
	}
}
