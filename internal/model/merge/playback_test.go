package merge_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/merge"
	"cueline/internal/model/query"
)

func sceneFault(t *testing.T, name, version string) *doc.Document {
	return testkit.Open(t, testkit.Path("testdata", "cases", "scene-faults", "merge", name, version+".json"))
}

func TestMergesThatWouldPlayWronglyConflict(t *testing.T) {
	for name, frame := range map[string]int{
		"lines-overlap": 101, "insert-vs-clip": 150, "both-split-same-shot": 50, "split-vs-camera": 50, "attach-same-frame": 50,
	} {
		base, ours, theirs := sceneFault(t, name, "base"), sceneFault(t, name, "ours"), sceneFault(t, name, "theirs")
		for _, got := range []merge.Result{merged(t, base, ours, theirs), merged(t, base, theirs, ours)} {
			if assert.Len(t, got.Conflicts, 1, name) {
				marker := doc.Marker{ID: "Conflict.1", Name: merge.MarkerPrefix + got.Conflicts[0].Message, Frame: frame}
				assert.Equal(t, []doc.Marker{marker}, got.Document.Markers)
			}
		}
	}
}

type change func(d *doc.Document) (*doc.Document, error)

func only[T any](d *doc.Document, _ T, err error) (*doc.Document, error) { return d, err }

func addLine(start, end int) change {
	return func(d *doc.Document) (*doc.Document, error) {
		return only(edit.AddLine(d, edit.Line{BindingID: "Hero", Start: start, End: end, Text: fmt.Sprint("Line ", start)}))
	}
}

func setLine(with func(l *edit.Line)) change {
	return func(d *doc.Document) (*doc.Document, error) {
		old := testkit.Lines(d)[0]
		l := old
		with(&l)
		return only(edit.SetLine(d, old, l))
	}
}

func putClip(binding, start, end int) change {
	return func(d *doc.Document) (*doc.Document, error) {
		return only(edit.AddClip(d, binding, doc.NewClip("", fmt.Sprint("Move", start), start, end)))
	}
}

func setWalk(with func(c *doc.Clip)) change {
	return func(d *doc.Document) (*doc.Document, error) {
		c := d.Bindings[0].Clips[0]
		with(&c)
		return edit.SetClip(d, 0, c)
	}
}

func setRigs(with func(rigs []doc.Rig) []doc.Rig) change {
	return func(d *doc.Document) (*doc.Document, error) {
		b := d.Bindings[2]
		b.Rigs = with(slices.Clone(b.Rigs))
		return edit.UpdateBinding(d, 2, b)
	}
}

func attach(frame int, target string) change {
	rig := doc.Rig{ID: fmt.Sprint("At", frame), Kind: doc.RigAttach, StartFrame: frame, TargetBindingID: target}
	return setRigs(func(rigs []doc.Rig) []doc.Rig { return append(rigs, rig) })
}

func moveEvent(track, key string, by int) change {
	return func(d *doc.Document) (*doc.Document, error) {
		return edit.MoveKeys(d, doc.NewKeySet(doc.KeyRef{Track: track, Key: key}), edit.Offset{Frames: by}, edit.Refuse)
	}
}

func addEvent(track string, frame int) change {
	return func(d *doc.Document) (*doc.Document, error) {
		return only(edit.SetKey(d, track, frame, doc.NameValue("New")))
	}
}

func insertTime(frame int) change {
	return func(d *doc.Document) (*doc.Document, error) {
		return only(edit.ChangeTiming(d, edit.Timing{From: frame, To: frame, Length: 30, KeepMotion: true}, edit.Refuse))
	}
}

func addShot(position, in, out int) change {
	return func(d *doc.Document) (*doc.Document, error) {
		return edit.AddShot(d, position, "Cam2", doc.FrameRange{Start: in, End: out})
	}
}

func splitShot(frame int) change {
	return func(d *doc.Document) (*doc.Document, error) { return edit.SplitShot(d, frame) }
}

