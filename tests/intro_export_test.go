package tests

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

const (
	champion   = "Binding.Actor.Champion"
	challenger = "Binding.Actor.Challenger"
	global     = "Binding.Global"
	// impact is where the edit shows the hit: slow motion starts on frame 320, and takes 8 frames to ramp down and 12 for the next 3.
	impact = 340
)

// playedIntro is the export of the fight intro in the independent player. Its frames are the edit's, at 30 fps.
type playedIntro struct {
	t    *testing.T
	game *testkit.Runtime
}

func (p playedIntro) tick(frame float64) float64 {
	return frame * p.game.Sequence.TickResolutionFps / 30
}

func (p playedIntro) track(binding, path string) *testkit.RuntimeTrack {
	p.t.Helper()
	track := p.game.Track(binding, path)
	require.NotNil(p.t, track, "%s has no %s", binding, path)
	return track
}

func (p playedIntro) numbers(binding, path string, frame float64) mgl64.Vec3 {
	p.t.Helper()
	return p.game.Numbers(p.track(binding, path), p.tick(frame))
}

func (p playedIntro) key(binding, path string, frame float64) testkit.RuntimeKey {
	p.t.Helper()
	track := p.track(binding, path)
	return track.Keyframes[track.Key(p.tick(frame))]
}

func (p playedIntro) at(binding string, frame float64) mgl64.Vec3 {
	return p.numbers(binding, "Transform.Location", frame)
}

func (p playedIntro) camera(frame float64) string { return p.key(global, "CameraCut", frame).NameValue }

// offAxis returns the degrees between where a binding faces and a point.
func (p playedIntro) offAxis(binding string, frame float64, point mgl64.Vec3) float64 {
	rotation := p.numbers(binding, "Transform.Rotation", frame).Mul(math.Pi / 180)
	forward := mgl64.SphericalToCartesian(1, math.Pi/2-rotation[0], rotation[1])
	return mgl64.RadToDeg(math.Acos(min(forward.Dot(point.Sub(p.at(binding, frame)).Normalize()), 1)))
}

func checkIntro(t *testing.T, game *testkit.Runtime) {
	assert.InDelta(t, 15, float64(game.Sequence.DurationFrames)/game.Sequence.TickResolutionFps, 0)
	for name, check := range map[string]func(playedIntro){
		"walks": playedIntro.checkWalks, "crane": playedIntro.checkCrane, "lines": playedIntro.checkCloseUpsAndLines,
		"hand-over": playedIntro.checkHandOver, "hit": playedIntro.checkHit, "light": playedIntro.checkLight, "end": playedIntro.checkEnd,
	} {
		t.Run(name, func(t *testing.T) { check(playedIntro{t, game}) })
	}
}

func (p playedIntro) checkWalks() {
	for walker, other := range map[string]string{champion: challenger, challenger: champion} {
		start, chord := p.at(walker, 0), p.at(walker, 105).Sub(p.at(walker, 0))
		assert.Greater(p.t, chord.Len(), 200.0)
		assert.Greater(p.t, p.at(walker, 52).Sub(start).Cross(chord.Normalize()).Len(), 30.0, "its way is curved")
		assert.InDelta(p.t, 1, p.numbers(walker, "Clip.Walk.Weight", 50)[0], 0.01)
		assert.Less(p.t, p.offAxis(walker, 110, p.at(other, 110)), 0.5)
	}
}

func (p playedIntro) checkCrane() {
	crane := p.camera(0)
	require.Equal(p.t, crane, p.camera(119))
	bearing := func(frame float64) float64 {
		middle := p.at(champion, frame).Add(p.at(challenger, frame)).Mul(0.5)
		assert.Less(p.t, p.offAxis(crane, frame, middle.Add(mgl64.Vec3{0, 0, 90})), 10.0, "it keeps them in view")
		arm := p.at(crane, frame).Sub(middle)
		return mgl64.RadToDeg(math.Atan2(arm[1], arm[0]))
	}
	assert.Greater(p.t, math.Abs(math.Remainder(bearing(119)-bearing(0), 360)), 45.0)
	assert.Greater(p.t, p.at(crane, 0)[2]-p.at(crane, 119)[2], 200.0)
}

