package variant_test

import (
	"bytes"
	"context"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/posing"
	"cueline/internal/model/diff"
	"cueline/internal/model/merge"
	"cueline/internal/model/override"
	"cueline/internal/project"
	"cueline/internal/variant"
	"cueline/persistence"
)

func changes(t require.TestingT, a, b *doc.Document) (lines []string) {
	found, err := diff.Documents(context.Background(), a, b)
	require.NoError(t, err)
	for _, c := range found {
		lines = append(lines, c.String())
	}
	return lines
}

// edited returns the authored document after an edit of one of its variants.
func edited(t *testing.T, s variant.Source, v variant.Variant, change func(*doc.Document) (*doc.Document, error)) (*doc.Document, error) {
	shown, err := s.Show(v, nil)
	require.NoError(t, err)
	d, err := change(shown.Document)
	require.NoError(t, err)
	d, _, err = shown.Lift(d)
	return d, err
}

func withOverrides(t require.TestingT) *doc.Document {
	d := handOver()
	for item, o := range map[override.Item]doc.Override{
		{BindingID: "Camera", RigID: "LookAt"}:     {BindingID: "Hero", Member: "screenX", Value: doc.FloatValue(0.5)},
		{BindingID: "Hero", ClipID: "Strike"}:      {Member: "outSeconds", Value: doc.FloatValue(0.5)},
		{Key: doc.KeyRef{Track: "Ah", Key: "Ah1"}}: {Member: "value", Value: doc.FloatValue(0.25)},
	} {
		var err error
		o.CharacterID = "Giant"
		d, err = override.Set(d, item, o)
		require.NoError(t, err)
	}
	return d
}

func TestAnOverrideHoldsForItsCharacterInItsPartAndTakesTheEditsMadeThere(t *testing.T) {
	s := sourceOf(withOverrides(t), giant, imp)
	values := func(v variant.Variant) []float64 {
		d := sceneOf(t, s, v).Program().Document()
		return []float64{d.Bindings[3].Rigs[0].ScreenX, d.Bindings[0].Clips[0].OutSeconds.Or(-1), d.Tracks[1].Keys.At(1).Value.Float()}
	}
	mirrored := variant.Variant{Cast: hero("Giant").Cast, Mirrored: true}
	assert.Equal(t, []float64{0.5, 0.5, 0.25}, values(hero("Giant")))
	assert.Equal(t, []float64{-0.5, 0.5, 0.25}, values(mirrored))
	assert.Equal(t, []float64{0, -1, 1}, values(hero("Imp").With("Rival", "Giant")))

	var err error
	s.Document, err = edited(t, s, mirrored, func(d *doc.Document) (*doc.Document, error) {
		b := d.Bindings[3]
		b.Rigs = slices.Clone(b.Rigs)
		b.Rigs[0].ScreenX, b.Rigs[0].ScreenY = -0.75, 0.125
		return edit.UpdateBinding(d, 3, b)
	})
	require.NoError(t, err)
	assert.Equal(t, []float64{0.75, 0.5, 0.25}, values(hero("Giant")))
	assert.Equal(t, []float64{0, -1, 1}, values(hero("Imp")))
	assert.InDelta(t, 0.125, s.Document.Bindings[3].Rigs[0].ScreenY, 0)
}

func TestAKeyOnACharactersJointIsStoredForTheAuthoredOne(t *testing.T) {
	for _, c := range publicCharacters(t) {
		s, want := sourceOf(handOver(), c), doc.RotatorValue(15, -30, 5)
		v := variant.Variant{Cast: hero(c.ID).Cast, Mirrored: true}
		var err error
		s.Document, err = edited(t, s, v, func(d *doc.Document) (*doc.Document, error) {
			d, _, err := edit.SetKey(d, "Head", 40, want)
			return d, err
		})
		require.NoError(t, err)
		assert.Len(t, changes(t, handOver(), s.Document), 1, c.ID)
		got := sceneOf(t, s, v).Program().Document().Tracks[0].Keys.At(2).Value.Channels()
		assert.InDeltaSlice(t, new(want.Channels())[:], got[:], 1e-4, c.ID)
	}
}

