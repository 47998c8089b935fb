package edit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/eases"
)

// vectorDocument draws a document whose one track, "T", is a location.
func vectorDocument(t *rapid.T) *doc.Document {
	d := rapid.Custom(testkit.Document).Filter(func(d *doc.Document) bool {
		return d.Tracks[0].ValueType().ChannelCount() == 3
	}).Draw(t, "document")
	keys := d.Tracks[0].Keys.Slice()
	for i, k := range keys {
		keys[i].Value = edit.ConvertValue(k.Value, doc.TypeVector)
	}
	d.Tracks = []*doc.Track{doc.NewTrack("T", "Location", doc.TrackTransform, "B", doc.PathLocation, keys...)}
	return d
}

// channelCurve returns channel c of the document's one property on each quarter frame, be it joined or split.
func channelCurve(d *doc.Document, c int) []float64 {
	curve := make([]float64, 4*200)
	for i, t := range d.Tracks {
		if _, place := t.Channel.Place(); t.Channel == "" || place == c {
			sampler := samplerOf(d, i)
			for n := range curve {
				curve[n] = sampler.Channels(float64(n) / 4)[c-place]
			}
		}
	}
	return curve
}

func sameChannel(t require.TestingT, want, got *doc.Document, c int, delta float64) {
	a, b := channelCurve(want, c), channelCurve(got, c)
	for n := range a {
		if !(a[n]-b[n] <= delta && b[n]-a[n] <= delta) {
			require.Failf(t, "a channel changed", "channel %d, frame %v: %v became %v", c, float64(n)/4, a[n], b[n])
		}
	}
}

func TestSplittingKeepsTheShapeAndJoiningGoesBack(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := vectorDocument(t)
		d.Tracks[0].After = testkit.Pick(t, doc.Extrapolations()...)
		split, ids, err := edit.SplitChannels(d, "T")
		require.NoError(t, err)
		require.Equal(t, [...]string{"T.x", "T.y", "T.z"}, ids)
		for c := range ids {
			sameChannel(t, d, split, c, 1e-9)
		}
		joined, id, err := edit.JoinChannels(split, testkit.Pick(t, ids[:]...))
		require.NoError(t, err)
		require.Equal(t, "T", id)
		require.Equal(t, testkit.Encode(t, d), testkit.Encode(t, joined))
	})
}

func TestJoiningChannelsWithKeysOfTheirOwnKeepsTheShape(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d, curvesOnly := vectorDocument(t), testkit.Pick(t, true, false)
		d.Tracks = nil
		for c := range rapid.IntRange(1, 3).Draw(t, "channels") {
			split, _, err := edit.SplitChannels(vectorDocument(t), "T")
			require.NoError(t, err)
			d.Tracks = append(d.Tracks, split.Tracks[c])
		}
		for i, spec := range d.Specs {
			if curvesOnly && spec.Mode != doc.ModeCubicBezier {
				d.Specs[i].Mode = doc.ModeLinear
			}
		}
		joined, _, err := edit.JoinChannels(d, "T.x")
		if err != nil && !curvesOnly && len(d.Tracks) > 1 {
			require.ErrorContains(t, err, "one track cannot represent")
			return
		}
		require.NoError(t, err)
		require.True(t, engine.Validate(joined).Valid())
		for c := range 3 {
			sameChannel(t, d, joined, c, map[bool]float64{true: 1e-4, false: 0.1}[curvesOnly])
		}
	})
}

func TestAChannelWithNoTrackJoinsAtItsRestValue(t *testing.T) {
	d := testkit.Floats(0, 2, 10, 4)
	d.Tracks[0].Path, d.Tracks[0].Channel, d.Tracks[0].After = doc.PathScale, doc.ChannelY, doc.ExtrapolateCycle
	out, _, err := edit.JoinChannels(d, "T")
	require.NoError(t, err)
	assert.Equal(t, doc.VectorValue(1, 3, 1), testkit.ValueAt(out, 25))
	assert.Equal(t, 2, out.CountKeyframes())
}

