package lipsync

import (
	"maps"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/model/euler"
	"cueline/internal/speech"
)

// Transfer returns keys that move the mouth of one model as some tracks move that of another, and the tracks that it read.
// It returns nothing if the other has no mouth, or if plays says of each of those tracks that the model can play it as it is.
func Transfer(specs *engine.Resolver, tracks []*doc.Track, from, to *character.Model, plays func(*doc.Track) bool,
) (keyed []edit.MouthTrack, read []*doc.Track) {
	if !slices.ContainsFunc(tracks, func(t *doc.Track) bool { return !plays(t) }) {
		return nil, nil
	}
	target, found := mouthOf(to)
	if !found {
		return nil, nil
	}
	source, found := mouthOf(from)
	if !found {
		source = castMouth()
	}
	var voices [speech.VisemeCount]func(frame float64) float64
	for _, c := range source.controls {
		i := slices.IndexFunc(tracks, func(t *doc.Track) bool { return t.Path == c.track.Path && t.ValueType() == c.track.ValueType })
		if i < 0 {
			continue
		}
		read = append(read, tracks[i])
		// A control stands for the viseme that moves it most.
		if viseme := slices.Index(c.gains[:], slices.Max(c.gains[:])); voices[viseme] == nil {
			voices[viseme] = weightOf(specs.Compile(tracks[i]), c.gains[viseme])
		}
	}
	if !slices.ContainsFunc(read, func(t *doc.Track) bool { return !plays(t) }) {
		return nil, nil
	}
	frames := movingFrames(read)
	shapes := make([]speech.Shape, len(frames))
	for viseme, weight := range voices {
		for i := 0; i < len(frames) && weight != nil; i++ {
			shapes[i][viseme] = weight(float64(frames[i]))
		}
	}
	for _, c := range target.controls {
		if keys := c.keysOn(frames, shapes); keys != nil {
			keyed = append(keyed, edit.MouthTrack{Template: c.track, Keys: keys})
		}
	}
	return keyed, read
}

// weightOf returns a viseme's weight as a track of a morph target, or of a jaw, has it.
func weightOf(t *engine.Track, gain float64) func(frame float64) float64 {
	sampler := t.Sampler()
	return func(frame float64) float64 {
		n := sampler.Channels(frame)
		if t.ValueType() == doc.TypeRotator {
			n[0] = euler.Angle(mgl64.QuatIdent(), euler.Quat(doc.Rotator{Pitch: n[0], Yaw: n[1], Roll: n[2]})) / jawDegrees
		}
		return n[0] / gain
	}
}

// movingFrames lists the frames of the tracks' keys, and frames between any two that differ.
func movingFrames(tracks []*doc.Track) []int {
	const mostSteps = 16
	frames := map[int]bool{}
	for _, t := range tracks {
		var previous *doc.Keyframe
		for _, k := range t.Keys.All() {
			frames[k.Frame] = true
			for step := 1; previous != nil && previous.Value != k.Value && step < mostSteps; step++ {
				frames[previous.Frame+(k.Frame-previous.Frame)*step/mostSteps] = true
			}
			previous = k
		}
	}
	return slices.Sorted(maps.Keys(frames))
}

// keysOn returns a control's keys for the shapes on those frames, or nil if it never moves.
func (c *control) keysOn(frames []int, shapes []speech.Shape) (keys []doc.Keyframe) {
	weight := func(i int) float64 { return rounded(min(c.weight(shapes[min(max(i, 0), len(shapes)-1)]), 1)) }
	for i, frame := range frames {
		if weight(i-1) != weight(i) || weight(i) != weight(i+1) || i == 0 && weight(i) != 0 {
			keys = append(keys, doc.Keyframe{ID: "Mouth." + strconv.Itoa(frame), Frame: frame, Value: c.value(weight(i))})
		}
	}
	return keys
}
