package refs_test

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	mt "cueline/internal/dev/modeltest"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/refs"
)

// namesNothing lists the strings of the model that name no part of the document and no file.
var namesNothing = strings.Fields(`ID Name Tags
	Bindings.ID Bindings.Kind Bindings.EntityID Bindings.ComponentID Bindings.ClassPath Bindings.Path Bindings.HiddenNodes
	Bindings.Joints.Node Bindings.StandIn Bindings.FocusNode
	Bindings.Clips.ID Bindings.Clips.Animation Bindings.Clips.MaskNode Bindings.Clips.RootMotion
	Bindings.Rigs.ID Bindings.Rigs.Kind Bindings.Rigs.ShotSize Bindings.Rigs.TargetNode Bindings.Rigs.Node
	Tracks.ID Tracks.Name Tracks.Type Tracks.Channel Tracks.Keys.ID
	Waivers.ID Waivers.Type Waivers.ShotID Waivers.ItemID Waivers.Cast.CharacterID Waivers.Languages Waivers.Reason
	Specs.ID Specs.Path Specs.Mode Curves.ID Markers.ID Markers.Name Markers.Kind Shots.ID Shots.Name Export.Space`)

// A string added to package doc fails here until it is visited, or listed above.
func TestEveryStringOfTheModelIsClassed(t *testing.T) {
	d := mt.Known()
	d.Tracks[0].Path = doc.RigPropertyPath(d.Tracks[0].Path, "yaw")
	visited := map[string]bool{}
	for r := range refs.All(d, ^refs.Role(0)) {
		visited[r.To] = true
	}
	for _, path := range mt.StringPaths() {
		name := strings.TrimPrefix(strings.TrimPrefix(path, ".Sequence"), ".")
		assert.NotEqual(t, slices.Contains(namesNothing, name), visited[path+"=1"], "%s must be visited or listed, and not both", name)
	}
}

func TestRewritingChangesEachUseAndNotTheOriginal(t *testing.T) {
	d := mt.Known()
	out := refs.Rewriter{Roles: ^refs.Role(0), To: func(r refs.Ref) string { return r.To + "!" }}.Document(d)
	assert.True(t, reflect.DeepEqual(mt.Known(), d))
	uses := slices.Collect(refs.All(out, ^refs.Role(0)))
	assert.Len(t, uses, 15)
	for _, r := range uses {
		assert.True(t, strings.HasSuffix(r.To, "=1!"), r.User)
	}
}

func TestValuesKeepTheirType(t *testing.T) {
	d := testkit.OneTrack([]int{0, 1, 2}, doc.StringValue("A"), doc.NameValue("A"), doc.NameValue("B"))
	assert.Same(t, d.Tracks[0], refs.Rename(d, refs.Bindings, "A", "C").Tracks[0], "only a cut names a camera")
	d.Tracks[0].Path = doc.PathCameraCut
	keys := refs.Rename(d, refs.Bindings, "A", "C").Tracks[0].Keys
	assert.Equal(t, []doc.Value{doc.StringValue("C"), doc.NameValue("C"), doc.NameValue("B")},
		[]doc.Value{keys.At(0).Value, keys.At(1).Value, keys.At(2).Value})
}

func TestRenamingARigKeepsItsEases(t *testing.T) {
	d := testkit.Open(t, testkit.Path("testdata", "versions", "2.json"))
	d.Specs = []doc.Spec{{ID: "Hold", Path: "Rig.arm.yaw", Mode: doc.ModeStep}}
	other := *d.Tracks[1]
	other.BindingID = "Hero"
	for _, d := range []*doc.Document{d, d.WithTrack(0, &other)} {
		out := refs.RenameRig(d, "Crane", "arm", "big.arm")
		assert.Same(t, d.Tracks[0], out.Tracks[0])
		assert.Equal(t, "Rig.big.arm.yaw", out.Tracks[1].Path)
		assert.Equal(t, doc.ModeStep, engine.NewResolver(out).Spec("", "Rig.big.arm.yaw").Mode)
		assert.Equal(t, engine.NewResolver(d).Spec("", d.Tracks[0].Path), engine.NewResolver(out).Spec("", d.Tracks[0].Path))
	}
}

func TestRebaseKeepsTheFilesThatAreNamed(t *testing.T) {
	d := testkit.OneTrack([]int{0, 1, 2, 3}, doc.StringValue(`sound\a.wav`), doc.StringValue("/Game/Hit.Hit"),
		doc.NameValue("Cue_Hit"), doc.StringValue(`C:\a.wav`))
	d.Tracks[0].Type = doc.TrackAudio
	d.Bindings[0].Model, d.Bindings[0].Clips = "../m.glb", []doc.Clip{{Source: "cut/2/n.glb"}, {}}
	out, err := refs.Rebase(d, "work", "work/cut/2")
	require.NoError(t, err)
	var files []string
	for r := range refs.All(out, refs.Files) {
		files = append(files, r.To)
	}
	assert.Equal(t, []string{"../../../m.glb", "n.glb", "../../sound/a.wav", "/Game/Hit.Hit", "Cue_Hit", `C:\a.wav`}, files)
}

func TestLoopsAreThoseThatASlowSearchFinds(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		const n = 6
		var d doc.Document
		var reaches [n][n]bool
		for i := range n {
			b := doc.Binding{ID: strconv.Itoa(i)}
			for _, to := range rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 2).Draw(t, "uses") {
				reaches[i][to] = true
				if b.Parent == "" {
					b.Parent = strconv.Itoa(to)
				} else {
					b.Rigs = append(b.Rigs, doc.Rig{TargetBindingID: strconv.Itoa(to)})
				}
			}
			d.Bindings = append(d.Bindings, b)
		}
		var want []string
		for step := range n * n * n {
			via, from, to := step/n/n, step/n%n, step%n
			reaches[from][to] = reaches[from][to] || reaches[from][via] && reaches[via][to]
		}
		for i := range n {
			if reaches[i][i] {
				want = append(want, strconv.Itoa(i))
			}
		}
		assert.Equal(t, want, slices.Sorted(maps.Keys(refs.Loops(&d, refs.Bindings))))
	})
}
