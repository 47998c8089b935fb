package timeline

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/model/eases"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/internal/view/viewtest"
)

// flight returns a bench on a joined Location track, whose channels lie apart: X near 100, Y near 200 and Z near 300.
func flight() *bench {
	d := doc.New(doc.NewSequence("Flight", "", 30, 100))
	d.Bindings = []doc.Binding{doc.NewBinding("Ball", doc.BindingEntity, "Game.Ball")}
	key := func(id string, frame int, x, y, z float64) doc.Keyframe {
		return doc.Keyframe{ID: id, Frame: frame, Value: doc.VectorValue(x, y, z), InterpolationID: doc.SpecEaseInOut}
	}
	d.Tracks = []*doc.Track{doc.NewTrack("T", "Location", kinds.Location.Type, "Ball", kinds.Location.Path,
		key("A", 10, 100, 200, 300), key("B", 40, 140, 230, 360), key("C", 70, 110, 210, 320))}
	b := newBench(d)
	b.Snap = Snapping{}
	return b
}

// channel returns the frames of a channel's keys and its value on each frame, joined or split.
func (b *bench) channel(c int) (frames []int, values [101]float64) {
	for i, t := range b.s.Document().Tracks {
		if _, place := t.Channel.Place(); t.Channel == "" || place == c {
			sampler := b.s.Program().Track(i).Sampler()
			for frame := range values {
				values[frame] = sampler.Channels(float64(frame))[c%t.ValueType().ChannelCount()]
			}
			return testkit.Frames(t), values
		}
	}
	return nil, values
}

func (b *bench) click(frame, value float64) { b.Drag(view.Pointer{Point: b.point(frame, value)}) }

func (b *bench) openChannels() {
	b.DopeSheet = true
	b.Rows.Toggle(b.Rows.All()[1], false)
	b.Simulator.Draw()
}

func onRow(b *bench, frame float64, row int) paint.Point {
	return paint.Pt(b.X(frame), HeaderHeight+(float64(row)+0.5)*rows.Height)
}