func TestWhichEditsOfASceneConflict(t *testing.T) {
	// Hero walks throughout, holds the sword, and speaks a line on frames 10 to 40. The shots meet on frame 100.
	base, err := attach(150, "Foe")(sceneFault(t, "lines-overlap", "base"))
	require.NoError(t, err)
	event := func(id string, frame int) doc.Keyframe {
		return doc.Keyframe{ID: id, Frame: frame, Value: doc.NameValue(id)}
	}
	base.Tracks = append(base.Tracks,
		doc.NewTrack("E1", "", doc.TrackEvent, "Hero", doc.PathEvent, event("Draw", 20), event("Strike", 50)),
		doc.NewTrack("E2", "", doc.TrackEvent, "Foe", doc.PathEvent, event("Fall", 80)),
		doc.NewTrack("Music", "", doc.TrackEvent, "Foe", doc.PathEvent, event("Start", 0)))
	base.Tracks[len(base.Tracks)-1].OnEdit = true

	reword := setLine(func(l *edit.Line) { l.Text = "Stop!" })
	lengthen := setLine(func(l *edit.Line) { l.End = 55 })
	moveLine := setLine(func(l *edit.Line) { l.Start, l.End = 50, 80 })
	splitLine := func(d *doc.Document) (*doc.Document, error) { return only(edit.SplitLine(d, testkit.Lines(d)[0], 25)) }
	deleteLine := func(d *doc.Document) (*doc.Document, error) { return edit.DeleteLine(d, testkit.Lines(d)[0]) }
	splitWalk := func(d *doc.Document) (*doc.Document, error) { return only(edit.SplitClip(d, 0, "Walk", 90, 1)) }
	faster := setWalk(func(c *doc.Clip) { c.Speed = 2 })
	trimShot := func(d *doc.Document) (*doc.Document, error) { return edit.TrimShot(d, 0, edit.ShotOut, -30) }
	swapShots := func(d *doc.Document) (*doc.Document, error) { return edit.MoveShot(d, 0, 1), nil }
	recast := func(d *doc.Document) (*doc.Document, error) {
		shot := d.Shots[1]
		shot.CameraBindingID = map[string]string{"Cam": "Cam2", "Cam2": "Cam"}[shot.CameraBindingID]
		return edit.SetShot(d, 1, shot)
	}
	retarget := setRigs(func(rigs []doc.Rig) []doc.Rig {
		return append([]doc.Rig{{ID: "Held", Kind: doc.RigAttach}}, rigs[1:]...)
	})
	handOverLater := setRigs(func(rigs []doc.Rig) []doc.Rig {
		rigs[1].StartFrame = 170
		return rigs
	})
	noHandOver := setRigs(func(rigs []doc.Rig) []doc.Rig { return rigs[:1] })
	scale := func(name string) change {
		return func(d *doc.Document) (*doc.Document, error) {
			return edit.AddTrack(d, "Foe", edit.Template{Name: name, Type: doc.TrackTransform, Path: doc.PathScale}, 0)
		}
	}

	for want, cases := range map[bool]map[string][2]change{
		true: {
			"a line moved over a new one":         {moveLine, addLine(60, 70)},
			"a line split and reworded":           {splitLine, reword},
			"a line split and deleted":            {splitLine, deleteLine},
			"a new line in a trimmed shot":        {addLine(60, 90), trimShot},
			"two new clips overlap":               {putClip(1, 20, 50), putClip(1, 40, 70)},
			"a clip split and sped up":            {splitWalk, faster},
			"a cross-fade loses its clip":         {putClip(0, 180, 220), setWalk(func(c *doc.Clip) { c.EndFrame = 170 })},
			"a new clip in a trimmed shot":        {putClip(1, 75, 95), trimShot},
			"an attachment cuts another short":    {attach(50, "Foe"), attach(51, "")},
			"the same new shot twice":             {addShot(2, 0, 30), addShot(2, 0, 30)},
			"events pass each other":              {moveEvent("E1", "Draw", 20), moveEvent("E1", "Strike", -20)},
			"events of two tracks do":             {moveEvent("E1", "Strike", 20), moveEvent("E2", "Fall", -20)},
			"an event passes a new one":           {addEvent("E1", 45), moveEvent("E1", "Strike", -20)},
			"a cue on the edit after it":          {insertTime(60), addEvent("Music", 120)},
			"a clip just after inserted time":     {insertTime(60), putClip(1, 65, 75)},
			"a clip split by time and sped up":    {insertTime(60), faster},
			"two new tracks drive the same thing": {scale("Grow"), scale("Shrink")},
		},
		false: {
			"lines that meet":                {addLine(50, 70), addLine(71, 90)},
			"a line reworded and lengthened": {reword, lengthen},
			"a line reworded and moved":      {reword, moveLine},
			"a line split and lengthened":    {splitLine, lengthen},
			"a line reworded after new time": {reword, insertTime(5)},
			"a line in a shot that moves":    {addLine(60, 90), swapShots},
			"clips that meet":                {putClip(1, 20, 50), putClip(1, 50, 70)},
			"a clip over a faster one":       {putClip(0, 120, 140), faster},
			"a clip over a split one":        {putClip(0, 120, 140), splitWalk},
			"a cue on the edit before it":    {insertTime(60), addEvent("Music", 50)},
			"a clip before inserted time":    {insertTime(60), putClip(1, 30, 58)},
			"a camera after inserted time":   {insertTime(60), recast},
			"a split and another's camera":   {splitShot(50), recast},
			"a split in each shot":           {splitShot(50), splitShot(150)},
			"new shots of the same frames":   {addShot(0, 0, 30), addShot(2, 10, 50)},
			"an attachment after a new one":  {attach(50, "Foe"), attach(170, "")},
			"an attachment and a new target": {attach(50, "Foe"), retarget},
			"an attachment holds for longer": {attach(50, "Cam"), handOverLater},
			"an attachment after none":       {attach(170, "Cam"), noHandOver},
			"events move and keep order":     {moveEvent("E1", "Draw", 10), moveEvent("E1", "Strike", -10)},
			"one side swaps events":          {moveEvent("E1", "Draw", 5), moveEvent("E1", "Strike", -40)},
			"a new event on another's track": {addEvent("E2", 45), moveEvent("E1", "Strike", -20)},
		},
	} {
		for name, changes := range cases {
			ours, err := changes[0](base)
			require.NoError(t, err, name)
			theirs, err := changes[1](base)
			require.NoError(t, err, name)
			for _, got := range []merge.Result{merged(t, base, ours, theirs), merged(t, base, theirs, ours)} {
				assert.Equal(t, want, len(got.Conflicts) > 0, "%s: %v", name, got.Conflicts)
			}
		}
	}

	// However the shots are ordered, the halves of one either stay together or conflict.
	split, err := splitShot(50)(base)
	require.NoError(t, err)
	for _, other := range []change{swapShots, addShot(1, 0, 30)} {
		reordered, err := other(base)
		require.NoError(t, err)
		for _, got := range []merge.Result{merged(t, base, split, reordered), merged(t, base, reordered, split)} {
			together := query.ShotIndex(got.Document, split.Shots[1].ID) == query.ShotIndex(got.Document, "A")+1
			assert.Equal(t, together, len(got.Conflicts) == 0, got.Conflicts)
		}
	}
}

