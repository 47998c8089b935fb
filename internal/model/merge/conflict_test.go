package merge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	mt "cueline/internal/dev/modeltest"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/merge"
)

// theirCopy adds a muted copy of track 0 after it, and edits the copy as track 1.
func theirCopy(edits ...mt.Edit) mt.Edit {
	return all(func(d *doc.Document) {
		c := *d.Tracks[0]
		c.ID, c.Name, c.Muted = "T0.theirs", "T0 (theirs)", true
		d.Tracks = slices.Insert(d.Tracks, 1, &c)
	}, all(edits...))
}

func addSpec(id string, x float64) mt.Edit {
	return func(d *doc.Document) {
		d.Specs = append(d.Specs, doc.Spec{ID: id, Mode: doc.ModeCubicBezier, P1: doc.Point{X: x}})
	}
}

func addBinding(id, entity string) mt.Edit {
	return func(d *doc.Document) { d.Bindings = append(d.Bindings, doc.NewBinding(id, doc.BindingEntity, entity)) }
}

func TestConflicts(t *testing.T) {
	x := func(x float64) mt.Edit { return mt.SetValue(0, "b", doc.VectorValue(x, 0, 0)) }
	nothing := func(*doc.Document) {}
	duration := func(n int) mt.Edit { return func(d *doc.Document) { d.Duration = n } }
	parent := func(i int, id string) mt.Edit { return func(d *doc.Document) { d.Bindings[i].Parent = id } }
	dropLastSpec := func(d *doc.Document) { d.Specs = d.Specs[:len(d.Specs)-1] }
	dropB2 := func(d *doc.Document) { d.Bindings = d.Bindings[:2] }
	ownEase := all(addSpec("Ease.b", 0.1), useSpec(0, "b", "Ease.b"))
	dragHandle := func(x float64) mt.Edit { return func(d *doc.Document) { d.Specs[5].P1.X = x } }
	note := func(name, json string) mt.Edit {
		return func(d *doc.Document) { d.Unknown = append(d.Unknown, doc.Member{Name: name, JSON: json}) }
	}
	cut := doc.NewTrack("Cuts", "", doc.TrackCamera, "B0", doc.PathCameraCut, doc.Keyframe{ID: "k", Value: doc.NameValue("B2")})
	toFloats := mt.OnKeys(0, func(keys []doc.Keyframe) []doc.Keyframe {
		for i := range keys {
			keys[i].Value = doc.FloatValue(1)
		}
		return keys
	})
	// Where want is nil, it is one edit after the other.
	for name, c := range map[string]struct {
		base, ours, theirs, want mt.Edit
		says                     []string
	}{
		"one field": {
			ours: x(7), theirs: all(x(8), mt.MoveKey(0, "c", 90)),
			want: all(x(7), mt.MoveKey(0, "c", 90), theirCopy(mt.SetValue(1, "b", doc.VectorValue(8, 0, 0)))),
			says: []string{`BothChanged track "T0", key "b" on frame 50: X was 2; ours made it 7, theirs 8`},
		},
		"one key moved two ways": {
			ours: mt.MoveKey(0, "b", 40), theirs: mt.MoveKey(0, "b", 120),
			want: all(mt.MoveKey(0, "b", 40), theirCopy(mt.MoveKey(1, "b", 120))),
			says: []string{`BothChanged track "T0", key "b" on frame 40: frame was 50; ours made it 40, theirs 120`},
		},
		"a field of the sequence": {
			ours: duration(300), theirs: duration(400), want: duration(300),
			says: []string{`BothChanged sequence "Seq": duration was 200; ours made it 300, theirs 400`},
		},
		"an unknown member": {
			ours: note("by", "1"), theirs: note("by", "2"), want: all(note("by", "1"), note("by.theirs", "2")),
			says: []string{`BothAdded unknown member "by"`},
		},
		"a deleted key": {
			ours: mt.DeleteKey(0, "b"), theirs: x(8), want: x(8),
			says: []string{`DeletedAndEdited track "T0", key "b" on frame 50: ours deleted it and theirs edited it`},
		},
		"a deleted track": {
			ours: x(7), theirs: func(d *doc.Document) { d.Tracks = d.Tracks[1:] }, want: x(7),
			says: []string{`DeletedAndEdited track "T0": theirs deleted it and ours edited it`},
		},
		"a track on a deleted binding": {
			ours: dropB2, theirs: addTrack(mt.Track("T2", "B2")), want: addTrack(mt.Track("T2", "B2")),
			says: []string{`DeletedAndUsed binding "B2": ours deleted it, but track "T2" uses it`},
		},
		"a cut to a deleted camera": {
			ours: addTrack(cut), theirs: dropB2, want: addTrack(cut),
			says: []string{`DeletedAndUsed binding "B2": theirs deleted it, but key "k" of track "Cuts" uses it`},
		},
		"a deleted spec and its curve": {
			base: func(d *doc.Document) { d.Specs[4].CurveID, d.Curves = "C", []doc.Curve{{ID: "C"}} },
			ours: all(dropLastSpec, func(d *doc.Document) {
				d.Curves = nil
			}), theirs: useSpec(1, "a", "Soft"), want: useSpec(1, "a", "Soft"),
			says: []string{`DeletedAndUsed ease "Soft": ours deleted it, but key "a" of track "T1" uses it`, `DeletedAndUsed curve "C"`},
		},
		"one new spec id": {
			ours: all(addSpec("New", 0.1), useSpec(0, "a", "New")), theirs: all(addSpec("New", 0.9), useSpec(0, "c", "New")),
			want: all(addSpec("New", 0.1), addSpec("New.theirs", 0.9), useSpec(0, "a", "New"), useSpec(0, "c", "New.theirs")),
			says: []string{`BothAdded ease "New"`},
		},
		"one new binding id": {
			ours: addBinding("B3", "Cat"), theirs: all(addBinding("B3", "Dog"), addTrack(mt.Track("T2", "B3")), parent(0, "B3")),
			want: all(addBinding("B3", "Cat"), addBinding("B3.theirs", "Dog"), addTrack(mt.Track("T2", "B3.theirs")),
				parent(0, "B3.theirs")),
			says: []string{`BothAdded binding "B3"`},
		},
		"one new key id": {
			ours: mt.AddKey(0, mt.Key("d", 10, 4)), theirs: mt.AddKey(0, mt.Key("d", 70, 5)),
			want: all(theirCopy(mt.AddKey(1, mt.Key("d", 70, 5))), mt.AddKey(0, mt.Key("d", 10, 4))),
			says: []string{`BothAdded track "T0", key "d"`},
		},
		"a key's own ease": {
			base: ownEase, ours: dragHandle(0.2), theirs: dragHandle(0.3),
			want: all(dragHandle(0.2), addSpec("Ease.b.theirs", 0.3), theirCopy(useSpec(1, "b", "Ease.b.theirs"))),
			says: []string{`BothChanged ease "Ease.b": first handle was (0.1, 0); ours made it (0.2, 0), theirs (0.3, 0)`},
		},
		"the ease of a deleted key": {
			base: ownEase, ours: all(mt.DeleteKey(0, "b"), dropLastSpec), theirs: dragHandle(0.3), want: dragHandle(0.3),
			says: []string{`DeletedAndEdited ease "Ease.b"`, `DeletedAndEdited track "T0", key "b"`},
		},
		"two new keys on a frame": {
			ours: mt.AddKey(0, mt.Key("d", 70, 4)), theirs: mt.AddKey(0, mt.Key("e", 70, 5)),
			says: []string{`SameFrame track "T0", key "d" on frame 70: theirs put key "e" on the same frame`},
		},
		"two moved keys on a frame": {
			ours: mt.MoveKey(0, "b", 70), theirs: mt.MoveKey(0, "c", 70),
			says: []string{`SameFrame track "T0", key "b" on frame 70: theirs put key "c" on the same frame`},
		},
		"the rate and a new key": {
			ours: func(d *doc.Document) { d.Rate = doc.NewFrameRate(60) }, theirs: mt.AddKey(1, mt.Key("d", 45, 4)),
			says: []string{`FrameRateChanged track "T1", key "d" on frame 45: theirs put it on frame 45 at 30 fps, but the ` +
				`rate is now 60 fps, where that time is frame 90`},
		},
		"a new track and the rate": {
			ours: addTrack(mt.Track("T2", "B2", mt.Key("k", 10, 0))), theirs: func(d *doc.Document) { d.Rate = doc.NewFrameRate(24) },
			says: []string{`FrameRateChanged track "T2", key "k" on frame 10: ours put it on frame 10 at 30 fps, but the rate ` +
				`is now 24 fps, where that time is frame 8`},
		},
		"a key past a shorter end": {
			ours: duration(120), theirs: mt.AddKey(0, mt.Key("d", 121, 4)),
			says: []string{`PastTheEnd track "T0", key "d" on frame 121: the other side ends the sequence on frame 120`},
		},
		"another type of value": {
			ours: toFloats, theirs: mt.AddKey(0, mt.Key("d", 70, 4)), says: []string{`MixedValueTypes track "T0", key "d"`},
		},
		"each other's parent": {
			ours: parent(0, "B1"), theirs: parent(1, "B0"), says: []string{`ParentLoop binding "B0"`, `ParentLoop binding "B1"`},
		},
		"one item moved two ways": {
			base: addBinding("B3", "E"), ours: orderBindings("B1", "B2", "B0", "B3"), theirs: orderBindings("B1", "B2", "B3", "B0"),
			want: orderBindings("B1", "B2", "B0", "B3"),
			says: []string{`BothReordered bindings: the two sides put them in different orders; ours is kept, and theirs was ` +
				`["B1", "B2", "B3", "B0"]`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if c.base == nil {
				c.base = nothing
			}
			if c.want == nil {
				c.want = all(c.ours, c.theirs)
			}
			base := mt.Apply(mt.Shot(), c.base)
			got := merged(t, base, mt.Apply(base, c.ours), mt.Apply(base, c.theirs))
			require.Len(t, got.Conflicts, len(c.says))
			settled := mt.Apply(got.Document)
			for i, conflict := range got.Conflicts {
				assert.Contains(t, string(conflict.Type)+" "+conflict.Message, c.says[i])
				at := slices.IndexFunc(settled.Markers, func(m doc.Marker) bool { return m.Name == "Conflict: "+conflict.Message })
				require.GreaterOrEqual(t, at, 0, "no marker")
				assert.Equal(t, min(conflict.Frame, settled.Duration), settled.Markers[at].Frame)
				settled.Markers = slices.Delete(settled.Markers, at, at+1)
			}
			assert.Equal(t, testkit.Encode(t, mt.Apply(base, c.want)), testkit.Encode(t, settled))
		})
	}
}

