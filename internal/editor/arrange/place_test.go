package arrange

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
)

// walkCycles has Walk alone be a cycle, of one second.
func walkCycles(_ int, c doc.Clip) float64 {
	if c.Animation == "Walk" {
		return 1
	}
	return 0
}

func clip(animation string, start, end int) doc.Clip {
	return doc.NewClip(fmt.Sprint(animation, start), animation, start, end)
}

func actor(clips ...doc.Clip) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 300))
	d.Bindings = []doc.Binding{doc.NewBinding("A", doc.BindingEntity, "A")}
	d.Bindings[0].Clips = clips
	return d
}

func layout(clips []doc.Clip) (text string) {
	for _, c := range clips {
		text += fmt.Sprintf("%s %d-%d", c.Animation, c.StartFrame, c.EndFrame)
		if c.Layer > 0 {
			text += fmt.Sprintf(" layer %d fade %d", c.Layer, c.FadeFrames)
		}
		text += "; "
	}
	return text
}

func TestAnAddedClipFadesInAndOut(t *testing.T) {
	walk, idle := clip("Walk", 0, 30), clip("Idle", 0, 200)
	for want, clips := range map[string][]doc.Clip{
		"Walk 0-30; Idle 22-82; ":                           {walk, clip("Idle", 30, 90)},
		"Walk 0-30; Idle 22-72; ":                           {walk, clip("Idle", 36, 86)},
		"Walk 0-30; Idle 22-62; ":                           {walk, clip("Idle", 27, 67)},
		"Walk 0-30; Idle 39-99; ":                           {walk, clip("Idle", 39, 99)},
		"Walk 0-30; Hit 27-33; ":                            {walk, clip("Hit", 30, 36)},
		"Hit 0-6; Idle 3-63; ":                              {clip("Hit", 0, 6), clip("Idle", 6, 66)},
		"Walk 0-30; Walk 30-60; ":                           {walk, clip("Walk", 30, 60)},
		"Walk 0-20; Walk 12-42; ":                           {clip("Walk", 0, 20), clip("Walk", 20, 50)},
		"Hit 0-30; Hit 22-52; ":                             {clip("Hit", 0, 30), clip("Hit", 30, 60)},
		"Idle 0-200; Hit 90-120 layer 1 fade 6; ":           {idle, clip("Hit", 90, 120)},
		"Idle 0-178; Fall 170-230; ":                        {idle, clip("Fall", 170, 230)},
		"Walk 0-30; Idle 55-99; Hit 22-63; ":                {walk, clip("Idle", 55, 99), clip("Hit", 30, 60)},
		"Walk 0-30; Hit 4-32; Idle 30-90; ":                 {walk, clip("Hit", 4, 32), clip("Idle", 32, 92)},
		"Walk 0-30; Hit 22-52; Fall 10-70 layer 1 fade 6; ": {walk, clip("Hit", 22, 52), clip("Fall", 10, 70)},
	} {
		last := len(clips) - 1
		before := actor(clips[:last]...)
		was := layout(before.Bindings[0].Clips)
		d, _, err := AddClip(before, 0, clips[last], walkCycles)
		require.NoError(t, err, want)
		assert.Equal(t, want, layout(d.Bindings[0].Clips))
		assert.Equal(t, was, layout(before.Bindings[0].Clips))
	}
}

func TestClipsFollowEachOtherUntilThePlayheadMoves(t *testing.T) {
	d := actor(clip("Walk", 0, 30), clip("Idle", 22, 200))
	for frame, want := range map[int]bool{0: true, 30: true, 31: false, 100: false, 250: false} {
		_, lastEnd, follows := Next(d, 0, nil, frame)
		assert.Equal(t, 200, lastEnd)
		assert.Equal(t, want, follows, frame)
	}
}

func TestAPlayheadNearTheStartOfAMiddleClipMeansThatPlace(t *testing.T) {
	d := actor(clip("Walk", 0, 30), clip("Hit", 22, 60), clip("Idle", 52, 200))
	_, _, follows := Next(d, 0, nil, 25)
	assert.False(t, follows)
	_, _, follows = Next(d, 0, &d.Bindings[0].Clips[2], 25)
	assert.True(t, follows, "the last clip is selected, as after adding it")
}
