// Package flatten lowers a scene to plain tracks. Channels, cycles, parents, clips,
// rigs and shots all end here, so the validator, playback and the runtime never
// learn of them. It says what each track must play; package bake fits the keys.
package flatten

import (
	"context"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/engine/pose"
	"cueline/internal/model/kinds"
)

// MaxFrames bounds the frames of one motion that are held at once: 46 hours at 30 fps.
const MaxFrames = 5_000_000

// Plan is a lowered scene, with the work on its tracks still to do.
type Plan struct {
	// Document is the export less its tracks, at the export's rate and length. Its bindings keep their editor data.
	Document *doc.Document
	// Jobs may run side by side.
	Jobs []Job
}

// Job makes some of the tracks.
type Job func(ctx context.Context) ([]Track, error)

// Track is one plain track, in the export's frames.
type Track struct {
	*doc.Track
	// Rank orders the tracks of all jobs. Those of one rank come from one job, in order.
	Rank int
	// Motion is nil where the keys say everything. Otherwise the keys are only those
	// that must stand, some with no id yet, and the Motion is what passes between them.
	Motion *Motion
}

// lowering is the making of one plan.
type lowering struct {
	scene  *pose.Scene
	source *doc.Document
	world  bool
	clock  clock
	plan   *Plan
	// cuts lists the export's frames on which a shot starts.
	cuts []int
	// taken marks the source's tracks that have been planned for, or replaced.
	taken []bool
	// trackIDs holds every id in use, and ranks the last rank given to a new track.
	trackIDs map[string]bool
	ranks    int
	// joinedIDs holds the id under which each split property is exported.
	joinedIDs map[doc.Property]string
}

// Lower plans the export of a scene, which must have no errors.
func Lower(scene *pose.Scene, settings doc.ExportSettings) (*Plan, error) {
	d := scene.Program().Document()
	clock, err := newClock(scene, settings.Oversample)
	if err != nil {
		return nil, err
	}
	out := &doc.Document{Sequence: d.Sequence, Specs: d.Specs, Curves: d.Curves, FileUnknown: d.FileUnknown}
	out.Rate, out.Duration, out.Tracks, out.Bindings = clock.rate, clock.length, nil, slices.Clone(d.Bindings)
	l := lowering{
		scene: scene, source: d, world: settings.Space == doc.SpaceWorld, clock: clock, plan: &Plan{Document: out},
		taken: make([]bool, len(d.Tracks)), trackIDs: make(map[string]bool, len(d.Tracks)), ranks: len(d.Tracks),
	}
	l.joinedIDs = doc.JoinedTrackIDs(d.Tracks)
	for _, id := range l.joinedIDs {
		l.trackIDs[id] = true
	}
	for i, t := range d.Tracks {
		l.trackIDs[t.ID], l.taken[i] = true, kinds.Of(t).Has(kinds.EditorOnly)
	}
	l.addCuts()
	l.addPoses()
	l.addChannels()
	for i := range d.Tracks {
		if !l.taken[i] {
			l.addTrack(i)
		}
	}
	l.addClips()
	return l.plan, nil
}

// addTrack lowers a track that stands alone.
func (l *lowering) addTrack(i int) {
	t := l.source.Tracks[i]
	kind, header := kinds.Of(t), l.copyOf(i)
	relaid := l.scene.HasEdit() && !t.OnEdit
	goesOn := (t.Before != doc.ExtrapolateHold || t.After != doc.ExtrapolateHold) && l.scene.Program().Track(i).Extrapolates()
	switch {
	case !relaid && !goesOn:
		l.add(func(context.Context) ([]Track, error) {
			return []Track{l.blankBefore(header.with(l.clock.scaled(t.Keys)))}, nil
		})
	case kind.Has(kinds.Fires):
		l.addEvents(i)
	case t.ValueType().ChannelCount() == 0:
		l.addSteps(i)
	default:
		l.addCurve(header, pose.Drivers{Whole: i, Channels: noChannels}, doc.ZeroValue(t.ValueType()))
	}
}

func (l *lowering) add(job Job) { l.plan.Jobs = append(l.plan.Jobs, job) }

// addReady adds tracks that need no more work.
func (l *lowering) addReady(tracks ...Track) {
	l.add(func(context.Context) ([]Track, error) { return tracks, nil })
}

// copyOf returns a source track with no keys, and none of what lowering does away with.
func (l *lowering) copyOf(i int) Track {
	t := l.source.Tracks[i].WithKeys(doc.Keys{})
	t.Channel, t.Before, t.After, t.OnEdit = "", doc.ExtrapolateHold, doc.ExtrapolateHold, false
	return Track{Track: t, Rank: i}
}

// newTrack returns an empty track that comes after all others so far.
func (l *lowering) newTrack(b *doc.Binding, name string, trackType doc.TrackType, path string) Track {
	l.ranks++
	t := doc.NewTrack(l.newID(fmt.Sprintf("Track.%s.%s", b.Label(), path)), name, trackType, b.ID, path)
	t.Rebindable = b.Rebindable
	return Track{Track: t, Rank: l.ranks}
}

func (l *lowering) newID(want string) string {
	id := doc.UniqueID(want, func(id string) bool { return l.trackIDs[id] })
	l.trackIDs[id] = true
	return id
}

func (t Track) with(keys doc.Keys) Track {
	t.Track = t.WithKeys(keys)
	return t
}

// holding returns t with one value for all time.
func (t Track) holding(v doc.Value) Track { return t.with(doc.NewKeys(doc.Keyframe{Value: v})) }
