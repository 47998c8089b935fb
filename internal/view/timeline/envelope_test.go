package timeline

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/view/axis"
)

func TestKeptColumnsFollowEdits(t *testing.T) {
	list := make([]doc.Keyframe, 5000)
	for i := range list {
		list[i] = doc.Keyframe{ID: strconv.Itoa(i), Frame: 2 * i, Value: doc.FloatValue(math.Sin(float64(i)))}
	}
	d := doc.New(doc.NewSequence("Long", "", 30, 10000))
	d.Tracks = []*doc.Track{doc.NewTrack("T", "", doc.TrackProperty, "", "Size", list...)}
	const columns, framesAColumn = 4096, 4
	at := envelopeKey{time: axis.New(0, columns*framesAColumn, 0, columns), column: 1}
	timeline, program := new(Timeline), engine.Compile(d)
	program.Track(0)
	testkit.Property(t, func(t *rapid.T) {
		key := list[testkit.Pick(t, rapid.IntRange(0, len(list)-1).Draw(t, "key"), 1666, 3332, 4999)]
		by := edit.Offset{Frames: rapid.IntRange(-key.Frame, 3000).Draw(t, "frames"), Values: map[string]doc.Channels{"T": {5}}}
		out, err := edit.MoveKeys(d, doc.NewKeySet(doc.KeyRef{Track: "T", Key: key.ID}), by, edit.Replace)
		require.NoError(t, err)
		want, fresh := make([]column, columns), engine.Compile(out).Track(0).Sampler()
		for n := range want {
			want[n] = column{engine.EmptyExtent(), fresh.Float(float64(n+1) * framesAColumn)}
		}
		for _, k := range out.Tracks[0].Keys.All() {
			want[k.Frame/framesAColumn].keys = want[k.Frame/framesAColumn].keys.With(k.Value.Float())
		}
		track := program.Update(out).Track(0)
		// As in the window, the columns end with the keys.
		right := math.Ceil(track.KeyFrame(track.Len()-1) / framesAColumn)
		require.True(t, slices.Equal(want[:int(right)], timeline.columnsOf(&trace{track: track, sampler: new(track.Sampler())}, at, right)))
	})
}