func TestTheCharactersModelCannotBeEditedIntoTheFile(t *testing.T) {
	_, err := edited(t, sourceOf(handOver(), giant), hero("Giant"), func(d *doc.Document) (*doc.Document, error) {
		b := d.Bindings[0]
		b.HiddenNodes = []string{"head"}
		return edit.UpdateBinding(d, 0, b)
	})
	assert.ErrorContains(t, err, "The Giant plays Hero, so its entity, model, parts and joints are the roster's")
}

func TestAnyEditOfAVariantLeavesAFileThatShowsItAndHasNoCharacterInIt(t *testing.T) {
	roster := []project.Character{giant, imp}
	testkit.Property(t, func(t *rapid.T) {
		s := sourceOf(withOverrides(t), roster...)
		s.Document.Curves = []doc.Curve{{ID: "Line", Points: []doc.CurvePoint{{}, {X: 1, Y: 1}}}}
		v := hero(testkit.Pick(t, "Giant", "Imp", "")).With("Rival", testkit.Pick(t, "Giant", ""))
		v.Mirrored = testkit.Pick(t, false, true)
		shown, err := s.Show(v, nil)
		require.NoError(t, err)
		untouched, _, err := shown.Lift(shown.Document.Clone())
		require.NoError(t, err)
		require.Same(t, s.Document, untouched)

		name, d, err := testkit.SceneEdit(t, shown.Document)
		if err != nil || !engine.Validate(d).Valid() {
			return
		}
		if s.Document, v, err = shown.Lift(d); err != nil {
			require.ErrorContains(t, err, "are the roster's", name)
			return
		}
		var file bytes.Buffer
		require.NoError(t, persistence.Encode(context.Background(), &file, s.Document))
		require.NotRegexp(t, "cueline:huge|cueline:short|Actor.Giant", file.String(), name)
		s.Document, err = persistence.Decode(context.Background(), "", file.Bytes())
		require.NoError(t, err)
		again, err := s.Apply(v)
		require.NoError(t, err)
		if name == "attach" {
			return // a new holder's scale is taken out only once the variant is made again
		}
		want, got := poserOf(d, builtins), poserOf(again, builtins)
		for i := range d.Bindings {
			for _, frame := range []float64{0, 17, 45} {
				a, b := want.Pose(i, want.Scene().Frame(frame)), got.Pose(i, got.Scene().Frame(frame))
				require.InDeltaSlice(t, new(a.Matrix())[:], new(b.Matrix())[:], 1e-3, "%s: %s on frame %g", name, d.Bindings[i].ID, frame)
			}
		}
	})
}

func TestOverridesAreSavedAndFollowEdits(t *testing.T) {
	d := withOverrides(t)
	var file bytes.Buffer
	require.NoError(t, persistence.Encode(t.Context(), &file, d))
	assert.Contains(t, file.String(), `"version": 3`)
	assert.Contains(t, file.String(), `"overrides": [{"characterId": "Giant", "member": "value", "value": 0.25}]`)
	read, err := persistence.Decode(t.Context(), "", file.Bytes())
	require.NoError(t, err)
	assert.Empty(t, changes(t, d, read))
	assert.Len(t, changes(t, handOver(), d), 3)

	b := d.Bindings[0]
	b.ID = "Lead"
	renamed, err := edit.UpdateBinding(d, 0, b)
	require.NoError(t, err)
	assert.Equal(t, "Lead", renamed.Bindings[3].Rigs[0].Overrides[0].BindingID)

	d, err = override.Set(d, override.Item{BindingID: "Hero", ClipID: "Strike"},
		doc.Override{BindingID: "Rival", CharacterID: "Imp", Member: "speed", Value: doc.FloatValue(3)})
	require.NoError(t, err)
	slower, err := testkit.Retime(d, 0, 40, 80, edit.Refuse)
	require.NoError(t, err)
	assert.Equal(t, doc.FloatValue(1.5), slower.Bindings[0].Clips[0].Overrides[1].Value)
	alone, err := edit.DeleteBindings(d, []int{1})
	require.NoError(t, err)
	assert.Len(t, override.All(alone), 3)

	d, err = override.Set(d, override.Item{Key: doc.KeyRef{Track: "Head", Key: "Head1"}},
		doc.Override{CharacterID: "Imp", Member: "roll", Value: doc.FloatValue(3)})
	require.NoError(t, err)
	split, ids, err := edit.SplitChannels(d, "Head")
	require.NoError(t, err)
	assert.True(t, engine.Validate(split).Valid())
	joined, _, err := edit.JoinChannels(split, ids[0])
	require.NoError(t, err)
	assert.Equal(t, override.All(d), override.All(joined))
}

