package edit

import (
	"errors"
	"fmt"
	"slices"

	"cueline/doc"
)

// Retime makes frames from..to last that many frames, and ripples all that
// follows. With from equal to to, it inserts time after that frame. Frames round half up.
func Retime(d *doc.Document, from, to, length int, policy OnCollision) (*doc.Document, error) {
	if from < 0 || to < from || to > doc.MaxFrame || length < 0 || length > doc.MaxFrame {
		return nil, fmt.Errorf("cannot make frames %d to %d last %d frames: the range must run forwards from frame 0 or later, and the length be 0 or more", from, to, length)
	}
	if from > d.Duration {
		return nil, fmt.Errorf("frame %d is past the end of the sequence, frame %d", from, d.Duration)
	}
	shift := length - (to - from)
	place := func(frame int) int {
		switch {
		case frame <= from:
			return frame
		case frame >= to:
			return frame + shift
		default:
			return from + (2*(frame-from)*length+to-from)/(2*(to-from))
		}
	}
	duration := place(d.Duration)
	if d.Duration == to {
		duration = to + shift
	}
	return remap(d, place, duration, policy)
}

// ChangeFrameRate sets the rate and moves everything to the frame nearest its time.
func ChangeFrameRate(d *doc.Document, rate doc.FrameRate, policy OnCollision) (*doc.Document, error) {
	if !rate.Valid() {
		return nil, errBadRate
	}
	if !d.Rate.Valid() {
		return nil, errors.New("the sequence has no valid frame rate, so there is no timing to keep; set the rate instead")
	}
	oldFrames, oldSeconds := d.Rate.Fraction()
	frames, seconds := rate.Fraction()
	place := func(frame int) int { return roundHalfUp(float64(frame) * frames * oldSeconds / (oldFrames * seconds)) }
	out, err := remap(d, place, place(d.Duration), policy)
	if err != nil {
		return nil, err
	}
	out.Rate = rate
	return out, nil
}

// remap returns a new document with every frame placed anew.
func remap(d *doc.Document, place func(frame int) int, duration int, policy OnCollision) (*doc.Document, error) {
	out, err := changeTracks(d, allTracks(d), func(t *doc.Track) ([]doc.Keyframe, error) {
		return reshape(t, func(*doc.Keyframe) bool { return true }, policy, func(k doc.Keyframe) doc.Keyframe { return atFrame(k, place(k.Frame)) })
	})
	if err != nil {
		return nil, err
	}
	if duration > doc.MaxFrame || duration <= 0 && d.Duration > 0 {
		return nil, fmt.Errorf("the sequence would last %d frames; it must last from 1 to %d", duration, doc.MaxFrame)
	}
	out = withoutUnusedSpecs(d, out).Clone()
	out.Duration, out.Markers = duration, slices.Clone(d.Markers)
	for i := range out.Markers {
		out.Markers[i].Frame = min(max(place(out.Markers[i].Frame), -doc.MaxFrame), doc.MaxFrame)
	}
	out.PlayRange = rangeWithin(doc.FrameRange{Start: place(d.PlayRange.Start), End: place(d.PlayRange.End)}, duration)
	return out, nil
}