func TestEditingOneChannelNeverChangesAnother(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d, c := vectorDocument(t), rapid.IntRange(0, 2).Draw(t, "channel")
		spared := [...]bool{c != 0, c != 1, c != 2}
		selected, frame := edit.Select(testkit.Selection(t, d), spared), rapid.IntRange(0, 120).Draw(t, "frame")
		on := func(change func(*doc.Document, doc.KeySet) (*doc.Document, error)) (*doc.Document, edit.Selection, error) {
			return edit.OnChannels(d, selected, change)
		}
		numbers := testkit.ValueAt(d, float64(frame)).Channels()
		numbers[c] = 77
		keying := edit.Keying{
			Frame: frame, Value: doc.ZeroValue(doc.TypeVector).WithChannels(numbers), Smooth: testkit.Pick(t, false, true),
		}
		var out *doc.Document
		var err error
		kind := testkit.Pick(t, "move", "raise", "scale", "delete", "ease", "tangent", "smooth", "key", "whole", "handle")
		switch kind {
		case "move", "raise":
			out, selected, err = on(func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
				by := edit.Offset{Frames: map[string]int{"move": 3}[kind], Values: edit.ByChannel(d, keys, doc.Channels{1, 2, 3})}
				return edit.MoveKeys(d, keys, by, edit.Replace)
			})
		case "scale":
			out, selected, err = on(func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
				return edit.ScaleKeys(d, keys, edit.Scale{Time: 1.2, Value: 2}, edit.Replace)
			})
		case "delete":
			out, _, err = on(edit.DeleteKeys)
			selected = edit.Selection{}
		case "ease":
			out, selected, err = on(func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
				return edit.ApplyEase(d, keys, testkit.Pick(t, eases.Presets()...).Ease)
			})
		case "tangent":
			out, selected, err = on(func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
				return edit.SetTangentMode(d, keys, testkit.Pick(t, doc.TangentModes()...), allChannels)
			})
		case "smooth":
			out, selected, err = on(func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) { return edit.Smooth(d, keys, 1) })
		case "key", "whole":
			if kind == "key" {
				keying.Spared = spared
			}
			out, selected, err = edit.KeyProperty(d, "B", doc.PathLocation, keying)
			require.NoError(t, err)
			require.Equal(t, 77.0, channelCurve(out, c)[4*frame])
		case "handle":
			h := edit.HandleRef{Key: key("K2"), Out: testkit.Pick(t, false, true), Channel: c}
			if out, err = edit.DragHandle(d, h,
				edit.Drag{Frame: float64(frame), Value: 77, Break: testkit.Pick(t, false, true), With: selected}); err != nil {
				return
			}
		}
		require.NoError(t, err)
		for other := range spared {
			if spared[other] {
				sameChannel(t, d, out, other, 1e-3)
			}
		}
		if kind == "raise" || kind == "smooth" || kind == "whole" || kind == "handle" {
			require.Len(t, out.Tracks, 1, "this needs no split")
		}
		for id, keys := range selected[c] {
			for key := range keys {
				require.True(t, allKeys(out).Has(doc.KeyRef{Track: id, Key: key}))
			}
		}
	})
}

func TestTypingZLeavesAnEasedXAlone(t *testing.T) {
	d := testkit.OneTrack([]int{0, 90}, doc.VectorValue(0, 0, 0), doc.VectorValue(900, 0, 0))
	d = must(t)(edit.ApplyEase(d, allKeys(d), eases.Presets()[4].Ease))
	out, keyed, err := edit.KeyTrack(d, "T",
		edit.Keying{Frame: 30, Value: doc.VectorValue(0, 0, 300), Spared: [...]bool{true, true, false}, Smooth: true})
	require.NoError(t, err)
	sameChannel(t, d, out, 0, 0)
	assert.Equal(t, []int{0, 90}, testkit.Frames(out.Tracks[0]))
	assert.True(t, keyed[2]["T.z"][out.Tracks[2].Keys.At(1).ID])
	assert.Equal(t, doc.TangentClamped, out.Tracks[2].Keys.At(1).Tangents.Channels[0].Mode)
}

func TestKeyingAPropertyAddsTheTracksThatItNeeds(t *testing.T) {
	set := func(d *doc.Document, path string, frame int, value doc.Value) *doc.Document {
		out, _, err := edit.KeyProperty(d, "B", path, edit.Keying{Frame: frame, Value: value, Smooth: true})
		require.NoError(t, err)
		return out
	}
	d := testkit.Floats(0, 5)
	d.Tracks[0].Path, d.Tracks[0].Channel = doc.PathScale, doc.ChannelX
	d = set(d, doc.PathScale, 10, doc.VectorValue(6, 1, 3))
	require.Len(t, d.Tracks, 2, "Y stays at rest")
	assert.Equal(t, "T.z", d.Tracks[1].ID)
	assert.Equal(t, 3.0, channelCurve(d, 2)[40])

	d.Tracks = nil
	d = set(set(d, doc.PathRotation, 0, doc.RotatorValue(0, 10, 0)), doc.PathRotation, 40, doc.RotatorValue(0, 42, 0))
	assert.Equal(t, doc.TrackTransform, d.Tracks[0].Type)
	assert.InDelta(t, 15, testkit.ValueAt(d, 10).Rotator().Yaw, 1e-9, "3a² − 2a³ of the way")
}

func TestAnEmptiedChannelIsKeyedWithAFloatAtRest(t *testing.T) {
	d := testkit.Floats()
	d.Tracks[0].Path, d.Tracks[0].Channel = doc.PathScale, doc.ChannelZ
	out, _, err := edit.KeyTrack(d, "T", edit.Keying{Frame: 5})
	require.NoError(t, err)
	assert.Equal(t, doc.FloatValue(1), testkit.ValueAt(out, 5))
	_, _, err = edit.KeyTrack(d, "T", edit.Keying{Value: doc.VectorValue(1, 2, 3)})
	assert.ErrorContains(t, err, "is one channel")
}
