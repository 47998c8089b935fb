package ui

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/assets"
	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/cast"
	"cueline/internal/model/diff"
	"cueline/internal/model/merge"
	"cueline/internal/pose"
	"cueline/ui/internal/form"
)

func TestRecipeOfAPlaceRig(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("file.new", "binding.add-entity")
	r.enter(r.field(), "Buoy")
	binding := r.session.SelectedBinding()

	// Add Rig, and the inspector.
	r.do("rig.add-bob")
	assert.True(t, slices.ContainsFunc(r.commands.PopUp(addRigMenu).Items, func(item *fyne.MenuItem) bool { return item.Label == "Bob" }))
	base := r.document()
	require.Equal(t, doc.RigKind("Bob"), base.Bindings[binding].Rigs[0].Kind)
	entries := r.layout.inspector.Form().Entries()
	i := slices.IndexFunc(entries, func(e *form.Entry) bool { return e.Text == "25" })
	require.GreaterOrEqual(t, i, 0, "the inspector shows the height")
	r.enter(entries[i], "40")
	edited := r.document()

	// The file, the validator and the schema.
	text := testkit.Encode(t, edited)
	require.Contains(t, text, `"height": 40`)
	assert.Equal(t, edited.Bindings, testkit.Decode(t, text).Bindings)
	assert.Empty(t, slices.Collect(engine.Validate(testkit.Decode(t, text)).All()))
	tooHigh := strings.Replace(text, `"height": 40`, `"height": 501`, 1)
	assert.False(t, engine.Validate(testkit.Decode(t, tooHigh)).Valid())
	schema, err := jsonschema.UnmarshalJSON(bytes.NewReader(assets.Schema))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("schema.json", schema))
	for file, valid := range map[string]bool{text: true, tooHigh: false} {
		parsed, err := jsonschema.UnmarshalJSON(strings.NewReader(file))
		require.NoError(t, err)
		assert.Equal(t, valid, compiler.MustCompile("schema.json").Validate(parsed) == nil)
	}

	// Diff and merge.
	changes, err := diff.Documents(t.Context(), base, edited)
	require.NoError(t, err)
	require.Len(t, changes, 1)
	assert.Regexp(t, `height.*25.*40`, string(changes[0].AppendWords(nil)))
	halved, err := cast.ChangeRig(base, binding, 0, func(rig *doc.Rig) { rig.Weight = 0.5 })
	require.NoError(t, err)
	merged, err := merge.Documents(t.Context(), base, halved, edited)
	require.NoError(t, err)
	assert.Empty(t, merged.Conflicts)

	// Export: half of 40 cm, at the top of the sine.
	d := merged.Document
	runtime := testkit.Play(t, testkit.Encode(t, testkit.Export(t, d)))
	location := runtime.Track(d.Bindings[binding].ID, doc.PathLocation)
	require.NotNil(t, location)
	rise := runtime.Numbers(location, d.Rate.Frames(0.5))[2] - d.Bindings[binding].RestPose().Location.Z
	assert.InDelta(t, 20, rise, 0.2)
}

func TestRecipeOfJointRigsThatFollowEachOther(t *testing.T) {
	d := doc.New(doc.NewSequence("S", "", 30, 100))
	for i, id := range []string{"A", "B"} {
		b := doc.NewBinding(id, doc.BindingEntity, id)
		b.Model, b.Rest = builtin.Figure, new(doc.DefaultPose())
		b.Rest.Location.X = 300 * float64(i)
		d.Bindings = append(d.Bindings, b)
	}
	poserOf := func(d *doc.Document) *pose.Poser { return pose.Compile(engine.Compile(d), pose.Files("")).Poser() }
	before := poserOf(d)
	for i, other := range []string{"B", "A"} {
		var err error
		d, err = cast.Stage{Poser: poserOf(d)}.AddRig(i, "Glance", cast.Target{BindingID: other, Node: "head"})
		require.NoError(t, err)
	}
	assert.True(t, engine.Validate(d).Valid(), "that is no loop")
	after := poserOf(d)
	for i := range d.Bindings {
		from, _ := before.Node(i, "head", after.Scene().Frame(0))
		to, _ := after.Node(i, "head", after.Scene().Frame(0))
		trace := from.Axes.Transpose().Mul3(to.Axes).Trace()
		assert.InDelta(t, 30, math.Acos((trace-1)/2)*180/math.Pi, 1e-6, "each sees the other's head unmoved, 300 cm away")
	}
}