func TestACrossFadeThatNeitherSideMadeConflicts(t *testing.T) {
	base := sceneFault(t, "lines-overlap", "base").Clone()
	wave := doc.NewClip("Wave", "Wave", 0, 20)
	wave.Layer = 1
	base.Bindings[0].Clips = []doc.Clip{wave, doc.NewClip("Idle", "Idle", 40, 80)}
	lowered, err := setWalk(func(c *doc.Clip) { c.Layer = 0 })(base)
	require.NoError(t, err)
	moved, err := setWalk(func(c *doc.Clip) { c.StartFrame, c.EndFrame = 30, 50 })(base)
	require.NoError(t, err)

	for _, got := range []merge.Result{merged(t, base, lowered, moved), merged(t, base, moved, lowered)} {
		require.Len(t, got.Conflicts, 1)
		assert.Equal(t, merge.PlaysDifferently, got.Conflicts[0].Type)
		assert.Equal(t, 40, got.Conflicts[0].Frame)
	}
}

func TestAnOverrideOfARenumberedPointConflicts(t *testing.T) {
	withPath := func(overrides []doc.Override, xs ...float64) *doc.Document {
		path := doc.NewRig("Path", doc.RigPath)
		path.Overrides = overrides
		for _, x := range xs {
			path.Points = append(path.Points, doc.Vector{X: x})
		}
		d, err := setRigs(func([]doc.Rig) []doc.Rig { return []doc.Rig{path} })(sceneFault(t, "lines-overlap", "base"))
		require.NoError(t, err)
		return d
	}
	base := withPath(nil, 0, 100)
	overridden := withPath([]doc.Override{{CharacterID: "Golem", BindingID: "Hero", Member: "points.1.x", Value: doc.FloatValue(80)}}, 0, 100)
	assert.Empty(t, merged(t, base, overridden, withPath(nil, 10, 100)).Conflicts)
	for _, got := range []merge.Result{
		merged(t, base, overridden, withPath(nil, 0, 50, 100)), merged(t, base, withPath(nil, 0, 50, 100), overridden),
	} {
		require.Len(t, got.Conflicts, 1)
		assert.Equal(t, merge.DoNotFit, got.Conflicts[0].Type)
	}
}
