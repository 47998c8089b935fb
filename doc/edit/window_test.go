package edit_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/testkit"
)

func TestMovingAFewKeysOfALongTrackMeetsAllTheOthers(t *testing.T) {
	list := make([]doc.Keyframe, 1500)
	for i := range list {
		list[i] = doc.Keyframe{ID: strconv.Itoa(i), Frame: 2 * i, Value: doc.FloatValue(math.Sin(float64(i)))}
	}
	d := doc.New(doc.NewSequence("Long", "", 30, 3000))
	d.Tracks = []*doc.Track{doc.NewTrack("T", "", doc.TrackProperty, "", "Size", list...)}
	testkit.Property(t, func(t *rapid.T) {
		selected := rapid.SliceOfNDistinct(rapid.IntRange(0, len(list)-1), 1, 3, rapid.ID).Draw(t, "keys")
		by, keys := rapid.IntRange(-2*slices.Min(selected), 3000).Draw(t, "frames"), doc.KeySet{}
		want := map[int]string{}
		for i, k := range list {
			if !slices.Contains(selected, i) {
				want[k.Frame] = k.ID
			}
		}
		for _, i := range selected {
			keys.Add(doc.KeyRef{Track: "T", Key: list[i].ID})
			want[list[i].Frame+by] = list[i].ID
		}
		out, err := edit.MoveKeys(d, keys, edit.Offset{Frames: by}, edit.Replace)
		require.NoError(t, err)
		got := out.Tracks[0].Keys.Slice()
		require.Len(t, got, len(want))
		require.True(t, slices.IsSortedFunc(got, func(a, b doc.Keyframe) int { return a.Frame - b.Frame }))
		require.False(t, slices.ContainsFunc(got, func(k doc.Keyframe) bool { return want[k.Frame] != k.ID }))
		_, err = edit.MoveKeys(d, keys, edit.Offset{Frames: by}, edit.Refuse)
		require.Equal(t, len(want) < len(list), err != nil)
	})
}

// longTrack mixes eases, a spec that far keys share, and every kind of tangent.
func longTrack() *doc.Document {
	d := doc.New(doc.NewSequence("Long", "", 30, 2100))
	list := make([]doc.Keyframe, 700)
	for i := range list {
		x := float64(i)
		list[i] = doc.Keyframe{ID: "k" + strconv.Itoa(i), Frame: 5 + 3*i, Value: doc.VectorValue(math.Sin(x), x, 1)}
		if i%7 < 4 {
			tangent := doc.Tangent{Mode: []doc.TangentMode{doc.TangentAuto, doc.TangentClamped}[i%2]}
			list[i].Tangents = &doc.Tangents{In: true, Out: true, Channels: [doc.MaxChannels]doc.Tangent{tangent, tangent, tangent}}
			continue
		}
		list[i].InterpolationID = doc.OwnSpecPrefix + strconv.Itoa(i%490)
		if i < 490 {
			d.Specs = append(d.Specs, doc.Spec{ID: list[i].InterpolationID, Mode: doc.ModeCubicBezier,
				P1: doc.Point{X: 0.3, Y: 0.1}, P2: doc.Point{X: 0.6, Y: 0.9}})
		}
	}
	d.Tracks = []*doc.Track{doc.NewTrack("T", "", doc.TrackProperty, "", "Size", list...)}
	return d
}

func TestAnEditOfAWindowEqualsThatOfTheWholeTrack(t *testing.T) {
	plain := longTrack()
	testkit.Property(t, func(t *rapid.T) {
		d, keys := plain, doc.KeySet{}
		if rapid.Bool().Draw(t, "cycles") {
			track := *d.Tracks[0]
			track.Before, track.After = doc.ExtrapolateCycle, doc.ExtrapolateCycle
			d = d.WithTrack(0, &track)
		}
		var lead doc.KeyRef
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, 699), 1, 3).Draw(t, "keys") {
			lead = doc.KeyRef{Track: "T", Key: "k" + strconv.Itoa(i)}
			keys.Add(lead)
		}
		frame, n, policy := rapid.IntRange(0, 2110).Draw(t, "frame"), rapid.IntRange(-40, 40).Draw(t, "n"),
			edit.OnCollision(rapid.Bool().Draw(t, "replace"))
		keying := edit.Keying{Frame: frame, Smooth: n%2 == 0}
		if n%3 != 0 {
			keying.Value = doc.VectorValue(float64(n), 2, 1)
		}
		for name, change := range map[string]func() (*doc.Document, error){
			"move": func() (*doc.Document, error) {
				return edit.MoveKeys(d, keys, edit.Offset{Frames: n, Values: map[string]doc.Channels{"T": {1}}}, policy)
			},
			"scale": func() (*doc.Document, error) {
				return edit.ScaleKeys(d, keys, edit.Scale{PivotFrame: float64(frame), Time: 1 + float64(n)/50, Value: 2}, policy)
			},
			"drag": func() (*doc.Document, error) {
				return edit.DragHandle(d, edit.HandleRef{Key: lead, Out: n > 0}, edit.Drag{Frame: float64(frame), Value: float64(n)})
			},
			"ease": func() (*doc.Document, error) { return edit.ApplyEase(d, keys, doc.Spec{Mode: doc.ModeStep}) },
			"spec": func() (*doc.Document, error) { return edit.UseSpec(d, keys, d.Specs[0].ID) },
			"mode": func() (*doc.Document, error) {
				return edit.SetTangentMode(d, keys, doc.TangentAligned, [doc.MaxChannels]bool{})
			},
			"clear": func() (*doc.Document, error) { return edit.ClearTangents(d, keys) },
			"shape": func() (*doc.Document, error) {
				return edit.PasteShape(d, keys, d, doc.KeyRef{Track: "T", Key: "k" + strconv.Itoa(n+40)})
			},
			"delete": func() (*doc.Document, error) { return edit.DeleteKeys(d, keys) },
			"key": func() (*doc.Document, error) {
				out, _, err := edit.KeyTrack(d, "T", keying)
				return out, err
			},
		} {
			got, err := change()
			edit.OnWholeTracks(func() {
				want, wantErr := change()
				require.Equal(t, wantErr, err, name)
				if err == nil {
					require.Equal(t, contentOf(want), contentOf(got), name)
				}
			})
		}
	})
}

type content struct {
	keys     []doc.Keyframe
	specs    []doc.Spec
	duration int
}

// contentOf leaves out the id of a new key, which is random.
func contentOf(d *doc.Document) content {
	c := content{d.Tracks[0].Keys.Slice(), slices.Clone(d.Specs), d.Duration}
	if i := slices.IndexFunc(c.keys, func(k doc.Keyframe) bool { return len(k.ID) > len("k699") }); i >= 0 {
		id := c.keys[i].ID
		c.keys[i].ID, c.keys[i].InterpolationID = "", strings.ReplaceAll(c.keys[i].InterpolationID, id, "")
		for n := range c.specs {
			c.specs[n].ID = strings.ReplaceAll(c.specs[n].ID, id, "")
		}
	}
	return c
}
