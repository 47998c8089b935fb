package export_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/export"
	"cueline/internal/pose"
)

func fileOf(ctx context.Context, t require.TestingT, scene *pose.Scene, output string) []byte {
	var file strings.Builder
	_, err := export.Write(ctx, &file, export.Request{Scene: scene, Output: output})
	require.NoError(t, err)
	return []byte(file.String())
}

func TestExportsMatchThePosesWithBlendsTakesAndSpeedCurves(t *testing.T) {
	ctx := t.Context()
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Directed(t)
		scene, length := pose.Compile(engine.Compile(d), nil), pose.EditLength(d)
		var frames []float64
		for frame := range length {
			frames = append(frames, float64(frame), float64(frame)+0.37)
		}
		frames = append(frames, float64(length))
		game := testkit.Play(t, string(fileOf(ctx, t, scene, "game.json")))
		game.RequirePoses(t, scene, frames)
		if d.HasEdit() {
			game.RequireCamera(t, scene, frames)
		}
		requireEventsOnce(t, game, scene)
		if testkit.Pick(t, false, false, false, true) {
			playGLTF(t, fileOf(ctx, t, scene, "game.glb"), scene, frames)
		}
	})
}

// requireEventsOnce holds each event of testkit.Directed to the tick on which the edit first reaches its frame, found by playing it.
func requireEventsOnce(t require.TestingT, game *testkit.Runtime, scene *pose.Scene) {
	d, fired := scene.Program().Document(), map[string]float64{}
	tick := float64(pose.EditLength(d)) / float64(game.Sequence.DurationFrames)
	for _, track := range game.Sequence.Tracks {
		for _, k := range track.Keyframes {
			if track.TrackType == string(doc.TrackEvent) {
				require.NotContains(t, fired, k.NameValue)
				fired[k.NameValue] = float64(k.FrameNumber) * tick
			}
		}
	}
	require.Len(t, fired, 31)
	const step = 1.0 / 16
	for frame := 0.0; frame+step < float64(pose.EditLength(d)); frame += step {
		now, next := scene.EditFrame(frame), scene.EditFrame(frame+step)
		key := 3 * math.Ceil(now.Scene/3)
		if at, waiting := fired[fmt.Sprint("E", key)]; waiting && (key == now.Scene || now.Shot == next.Shot && key <= next.Scene) {
			require.InDelta(t, frame+step/2, at, step/2+tick/2+1e-9, "the event on frame %v", key)
			delete(fired, fmt.Sprint("E", key))
		} else if now.Shot != next.Shot && key < scene.EditFrame(frame+step-1e-9).Scene+1e-3 {
			delete(fired, fmt.Sprint("E", key)) // it is too near the cut to tell by playing
		}
	}
}
