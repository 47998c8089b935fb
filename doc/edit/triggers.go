package edit

import (
	"errors"
	"fmt"
	"strings"

	"cueline/doc"
)

// changeKey replaces one key with one that stays between its neighbours.
func changeKey(d *doc.Document, ref doc.KeyRef, change func(doc.Keyframe) doc.Keyframe) (*doc.Document, error) {
	track, i, err := findKey(d, ref)
	if err != nil {
		return nil, err
	}
	t := d.Tracks[track]
	old := t.Keys.At(i)
	k := change(old)
	switch {
	case k.Equal(old):
		return d, nil
	case k.Frame < old.Frame && i > 0 && k.Frame <= t.Keys.At(i-1).Frame:
		return nil, fmt.Errorf("the key on frame %d of %q is in the way", t.Keys.At(i-1).Frame, t.Label())
	case k.Frame > old.Frame && i+1 < t.Keys.Len() && k.Frame >= t.Keys.At(i+1).Frame:
		return nil, fmt.Errorf("the key on frame %d of %q is in the way", t.Keys.At(i+1).Frame, t.Label())
	}
	list := t.Keys.Slice()
	list[i] = k
	return finished(d, withKeys(d, track, list), nil)
}

// SetParameters gives an event's key those parameters.
func SetParameters(d *doc.Document, ref doc.KeyRef, list doc.Parameters) (*doc.Document, error) {
	for _, p := range list {
		if p.Value.Type() == doc.Untyped || p.Value.Type().ChannelCount() > 1 || !p.Value.Finite() {
			return nil, fmt.Errorf("the parameter %q must be a finite number, true or false, or a string", p.Name)
		}
	}
	return changeKey(d, ref, func(k doc.Keyframe) doc.Keyframe { return k.WithParameters(list) })
}

// RenameParameter gives a parameter of an event's key another name.
func RenameParameter(d *doc.Document, ref doc.KeyRef, from, to string) (*doc.Document, error) {
	track, i, err := findKey(d, ref)
	if err != nil {
		return nil, err
	}
	list := d.Tracks[track].Keys.At(i).Parameters()
	switch {
	case from == to:
		return d, nil
	case strings.TrimSpace(to) == "":
		return nil, errors.New("a parameter needs a name")
	case list.Get(to).Type() != doc.Untyped:
		return nil, fmt.Errorf("this event already has a parameter %q", to)
	}
	return SetParameters(d, ref, list.With(from, doc.Value{}).With(to, list.Get(from)))
}

// SetTrim gives a sound's key the part of its file that it plays. The key stays on its frame.
func SetTrim(d *doc.Document, ref doc.KeyRef, trim doc.Trim) (*doc.Document, error) {
	switch {
	case !(trim.InSeconds >= 0):
		return nil, errors.New("a sound cannot start before its file does")
	case trim.OutSeconds.Set && !(trim.OutSeconds.Value > trim.InSeconds):
		return nil, errors.New("a sound must end after it starts")
	}
	return changeKey(d, ref, func(k doc.Keyframe) doc.Keyframe { return k.WithTrim(trim) })
}

// TrimSoundStart moves a sound's start by some frames, as far as its file allows, and the rest of it stays where it plays.
// The keys given as along, such as its subtitle's, move too.
func TrimSoundStart(d *doc.Document, ref doc.KeyRef, frames int, along ...doc.KeyRef) (*doc.Document, error) {
	track, i, err := findKey(d, ref)
	if err != nil {
		return nil, err
	}
	k := d.Tracks[track].Keys.At(i)
	trim := k.Trim()
	frames = max(frames, -k.Frame, -int(d.Rate.Frames(trim.InSeconds)+0.5))
	if frames == 0 {
		return d, nil
	}
	// Adding up in frames lets a trim that is dragged back come to exactly 0.
	trim.InSeconds = d.Rate.Seconds(max(d.Rate.Frames(trim.InSeconds)+float64(frames), 0))
	if trim.InSeconds < 1e-9 {
		trim.InSeconds = 0
	}
	if d, err = SetTrim(d, ref, trim); err != nil {
		return nil, err
	}
	for _, moved := range append(along, ref) {
		if d, err = changeKey(d, moved, func(k doc.Keyframe) doc.Keyframe { return k.AtFrame(k.Frame + frames) }); err != nil {
			return nil, err
		}
	}
	return d, nil
}
