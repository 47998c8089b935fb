package variantset_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/gltftest"
	"cueline/internal/dev/testkit"
	"cueline/internal/export"
	"cueline/internal/export/variantset"
	"cueline/internal/model/fit"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/sys/parallel"
	"cueline/internal/variant"
)

var builtins = pose.Files("")

func setOf(d *doc.Document, characters ...project.Character) variantset.Set {
	if characters == nil {
		characters = []project.Character{{ID: "Pip", Model: builtin.Short}, {ID: "Golem", Model: builtin.Huge, Scale: 1.25}}
	}
	p := &project.Project{Path: filepath.Join(os.TempDir(), "nowhere", project.FileName), Characters: characters}
	return variantset.Set{Source: variant.Source{Document: d, Path: "intro.json", Project: p, Models: builtins}}
}

// intro has two characters, of whom one strikes with a sword.
func intro() *doc.Document {
	d := doc.New(doc.NewSequence("Seq.Intro", "", 30, 20))
	for i, id := range []string{"Left", "Right"} {
		b := doc.NewBinding(id, doc.BindingEntity, id)
		b.Model, b.Rebindable, b.Clips = builtin.Figure, true, []doc.Clip{doc.NewClip("C", []string{"Strike", "Idle"}[i], 0, 20)}
		b.Rest = new(doc.DefaultPose())
		b.Rest.Location.X = float64(200*i - 100)
		d.Bindings = append(d.Bindings, b)
	}
	sword, hold := doc.NewBinding("Sword", doc.BindingEntity, "Sword"), doc.NewRig("Hold", doc.RigAttach)
	hold.TargetBindingID, hold.TargetNode = "Left", "@rightGrip"
	sword.Rigs = []doc.Rig{hold}
	d.Bindings = append(d.Bindings, sword)
	return d
}

func generate(t require.TestingT, set variantset.Set) map[string][]byte {
	files, err := tryGenerate(t, set)
	require.NoError(t, err)
	return files
}

func tryGenerate(t require.TestingT, set variantset.Set) (map[string][]byte, error) {
	var lock sync.Mutex
	files := map[string][]byte{}
	_, err := set.Generate(context.Background(), func(name string, data []byte) error {
		lock.Lock()
		defer lock.Unlock()
		assert.NotContains(t, files, name, "each file is made once")
		files[name] = bytes.Clone(data)
		return nil
	})
	return files, err
}

// requirePoses plays each variant's file with a player that shares no code with the exporter.
func requirePoses(t require.TestingT, set variantset.Set, files map[string][]byte, fractions ...float64) {
	for _, v := range set.All() {
		scene, err := set.Source.Scene(v)
		require.NoError(t, err)
		var frames []float64
		for _, fraction := range fractions {
			frames = append(frames, fraction*float64(pose.EditLength(scene.Program().Document())))
		}
		if set.Extension == "" {
			testkit.Play(t, string(files[set.FileName(v)])).RequirePoses(t, scene, frames)
			continue
		}
		player, err := gltftest.Read(files[set.FileName(v)])
		require.NoError(t, err)
		testkit.RequireGLTFPoses(t, player, scene, frames, 0.1, 0.1)
	}
}

func TestEachVariantsExportMatchesItsPoses(t *testing.T) {
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue {
		require.NoError(t, checks.Value.Set("30")) // each case is a whole export
	}
	t.Parallel()
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Scene(t)
		last := &d.Bindings[len(d.Bindings)-1]
		last.Rebindable = last.Kind == doc.BindingEntity
		set := setOf(d, project.Character{ID: "C", Model: testkit.Pick(t, builtin.Short, builtin.Huge), Scale: testkit.Pick(t, 1, 1.25)})
		set.Only.Mirrored = doc.Some(testkit.Pick(t, true, true, false))
		files, err := tryGenerate(t, set)
		if errors.Is(err, fit.ErrUndersampled) {
			t.Skip(err)
		}
		require.NoError(t, err)
		requirePoses(t, set, files, 0, 0.137, 0.5, 0.811)
	})
}

func TestARecastAndMirroredDuelMatchesItsPoses(t *testing.T) {
	t.Parallel()
	set := setOf(testkit.Open(t, testkit.Path("assets", "examples", "duel.json")))
	set.Only = variant.Filter{Cast: map[string]string{"Binding.Champion": "Golem", "Binding.Challenger": "Pip"}, Mirrored: doc.Some(true)}
	requirePoses(t, set, generate(t, set), 0, 0.137, 0.33, 0.5, 0.61, 0.811)
}

func TestGLTFVariantsMatchTheirPoses(t *testing.T) {
	t.Parallel()
	set := setOf(intro())
	set.Extension = ".glb"
	requirePoses(t, set, generate(t, set), 0, 0.137, 0.5, 1)
}

type index struct {
	Variants []struct {
		Cast      map[string]string
		BMirrored bool
		File      string
	}
	ClipFiles []struct{ File string }
}