func (p playedIntro) checkCloseUpsAndLines() {
	for _, line := range []struct {
		speaker, text, sound string
		start, frames        float64
	}{{champion, "Take it. You will need it.", "take.wav", 120, 54}, {challenger, "You should have kept it.", "kept.wav", 245, 45}} {
		frame := line.start + 20
		camera, head := p.camera(frame), p.at(line.speaker, frame).Add(mgl64.Vec3{0, 0, 160})
		halfView := p.numbers(camera, "CineCamera.FieldOfView", frame)[0] / 2
		assert.Less(p.t, p.offAxis(camera, frame, head), halfView/2)
		assert.Less(p.t, 2*math.Tan(mgl64.DegToRad(halfView))*9/16*head.Sub(p.at(camera, frame)).Len(), 90.0, "the picture's height")

		assert.Equal(p.t, line.text, p.key(line.speaker, "Subtitle", line.start+line.frames-1).StringValue)
		assert.Empty(p.t, p.key(line.speaker, "Subtitle", line.start+line.frames+1).StringValue, "it lasts as long as its voice")
		voice := p.key(line.speaker, "", frame)
		assert.Equal(p.t, line.sound, voice.StringValue)
		assert.InDelta(p.t, p.tick(line.start), voice.FrameNumber, 0)
		open := func(frame float64) (sum float64) {
			for _, track := range p.game.Sequence.Tracks {
				if track.BindingID == line.speaker && strings.HasPrefix(track.PropertyPath, "Morph.") {
					sum += p.game.Numbers(&track, p.tick(frame))[0]
				}
			}
			return sum
		}
		assert.Greater(p.t, open(line.start+3), 0.3, "the first syllable")
		assert.InDelta(p.t, 0, open(line.start+line.frames+10), 0.01)
	}
}

func (p playedIntro) checkHandOver() {
	nearer := func(frame float64) float64 {
		sword := p.at("Binding.Prop.Sword", frame)
		return sword.Sub(p.at(challenger, frame)).Vec2().Len() - sword.Sub(p.at(champion, frame)).Vec2().Len()
	}
	assert.Greater(p.t, nearer(30), 200.0, "the Champion carries it in")
	assert.Greater(p.t, nearer(180), 30.0)
	assert.InDelta(p.t, 0, nearer(215), 15)
	assert.Less(p.t, nearer(280), -30.0)
	for frame := 190.0; frame < 250; frame++ {
		assert.Less(p.t, p.at("Binding.Prop.Sword", frame+1).Sub(p.at("Binding.Prop.Sword", frame)).Len(), 10.0, "it never jumps")
	}
}

func (p playedIntro) checkHit() {
	speed := func(frame float64) float64 {
		return 30 * (p.numbers(challenger, "Clip.Strike.Time", frame+1)[0] - p.numbers(challenger, "Clip.Strike.Time", frame)[0])
	}
	assert.InDelta(p.t, 1, speed(314), 0.05)
	assert.InDelta(p.t, 0.25, speed(impact), 0.05)
	assert.InDelta(p.t, 0, p.numbers(champion, "Clip.Hit.Weight", impact-1)[0], 0.01)
	assert.InDelta(p.t, 1, p.numbers(champion, "Clip.Hit.Weight", impact+25)[0], 0.01)
	// Nothing but the Shake rolls the camera.
	mostRoll := func(from, to float64) (most float64) {
		for frame := from; frame < to; frame++ {
			most = max(most, math.Abs(p.numbers(p.camera(frame), "Transform.Rotation", frame)[2]))
		}
		return most
	}
	assert.Less(p.t, mostRoll(310, impact-5), 0.1)
	assert.Greater(p.t, mostRoll(impact, impact+20), 0.25)
	assert.Less(p.t, mostRoll(390, 450), 0.1)
}

func (p playedIntro) checkLight() {
	colour := func(frame float64) []float64 { return new(p.numbers("Binding.Light", "Light.Color", frame))[:] }
	assert.InDeltaSlice(p.t, []float64{1, 1, 1}, colour(300), 0.01)
	assert.InDeltaSlice(p.t, []float64{1, 0.2, 0}, colour(impact), 0.01)
}

func (p playedIntro) checkEnd() {
	for frame, want := range map[float64]float64{0: 0, 420: 0, 435: 0.5, 450: 1} {
		assert.InDelta(p.t, want, p.numbers(global, "Fade", frame)[0], 0.01)
	}
	events := slices.DeleteFunc(slices.Clone(p.game.Sequence.Tracks), func(t testkit.RuntimeTrack) bool { return t.TrackType != "Event" })
	require.Len(p.t, events, 1)
	require.Len(p.t, events[0].Keyframes, 1)
	assert.Equal(p.t, "FightStart", events[0].Keyframes[0].NameValue)
	assert.Equal(p.t, p.game.Sequence.DurationFrames, events[0].Keyframes[0].FrameNumber)
}
