package engine_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	mt "cueline/internal/dev/modeltest"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/quickfix"
	"cueline/persistence"
)

var everySceneMember = testkit.Path("testdata", "versions", "2.json")

func issueTypes(r *engine.Report) (types []engine.IssueType) {
	for issue := range r.All() {
		types = append(types, issue.Type)
	}
	return types
}

// Each problem is one replacement in the frozen sample, and is reported on the line that holds at.
func TestEachProblemOfASceneIsOneErrorOnItsLine(t *testing.T) {
	clean := string(testkit.ReadFile(t, everySceneMember))
	require.Empty(t, issueTypes(engine.Validate(testkit.Decode(t, clean))))
	for _, c := range []struct {
		old, with string
		want      engine.IssueType
		says, at  string
	}{
		{`"Hero", "targetNode": "head"`, `"Nobody"`, engine.UnknownRigTarget, `Rig "aim" of "Crane"`, `"aim"`},
		{`"Hero", "targetNode": "head"`, `"Crane"`, engine.BindingLoop, `"Crane" depends on itself`, ""},
		{`"targetBindingId": "Hero", "targetNode": "head", `, ``, engine.InvalidRig, "has no target", `"aim"`},
		{`"standIn": "Figure"`, `"parentBindingId": "Nobody"`, engine.UnknownParent, `"Nobody"`, ""},
		{`"Figure"`, `"Dragon"`, engine.InvalidSetting, `unknown stand-in "Dragon"`, ""},
		{`"Shake"`, `"Wobble"`, engine.InvalidRig, `unknown kind "Wobble"`, `"Wobble"`},
		{`"rigId": "hand"`, `"rigId": "aim"`, engine.InvalidRig, "id of an earlier one", `"Shake"`},
		{`"weight": 0.5`, `"weight": 2`, engine.InvalidRig, "weight 2. Keep it from 0 to 1", `"Shake"`},
		{`"dampingSeconds": 0.5`, `"dampingSeconds": -1`, engine.InvalidRig, "Make it 0 or more", `"aim"`},
		{`, {"x": 100, "y": 0, "z": 0}, {"x": 0, "y": 100, "z": 5}`, ``, engine.InvalidRig, "2 points", `"round"`},
		{`"Rig.arm.yaw"`, `"Rig.leg.yaw"`, engine.InvalidRigTrack, `"Crane: Swing"`, ""},
		{`"Rig.arm.yaw"`, `"Rig.arm.progress"`, engine.InvalidRigTrack, "[yaw pitch distance", ""},
		{`"endFrame": 40`, `"endFrame": 10`, engine.InvalidClip, `Clip "Wave" of "Hero"`, `"Wave"`},
		{`"outSeconds": 0.9`, `"outSeconds": 0.1`, engine.InvalidClip, "out after its in", `"Wave"`},
		{`"speed": 1.25`, `"speed": -1`, engine.InvalidClip, "speed -1", `"Walk"`},
		{`"Carry"`, `"Fly"`, engine.InvalidClip, `"Fly"`, `"Walk"`},
		{`"channel": "z"`, `"channel": "w"`, engine.InvalidChannel, `unknown channel "w"`, ""},
		{`"channel": "z"`, `"channel": "yaw"`, engine.InvalidChannel, "no such channel", ""},
		{`"Crane", "inFrame": 75`, `"Hero", "inFrame": 75`, engine.UnknownShotCamera, "no camera", `"Slow"`},
		{`"outFrame": 100`, `"outFrame": 101`, engine.InvalidShot, "0 to 100", `"Slow"`},
		{`"outFrame": 100`, `"outFrame": 70`, engine.InvalidShot, "backwards", `"Slow"`},
		{`"lengthFrames": 50`, `"lengthFrames": 49`, engine.FrameOutOfRange, "end of the edit, frame 124", `"frameNumber": 125`},
		{`"world"`, `"moon"`, engine.InvalidSetting, `"moon"`, ""},
		{`"tolerance": 0.002`, `"tolerance": 2`, engine.InvalidSetting, "from 0 to 1", ""},
		{`"oversample": 2`, `"oversample": -2`, engine.InvalidSetting, "oversample -2", ""},
	} {
		text := strings.Replace(clean, c.old, c.with, 1)
		d := testkit.Decode(t, text)
		report := engine.Validate(d)
		require.Equal(t, []engine.IssueType{c.want}, issueTypes(report), c.with)
		issue := report.At(0)
		assert.Contains(t, issue.Message, c.says)
		assert.False(t, report.Valid())
		lines, err := persistence.Lines(t.Context(), bytes.NewReader([]byte(text)), int64(len(text)), []engine.Issue{issue})
		require.NoError(t, err)
		assert.Contains(t, strings.Split(text, "\n")[lines[0]-1], c.at)
		for _, fix := range quickfix.For(d, issue) {
			out, err := fix.Apply(d)
			require.NoError(t, err, fix.Label)
			assert.NotContains(t, issueTypes(engine.Validate(out)), c.want, fix.Label)
		}
	}
}

