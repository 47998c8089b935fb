package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
)

const flowLength = 30

// flowScene has random markers and events. It also returns those that are not cosmetic, as "frame/track", in the order that they fire.
func flowScene(t *rapid.T) (playback *engine.Playback, essential []string) {
	d := doc.New(doc.NewSequence("S", "", 10, flowLength))
	d.Bindings = []doc.Binding{doc.NewBinding("B", doc.BindingGlobal, "")}
	frame := rapid.IntRange(0, flowLength)
	for n, cosmetic := range []bool{false, true, false} {
		frames := rapid.SliceOfNDistinct(frame, 1, 8, rapid.ID).Draw(t, "frames")
		slices.Sort(frames)
		var keys []doc.Keyframe
		for _, f := range frames {
			name := fmt.Sprintf("%02d/%d", f, n)
			keys = append(keys, doc.Keyframe{ID: name, Frame: f, Value: doc.NameValue(name)})
			if !cosmetic {
				essential = append(essential, name)
			}
		}
		track := doc.NewTrack(fmt.Sprint("T", n), "", doc.TrackEvent, "B", doc.PathEvent, keys...)
		track.Cosmetic = cosmetic
		d.Tracks = append(d.Tracks, track)
	}
	for range rapid.IntRange(0, 5).Draw(t, "markers") {
		kind := testkit.Pick(t, doc.MarkerKinds()...)
		d.Markers = append(d.Markers, doc.Marker{Frame: frame.Draw(t, "frame"), Kind: kind, LoopFrames: testkit.Pick(t, 0, 1, 7, 99)})
	}
	slices.Sort(essential)
	return engine.NewPlayback(engine.Compile(d)), essential
}

func TestSkippingFromAnyFrameFiresEachRemainingEventOnceAndInOrder(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		p, essential := flowScene(t)
		s := engine.DefaultSettings()
		for from := range flowLength + 1 {
			passed := func(name string) bool { return from > 0 && name < fmt.Sprintf("%02d", from+1) }
			want := slices.DeleteFunc(slices.Clone(essential), passed)
			fired, result := []string{}, p.Scrub(s, p.NewCursor(s).Cursor, float64(from))
			for skips := 0; !result.Cursor.Completed; skips++ {
				require.Less(t, skips, 7, "each skip passes a marker")
				result = p.Skip(s, result.Cursor)
				for event := range result.Events() {
					fired = append(fired, event.KeyframeID)
				}
			}
			require.Equal(t, want, fired, "from frame %d", from)
		}
	})
}

func TestNoMixOfTicksSkipsAndReleasesLosesOrRepeatsAnEvent(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		p, essential := flowScene(t)
		s := engine.DefaultSettings()
		var fired []string
		result := p.Play(s, p.NewCursor(s).Cursor, engine.Forward)
		for steps := 0; !result.Cursor.Completed; steps++ {
			switch step := testkit.Pick(t, "tick", "tick", "tick", "release", "pause", "skip"); {
			case step == "skip" || steps > 40:
				result = p.Skip(s, result.Cursor)
			case step == "release":
				result = p.Release(s, result.Cursor)
			case step == "pause":
				result = p.Play(s, p.Pause(s, result.Cursor).Cursor, engine.Forward)
			default:
				result = p.Tick(s, result.Cursor, testkit.Pick(t, 1e-12, 0.03, 0.1, 0.7, 5))
			}
			require.Empty(t, result.Issues)
			for event := range result.Events() {
				if event.TrackID != "T1" {
					fired = append(fired, event.KeyframeID)
				}
			}
		}
		require.Equal(t, essential, fired)
	})
}