func TestReusedWorkChangesNoByte(t *testing.T) {
	set := setOf(intro())
	files := generate(t, set)
	var list index
	require.NoError(t, json.Unmarshal(files["intro.variants.json"], &list))
	require.Len(t, list.Variants, 8)
	assert.Len(t, files, 8+len(list.ClipFiles)+1)
	assert.LessOrEqual(t, len(list.ClipFiles), 8, "two characters in two parts on two sides")
	for _, v := range list.Variants {
		alone := set
		alone.Only = variant.Filter{Cast: v.Cast, Mirrored: doc.Some(v.BMirrored)}
		assert.Equal(t, string(generate(t, alone)[v.File]), string(files[v.File]))
		var export struct {
			Manifest struct {
				Variant doc.Variant
				Files   []string
			}
		}
		require.NoError(t, json.Unmarshal(files[v.File], &export))
		assert.Equal(t, doc.Variant{Cast: v.Cast, Mirrored: v.BMirrored}, export.Manifest.Variant)
		assert.Subset(t, slices.Collect(maps.Keys(files)), export.Manifest.Files)
	}
}

func TestAMirroredExportInLocalSpaceHasItsRestPoses(t *testing.T) {
	set := setOf(intro())
	v := variant.Variant{Mirrored: true}
	scene, err := set.Source.Scene(v)
	require.NoError(t, err)
	var out strings.Builder
	local := doc.ExportSettings{Space: doc.SpaceLocal}
	baked, err := export.Bake(t.Context(), export.Request{Scene: scene, Settings: local, Variant: v.Label()})
	require.NoError(t, err)
	require.NoError(t, baked.Write(t.Context(), &out))
	game := testkit.Play(t, out.String())
	assert.Equal(t, [3]float64{100, 0, 0}, game.Numbers(game.Track("Left", doc.PathLocation), 0))
	assert.Equal(t, [3]float64{0, 180, 0}, game.Numbers(game.Track("Left", doc.PathRotation), 0))
}

func contents(t *testing.T, folder string) map[string]string {
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		files[entry.Name()] = string(data)
	}
	return files
}

func TestAnyCharacterIDGivesASafeName(t *testing.T) {
	var roster []project.Character
	for _, id := range []string{"../up", "a:b", "a?b", "a_b", "CON", "é", "e\u0301", strings.Repeat("長", 200)} {
		roster = append(roster, project.Character{ID: id, Model: builtin.Figure})
	}
	d := intro()
	d.Bindings = d.Bindings[:1]
	set, folder := setOf(d, roster...), t.TempDir()
	set.Only.Mirrored = doc.Some(false)
	_, err := set.Write(t.Context(), folder)
	require.NoError(t, err)
	folded := map[string]bool{}
	for name := range contents(t, folder) {
		assert.Regexp(t, `^intro\.[\pL\pN_.-]+\.json$`, name)
		folded[strings.ToLower(name)] = true
	}
	assert.Len(t, folded, len(roster)+1)
}

func TestOnlyOurOwnOutdatedFilesGo(t *testing.T) {
	set, folder := setOf(intro()), t.TempDir()
	_, err := set.Write(t.Context(), folder)
	require.NoError(t, err)
	const edited, gone, foreign = "intro.Left-Golem.Right-Pip.json", "intro.Left-Golem.Right-Golem.json", "intro.notes.json"
	require.FileExists(t, filepath.Join(folder, gone))
	for _, name := range []string{edited, foreign} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte("mine"), 0o600))
	}
	roster := set.Source.Project.Characters
	set.Source.Project.Characters = roster[:1]
	written, err := set.Write(t.Context(), folder)
	require.NoError(t, err)
	assert.Equal(t, []string{edited}, written.Kept)
	want := map[string]string{edited: "mine", foreign: "mine"}
	for name, data := range generate(t, set) {
		want[name] = string(data)
	}
	require.Equal(t, want, contents(t, folder))

	set.Source.Project.Characters = roster
	_, err = set.Write(t.Context(), folder)
	require.ErrorContains(t, err, edited+" is in the way")
	set.Source.Document = intro()
	set.Source.Document.ID = "Seq.Other"
	_, err = set.Write(t.Context(), folder)
	require.ErrorContains(t, err, `is the index of the sequence "Seq.Intro"`)
	assert.Equal(t, want, contents(t, folder))
}

func TestAFailedOrCancelledRunChangesNothing(t *testing.T) {
	set, folder := setOf(intro()), t.TempDir()
	_, err := set.Write(t.Context(), folder)
	require.NoError(t, err)
	before := contents(t, folder)

	set.Source.Document = intro()
	set.Source.Document.Name = "Changed"
	for _, target := range []string{folder, filepath.Join(folder, "new", "deeper")} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err = set.Write(parallel.WithProgress(ctx, func(float64) { cancel() }), target)
		cancel()
		require.ErrorIs(t, err, context.Canceled)
	}
	set.Source.Project.Characters[1].Model = "missing.glb"
	_, err = set.Write(t.Context(), folder)
	require.ErrorContains(t, err, `the model of "Golem" cannot be used`)
	assert.Equal(t, before, contents(t, folder))
}

func TestTooManyVariantsAreRefusedAtOnce(t *testing.T) {
	var roster []project.Character
	for i := range 101 {
		roster = append(roster, project.Character{ID: fmt.Sprint("C", i), Model: builtin.Figure})
	}
	folder := filepath.Join(t.TempDir(), "out")
	_, err := setOf(intro(), roster...).Write(t.Context(), folder)
	require.ErrorContains(t, err, "there are 20,402 variants, and one export holds at most 20,000")
	assert.NoDirExists(t, folder)
}
