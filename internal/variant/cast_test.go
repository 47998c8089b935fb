package variant_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/variant"
)

// handOver is two figures, of whom the Hero holds a sword, speaks, and has a keyed arm and head.
func handOver() *doc.Document {
	d := doc.New(doc.NewSequence("Seq", "", 30, 60))
	actor := func(id string, x float64) doc.Binding {
		b := doc.NewBinding(id, doc.BindingEntity, "Actor."+id)
		b.Rebindable, b.Model, b.Rest = true, builtin.Figure, new(doc.DefaultPose())
		b.Rest.Location.X = x
		b.Clips = []doc.Clip{doc.NewClip("Strike", "Strike", 0, 36)}
		return b
	}
	sword, hold := doc.NewBinding("Sword", doc.BindingEntity, "Prop.Sword"), doc.NewRig("Held", doc.RigAttach)
	hold.TargetBindingID, hold.TargetNode = "Hero", "handslot.r"
	sword.Rebindable, sword.Model, sword.Rigs = true, builtin.Sword, []doc.Rig{hold}
	camera, look := doc.NewBinding("Camera", doc.BindingCamera, "Camera.A"), doc.NewRig("LookAt", doc.RigLookAt)
	look.TargetBindingID, look.TargetNode = "Hero", "head"
	camera.Rebindable, camera.Rigs = true, []doc.Rig{look}
	d.Bindings = []doc.Binding{actor("Hero", -100), actor("Rival", 100), sword, camera}
	track := func(id, path string, values ...doc.Value) *doc.Track {
		var keys []doc.Keyframe
		for i, v := range values {
			keys = append(keys, doc.Keyframe{ID: fmt.Sprint(id, i), Frame: 20 * i, Value: v})
		}
		return doc.NewTrack(id, "", doc.TrackProperty, "Hero", path, keys...)
	}
	d.Tracks = []*doc.Track{
		track("Head", doc.JointPropertyPath("head"), doc.RotatorValue(0, 0, 0), doc.RotatorValue(20, 50, 10)),
		track("Ah", "Morph.viseme_aa", doc.FloatValue(0), doc.FloatValue(1), doc.FloatValue(0)),
		track("Size", doc.PathScale, doc.VectorValue(1, 1, 1), doc.VectorValue(1, 1, 1)),
	}
	return d
}

func sourceOf(d *doc.Document, characters ...project.Character) variant.Source {
	return variant.Source{Document: d, Path: "/game/scene.json", Models: builtins,
		Project: &project.Project{Path: "/game/" + project.FileName, Characters: characters}}
}

var (
	giant = project.Character{ID: "Giant", DisplayName: "The Giant", EntityID: "Actor.Giant", Model: builtin.Huge, Scale: 2}
	imp   = project.Character{ID: "Imp", Model: builtin.Short, Clips: map[string]string{"Strike": "Hit"}}
)

func publicCharacters(t *testing.T) (characters []project.Character) {
	for _, name := range []string{
		"Knight.glb", "robot.glb", "human-female.glb", "human-kenney.glb", "makehuman-face.glb", "AnimationLibrary_Godot_Standard.gltf",
	} {
		characters = append(characters, project.Character{ID: name, Model: testkit.Shared(t, "models", name)})
	}
	return characters
}

func hero(id string) variant.Variant { return variant.Variant{}.With("Hero", id) }

func sceneOf(t *testing.T, s variant.Source, v variant.Variant) *pose.Scene {
	scene, err := s.Scene(v)
	require.NoError(t, err)
	require.Empty(t, scene.Missing(), v.Name())
	require.Empty(t, slices.Collect(scene.Program().Report().All()), v.Name())
	return scene
}

