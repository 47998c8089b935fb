package merge_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	mt "cueline/internal/dev/modeltest"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/merge"
)

func merged(t require.TestingT, base, ours, theirs *doc.Document) merge.Result {
	result, err := merge.Documents(context.Background(), base, ours, theirs)
	require.NoError(t, err)
	return result
}

func requireClean(t require.TestingT, want *doc.Document, got merge.Result) {
	require.Empty(t, got.Conflicts)
	require.Equal(t, testkit.Encode(t, want), testkit.Encode(t, got.Document))
}

func all(edits ...mt.Edit) mt.Edit {
	return func(d *doc.Document) { *d = *mt.Apply(d, edits...) }
}

func addTrack(t *doc.Track) mt.Edit { return func(d *doc.Document) { d.Tracks = append(d.Tracks, t) } }

func useSpec(track int, key, spec string) mt.Edit {
	return mt.OnKey(track, key, func(k *doc.Keyframe) { k.InterpolationID = spec })
}

func orderBindings(order ...string) mt.Edit {
	return func(d *doc.Document) {
		slices.SortFunc(d.Bindings, func(a, b doc.Binding) int { return slices.Index(order, a.ID) - slices.Index(order, b.ID) })
	}
}

func TestEditsThatMergeCleanly(t *testing.T) {
	x, z := mt.SetValue(0, "b", doc.VectorValue(7, 0, 0)), mt.SetValue(0, "b", doc.VectorValue(2, 0, 9))
	member := func(name string) mt.Edit {
		return func(d *doc.Document) { d.Unknown = append(d.Unknown, doc.Member{Name: name, JSON: "1"}) }
	}
	tag := func(tag string) mt.Edit { return func(d *doc.Document) { d.Tags = append(d.Tags, tag) } }
	rate := func(d *doc.Document) { d.Rate = doc.NewFrameRate(60) }
	// Where want is nil, it is one edit after the other.
	for name, c := range map[string]struct{ ours, theirs, want mt.Edit }{
		"different keys":            {ours: x, theirs: mt.MoveKey(0, "c", 90)},
		"frame and value of a key":  {ours: x, theirs: mt.MoveKey(0, "b", 120)},
		"channels of a key":         {x, z, mt.SetValue(0, "b", doc.VectorValue(7, 0, 9))},
		"the same edit":             {x, x, x},
		"the same deletion":         {mt.DeleteKey(0, "a"), mt.DeleteKey(0, "a"), mt.DeleteKey(0, "a")},
		"new keys in one gap":       {ours: mt.AddKey(0, mt.Key("d", 30, 4)), theirs: mt.AddKey(0, mt.Key("e", 20, 5))},
		"keys that pass each other": {ours: mt.MoveKey(0, "a", 40), theirs: mt.MoveKey(0, "b", 30)},
		"a key on a freed frame":    {ours: mt.DeleteKey(0, "b"), theirs: mt.MoveKey(0, "c", 60)},
		"a track and its keys":      {ours: func(d *doc.Document) { d.Tracks[0].Name = "Walk" }, theirs: x},
		"two new tracks":            {ours: addTrack(mt.Track("T2", "B0")), theirs: addTrack(mt.Track("T3", "B0"))},
		"order and an edit":         {ours: x, theirs: func(d *doc.Document) { slices.Reverse(d.Tracks) }},
		"two handles of an ease": {ours: func(d *doc.Document) { d.Specs[4].P1.X = 0.2 },
			theirs: func(d *doc.Document) { d.Specs[4].P2.X = 0.8 }},
		"tags":                    {ours: tag("A"), theirs: tag("B")},
		"unknown members":         {ours: member("a"), theirs: member("b")},
		"the rate and a value":    {ours: rate, theirs: x},
		"a shorter end that fits": {ours: func(d *doc.Document) { d.Duration = 150 }, theirs: mt.MoveKey(0, "c", 150)},
		"an unused binding":       {ours: func(d *doc.Document) { d.Bindings = d.Bindings[:2] }, theirs: addTrack(mt.Track("T2", "B0"))},
	} {
		t.Run(name, func(t *testing.T) {
			if c.want == nil {
				c.want = all(c.ours, c.theirs)
			}
			base := mt.Shot()
			ours, theirs, want := mt.Apply(base, c.ours), mt.Apply(base, c.theirs), mt.Apply(base, c.want)
			requireClean(t, want, merged(t, base, ours, theirs))
			requireClean(t, want, merged(t, base, theirs, ours))
		})
	}
}

