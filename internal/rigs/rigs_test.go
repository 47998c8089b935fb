package rigs_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/rigs"
)

// lacks names what a kind has not declared.
func lacks(k *rigs.Kind) (missing []string) {
	need := func(has bool, what string) {
		if !has {
			missing = append(missing, what)
		}
	}
	need(k.Name != "", "Name")
	need(k.Label != "", "Label")
	need(k.Stage != 0, "Stage")
	need(k.Gizmo != 0, "Gizmo")
	need(k.Mirror != nil, "Mirror")
	need(k.Target == rigs.NoTarget || k.Verb != "", "Verb")
	need(k.Number("weight") != nil, "a call to declare")
	need((k.Stage == rigs.PlaceStage) == (k.Place != nil), "a Place solver exactly in PlaceStage")
	need((k.Stage == rigs.JointStage) == (k.Joints != nil), "a Joints solver exactly in JointStage")
	need(k.Stage != rigs.PlaceStage || k.Effect != 0, "Effect")
	need(k.Stage == rigs.AttachStage || k.Hint != "", "Hint")
	need(k.Stage == rigs.AttachStage || k.Start != nil, "Start")
	for part, members := range map[rigs.Gizmo][]string{rigs.RingGizmo: {"yaw", "pitch", "distance"},
		rigs.FramingGizmo: {"screenX", "screenY"}} {
		for _, member := range members {
			need(!k.Gizmo.Has(part) || k.Number(member) != nil, "the number "+member+" for its gizmo")
		}
	}
	for _, n := range k.Numbers {
		value := n.Get(new(doc.NewRig("", k.Name)))
		need(n.Member != "" && n.Label != "", "a Member and a Label for each number")
		need(n.Min < n.Max && value >= n.Min && value <= n.Max, "bounds that hold the default of "+n.Member)
	}
	return missing
}

func TestEveryKindIsComplete(t *testing.T) {
	numbers := map[string]*rigs.Number{}
	for _, kind := range rigs.All() {
		assert.Empty(t, lacks(kind), "the kind %q lacks these", kind.Name)
		assert.Same(t, kind, rigs.Of(kind.Name), "two kinds are named %q", kind.Name)
		for _, n := range kind.Numbers {
			if first, shared := numbers[strings.ToLower(n.Member)]; shared {
				assert.Same(t, first, n, "%q must use the Number that another kind has for %q", kind.Name, n.Member)
			}
			numbers[strings.ToLower(n.Member)] = n
		}
	}
	assert.Subset(t, lacks(&rigs.Kind{Name: "Bare", Stage: rigs.PlaceStage}), []string{"Label", "Gizmo", "Mirror", "Effect", "Hint", "Start"})
}

func TestSettingANumberLeavesCopiesAlone(t *testing.T) {
	n, rig := &rigs.Number{Member: "size", Default: 3}, doc.Rig{}
	n.Set(&rig, 5)
	other := rig
	n.Set(&other, 3)
	assert.Equal(t, 5.0, n.Get(&rig))
	assert.Equal(t, doc.Rig{}, other)
}

// TestTheManualsRecipeGivesAWorkingKind overlays the source with the manual's example and a joint
// rig, each one file and one line, and runs the checks of testdata/recipe_test.go in the editor.
func TestTheManualsRecipeGivesAWorkingKind(t *testing.T) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	read := func(path string) string {
		data, err := os.ReadFile(filepath.Join(root, path))
		require.NoError(t, err)
		return string(data)
	}
	write := func(text string) string {
		path := filepath.Join(t.TempDir(), "overlay")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	example := regexp.MustCompile("(?s)```go\n(package rigs\n.*?)```").FindStringSubmatch(read("docs/architecture.md"))
	require.NotNil(t, example, "the manual has no example of a kind")
	replace := map[string]string{}
	for path, text := range map[string]string{
		"internal/rigs/bob.go":    example[1],
		"internal/rigs/glance.go": read("internal/rigs/testdata/glance.go"),
		"internal/rigs/list.go":   strings.Replace(read("internal/rigs/list.go"), "[]*Kind{\n", "[]*Kind{\nbob,\nglance,\n", 1),
		"ui/recipe_test.go":       read("internal/rigs/testdata/recipe_test.go"),
	} {
		replace[filepath.Join(root, path)] = write(text)
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	require.NoError(t, err)

	run := exec.CommandContext(t.Context(), "go", "test", "-overlay", write(string(overlay)), "-vet=off", "-v",
		"-run", "^TestRecipe|^TestEveryKindIsComplete$", "./internal/rigs", "./ui")
	run.Dir = root
	out, err := run.CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Equal(t, 3, strings.Count(string(out), "--- PASS"), "%s", out)
}
