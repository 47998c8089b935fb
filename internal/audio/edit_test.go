package audio

import (
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
)

func TestSoundFollowsTheEdit(t *testing.T) {
	const frame = 1600
	d := sequence([]key{{12, "loud"}, {25, "loud"}}, []key{{3, "slow"}})
	d.Tracks[1].OnEdit = true
	d.Tracks = append(d.Tracks, doc.NewTrack("V", "", doc.TrackProperty, "G", "Audio.Volume",
		doc.Keyframe{ID: "A", Frame: 10, Value: doc.FloatValue(0)}, doc.Keyframe{ID: "B", Frame: 14, Value: doc.FloatValue(1)}))
	d.Shots = []doc.Shot{{ID: "Slow", InFrame: 10, OutFrame: 15, LengthFrames: doc.Some(20)}, {ID: "Again", InFrame: 0, OutFrame: 20}}
	heard := func(s *Soundtrack) (starts map[int]float64, length int) {
		samples := drain(s.Mix(engine.Settings{}, playing(0, 1, engine.Forward), 1), 100*frame)
		starts = map[int]float64{}
		for i := 0; i < len(samples); i += frame {
			if samples[i][0] != 0 {
				starts[i/frame] = samples[i][0]
			}
		}
		return starts, len(samples) / frame
	}

	// The loud clip is at 24,576, and the volume is a half on scene frame 12.
	starts, length := heard(scoreOf(d))
	require.Equal(t, map[int]float64{12: 12288, 25: 24576}, starts, "the scene has no place for a track on the edit")
	require.Equal(t, 30, length)

	// The edit's frame 3 shows scene frame 10.75, where the volume is 0.1875.
	starts, length = heard(scoreOf(d).Edit())
	require.Equal(t, map[int]float64{3: 0.1875, 8: 12288, 32: 12288}, starts)
	require.Equal(t, 40, length)
}

func TestATrimmedSoundPlaysItsPartInTheSceneAndTheEdit(t *testing.T) {
	const frame = 1600
	d := sequence([]key{{10, "ramp"}})
	trimmed := d.Tracks[0].Keys.At(0).WithTrim(doc.Trim{InSeconds: 0.01, OutSeconds: doc.Some(0.01 + 2.0/30)})
	d.Tracks[0].Keys = doc.NewKeys(trimmed)
	d.Shots = []doc.Shot{{ID: "Late", InFrame: 11, OutFrame: 20}}
	edges := func(s *Soundtrack, first, end int) []float64 {
		samples := drain(s.Mix(engine.Settings{}, playing(0, 1, engine.Forward), 1), 100*frame)
		return []float64{samples[first*frame][0], samples[end*frame-1][0], samples[end*frame][0]}
	}
	// Sample i of the ramp is i+1, and 0.01 s is 480 of them.
	require.InDeltaSlice(t, []float64{481, 3680, 0}, edges(scoreOf(d), 10, 12), 0.01)
	require.InDeltaSlice(t, []float64{2081, 3680, 0}, edges(scoreOf(d).Edit(), 0, 1), 0.01)
}
