package pose

import (
	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/kinds"
)

// SoundCue starts or stops the sound of one track.
type SoundCue struct {
	// Frame is the edit's.
	Frame float64
	Key   *doc.Keyframe
	// Stops says that the track falls silent, whatever the key names.
	Stops bool
	// Late is how many frames of the key's sound have already passed in the scene.
	Late float64
}

// Sounds returns the cues of a sound track in the edit, in order. A sound starts wherever a shot shows its key, and runs
// on over cuts. A shot that starts inside a sound which is not playing plays the rest, and a cut that skips its end stops it.
// Frames gives the length of a key's sound.
func (e Edit) Sounds(t *doc.Track, frames func(*doc.Keyframe) float64) (cues []SoundCue) {
	e = e.followed(t)
	skippedStops := map[int]*doc.Keyframe{} // by the shot before the cut
	for _, f := range e.Firings(t) {
		if f.Skipped && f.Key.Value.Text() == "" {
			skippedStops[f.Shot] = f.Key
		}
	}
	playingAt := func(frame float64) *doc.Keyframe {
		if n := len(cues) - 1; n >= 0 && !cues[n].Stops && frame-cues[n].Frame+cues[n].Late < frames(cues[n].Key) {
			return cues[n].Key
		}
		return nil
	}
	for i, shot := range e.shots.Enabled() {
		before := e.Before(i)
		continues := before != None && shot.In == e.shots[before].Out
		if next, onCut := t.Keys.Search(shot.In); !continues && !onCut {
			start := float64(shot.Start)
			cue, ok := cueAtCut(KeyAt(t, next-1), playingAt(start), skippedStops[before], shot.In, frames)
			cue.Frame = start
			if ok {
				cues = append(cues, cue)
			}
		}
		afterFreeze := continues && e.shots[before].Shows(float64(shot.In))
		for f := range e.keysIn(i, t) {
			if !afterFreeze || f.Key.Frame > shot.In { // else the freeze has started it
				cues = append(cues, SoundCue{Frame: f.Frame, Key: f.Key, Stops: f.Key.Value.Text() == ""})
			}
		}
	}
	return cues
}

// cueAtCut returns what a cut to a scene frame does, given the scene's last key before that frame. Any key may be nil.
func cueAtCut(latest, playing, skippedStop *doc.Keyframe, frame int, frames func(*doc.Keyframe) float64) (SoundCue, bool) {
	switch {
	case latest != nil && latest.Value.Text() != "" && float64(frame-latest.Frame) < frames(latest):
		return SoundCue{Key: latest, Late: float64(frame - latest.Frame)}, latest != playing
	case playing == nil:
	case latest != nil && latest.Frame > playing.Frame:
		return SoundCue{Key: latest, Stops: true}, true
	case skippedStop != nil && skippedStop.Frame > playing.Frame:
		return SoundCue{Key: skippedStop, Stops: true}, true
	}
	return SoundCue{}, false
}

// KeyAt returns the address of key i, which identifies it, or nil if there is no such key.
func KeyAt(t *doc.Track, i int) *doc.Keyframe {
	if i >= 0 {
		for _, k := range t.Keys.From(i) {
			return k
		}
	}
	return nil
}

// SoundOffsets returns the Audio.Offset track of each binding that has one.
func SoundOffsets(p *engine.Program) map[string]*engine.Track {
	offsets := map[string]*engine.Track{}
	for i, t := range p.Document().Tracks {
		if t.Path == doc.PathSoundOffset && kinds.Of(t) == kinds.SoundOffset && t.ValueType() == doc.TypeFloat &&
			offsets[t.BindingID] == nil && live(p, i) {
			offsets[t.BindingID] = p.Track(i)
		}
	}
	return offsets
}

// SoundOffset returns the seconds into its file at which a sound key starts:
// its own trim, and the value of its binding's offset track, which may be nil.
func SoundOffset(offset *engine.Track, k *doc.Keyframe) float64 {
	if offset == nil {
		return k.Trim().InSeconds
	}
	sampler := offset.Sampler()
	return k.Trim().InSeconds + max(sampler.Float(float64(k.Frame)), 0)
}
