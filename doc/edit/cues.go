package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/query"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
)

// withGlobalTrack adds a track of a kind, last in the list, to the first Global binding. It adds that too if there is none.
func withGlobalTrack(d *doc.Document, kind *kinds.Track, frame int) (_ *doc.Document, err error) {
	global := slices.IndexFunc(d.Bindings, func(b doc.Binding) bool { return b.Kind == doc.BindingGlobal })
	if global < 0 {
		global = len(d.Bindings)
		if d, err = AddBinding(d, doc.BindingGlobal, ""); err != nil {
			return nil, err
		}
	}
	return AddTrack(d, d.Bindings[global].ID, Template{kind.Label, kind.Type, kind.Path, kind.ValueType()}, frame)
}

// AddEvent keys a gameplay event on a frame of the scene: on a Global binding's Event track that has room, or else on a new one.
func AddEvent(d *doc.Document, name string, frame int) (_ *doc.Document, _ doc.KeyRef, err error) {
	if name = strings.TrimSpace(name); name == "" {
		return nil, doc.KeyRef{}, errors.New("give the event a name")
	}
	i := slices.IndexFunc(d.Tracks, func(t *doc.Track) bool {
		if kinds.Of(t) != kinds.Event || t.Muted || t.Locked || t.Cosmetic || t.OnEdit || t.ValueType() != doc.TypeName {
			return false
		}
		b, _ := d.FindBinding(t.BindingID)
		_, taken := t.Keys.Search(frame)
		return b.Kind == doc.BindingGlobal && !taken
	})
	if i < 0 {
		i = len(d.Tracks)
		if d, err = withGlobalTrack(d, kinds.Event, frame); err != nil {
			return nil, doc.KeyRef{}, err
		}
	}
	return SetKey(d, d.Tracks[i].ID, frame, doc.NameValue(name))
}

// AddFade keys a second's fade to black, or from it, that starts at a moment, or as late as still fits. It returns the two keys.
// With shots, a new Fade track is on the edit. The moment has an editFrame if a shot shows it.
func AddFade(d *doc.Document, toBlack bool, sceneFrame float64, editFrame doc.Optional[float64]) (*doc.Document, doc.KeySet, error) {
	var err error
	i := slices.IndexFunc(d.Tracks, func(t *doc.Track) bool {
		b, _ := d.FindBinding(t.BindingID)
		return kinds.Of(t) == kinds.Fade && !t.Muted && b.Kind == doc.BindingGlobal
	})
	fresh := i < 0
	if fresh {
		i = len(d.Tracks)
		if d, err = withGlobalTrack(d, kinds.Fade, 0); err != nil {
			return nil, nil, err
		}
		d.Tracks[i].OnEdit = d.HasEdit()
	}
	t, at, last := d.Tracks[i], sceneFrame, d.Duration
	switch {
	case t.Locked:
		return nil, nil, lockedError(t)
	case !fresh && (t.ValueType() != doc.TypeFloat || !t.Keys.Rising()):
		return nil, nil, fmt.Errorf("%q has errors; fix them first", t.Label())
	case query.FollowsShots(d, t) && !editFrame.Set:
		return nil, nil, errors.New("no shot shows the frame at the playhead")
	case query.FollowsShots(d, t):
		at, last = editFrame.Value, pose.EditLength(d)
	}
	length := max(timing.RoundFrame(d.Rate.Frames(1)), 1)
	start := max(min(timing.RoundFrame(at), last-length), 0)
	frames := doc.FrameRange{Start: start, End: max(min(start+length, last), start+1)}
	specs := newSpecTable(d)
	list, err := specs.faded(t, fresh, toBlack, frames)
	if err != nil {
		return nil, nil, err
	}
	list, keys := named(list), doc.KeySet{}
	for _, k := range list {
		if k.Frame == frames.Start || k.Frame == frames.End {
			keys.Add(doc.KeyRef{Track: t.ID, Key: k.ID})
		}
	}
	d, err = ReplaceKeys(specs.addedTo(d), i, list)
	return d, keys, err
}

// faded returns a Fade track's keys with a fade over some frames. What comes before and after it keeps its value.
func (s *specTable) faded(t *doc.Track, fresh, toBlack bool, frames doc.FrameRange) ([]doc.Keyframe, error) {
	key := func(frame int, value float64, ease doc.Spec) doc.Keyframe {
		return s.leaving(t, doc.Keyframe{Frame: frame, Value: doc.FloatValue(value)}, ease)
	}
	now := new(s.resolver.Compile(t).Sampler())
	from, to := 1.0, 0.0
	if toBlack {
		if from, to = now.Float(float64(frames.Start)), 1; from >= 1 {
			return nil, fmt.Errorf("the picture is black on frame %d already; fade in first", frames.Start)
		}
	}
	var before, after []doc.Keyframe
	for _, k := range t.Keys.All() {
		switch {
		case fresh:
		case k.Frame < frames.Start:
			before = append(before, *k)
		case k.Frame > frames.End:
			after = append(after, *k)
		case k.Frame == frames.Start && k.Value.Float() == from, k.Frame == frames.End && k.Value.Float() == to:
		default:
			return nil, fmt.Errorf("%q has a key on frame %d, in the way of this fade; move or delete it first", t.Label(), k.Frame)
		}
	}
	if n, held := len(before), now.Float(float64(frames.Start-1)); n > 0 && now.Float(float64(frames.Start)) != from {
		if before[n-1].Frame == frames.Start-1 {
			before = before[:n-1]
		}
		before = append(before, key(frames.Start-1, held, stepEase))
	}
	leaves := linearEase
	if len(after) > 0 && after[0].Value.Float() != to {
		leaves = stepEase
	}
	return slices.Concat(before, []doc.Keyframe{key(frames.Start, from, linearEase), key(frames.End, to, leaves)}, after), nil
}