func TestThreeClipsAtOnceOnALayer(t *testing.T) {
	for _, c := range []struct{ start, layer, errors int }{{19, 0, 1}, {20, 0, 0}, {19, 1, 0}} {
		third := doc.NewClip("C", "Walk", c.start, 50)
		third.Layer = c.layer
		d := doc.New(doc.NewSequence("S", "", 30, 100))
		d.Bindings = []doc.Binding{{ID: "B", Kind: doc.BindingGlobal,
			Clips: []doc.Clip{third, doc.NewClip("A", "Walk", 0, 40), doc.NewClip("B", "Walk", 10, 20)}}}
		assert.Equal(t, c.errors, engine.Validate(d).Len(), "and a scene of clips alone needs no track")
	}
}

func TestAChannelHasOneDriver(t *testing.T) {
	base := testkit.Open(t, everySceneMember)
	muted := *base.Tracks[0]
	muted.ID, muted.Muted = "Other", true
	base.Tracks = append(base.Tracks, &muted)
	for _, c := range []struct {
		edit   func(t *doc.Track)
		errors int
	}{
		{func(t *doc.Track) { t.Muted = false }, 1},
		{func(t *doc.Track) { t.Muted, t.Channel = false, doc.ChannelX }, 0},
		{func(t *doc.Track) { t.Muted, t.Channel, t.Keys = false, "", doc.NewKeys(mt.Key("K", 0, 1)) }, 1},
		{func(t *doc.Track) { t.Keys = doc.NewKeys(mt.Key("K", 0, 1)) }, 1},
	} {
		program, other := engine.Compile(base), muted
		require.Zero(t, program.Report().Len())
		c.edit(&other)
		assert.Equal(t, slices.Repeat([]engine.IssueType{engine.InvalidChannel}, c.errors),
			append([]engine.IssueType{}, issueTypes(program.Update(base.WithTrack(3, &other)).Report())...))
	}
}

func TestAFileOfVersion1IsValidatedAsBefore(t *testing.T) {
	d := mt.Apply(mt.Shot(), func(d *doc.Document) {
		d.Bindings[0].Parent, d.Bindings[1].Parent, d.Tracks[0].Path = "B0", "Nobody", "Rig.arm.Twist"
	})
	program := engine.Compile(d)
	assert.Zero(t, program.Report().Len())
	d = d.Clone()
	d.Origin.Location.X = 1
	assert.Equal(t, []engine.IssueType{engine.BindingLoop, engine.UnknownParent, engine.InvalidRigTrack},
		issueTypes(program.Update(d).Report()))
}

func TestNoneIsAnEmptyName(t *testing.T) {
	report := engine.Validate(testkit.Open(t, testkit.Path("testdata", "cases", "faults", "unreal-none.json")))
	require.Equal(t, []engine.IssueType{engine.NameIsNone}, issueTypes(report))
	assert.Contains(t, report.At(0).Message, `Binding "B" has the entity id None`)
	assert.True(t, report.Valid())
}

func TestAnUnsettledConflictIsAWarning(t *testing.T) {
	d := mt.Apply(mt.Shot(), func(d *doc.Document) {
		d.Markers = append(d.Markers, doc.Marker{ID: "C", Name: "Conflict: both did it"})
	})
	report := engine.Validate(d)
	require.Equal(t, []engine.IssueType{engine.UnsettledConflict}, issueTypes(report))
	assert.True(t, report.Valid())
	settled, err := quickfix.For(d, report.At(0))[0].Apply(d)
	require.NoError(t, err)
	assert.Equal(t, mt.Shot().Markers, settled.Markers)
}
