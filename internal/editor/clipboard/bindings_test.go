package clipboard_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/clipboard"
	"cueline/internal/pose"
)

// carried takes bindings through the text that the clipboard holds.
func carried(t require.TestingT, d *doc.Document, path string, positions ...int) *doc.Document {
	return testkit.Decode(t, testkit.Encode(t, clipboard.CopyBindings(d, path, positions)))
}

// crew has a hero with a hat and a camera that frames the hero against a rival.
func crew() *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 90))
	for _, id := range []string{"Hero", "Hat", "Rival"} {
		d.Bindings = append(d.Bindings, doc.NewBinding(id, doc.BindingEntity, id))
	}
	d.Bindings[0].Model, d.Bindings[0].Clips, d.Bindings[1].Parent = "art/hero.glb", []doc.Clip{doc.NewClip("C", "Walk", 10, 40)}, "Hero"
	camera, rig := doc.NewBinding("Cam", doc.BindingCamera, "Cam"), doc.NewRig("F", doc.RigFrame)
	rig.Subjects, rig.TargetBindingID = []string{"Hero"}, "Rival"
	rig.Overrides = []doc.Override{{CharacterID: "Giant", BindingID: "Hero", Member: "room", Value: doc.FloatValue(2)}}
	camera.Rigs = []doc.Rig{rig}
	d.Bindings = append(d.Bindings, camera)
	d.Specs = []doc.Spec{{ID: "Ease", Mode: doc.ModeStep}}
	d.Tracks = []*doc.Track{doc.NewTrack("Walk", "", doc.TrackTransform, "Hero", doc.PathLocation,
		doc.NewKeyframe(0, doc.VectorValue(0, 0, 0), "Ease"), doc.NewKeyframe(90, doc.VectorValue(300, 0, 0), "Ease"))}
	return d
}

func TestPastedBindingsUseEachOtherAndKeepOtherTargets(t *testing.T) {
	d := crew()
	out, notes, err := clipboard.PasteBindings(d, "/a/s.json", carried(t, d, "/a/s.json", 0, 3))
	require.NoError(t, err)
	assert.Empty(t, notes)
	require.Len(t, out.Bindings, 7)
	hero, hat, rig := out.Bindings[4], out.Bindings[5], out.Bindings[6].Rigs[0]
	assert.Equal(t, []string{"Hero.2", "Hero.2", "art/hero.glb", "Hero.2"}, []string{hero.ID, hero.EntityID, hero.Model, hat.Parent})
	assert.Equal(t, []string{"Hero.2", "Rival", "Hero.2"}, []string{rig.Subjects[0], rig.TargetBindingID, rig.Overrides[0].BindingID})
	assert.Equal(t, []string{"Walk.2", "Hero.2"}, []string{out.Tracks[1].ID, out.Tracks[1].BindingID})
	assert.NotEqual(t, out.Tracks[0].Keys.At(0).ID, out.Tracks[1].Keys.At(0).ID)
	assert.Len(t, out.Specs, 1)
	assert.Len(t, d.Bindings, 4)
}

func TestPastingIntoAnotherFileConvertsAndReports(t *testing.T) {
	root := t.TempDir()
	from, other := filepath.Join(root, "a", "s.json"), doc.New(doc.NewSequence("T", "", 60, 100))
	other.Specs = []doc.Spec{{ID: "Ease", Mode: doc.ModeLinear}}
	out, notes, err := clipboard.PasteBindings(other, filepath.Join(root, "b", "t.json"), carried(t, crew(), from, 0, 3))
	require.NoError(t, err)
	assert.Equal(t, []string{
		`The rig "F" of binding "Cam" names Rival, which is not here; pick another, or paste that too.`,
		"The scene now lasts 180 frames, to hold the keys.",
	}, notes)
	hero := out.Bindings[0]
	assert.Equal(t, "../a/art/hero.glb", hero.Model)
	assert.Equal(t, [2]int{20, 80}, [2]int{hero.Clips[0].StartFrame, hero.Clips[0].EndFrame})
	assert.Equal(t, []int{0, 180}, testkit.Frames(out.Tracks[0]))
	assert.Equal(t, doc.VectorValue(0, 0, 0), testkit.ValueAt(out, 170), "it still steps, though its ease's name was taken")

	out, notes, err = clipboard.PasteBindings(other, "", carried(t, crew(), from, 1))
	require.NoError(t, err)
	assert.Equal(t, []string{"Hat has no parent now, since Hero is not here."}, notes)
	assert.Empty(t, out.Bindings[0].Parent)

	untitled, _, err := clipboard.PasteBindings(other, "", carried(t, crew(), from, 0))
	require.NoError(t, err)
	assert.Equal(t, filepath.ToSlash(filepath.Join(root, "a", "art", "hero.glb")), untitled.Bindings[0].Model)
	out, _, err = clipboard.PasteBindings(other, from, carried(t, untitled, "", 0))
	require.NoError(t, err)
	assert.Equal(t, "art/hero.glb", out.Bindings[0].Model)
}

func TestPastedBindingsMoveAsTheirOriginals(t *testing.T) {
	models := pose.Files("")
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Scene(t)
		var all []int
		for i := range d.Bindings {
			all = append(all, i)
		}
		out, _, err := clipboard.PasteBindings(d, "", carried(t, d, "", all...))
		require.NoError(t, err)
		program := engine.Compile(out)
		require.False(t, slices.ContainsFunc(slices.Collect(program.Report().All()), func(issue engine.Issue) bool {
			return issue.Severity() == engine.SeverityError
		}) && engine.Validate(d).Valid())
		poser := pose.Compile(program, models).Poser()
		at := poser.Scene().Frame(testkit.Number(t, 0, float64(d.Duration)))
		for i := range d.Bindings {
			require.Equal(t, poser.Pose(i, at).Transform, poser.Pose(len(d.Bindings)+i, at).Transform)
		}
	})
}
