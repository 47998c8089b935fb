package timeline

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/style"
	"cueline/internal/view/viewtest"
)

// tracksOf returns a binding with one track for each list of values, whose keys are spread over 100 frames.
func tracksOf(values ...[]doc.Value) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 100))
	for i, list := range values {
		id, kind, path := fmt.Sprint("B", i), doc.TrackProperty, "Power"
		if list[0].Type() == doc.TypeVector {
			kind, path = doc.TrackTransform, doc.PathLocation
		}
		var keys []doc.Keyframe
		for n, v := range list {
			keys = append(keys, doc.Keyframe{ID: fmt.Sprint(id, "K", n), Frame: 100 * n / max(len(list)-1, 1), Value: v})
		}
		d.Bindings = append(d.Bindings, doc.NewBinding(id, doc.BindingEntity, id))
		d.Tracks = append(d.Tracks, doc.NewTrack("T"+id, "", kind, id, path, keys...))
	}
	return d
}

// difference is CIEDE2000, in which 2 can just be seen. The code under test measures in another space.
func difference(a, b color.NRGBA) float64 {
	x, _ := colorful.MakeColor(a)
	y, _ := colorful.MakeColor(b)
	return 100 * x.DistanceCIEDE2000(y)
}

func TestCurvesShownTogetherHaveDistinctColoursThatStay(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		var values [][]doc.Value
		var positions []int
		vectors := rapid.SampledFrom([]int{0, 2, 4, view.MostShown}).Draw(t, "vectors")
		for i := range view.MostShown {
			values, positions = append(values, []doc.Value{doc.FloatValue(1)}), append(positions, i)
			if i < vectors {
				values[i][0] = doc.VectorValue(1, 2, 3)
			}
		}
		h, timeline := viewtest.New(tracksOf(values...), 50, 70, New)
		h.Palette = rapid.SampledFrom([]*style.Palette{&style.Dark, &style.Light}).Draw(t, "palette")
		known := map[[2]int]color.NRGBA{}
		for n, track := range rapid.Permutation(positions).Draw(t, "order") {
			h.Session.SelectTrack(track, n > 0)
			traces := timeline.traces()
			least := 2.0 // for up to 72 curves, of which 24 are red
			switch {
			case n < 2:
				least = 10
			case len(traces) <= 24:
				least = 5
			}
			for _, tr := range traces {
				if before, shown := known[[2]int{tr.index, tr.channel}]; shown {
					if before != tr.colour {
						t.Fatalf("%v became %v", before, tr.colour)
					}
					continue
				}
				nearest := math.Inf(1)
				for _, other := range known {
					nearest = min(nearest, difference(tr.colour, other))
				}
				require.GreaterOrEqual(t, nearest, least, "%v among %d curves", tr.colour, len(traces))
				known[[2]int{tr.index, tr.channel}] = tr.colour
				require.GreaterOrEqual(t, difference(tr.colour, h.Palette.Selected), 12.0, "%v", tr.colour)
				require.GreaterOrEqual(t, viewtest.Contrast(tr.colour, h.Palette.Canvas), viewtest.TextContrast, "%v", tr.colour)
				if rgb := []uint8{tr.colour.R, tr.colour.G, tr.colour.B}; tr.whole == doc.TypeVector {
					require.Equal(t, slices.Max(rgb), rgb[tr.channel], "X is a red, Y a green and Z a blue")
				}
			}
		}
		h.Session.SelectTrack(0, false)
		if vectors > 0 {
			assert.Equal(t, h.Palette.Channels[0], h.CurveColour(0, 0), "alone, it is plain red")
		}
	})
}

// The texts are all that differs between a picture and one that has no room for any.
func TestNoTextLiesOnAKeyOrAHandle(t *testing.T) {
	number := rapid.Map(rapid.IntRange(-100, 100), func(n int) doc.Value { return doc.FloatValue(float64(n)) })
	testkit.Property(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.SliceOfN(number, 2, 9), 1, 6).Draw(t, "values")
		h, tl := viewtest.New(tracksOf(values...), 500, rapid.IntRange(180, 320).Draw(t, "height"), New)
		tl.AllHandles, tl.Normalised = true, rapid.Bool().Draw(t, "normalised")
		for i := range values {
			h.Session.SelectTrack(i, i > 0)
		}
		h.Draw()
		shift := rapid.Float64Range(-0.2, 0.2).Draw(t, "pan") * tl.values.Size()
		tl.values.Min, tl.values.Max = tl.values.Min-shift, tl.values.Max-shift

		traces := tl.traces()
		handles := tangentHandles(tl, traces, true)
		var points []paint.Point
		for _, handle := range handles {
			points = append(points, handle.At)
		}
		for _, tr := range traces {
			for key := range tr.track.Len() {
				points = append(points, tl.keyPoint(&tr, key))
			}
		}
		with, without := image.NewRGBA(h.Image.Rect), image.NewRGBA(h.Image.Rect)
		var labels []label
		for _, img := range []*image.RGBA{without, with} {
			c := paint.New(img, 1).Clipped(tl.curveArea())
			reserveKeys(tl, traces, handles)
			if img == without {
				tl.room.Take(tl.bounds)
			}
			drawValueGrid(tl, c)
			drawLegend(tl, c, traces)
			labels = layOutLabels(tl, c, traces)
			for _, l := range labels {
				drawText(tl, c, l.box, l.text, l.of.colour)
			}
		}
		require.Len(t, labels, len(traces), "each curve has its name")
		require.False(t, slices.Equal(with.Pix, without.Pix))
		for _, p := range points {
			for _, by := range [...]image.Point{{}, {X: -3}, {X: 3}, {Y: -3}, {Y: 3}} {
				x, y := int(math.Floor(p.X))+by.X, int(math.Floor(p.Y))+by.Y
				require.Equal(t, without.RGBAAt(x, y), with.RGBAAt(x, y), "at %v", p)
			}
		}
	})
}

func TestAFittedCurveStaysUnderTheLegendInALowPanel(t *testing.T) {
	_, tl := viewtest.New(short(testkit.Floats(0, 80, 100, 0)), 500, HeaderHeight+110, New)
	assert.GreaterOrEqual(t, tl.keyPoint(&tl.traces()[0], 0).Y-keyRadius+1e-9, float64(HeaderHeight+legendHeight))
}

func TestThePlayheadsLabelBlanksANumberThatItTouches(t *testing.T) {
	h, timeline := viewtest.New(testkit.Floats(0, 1, 1000, 2), 900, 200, New)
	// The label is about 30 pixels wide, and the number 200 about 20.
	for distance, want := range map[float64]color.NRGBA{18: h.Palette.Panel, -18: h.Palette.Panel, 32: {}} {
		h.Session.Scrub(math.Round(timeline.time().Value(timeline.X(200) + distance)))
		label := image.NewRGBA(image.Rect(0, 0, 240, 18))
		PlayheadLabel{timeline}.Draw(label, 1)
		farEnd := 120 - distance - math.Copysign(7, distance)
		assert.Equal(t, want, color.NRGBAModel.Convert(label.At(int(farEnd), 9)), distance)
	}
}