func TestEveryEditOfZLeavesXAndY(t *testing.T) {
	const rowZ = 4
	paste := func(b *bench, use func(string) error, frame float64) error {
		var text string
		err := b.s.Keys().Copy(func(copied string) error {
			text = copied
			return nil
		})
		require.NoError(t, err)
		b.s.Scrub(frame)
		return use(text)
	}
	for name, c := range map[string]struct {
		do     func(b *bench) error
		frames []int
	}{
		"drag": {func(b *bench) error { b.Drag(view.Pointer{Point: b.point(40, 360)}, b.point(50, 340)); return nil }, []int{10, 50, 70}},
		"drag on its row": {func(b *bench) error {
			b.openChannels()
			b.Drag(view.Pointer{Point: onRow(b, 70, rowZ)}, onRow(b, 80, rowZ))
			return nil
		}, []int{10, 40, 80}},
		"box on its row": {func(b *bench) error {
			b.openChannels()
			b.Drag(view.Pointer{Point: onRow(b, 30, rowZ)}, onRow(b, 80, rowZ))
			return b.s.Keys().Delete()
		}, []int{10}},
		"double click on its row": {func(b *bench) error {
			b.openChannels()
			b.DoubleDrag(view.Pointer{Point: onRow(b, 25, rowZ)})
			return nil
		}, []int{10, 25, 40, 70}},
		"box": {func(b *bench) error {
			b.Drag(view.Pointer{Point: b.point(90, 280)}, b.point(30, 370))
			return b.s.Keys().Nudge(2)
		}, []int{10, 42, 72}},
		"double click": {func(b *bench) error { b.DoubleDrag(view.Pointer{Point: b.point(90, 290)}); return nil }, []int{10, 40, 70, 90}},
		"handle":       {func(b *bench) error { b.Drag(view.Pointer{Point: b.point(50, 360)}, b.point(50, 380)); return nil }, []int{10, 40, 70}},
		"delete":       {func(b *bench) error { return b.s.Keys().Delete() }, []int{10, 70}},
		"ease":         {func(b *bench) error { return b.s.Keys().ApplyEase(eases.Presets()[0].Ease) }, []int{10, 40, 70}},
		"tangents":     {func(b *bench) error { return b.s.Keys().SetTangentMode(doc.TangentLinear) }, []int{10, 40, 70}},
		"duplicate":    {func(b *bench) error { b.s.Scrub(90); return b.s.Keys().Duplicate() }, []int{10, 40, 70, 90}},
		"paste":        {func(b *bench) error { return paste(b, b.paste, 55) }, []int{10, 40, 55, 70}},
		"solo and key": {func(b *bench) error { b.Solo(2); b.s.Scrub(20); return b.InsertAtPlayhead() }, []int{10, 20, 40, 70}},
		"select all, solo and nudge": {func(b *bench) error {
			b.Select(testkit.Keys("A", "B", "C"))
			b.Solo(2)
			return b.s.Keys().Nudge(1)
		}, []int{11, 41, 71}},
		"copy all, solo and paste": {func(b *bench) error {
			b.Select(testkit.Keys("A"))
			return paste(b, func(text string) error { b.Solo(2); return b.paste(text) }, 55)
		}, []int{10, 40, 55, 70}},
		"copy X, solo and paste": {func(b *bench) error {
			b.click(40, 140)
			return paste(b, func(text string) error { b.Solo(2); return b.paste(text) }, 55)
		}, []int{10, 40, 55, 70}},
	} {
		t.Run(name, func(t *testing.T) {
			b, before := flight(), flight()
			b.click(40, 360)
			require.NoError(t, c.do(b))
			require.Empty(t, b.Errors)
			for other := range 2 {
				_, want := before.channel(other)
				frames, got := b.channel(other)
				assert.Equal(t, []int{10, 40, 70}, frames)
				assert.InDeltaSlice(t, want[:], got[:], 1e-9)
			}
			frames, _ := b.channel(2)
			assert.Equal(t, c.frames, frames)
			assert.True(t, b.s.Dirty())
			assert.True(t, b.s.Program().Report().TrackValid(b.s.Selection().Track))
			for id := range b.s.Selection().Keys {
				assert.Contains(t, []string{"T", "T.z"}, id, "the selection follows")
			}
		})
	}
}

func TestASplitShowsWhileDraggingAndGoesWithEscape(t *testing.T) {
	b := flight()
	values := b.values
	p := b.Hold(view.Pointer{Point: b.point(40, 360)}, b.point(50, 360))
	assert.Len(t, b.traces(), 3)
	assert.Equal(t, doc.KeyRef{Track: "T.z", Key: "B"}, b.s.Selection().Key)
	b.editor.CancelDrag()
	assert.Equal(t, doc.KeyRef{Track: "T", Key: "B"}, b.s.Selection().Key)

	b.Drag(view.Pointer{Point: b.point(40, 360)}, p.Point)
	assert.Len(t, b.traces(), 3)
	assert.Equal(t, values, b.values, "the view stays")
	assert.Equal(t, doc.NewKeySet(doc.KeyRef{Track: "T.z", Key: "B"}), b.s.Selection().Keys)
}

func TestATrackStaysJoinedWhileItCan(t *testing.T) {
	b := flight()
	b.Drag(view.Pointer{Point: b.point(40, 360)}, b.point(40, 340))
	b.Select(testkit.Keys("B"))
	require.NoError(t, b.s.Keys().Nudge(5))
	require.Len(t, b.s.Document().Tracks, 1)
	assert.Equal(t, doc.VectorValue(140, 230, 340), testkit.ValueAt(b.s.Document(), 45))
}

func TestPressingOneChannelOfANewKeyMeansThatChannel(t *testing.T) {
	b := flight()
	b.s.Scrub(90)
	require.NoError(t, b.InsertAtPlayhead())
	b.Drag(view.Pointer{Point: b.point(90, 320)}, b.point(90, 350))
	assert.Equal(t, doc.VectorValue(110, 210, 350), testkit.ValueAt(b.s.Document(), 90))
}

