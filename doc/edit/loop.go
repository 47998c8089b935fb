package edit

import (
	"cueline/doc"
	"cueline/engine"
)

// KeyedFrame returns the frame that keying t on a frame sets a key on: the one that it repeats, if t loops there.
func KeyedFrame(d *doc.Document, t *doc.Track, frame int) int {
	return inLoop(d, t, Keying{Frame: frame}).Frame
}

// inLoop moves a keying from a repeat of t's keys to the keys themselves, so that the loop keeps its length.
// The frame that was asked for then shows the value that was.
func inLoop(d *doc.Document, t *doc.Track, k Keying) Keying {
	if !goesOn(t) {
		return k
	}
	if first, last := keySpan(t); k.Frame >= first && k.Frame <= last {
		return k
	}
	compiled := engine.NewResolver(d).Compile(t)
	frame, repeats := compiled.Repeated(k.Frame)
	if !repeats {
		return k
	}
	sampler := compiled.Sampler()
	shown, source := sampler.Channels(float64(k.Frame)), sampler.Channels(float64(frame))
	numbers := k.Value.Channels()
	for c := range numbers {
		if numbers[c] == shown[c] {
			numbers[c] = source[c]
		} else {
			numbers[c] = sum(numbers[c], source[c]-shown[c])
		}
	}
	k.Frame, k.Value = frame, k.Value.WithChannels(numbers)
	return k
}

// followSeam moves the last key of a cycle by as much as an edit of old has moved the first. That keeps a closed loop closed,
// and what each cycle adds.
func followSeam(d *doc.Document, old *doc.Track) (*doc.Document, error) {
	t, _ := d.FindTrack(old.ID)
	first, last := old.Keys.At(0).Value, old.Keys.At(old.Keys.Len()-1)
	return SetValues(d, doc.NewKeySet(doc.KeyRef{Track: t.ID, Key: last.ID}), func(v doc.Value) doc.Value {
		if v == first {
			return t.Keys.At(0).Value
		}
		rise, branch := riseOf(old.Keys.At(0), t.Keys.At(0)), splitRotationsOf(d).branch(old, 0, old.Keys.Len()-1)
		axis, _ := firstAxis(t)
		rise[0] *= branch.Sign(axis)
		numbers := v.Channels()
		for c := range numbers {
			numbers[c] = sum(numbers[c], rise[c])
		}
		return v.WithChannels(numbers)
	})
}

// Unroll writes out as keys what a track does beyond its keys, over the sequence's duration. The track then holds outside them.
func Unroll(d *doc.Document, trackID string) (*doc.Document, error) {
	i, err := keyableTrack(d, trackID, 0)
	if err != nil || !goesOn(d.Tracks[i]) {
		return d, err
	}
	specs := newSpecTable(d)
	t, err := specs.unrolled(d.Tracks[i], d.Duration)
	if err != nil {
		return nil, err
	}
	return specs.addedTo(d.WithTrack(i, t)), nil
}