func TestEveryVariantIsEachCharacterInEachPartOnBothSidesInEachLanguage(t *testing.T) {
	s := sourceOf(handOver(), giant, imp)
	s.Project.Languages = []string{"en", "pt-BR"}
	assert.Equal(t, []string{"Hero", "Rival"}, s.Parts(), "a prop and a camera are no parts")
	names := func(only variant.Filter) (names []string) {
		all, count := s.Variants(only)
		for v := range all {
			names = append(names, v.Name())
		}
		assert.Len(t, names, count)
		return names
	}
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(names(variant.Filter{})))), 2*2*2*2)
	assert.Equal(t, []string{"Hero-Imp.Rival-Giant.mirrored.pt-BR", "Hero-Imp.Rival-Imp.mirrored.pt-BR"},
		names(variant.Filter{Cast: hero("Imp").Cast, Mirrored: doc.Some(true), Language: doc.Some("pt-BR")}))

	for i := range 70 {
		extra := s.Document.Bindings[0]
		extra.ID = fmt.Sprint("Extra", i)
		s.Document.Bindings = append(s.Document.Bindings, extra)
	}
	_, count := s.Variants(variant.Filter{})
	assert.Equal(t, math.MaxInt, count)
	s.Project = nil
	assert.Equal(t, []string{"authored"}, names(variant.Filter{}))
}

func TestANameIsSafeAndItsOwn(t *testing.T) {
	a, b := hero("../a b").Name(), hero("../a:b").Name()
	assert.Regexp(t, `^Hero-_a_b\.[0-9a-f]{12}$`, a)
	assert.NotEqual(t, a, b)
	v := hero("Giant").With("Binding.Actor.Rival", "Imp")
	v.Mirrored = true
	assert.Equal(t, "Imp as Rival and The Giant as Hero, mirrored", v.Describe(sourceOf(nil, giant).Project))
}

func TestACharacterBringsItsEntityNameAndScaleButLeavesAPropItsSize(t *testing.T) {
	scene := sceneOf(t, sourceOf(handOver(), giant), hero("Giant").With("Rival", "Giant"))
	d, poser, now := scene.Program().Document(), scene.Poser(), scene.Frame(10)
	assert.Equal(t, []string{"Actor.Giant", "Actor.Giant.2"}, []string{d.Bindings[0].EntityID, d.Bindings[1].EntityID})
	assert.Equal(t, "The Giant", kinds.Speaker(&d.Bindings[0]))
	for binding, want := range []float64{2, 2, 1} {
		assert.InDelta(t, want, new(poser.Pose(binding, now)).Decomposed().Scale.Z, 1e-5)
	}
}

func TestWhatCannotBeCastIsNamed(t *testing.T) {
	s := sourceOf(handOver(), giant, project.Character{ID: "Lost", Model: "lost.glb", Line: 7})
	for want, v := range map[string]variant.Variant{
		`has no character "Gaint"; did you mean "Giant"?`:        hero("Gaint"),
		`line 7: the model of "Lost" cannot be used: lost.glb`:   hero("Lost"),
		`no binding with the id "hero"; did you mean "Hero"?`:    variant.Variant{}.With("hero", "Giant"),
		`the binding "Camera" is a Camera, which no character c`: variant.Variant{}.With("Camera", "Giant"),
	} {
		_, err := s.Apply(v)
		assert.ErrorContains(t, err, want)
	}
}

func TestAClipIsTheListedOneOrItsNamesakeOrRetargeted(t *testing.T) {
	clip := func(c project.Character) doc.Clip {
		return sceneOf(t, sourceOf(handOver(), c), hero(c.ID)).Program().Document().Bindings[0].Clips[0]
	}
	assert.Equal(t, doc.NewClip("Strike", "Strike", 0, 36), clip(giant))
	// Hit lasts 0.8 s and Strike 1.2 s, and both must end on frame 36.
	assert.Equal(t, "Hit", clip(imp).Animation)
	assert.InDelta(t, 0.8/1.2, clip(imp).Speed, 1e-6)
	assert.Equal(t, builtin.Figure, clip(publicCharacters(t)[0]).Source)
}

// rotationOf returns the axes of a pose with no scale.
func rotationOf(p pose.Pose) mgl64.Mat3 {
	return mgl64.Mat3FromCols(p.Axes.Col(0).Normalize(), p.Axes.Col(1).Normalize(), p.Axes.Col(2).Normalize())
}

func degreesBetween(a, b mgl64.Mat3) float64 {
	return mgl64.RadToDeg(math.Acos(mgl64.Clamp((a.Transpose().Mul3(b).Trace()-1)/2, -1, 1)))
}

