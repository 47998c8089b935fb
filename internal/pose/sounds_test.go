package pose_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/internal/pose"
)

func TestSoundsResumeAndStopAtCuts(t *testing.T) {
	// A lasts from 10 to 40, where its stop key cuts it short, and B from 60 to 110.
	track := doc.NewTrack("T", "", doc.TrackAudio, "B", "",
		doc.NewKeyframe(10, doc.StringValue("A"), ""), doc.NewKeyframe(40, doc.StringValue(""), ""),
		doc.NewKeyframe(60, doc.StringValue("B"), ""))
	for name, c := range map[string]struct {
		shots [][3]int // in, out, length
		want  []string
	}{
		"starts inside":             {[][3]int{{15, 30, 15}}, []string{"0: A+5"}},
		"runs on over a cut":        {[][3]int{{5, 20, 15}, {25, 35, 10}}, []string{"5: A+0"}},
		"a replay starts it again":  {[][3]int{{5, 20, 15}, {8, 20, 12}}, []string{"5: A+0", "17: A+0"}},
		"skips the stop":            {[][3]int{{5, 20, 15}, {45, 55, 10}}, []string{"5: A+0", "15: stop"}},
		"cuts back before the stop": {[][3]int{{10, 20, 10}, {0, 5, 5}}, []string{"0: A+0", "10: stop"}},
		"skips into the next":       {[][3]int{{5, 20, 15}, {70, 80, 10}}, []string{"5: A+0", "15: B+10"}},
		"skips past the next":       {[][3]int{{5, 20, 15}, {120, 130, 10}}, []string{"5: A+0", "15: stop"}},
		"has ended by the cut":      {[][3]int{{60, 70, 80}, {75, 80, 5}}, []string{"0: B+0", "80: B+15"}},
		"a freeze repeats nothing":  {[][3]int{{55, 60, 5}, {60, 60, 90}, {60, 70, 10}, {70, 80, 10}}, []string{"5: B+0"}},
	} {
		d := &doc.Document{}
		for _, s := range c.shots {
			d.Shots = append(d.Shots, doc.Shot{InFrame: s[0], OutFrame: s[1], LengthFrames: doc.Some(s[2])})
		}
		var got []string
		for _, cue := range pose.EditOf(d).Sounds(track, func(*doc.Keyframe) float64 { return 50 }) {
			if cue.Stops {
				got = append(got, fmt.Sprint(cue.Frame, ": stop"))
			} else {
				got = append(got, fmt.Sprint(cue.Frame, ": ", cue.Key.Value.Text(), "+", cue.Late))
			}
		}
		assert.Equal(t, c.want, got, name)
	}
}