func TestBothSidesMovesAreKept(t *testing.T) {
	base := mt.Apply(mt.Shot(), func(d *doc.Document) {
		d.Bindings = append(d.Bindings, doc.Binding{ID: "B3"}, doc.Binding{ID: "B4"}, doc.Binding{ID: "B5"})
	})
	ours := mt.Apply(base, orderBindings("B1", "B2", "B3", "B0", "B4", "B5"))
	theirs := mt.Apply(base, orderBindings("B0", "B1", "B5", "B2", "B3", "B4"))
	requireClean(t, mt.Apply(base, orderBindings("B1", "B5", "B2", "B3", "B0", "B4")), merged(t, base, ours, theirs))
}

func TestUnsortedKeysStayAsTheyAre(t *testing.T) {
	reverse := mt.OnKeys(0, func(keys []doc.Keyframe) []doc.Keyframe { slices.Reverse(keys); return keys })
	edit := func(i int) mt.Edit {
		return mt.OnKeys(0, func(keys []doc.Keyframe) []doc.Keyframe { keys[i].Value = doc.VectorValue(9, 9, 9); return keys })
	}
	base := mt.Apply(mt.Shot(), reverse)
	requireClean(t, mt.Apply(base, edit(0), edit(1)), merged(t, base, mt.Apply(base, edit(0)), mt.Apply(base, edit(1))))
	requireClean(t, mt.Apply(base, edit(0), reverse), merged(t, base, mt.Apply(base, edit(0)), mt.Apply(base, reverse)))
}

func TestKeysWithRepeatedIDsMergeByContent(t *testing.T) {
	for _, id := range []string{"", "same"} {
		with := func(keys ...doc.Keyframe) *doc.Document {
			return mt.Apply(mt.Shot(), func(d *doc.Document) { d.Tracks[0] = mt.Track("T0", "B0", keys...) })
		}
		first, second, third, edited := mt.Key(id, 0, 1), mt.Key(id, 10, 2), mt.Key(id, 20, 3), mt.Key(id, 10, 8)
		requireClean(t, with(edited, third), merged(t, with(first, second, third), with(second, third), with(first, edited, third)))
	}
}

func TestUntouchedTracksKeepTheirAddress(t *testing.T) {
	ours := mt.Shot()
	got := merged(t, mt.Shot(), ours, mt.Apply(mt.Shot(), mt.MoveKey(0, "a", 5)))
	assert.Same(t, ours.Tracks[1], got.Document.Tracks[1])
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := merge.Documents(ctx, mt.Shot(), mt.Shot(), mt.Shot())
	assert.ErrorIs(t, err, context.Canceled)
}

// BenchmarkMerge merges two sides that each changed another tenth of every track's keys.
func BenchmarkMerge(b *testing.B) {
	for _, size := range mt.DenseSizes {
		b.Run(fmt.Sprintf("%dx%d", size.Tracks, size.Keys), func(b *testing.B) {
			base, ours, theirs := mt.Dense(size.Tracks, size.Keys, -1), mt.Dense(size.Tracks, size.Keys, 0),
				mt.Dense(size.Tracks, size.Keys, 1)
			b.ReportAllocs()
			for b.Loop() {
				require.Empty(b, merged(b, base, ours, theirs).Conflicts)
			}
		})
	}
}
