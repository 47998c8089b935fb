package edit

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/query"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
)

// SetOnEdit moves track i, with its property's other channels, between the scene's frames and the edit's,
// so that the edit plays it as before. A curve gains keys at the cuts, and loses those that no shot shows.
// SoundFrames gives the length of a key's sound, which decides whether a shot that starts after the key plays it.
func SetOnEdit(d *doc.Document, i int, on bool, soundFrames func(*doc.Keyframe) float64, policy OnCollision) (*doc.Document, error) {
	c := clockChange{
		specs: newSpecTable(d), shots: d.Shots, edit: pose.EditOf(d), duration: d.Duration,
		rate: d.Rate, toEdit: on, soundFrames: soundFrames, policy: policy,
	}
	selected, tracks := d.Tracks[i], slices.Clone(d.Tracks)
	for n, t := range d.Tracks {
		sibling := t.Channel != "" && selected.Channel != "" && t.BindingID == selected.BindingID && t.Path == selected.Path
		if n != i && !sibling || t.OnEdit == on {
			continue
		}
		if t.Locked {
			return nil, lockedError(t)
		}
		moved, err := c.track(t)
		if err != nil {
			return nil, err
		}
		if moved.Keys.Len() == 0 && t.Keys.Len() > 0 {
			return nil, fmt.Errorf("no shot plays any key of %q, so none would be left; move them into a shot first", t.Label())
		}
		tracks[n] = new(*moved)
		tracks[n].OnEdit = on
	}
	out := c.specs.addedTo(d).Clone()
	out.Tracks = tracks
	return withoutUnusedSpecs(d, out), nil
}

// SetCosmetic sets whether the Event track i fires in every shot that shows a key, instead of exactly once.
func SetCosmetic(d *doc.Document, i int, cosmetic bool) (*doc.Document, error) {
	t := *d.Tracks[i]
	if cosmetic && t.Type != doc.TrackEvent {
		return nil, fmt.Errorf("only an Event track can be cosmetic, and %q is a %s track", t.Label(), t.Type)
	}
	t.Cosmetic = cosmetic
	return UpdateTrack(d, i, t)
}

// clockChange moves keys from the scene's frames to the edit's, or back.
type clockChange struct {
	specs    *specTable
	shots    []doc.Shot
	edit     pose.Edit
	duration int
	rate     doc.FrameRate

	toEdit      bool
	soundFrames func(*doc.Keyframe) float64
	policy      OnCollision
}

func (c clockChange) track(t *doc.Track) (*doc.Track, error) {
	if c.edit.Length() == 0 || t.Keys.Len() == 0 {
		return t, nil
	}
	mistyped := func(k doc.Keyframe) bool { return k.Value.Type() != t.ValueType() }
	if !t.Keys.Rising() || slices.ContainsFunc(t.Keys.Slice(), mistyped) {
		return nil, fmt.Errorf("the keys of %q are out of order or of mixed types; fix that first", t.Label())
	}
	if query.HasCurve(t) && !kinds.Of(t).Has(kinds.Fires) {
		return c.curve(t)
	}
	place := c.firingsInScene
	if c.toEdit {
		place = c.firingsOnEdit
	}
	keys, err := place(t)
	if err != nil {
		return nil, err
	}
	keys, err = settle(t, named(keys), slices.Repeat([]int{newKey}, len(keys)), c.policy)
	return holding(t, keys...), err
}

// firingsOnEdit puts each event or sound on the frames of the edit where it fires. A key keeps its id on the first.
func (c clockChange) firingsOnEdit(t *doc.Track) (keys []doc.Keyframe, _ error) {
	used := map[string]bool{}
	add := func(k doc.Keyframe, frame float64) {
		if used[k.ID] {
			k.ID = ""
		}
		keys, used[k.ID] = append(keys, k.AtFrame(timing.RoundFrame(frame))), true
	}
	if t.Type != doc.TrackAudio {
		for _, firing := range c.edit.Firings(t) {
			add(*firing.Key, firing.Frame)
		}
		return keys, nil
	}
	frames := func(k *doc.Keyframe) float64 { return min(c.soundFrames(k), k.Trim().Frames(c.rate)) }
	for _, cue := range c.edit.Sounds(t, frames) {
		k := *cue.Key
		if cue.Stops && k.Value.Text() != "" {
			k = doc.Keyframe{Value: doc.ZeroValue(t.ValueType())}
		}
		add(k, cue.Frame)
	}
	return keys, nil
}

// firingsInScene puts each event or sound on the frame of the scene that its shot shows then.
func (c clockChange) firingsInScene(t *doc.Track) (keys []doc.Keyframe, _ error) {
	valueOn := map[int]doc.Value{}
	for _, k := range t.Keys.All() {
		at := c.edit.At(float64(k.Frame))
		shot := c.shots[at.Shot]
		frame := min(timing.RoundFrame(at.Scene), max(shot.OutFrame-1, shot.InFrame))
		if past := k.Frame - c.edit.Length(); past >= 0 {
			frame = min(shot.OutFrame+past, c.duration)
		}
		switch first := c.edit.Showing(float64(frame)).Shot; {
		case first == at.Shot || k.Frame > c.edit.Length():
			keys, valueOn[frame] = append(keys, k.AtFrame(frame)), k.Value
		case valueOn[frame] != k.Value || t.Type == doc.TrackEvent && !t.Cosmetic:
			return nil, c.repeatError(t, k)
		}
	}
	return keys, nil
}

func (c clockChange) repeatError(t *doc.Track, k *doc.Keyframe) error {
	return fmt.Errorf("the key on frame %d of %q has no place in the scene: the shot %q repeats or holds its frame; move it first",
		k.Frame, t.Label(), c.shots[c.edit.At(float64(k.Frame)).Shot].Label())
}