func TestEveryHumanoidPlaysEveryOtherOnesSceneWithNoRepair(t *testing.T) {
	characters := append(publicCharacters(t), giant)
	for _, author := range characters {
		model, err := builtins(author.Model)
		require.NoError(t, err)
		d := handOver()
		hat := d.Bindings[2]
		hat.ID, hat.Rigs = "Hat", slices.Clone(hat.Rigs)
		d.Bindings = append(d.Bindings, hat)
		d.Bindings[0].Model, d.Bindings[0].Clips[0].Source = author.Model, builtin.Figure
		d.Bindings[2].Rigs[0].TargetNode = "@rightGrip"
		d.Bindings[3].Rigs[0].TargetNode, hat.Rigs[0].TargetNode = model.NodeName("@head"), model.NodeName("@head")
		d.Tracks = d.Tracks[:1]
		d.Tracks[0].Path = doc.JointPropertyPath(model.NodeName("@head"))
		s := sourceOf(d, characters...)
		for _, mirrored := range []bool{false, true} {
			authored := sceneOf(t, s, variant.Variant{Mirrored: mirrored}).Poser()
			for _, c := range characters {
				name := fmt.Sprint(filepath.Base(author.Model), " as ", c.ID, " mirrored ", mirrored)
				scene := sceneOf(t, s, variant.Variant{Cast: hero(c.ID).Cast, Mirrored: mirrored})
				poser, now := scene.Poser(), scene.Frame(20)
				grip, _ := poser.Node(0, map[bool]string{false: "@rightGrip", true: "@leftGrip"}[mirrored], now)
				head, _ := poser.Node(0, "@head", now)
				assert.InDelta(t, 0, poser.Pose(2, now).Origin.Sub(grip.Origin).Len(), 0.01, "the sword is in the hand: "+name)
				assert.InDelta(t, 0, degreesBetween(rotationOf(poser.Pose(2, now)), rotationOf(authored.Pose(2, now))), 25, "the sword: "+name)
				assert.InDelta(t, 0, poser.Pose(4, now).Origin.Sub(head.Origin).Len(), 0.01, "the hat is on the head: "+name)
				assert.InDelta(t, 0, degreesBetween(rotationOf(poser.Pose(4, now)), rotationOf(authored.Pose(4, now))), 1, "the hat: "+name)
				assert.InEpsilon(t, authored.Pose(4, now).Axes.Col(0).Len(), poser.Pose(4, now).Axes.Col(0).Len(), 1e-3, "the hat's size: "+name)
			}
		}
	}
}

func TestLipSyncMovesWhateverMouthACharacterHas(t *testing.T) {
	rest := character.Identity()
	mouths := map[string]*pose.Model{
		"arkit.glb": character.New([]character.Node{
			{Name: "Face", Parent: character.None, Rest: rest, Weights: []float64{0}, MorphNames: []string{"jawOpen"}},
		}),
		"jaw.glb": character.New([]character.Node{{Name: "Jaw", Parent: character.None, Rest: rest, Joint: true}}),
	}
	// The loud A on frame 20 opens ARKit's jaw by 0.55, and drops a joint by 14°.
	for name, want := range map[string]float64{"arkit.glb": 0.55, "jaw.glb": 14} {
		d := handOver()
		d.Bindings, d.Tracks = d.Bindings[:1], d.Tracks[1:2]
		d.Bindings[0].Clips = nil
		s := sourceOf(d, project.Character{ID: "A", Model: name})
		s.Models = func(name string) (*pose.Model, error) {
			if mouths[name] != nil {
				return mouths[name], nil
			}
			return builtins(name)
		}
		mouth := sceneOf(t, s, hero("A")).Program().Track(1).Sampler()
		for frame, open := range map[float64]float64{0: 0, 10: 0.5, 20: 1, 45: 0} {
			assert.InDelta(t, want*open, mgl64.Vec3(mouth.Channels(frame)).Len(), want/50, "%s on frame %g", name, frame)
		}
		_, err := edited(t, s, hero("A"), func(d *doc.Document) (*doc.Document, error) { return edit.DeleteTracks(d, []int{1}) })
		require.ErrorContains(t, err, "is made from the lip sync of the authored model")
		later, err := edited(t, s, hero("A"), func(d *doc.Document) (*doc.Document, error) { return testkit.Retime(d, 0, 60, 120, edit.Refuse) })
		require.NoError(t, err)
		require.Len(t, later.Tracks, 1)
		assert.Equal(t, []int{0, 40, 80}, testkit.Frames(later.Tracks[0]))
		assert.False(t, later.Tracks[0].Muted)
	}
}
