package testkit

import (
	"context"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	public "cueline/engine/pose"
	"cueline/internal/model/fit"
	"cueline/internal/pose"
)

// Export returns the export of d with no settings.
func Export(t require.TestingT, d *doc.Document) *doc.Document {
	result, err := bake.ExportScene(context.Background(), public.Compile(engine.Compile(d), public.Files("")), doc.ExportSettings{})
	require.NoError(t, err)
	return result.Document
}

// SkipIfUndersampled discards a drawn scene that export refuses as too fast, having checked that something in it does
// move by over 25 units a frame there. Rapid fails a test that discards most of its cases.
func SkipIfUndersampled(t *rapid.T, scene *pose.Scene) {
	_, err := bake.ExportScene(context.Background(), (*public.Scene)(scene), doc.ExportSettings{})
	refused, ok := errors.AsType[*fit.SignalError](err)
	if !ok || !errors.Is(err, fit.ErrUndersampled) {
		return
	}
	const tick, least = 1.0 / 1024, 25.0 / 1024
	p, poser, moved := scene.Program(), scene.Poser(), 0.0
	from, to := scene.EditFrame(refused.Frame), scene.EditFrame(refused.Frame+tick)
	for i, track := range p.Document().Tracks {
		sampler := p.Track(i).Sampler()
		moved = max(moved, offBy("", sampler.Channels(from.On(track)), sampler.Channels(to.On(track))))
	}
	for i := range p.Document().Bindings {
		a, b := new(poser.Pose(i, from)).Decomposed(), new(poser.Pose(i, to)).Decomposed()
		locationA, rotationA, _ := a.Values()
		locationB, rotationB, _ := b.Values()
		moved = max(moved, offBy(doc.PathLocation, locationA.Channels(), locationB.Channels()))
		moved = max(moved, offBy(doc.PathRotation, rotationA.Channels(), rotationB.Channels()))
	}
	require.Greater(t, moved, least, err)
	t.Skip(err)
}

// Errors are the most that a player is off, in centimetres and degrees.
type Errors struct{ Distance, Angle float64 }

// Max returns the greater of each.
func (e Errors) Max(o Errors) Errors {
	return Errors{max(e.Distance, o.Distance), max(e.Angle, o.Angle)}
}

// IsBaked reports whether an export must have a binding's pose at a time: with shots, it has a camera's only while that is live.
func IsBaked(poser *pose.Poser, binding int, at pose.Time) bool {
	b := &poser.Scene().Program().Document().Bindings[binding]
	return b.Kind != doc.BindingGlobal && (b.Kind != doc.BindingCamera || at.Shot == pose.None || poser.Camera(at) == binding)
}

// BakedBindingFlags returns the flags that have `cueline pose` print the bindings that are baked at a time.
func BakedBindingFlags(scene *pose.Scene, at pose.Time) (flags []string) {
	for i, b := range scene.Program().Document().Bindings {
		if IsBaked(scene.Poser(), i, at) {
			flags = append(flags, "--binding", b.ID)
		}
	}
	return flags
}

// RequirePoses plays a world-space export on those frames of the edit. Each binding must be within the
// default tolerance of engine/pose, and a hundredth of its scale, except in the one tick that holds before a jump.
func (r *Runtime) RequirePoses(t require.TestingT, scene *pose.Scene, frames []float64) (worst Errors) {
	d, poser := scene.Program().Document(), scene.Poser()
	multiplier := float64(r.Sequence.DurationFrames) / float64(pose.EditLength(d))
	paths := [...]string{doc.PathLocation, doc.PathRotation, doc.PathScale, doc.PathFieldOfView, doc.PathVisibility}
	tracks := make([][len(paths)]*RuntimeTrack, len(d.Bindings))
	for i, b := range d.Bindings {
		for p, path := range paths {
			tracks[i][p] = r.Track(b.ID, path)
		}
	}
	for _, frame := range frames {
		now, tick := scene.EditFrame(frame), frame*multiplier
		exempt := func(track *RuntimeTrack) bool {
			next := track.Key(tick) + 1
			return multiplier == 1024 && r.Steps(track, tick) && next < len(track.Keyframes) && float64(track.Keyframes[next].FrameNumber) <= tick+1
		}
		for i, b := range d.Bindings {
			if !IsBaked(poser, i, now) {
				continue
			}
			shown := poser.Pose(i, now)
			location, rotation, scale := shown.Decomposed().Values()
			for p, want := range []doc.Channels{location.Channels(), rotation.Channels(), scale.Channels(), {shown.Keyed.FieldOfView}} {
				track, got := tracks[i][p], [][3]float64{{}, {}, {1, 1, 1}, {60}}[p]
				if paths[p] == doc.PathFieldOfView && b.Kind != doc.BindingCamera || track != nil && exempt(track) {
					continue
				}
				if track != nil {
					got = r.Numbers(track, tick)
				}
				off := offBy(paths[p], got, want)
				if !(off <= []float64{0.1, 0.1, 0.01, 0.1}[p]) {
					require.Failf(t, "the game differs", "%s of %s is off by %v on frame %v: %v for %v", paths[p], b.ID, off, frame, got, want)
				}
				worst = worst.Max([]Errors{{Distance: off}, {Angle: off}, {}, {}}[p])
			}
			if track := tracks[i][4]; shown.Visible != (track == nil || track.Keyframes[track.Key(tick)].BoolValue) &&
				(track == nil || !exempt(track)) {
				require.Failf(t, "the game differs", "in whether %s shows on frame %v", b.ID, frame)
			}
		}
	}
	return worst
}

// axes are forward, right and up, as the runtime's contract gives them.
func axes(r [3]float64) mgl64.Mat3 {
	sp, cp := math.Sincos(r[0] * math.Pi / 180)
	sy, cy := math.Sincos(r[1] * math.Pi / 180)
	sr, cr := math.Sincos(r[2] * math.Pi / 180)
	forward, right := mgl64.Vec3{cp * cy, cp * sy, sp}, mgl64.Vec3{sr*sp*cy - cr*sy, sr*sp*sy + cr*cy, -sr * cp}
	return mgl64.Mat3FromCols(forward, right, forward.Cross(right))
}

// offBy returns how far the game has a property from the editor, in centimetres, degrees or its own numbers.
func offBy(path string, got, want [3]float64) float64 {
	switch path {
	case doc.PathLocation:
		return mgl64.Vec3(got).Sub(want).Len()
	case doc.PathRotation:
		// The matrices of two poses that are θ apart differ by √8 sin(θ/2).
		squares := 0.0
		for _, entry := range axes(got).Sub(axes(want)) {
			squares += entry * entry
		}
		return 2 * math.Asin(min(math.Sqrt(squares/8), 1)) * 180 / math.Pi
	}
	return max(math.Abs(got[0]-want[0]), math.Abs(got[1]-want[1]), math.Abs(got[2]-want[2]))
}