func TestADenseClashMakesFewMarkers(t *testing.T) {
	theirs := mt.Apply(mt.Dense(1, 1000, -1), mt.OnKeys(0, func(keys []doc.Keyframe) []doc.Keyframe {
		for i := range keys {
			keys[i].Value = doc.VectorValue(-2, 0, 0)
		}
		return keys
	}))
	got := merged(t, mt.Dense(1, 1000, -1), mt.Dense(1, 1000, 0), theirs)
	assert.Len(t, got.Conflicts, 100)
	require.Len(t, got.Document.Markers, 10)
	assert.True(t, strings.HasPrefix(got.Document.Markers[9].Name, merge.MarkerPrefix))
	assert.Contains(t, got.Document.Markers[9].Name, "and 90 more")
}

func TestASecondConflictTakesFreshIDs(t *testing.T) {
	d := mt.Shot()
	for _, frame := range []int{10, 20} {
		d = merged(t, d, mt.Apply(d, mt.MoveKey(0, "a", frame)), mt.Apply(d, mt.MoveKey(0, "a", frame+1))).Document
	}
	assert.Equal(t, []string{"T0.theirs.2", "T0.theirs"}, []string{d.Tracks[1].ID, d.Tracks[2].ID})
	assert.Equal(t, []string{"Conflict.1", "Conflict.1.2"}, []string{d.Markers[0].ID, d.Markers[1].ID})
}
