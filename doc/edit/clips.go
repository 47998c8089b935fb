package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/timing"
)

func findClip(d *doc.Document, binding int, id string) (int, error) {
	if i := slices.IndexFunc(d.Bindings[binding].Clips, func(c doc.Clip) bool { return c.ID == id }); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("%s has no clip %q", kinds.BindingName(d.Bindings[binding].ID), id)
}

func withClips(d *doc.Document, binding int, clips []doc.Clip) *doc.Document {
	b, out := d.Bindings[binding], d.Clone()
	b.Clips = clips
	if len(clips) == 0 {
		b.Clips = nil
	}
	out.Bindings = withItem(d.Bindings, binding, b)
	return out
}

// AddClip gives a binding a clip, and returns the id that it made for it. The sequence grows to hold it.
func AddClip(d *doc.Document, binding int, c doc.Clip) (_ *doc.Document, id string, err error) {
	out, ids, err := AddClips(d, binding, []doc.Clip{c})
	if err != nil {
		return nil, "", err
	}
	return out, ids[0], nil
}

// SetClip replaces the binding's clip that has the id of c.
func SetClip(d *doc.Document, binding int, c doc.Clip) (*doc.Document, error) {
	i, err := findClip(d, binding, c.ID)
	if err != nil {
		return nil, err
	}
	clips := d.Bindings[binding].Clips
	old := clips[i]
	// A clip that came from its file with errors can be fixed one field at a time.
	if err := checkClip(c); err != nil && checkClip(old) == nil {
		return nil, err
	}
	if changed := func(n int) bool { return n == i }; checkRoom(clips, changed) == nil {
		if err := checkRoom(withItem(clips, i, c), changed); err != nil {
			return nil, err
		}
	}
	out := withClips(d, binding, withWholeFades(withItem(clips, i, c), i, old))
	if c.EndFrame > old.EndFrame {
		out.Duration = max(out.Duration, c.EndFrame)
	}
	return out, nil
}

// DeleteClip removes a clip.
func DeleteClip(d *doc.Document, binding int, id string) (*doc.Document, error) {
	i, err := findClip(d, binding, id)
	if err != nil {
		return nil, err
	}
	return withClips(d, binding, withoutItem(d.Bindings[binding].Clips, i)), nil
}

// DuplicateClip copies a clip into the first gap after it that is long enough, and returns the copy's id.
func DuplicateClip(d *doc.Document, binding int, id string) (*doc.Document, string, error) {
	i, err := findClip(d, binding, id)
	if err != nil {
		return nil, "", err
	}
	c := d.Bindings[binding].Clips[i]
	frames := RoomAfter(d, Blocks{Clips: ClipSet{{d.Bindings[binding].ID, id}: true}})
	c.StartFrame, c.EndFrame = c.StartFrame+frames, c.EndFrame+frames
	return AddClip(d, binding, c)
}

// SplitClip makes two clips that play what one did, and returns the id of the later. Its animation lasts that many seconds,
// or 0 if unknown.
func SplitClip(d *doc.Document, binding int, id string, frame int, seconds float64) (*doc.Document, string, error) {
	i, err := findClip(d, binding, id)
	if err != nil {
		return nil, "", err
	}
	clips := d.Bindings[binding].Clips
	first, fade := clips[i], 0
	if first.Layer > 0 {
		fade = first.FadeFrames
	}
	switch {
	case frame <= first.StartFrame || frame >= first.EndFrame:
		return nil, "", fmt.Errorf("put the playhead within %s, between frames %d and %d, to split it",
			first.Animation, first.StartFrame, first.EndFrame)
	case crossFades(clips, i, frame) || frame < first.StartFrame+fade || frame >= first.EndFrame-fade:
		return nil, "", fmt.Errorf("%s is fading on frame %d; split it before or after the fade", first.Animation, frame)
	}
	trim := func(c doc.Clip) doc.Clip { return timing.TrimClipStart(c, d.Rate, seconds, frame) }
	second := trim(first)
	second.Overrides = retimedOverrides(first, second, trim)
	// Clips that only meet would each fade there, and those that overlap do not.
	first.EndFrame = frame + min(fade, 1)
	return AddClip(withClips(d, binding, withItem(clips, i, first)), binding, second)
}

// crossFades reports whether another clip of its layer plays with clip n on that frame.
func crossFades(clips []doc.Clip, n, frame int) bool {
	for i, other := range clips {
		if i != n && other.Layer == clips[n].Layer && other.StartFrame < frame && frame < other.EndFrame {
			return true
		}
	}
	return false
}

func checkClip(c doc.Clip) error {
	size := func(v float64) bool { return v >= 0 && !math.IsInf(v, 1) }
	switch {
	case c.Animation == "":
		return errors.New("a clip needs an animation")
	case c.EndFrame <= c.StartFrame:
		return fmt.Errorf("a clip that starts on frame %d must end after it", c.StartFrame)
	case !size(c.InSeconds) || !size(c.OffsetSeconds):
		return errors.New("a clip cannot start before its animation does")
	case c.OutSeconds.Set && !(c.OutSeconds.Value > c.InSeconds):
		return fmt.Errorf("a clip's out, %g s, must come after its in, %g s", c.OutSeconds.Value, c.InSeconds)
	case !size(c.Speed):
		return errors.New("a clip's speed must be 0 or more")
	case c.Layer < 0 || c.FadeFrames < 0:
		return errors.New("a clip's layer and fade must be 0 or more")
	}
	return cmp.Or(checkFrame(c.StartFrame), checkFrame(c.EndFrame))
}