func TestAChannelThatLosesItsKeysRestsAndTakesThemBack(t *testing.T) {
	b := flight()
	b.Drag(view.Pointer{Point: b.point(90, 280)}, b.point(2, 370))
	var text string
	err := b.s.Keys().Copy(func(copied string) error {
		text = copied
		return nil
	})
	require.NoError(t, err)
	require.NoError(t, b.s.Keys().Delete())
	require.Len(t, b.s.Document().Tracks, 2)
	require.NoError(t, b.paste(text))
	frames, values := b.channel(2)
	assert.Equal(t, []int{0, 30, 60}, frames)
	assert.InDelta(t, 360, values[30], 0)
	assert.Len(t, b.traces(), 3)
}

func TestAChannelWithNoTrackCanBeKeyed(t *testing.T) {
	const location, rowY = 7, 9
	for name, key := range map[string]func(b *bench){
		"double click": func(b *bench) { b.DoubleDrag(view.Pointer{Point: onRow(b, 20, rowY)}) },
		"its row": func(b *bench) {
			b.Rows.Select(rowY, rows.Alone)
			require.NoError(t, b.InsertAtPlayhead())
		},
		"solo": func(b *bench) {
			b.Rows.Select(location, rows.Alone)
			b.Solo(1)
			require.NoError(t, b.InsertAtPlayhead())
		},
	} {
		b := newBench(viewtest.Rig())
		b.DopeSheet = true
		b.Rows.Toggle(b.Rows.All()[location], false)
		b.s.Scrub(20)
		key(b)
		require.Equal(t, doc.ChannelY, b.s.Track().Channel, name)
		assert.Equal(t, []int{20}, testkit.Frames(b.s.Track()), name)
		assert.Equal(t, doc.FloatValue(7), b.s.Track().Keys.At(0).Value, name)
		assert.Equal(t, viewtest.Rig().CountKeyframes()+1, b.s.Document().CountKeyframes(), name)
	}
}

func TestNoGestureOnASoloedChannelChangesAnother(t *testing.T) {
	_, wantX := flight().channel(0)
	testkit.Property(t, func(t *rapid.T) {
		b := flight()
		b.AllHandles = true
		b.Solo(2)
		for range 5 {
			b.Simulator.Draw()
			traces := b.traces()
			places := []paint.Point{paint.Pt(testkit.Number(t, 0, 800), testkit.Number(t, 100, 400))}
			_, manipulators := scaleBox(b.Timeline, traces)
			for _, g := range append(manipulators, tangentHandles(b.Timeline, traces, true)...) {
				places = append(places, g.At, g.Anchor)
			}
			from := testkit.Pick(t, places...)
			if from.Y < 100 {
				continue // the chips and the ruler
			}
			testkit.Pick(t, b.Drag, b.DoubleDrag)(view.Pointer{Point: from, Alt: testkit.Pick(t, false, true)}, places[0])
			if testkit.Pick(t, false, true) {
				b.Select(session.KeysBetween(b.s.Document(), 0, 100, b.Includes))
			}
		}
		_, gotX := b.channel(0)
		require.InDeltaSlice(t, wantX[:], gotX[:], 1e-9)
	})
}

func (b *bench) paste(text string) error {
	copied, err := session.ReadClipboard(text)
	if err != nil {
		return err
	}
	return b.s.Keys().Paste(copied)
}

func TestOpeningShowsEveryChannelOfASplitFirstTrack(t *testing.T) {
	b := flight()
	split, _, err := edit.SplitChannels(b.s.Document(), "T")
	require.NoError(t, err)
	other := doc.NewTrack("Other", "", kinds.Scale.Type, "Ball", kinds.Scale.Path, doc.Keyframe{ID: "S", Value: doc.FloatValue(1)})
	other.Channel = doc.ChannelX
	split.Tracks = append(split.Tracks, other)

	var names []string
	for _, tr := range newBench(split).traces() {
		names = append(names, tr.channelName())
	}
	assert.ElementsMatch(t, []string{"X", "Y", "Z"}, names)
}