func TestAWrongOverrideIsAnError(t *testing.T) {
	for want, o := range map[string]doc.Override{
		`is of "sped", which is none of`:                   {CharacterID: "A", Member: "sped", Value: doc.FloatValue(1)},
		`needs a Float value for speed`:                    {CharacterID: "A", Member: "speed", Value: doc.BoolValue(true)},
		`with its overrides for "A" has the speed -1`:      {CharacterID: "A", Member: "speed", Value: doc.FloatValue(-1)},
		`override for "A" as "Ghost", which does not exis`: {CharacterID: "A", BindingID: "Ghost", Member: "speed", Value: doc.FloatValue(1)},
	} {
		d := handOver()
		d.Bindings[0].Clips[0].Overrides = []doc.Override{o}
		issues := slices.Collect(engine.Validate(d).All())
		require.Len(t, issues, 1, want)
		assert.Equal(t, engine.InvalidOverride, issues[0].Type)
		assert.Contains(t, issues[0].Message, want)
	}
}

func TestAPoseOfACharacterHoldsOnceItIsCarriedBack(t *testing.T) {
	for _, c := range publicCharacters(t) {
		for _, split := range []bool{false, true} {
			s, v := sourceOf(handOver(), c), variant.Variant{Cast: hero(c.ID).Cast, Mirrored: split}
			if split {
				s.Document, _, _ = edit.SplitChannels(s.Document, "Head")
			}
			joints := []string{"@head", "@leftUpperArm", "@rightIndexProximal"}
			var posed *doc.Document
			var err error
			s.Document, err = edited(t, s, v, func(d *doc.Document) (_ *doc.Document, err error) {
				poser := poserOf(d, builtins)
				body := posing.Take(poser, 0, poser.Scene().Frame(10))
				body.AutoKey = true
				posed, _, err = body.Edit(d, func(change *posing.Change) {
					for _, joint := range joints {
						if node, found := body.Model.Node(joint); found {
							change.Rotate(node, mgl64.QuatRotate(0.5, mgl64.Vec3{0.6, 0, 0.8}))
						}
					}
				})
				return posed, err
			})
			require.NoError(t, err, c.ID)
			assert.Empty(t, poserOf(s.Document, builtins).Scene().Blockers(), c.ID)
			want, got := poserOf(posed, builtins), sceneOf(t, s, v).Poser()
			for _, joint := range joints {
				if a, found := want.Node(0, joint, want.Scene().Frame(10)); found {
					b, _ := got.Node(0, joint, want.Scene().Frame(10))
					assert.InDelta(t, 0, degreesBetween(rotationOf(a), rotationOf(b)), 0.1, "%s of %s, split %v", joint, c.ID, split)
				}
			}
		}
	}
}

func TestOverridesForDifferentCharactersMerge(t *testing.T) {
	with := func(d *doc.Document, character string) *doc.Document {
		d, err := override.Set(d, override.Item{Key: doc.KeyRef{Track: "Ah", Key: "Ah1"}},
			doc.Override{CharacterID: character, Member: "value", Value: doc.FloatValue(0.5)})
		require.NoError(t, err)
		return d
	}
	base := handOver()
	merged, err := merge.Documents(t.Context(), base, with(base, "Giant"), with(base, "Imp"))
	require.NoError(t, err)
	assert.Empty(t, merged.Conflicts)
	assert.Empty(t, changes(t, with(with(base, "Giant"), "Imp"), merged.Document))
}
