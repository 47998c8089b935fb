package testkit

import (
	"fmt"
	"slices"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/pose"
)

// CurvedShot draws a shot of a scene of 90 frames whose speed follows a curve, with ramps, steps and holds.
func CurvedShot(t *rapid.T, id, camera string) doc.Shot {
	s := doc.Shot{ID: id, CameraBindingID: camera, InFrame: Pick(t, 0, 20, 33)}
	s.OutFrame = s.InFrame + Pick(t, 5, 13, 30)
	frame, held := float64(s.InFrame)+Pick(t, -4, 0, 2.0), 0.0
	for range rapid.IntRange(1, 4).Draw(t, "points") {
		p := doc.SpeedPoint{Frame: frame, Speed: Pick(t, 1, 0.25, 2, 0.1), HoldFrames: Pick(t, 0, 0, 3, 1.5)}
		s.SpeedCurve, held, frame = append(s.SpeedCurve, p), held+p.HoldFrames, frame+Pick(t, 3, 5, 0, 4.3)
	}
	s.LengthFrames = doc.Some(int(held) + Pick(t, 9, 20, 41))
	return s
}

// Directed draws a scene of three cameras and a target that all move, with an event every
// third frame, and an edit with blends, takes and speed curves. Some cameras have depth of field.
func Directed(t *rapid.T) *doc.Document {
	d := doc.New(doc.NewSequence("Seq.Directed", "", 30, 90))
	add := func(binding, path string, value func() doc.Value) {
		var keys []doc.Keyframe
		for _, frame := range [...]int{0, Pick(t, 22, 36), 90} {
			keys = append(keys, doc.Keyframe{
				ID: fmt.Sprint("K", frame), Frame: frame, Value: value(), InterpolationID: Pick(t, doc.SpecLinear, doc.SpecEaseInOut, doc.SpecStep),
			})
		}
		d.Tracks = append(d.Tracks, doc.NewTrack(binding+path, "", doc.TrackProperty, binding, path, keys...))
	}
	between := func(low, high float64) func() doc.Value {
		return func() doc.Value { return doc.FloatValue(Number(t, low, high)) }
	}
	cameras := []string{"A", "B", "C"}
	for _, id := range append([]string{"Target"}, cameras...) {
		b := doc.NewBinding(id, doc.BindingEntity, id)
		add(id, doc.PathLocation, func() doc.Value { return doc.VectorValue(Number(t, -200, 200), Number(t, -200, 200), 150) })
		if id != "Target" {
			b.Kind, b.FocusBindingID = doc.BindingCamera, Pick(t, "", "", "Target")
			yaw := Pick(t, 0, 170, -170, 90.0)
			add(id, doc.PathRotation, func() doc.Value { return doc.RotatorValue(Number(t, -30, 30), yaw+Number(t, -20, 20), 0) })
			add(id, doc.PathFieldOfView, between(20, 90))
			if Pick(t, false, true) {
				add(id, doc.PathFocusDistance, between(100, 400))
				add(id, doc.PathAperture, between(1, 8))
			}
		}
		d.Bindings = append(d.Bindings, b)
	}
	var events []doc.Keyframe
	for frame := 0; frame <= 90; frame += 3 {
		events = append(events, doc.Keyframe{ID: fmt.Sprint("E", frame), Frame: frame, Value: doc.NameValue(fmt.Sprint("E", frame))})
	}
	d.Tracks = append(d.Tracks, doc.NewTrack("Events", "", doc.TrackEvent, "Target", doc.PathEvent, events...))
	for i := range rapid.IntRange(1, 4).Draw(t, "shots") {
		s := CurvedShot(t, fmt.Sprint("S", i), Pick(t, cameras...))
		if Pick(t, false, false, true) {
			s.SpeedCurve = nil
		}
		s.BlendFrames, s.Disabled = Pick(t, 6, 0, 200), Pick(t, false, false, false, true)
		d.Shots = append(d.Shots, s)
	}
	d.BlendOutFrames = Pick(t, 0, 7, 500)
	return d
}

// RequireCamera plays an export with shots on those frames of the edit. The camera that its cuts name, and the weight,
// must be within the default tolerance of the scene's live camera, except in the one tick that holds before a jump.
func (r *Runtime) RequireCamera(t require.TestingT, scene *pose.Scene, frames []float64) {
	multiplier, poser := float64(r.Sequence.DurationFrames)/float64(pose.EditLength(scene.Program().Document())), scene.Poser()
	onPath := func(path string) *RuntimeTrack {
		if i := slices.IndexFunc(r.Sequence.Tracks, func(t RuntimeTrack) bool { return t.PropertyPath == path }); i >= 0 {
			return &r.Sequence.Tracks[i]
		}
		return nil
	}
	cuts, weight := onPath(doc.PathCameraCut), onPath(doc.PathCameraWeight)
	for _, frame := range frames {
		tick := frame * multiplier
		want, _ := poser.LiveCamera(scene.EditFrame(frame))
		facing, live := euler.FromAxes(want.Axes), cuts.Keyframes[cuts.Key(tick)].NameValue
		compare := func(path string, track *RuntimeTrack, absent float64, want [3]float64, limit float64) {
			got := [3]float64{absent}
			if track != nil {
				next := track.Key(tick) + 1
				if multiplier == 1024 && r.Steps(track, tick) && next < len(track.Keyframes) && track.Keyframes[next].FrameNumber <= int(tick)+1 {
					return
				}
				got = r.Numbers(track, tick)
			}
			require.LessOrEqual(t, offBy(path, got, want), limit, "%s of %s on frame %v: %v for %v", path, live, frame, got, want)
		}
		compare(doc.PathCameraWeight, weight, 1, [3]float64{want.Weight}, 0.001)
		for _, p := range [...]struct {
			path  string
			want  [3]float64
			limit float64
		}{
			{doc.PathLocation, want.Origin, 0.1},
			{doc.PathRotation, [3]float64{facing.Pitch, facing.Yaw, facing.Roll}, 0.1},
			{doc.PathFieldOfView, [3]float64{want.FieldOfView}, 0.1},
			{doc.PathFocusDistance, [3]float64{want.FocusDistance}, 0.001 * 600}, // of the widest range in Directed
			{doc.PathAperture, [3]float64{want.Aperture}, 0.01},
		} {
			compare(p.path, r.Track(live, p.path), 0, p.want, p.limit)
		}
	}
}
