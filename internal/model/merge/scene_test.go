package merge_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	mt "cueline/internal/dev/modeltest"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/merge"
)

// scene opens the frozen sample afresh, so that edits may write to its lists.
func scene(t *testing.T, edits ...mt.Edit) *doc.Document {
	d := testkit.Open(t, testkit.Path("testdata", "versions", "2.json"))
	for _, edit := range edits {
		edit(d)
	}
	return d
}

func addClip(id string, start, end int) mt.Edit {
	return func(d *doc.Document) {
		d.Bindings[0].Clips = append(d.Bindings[0].Clips, doc.NewClip(id, "Run", start, end))
	}
}

func animate(trackID, bindingID, path string) mt.Edit {
	return addTrack(doc.NewTrack(trackID, "", doc.TrackProperty, bindingID, path, doc.Keyframe{ID: "K", Value: doc.FloatValue(1)}))
}

func TestClipsRigsAndShotsMergeByIDAndField(t *testing.T) {
	ours := []mt.Edit{addClip("A", 60, 70), func(d *doc.Document) {
		d.Bindings[0].Clips[0].Speed, d.Bindings[1].Rigs[0].Offset.X, d.Shots[0].Name, d.Origin.Location.X = 2, 9, "Open", 0
	}}
	theirs := []mt.Edit{addClip("B", 70, 80), func(d *doc.Document) {
		d.Bindings[0].Clips[0].Loop, d.Bindings[1].Rigs[0].Offset.Y, d.Origin.Location.Y = false, 9, 0
		slices.Reverse(d.Shots)
	}}
	requireClean(t, scene(t, slices.Concat(ours, theirs)...), merged(t, scene(t), scene(t, ours...), scene(t, theirs...)))
}

func TestConflictsOfAScene(t *testing.T) {
	speed := func(speed float64) mt.Edit { return func(d *doc.Document) { d.Bindings[0].Clips[0].Speed = speed } }
	shake := func(seed int) mt.Edit {
		return func(d *doc.Document) {
			d.Bindings[2].Rigs = append(d.Bindings[2].Rigs, doc.Rig{ID: "s", Kind: doc.RigShake, Seed: seed})
		}
	}
	camera := func(entity string) mt.Edit {
		return func(d *doc.Document) {
			d.Bindings = append(d.Bindings, doc.NewBinding("New", doc.BindingCamera, entity))
		}
	}
	for name, c := range map[string]struct {
		ours, theirs []mt.Edit
		want         merge.ConflictType
		holds        string
	}{
		"one field of a clip": {[]mt.Edit{speed(2)}, []mt.Edit{speed(3)}, merge.BothChanged,
			`"Walk.theirs", "animation": "Walking", "startFrame": 0, "endFrame": 60, "speed": 3`},
		"a new rig each": {[]mt.Edit{shake(1)}, []mt.Edit{shake(2), animate("T", "Sword", "Rig.s.degrees")},
			merge.BothAdded, `"Rig.s.theirs.degrees"`},
		"a new camera each": {
			[]mt.Edit{camera("A")}, []mt.Edit{camera("B"), func(d *doc.Document) { d.Shots[0].CameraBindingID = "New" }},
			merge.BothAdded, `"cameraBindingId": "New.theirs"`,
		},
		"a rig deleted and animated": {
			[]mt.Edit{func(d *doc.Document) {
				d.Bindings[1].Rigs = d.Bindings[1].Rigs[:2]
			}}, []mt.Edit{animate("T", "Crane", "Rig.hand.degrees")}, merge.DeletedAndUsed, `"rigId": "hand"`,
		},
		"a binding deleted and aimed at": {
			[]mt.Edit{func(d *doc.Document) { d.Bindings, d.Tracks = slices.Delete(d.Bindings, 2, 3), d.Tracks[1:] }},
			[]mt.Edit{func(d *doc.Document) {
				d.Bindings[1].Rigs[1].TargetBindingID = "Sword"
			}}, merge.DeletedAndUsed, `"entityId": "Sword"`,
		},
		"three clips at once": {[]mt.Edit{addClip("A", 50, 70)}, []mt.Edit{addClip("B", 55, 80)},
			merge.PlaysDifferently, "the clips of Hero: ours plays"},
		"a clip at the old rate": {
			[]mt.Edit{func(d *doc.Document) { d.Rate = doc.NewFrameRate(50) }},
			[]mt.Edit{addClip("B", 70, 80)}, merge.FrameRateChanged, `clip \"B\"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := merged(t, scene(t), scene(t, c.ours...), scene(t, c.theirs...))
			require.Len(t, got.Conflicts, 1)
			assert.Equal(t, c.want, got.Conflicts[0].Type)
			assert.Contains(t, testkit.Encode(t, got.Document), c.holds)
			assert.Equal(t, c.want != merge.PlaysDifferently, engine.Validate(got.Document).Valid())
		})
	}
}

// beats has keys on frames 0, 10, 40, 50, 90 and 100.
func beats(t *testing.T) *doc.Document {
	return testkit.Open(t, testkit.Path("testdata", "cases", "faults", "beats.json"))
}

func retimed(t require.TestingT, d *doc.Document, from, to, length int) *doc.Document {
	d, err := testkit.Retime(d, from, to, length, edit.Refuse)
	require.NoError(t, err)
	return d
}

func TestTwoInsertsOfTimeAreAConflict(t *testing.T) {
	base := beats(t)
	got := merged(t, base, retimed(t, base, 45, 45, 10), retimed(t, base, 95, 95, 10))
	require.Len(t, got.Conflicts, 1)
	assert.Contains(t, got.Conflicts[0].Message,
		"ours moved the end by +10 frames, with all from frame 50 on, and theirs moved the end by +10 frames, with all from frame 100 on")
}

func TestEditsOfTimeMergeCleanlyOnlyIfTheyAreOne(t *testing.T) {
	base := beats(t)
	testkit.Property(t, func(t *rapid.T) {
		shift := rapid.SampledFrom([]int{-3, 5, 10}).Draw(t, "shift")
		side := func() *doc.Document {
			from := rapid.IntRange(0, 94).Draw(t, "from")
			return retimed(t, base, from, from+6, 6+shift)
		}
		ours, theirs := side(), side()
		assert.Equal(t, testkit.Encode(t, ours) == testkit.Encode(t, theirs), len(merged(t, base, ours, theirs).Conflicts) == 0)
	})
}

func TestAKeyLeftBehindByAnInsertIsAConflict(t *testing.T) {
	base := beats(t)
	inserted := retimed(t, base, 45, 45, 10)
	for frame, conflicts := range map[int]int{20: 0, 70: 1} {
		added := mt.Apply(base, mt.AddKey(0, doc.Keyframe{ID: "New", Frame: frame, Value: doc.FloatValue(1)}))
		assert.Len(t, merged(t, base, inserted, added).Conflicts, conflicts)
		assert.Len(t, merged(t, base, added, inserted).Conflicts, conflicts)
	}
	assert.Empty(t, merged(t, base, inserted, mt.Apply(base, mt.SetValue(0, "Key.Beats.4", doc.FloatValue(7)))).Conflicts)
}
