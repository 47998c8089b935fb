// Package flatten turns a scene into plain tracks in the time of its edit. Channels, cycles, parents,
// clips, rigs and shots all end here. It says what each track must play; a format then fits the keys.
package flatten

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fit"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// Plan is a flattened scene, with the work on its tracks still to do.
type Plan struct {
	*Timeline
	// Document has the edit's length and no tracks. Its bindings keep their editor data.
	Document *doc.Document
	// Jobs may run side by side. They make all tracks but those of Triggers.
	Jobs []Job
	// ClipFiles hold the animations that no file of the sequence has.
	ClipFiles []*ClipFile
	// ClipSources holds the files from which the game plays a clip as it is.
	ClipSources map[string]bool

	settings doc.ExportSettings
	files    Files
	// eventTracks and soundTracks list the source's tracks that go through the shots, or have trims.
	eventTracks, soundTracks []int
	// offsetTracks holds the Audio.Offset track that a binding gets if any of its sounds starts late.
	offsetTracks map[string]Track
	trackIDs     map[string]bool
	// ranks is the last rank given to a new track.
	ranks int
}

// Files gives what flattening needs to know of the files that a sequence names.
type Files struct {
	// Name returns the name that an export has for a file.
	Name func(name string) string
	// Seconds returns the length of a sound.
	Seconds func(name string) float64
	// Export is the name of the export's own file, if it is known.
	Export string
	// Variant, if not nil, is the one that this file holds.
	Variant *doc.Variant
	// ClipFileName, if not nil, names clip files, which are otherwise named after the export's.
	ClipFileName func(*ClipFile) string
}

// Track is one plain track, in the frames of the edit.
type Track struct {
	*doc.Track
	// Rank orders the tracks of all jobs.
	Rank      int
	ValueType doc.ValueType
	// Verbatim means that the track has its authored keys, which a format may copy where it has their eases.
	Verbatim bool
	// Stepped means that the keys hold, whatever spec they resolve to.
	Stepped bool
	// Signal is the value of a track of numbers, once its job is open.
	Signal *fit.Signal
	// Labels are the authored keys whose ids the signal's keys take, the most important first.
	Labels []Label
	// Steps is the value of a track that does not blend, once its job is open.
	Steps []Step
	// Implied means that the track is left out if it stays at its kind's default.
	Implied bool
	// Shear is the most degrees by which the binding's axes are out of square, on the frames sampled so far. It may be nil.
	Shear *fit.MaxError

	cosmetic bool
}

// Job makes the tracks that share their work.
type Job struct {
	// Tracks has no signals or steps yet.
	Tracks []Track
	// Frames is about how many poses the job needs. Jobs that need any are cheaper together, on one Poser.
	Frames float64

	open    func(poser *pose.Poser, tracks []Track) error
	binding int
	inputs  []*engine.Track
	// liveOnly marks a camera that is baked only in its own shots.
	liveOnly bool
}

// Open returns the tracks with their signals and steps, which use the poser.
func (j *Job) Open(poser *pose.Poser) ([]Track, error) {
	tracks := slices.Clone(j.Tracks)
	if j.open == nil {
		return tracks, nil
	}
	return tracks, j.open(poser, tracks)
}

// planner is the making of one plan.
type planner struct {
	*Plan
	source *doc.Document
	// taken marks the source's tracks that have been planned for, or replaced.
	taken []bool
	// holders marks the bindings that others follow in the game, which has their hierarchy.
	holders map[int]bool
	// blended marks the cameras that a blend starts or ends on.
	blended map[int]bool
	// joinedIDs holds the id under which each split property is exported.
	joinedIDs map[doc.Property]string
}

// Scene plans the export of a scene, which must have no errors.
func Scene(scene *pose.Scene, settings doc.ExportSettings, files Files) *Plan {
	d := scene.Program().Document()
	out := &doc.Document{Sequence: d.Sequence, Specs: d.Specs, Curves: d.Curves, FileUnknown: d.FileUnknown}
	out.Duration, out.Tracks, out.Bindings = pose.EditLength(d), nil, slices.Clone(d.Bindings)
	l := planner{source: d, taken: make([]bool, len(d.Tracks)), holders: map[int]bool{}, Plan: &Plan{
		Timeline: TimelineOf(scene), Document: out, settings: settings, files: files, ClipSources: map[string]bool{},
		offsetTracks: map[string]Track{}, trackIDs: make(map[string]bool, len(d.Tracks)), ranks: len(d.Tracks),
	}}
	for i, t := range d.Tracks {
		l.trackIDs[t.ID], l.taken[i] = true, kinds.Of(t).Has(kinds.EditorOnly)
	}
	l.joinedIDs = doc.JoinedTrackIDs(d.Tracks)
	for _, id := range l.joinedIDs {
		l.trackIDs[id] = true
	}
	for i := 0; i < len(d.Bindings) && !l.world(); i++ {
		l.holders[scene.Parent(i)] = true
	}
	l.addCuts(l.addBlends())
	l.addCameraWeight()
	l.addFocus()
	l.addTriggers()
	l.addPoses()
	l.addJoints()
	l.addChannels()
	for i := range d.Tracks {
		if !l.taken[i] {
			l.addTrack(i)
		}
	}
	l.addClips()
	return l.Plan
}

func (p *Plan) world() bool { return p.settings.Space != doc.SpaceLocal }

// addTrack plans a track that needs no other.
func (l *planner) addTrack(i int) {
	source := l.source.Tracks[i]
	t, driving := l.copyOf(i), pose.PropertyTracks{Whole: i, Channels: noChannels}
	t.Muted = t.Muted || l.overruled(i)
	cycles := (source.Before != doc.ExtrapolateHold || source.After != doc.ExtrapolateHold) && l.scene.Program().Track(i).Extrapolates()
	pastTheEnd := source.Keys.At(source.Keys.Len()-1).Frame > l.length
	// Keys under another path could resolve to other specs.
	if !cycles && !pastTheEnd && t.Path == source.Path && (source.OnEdit || !l.scene.HasEdit()) {
		t.Keys, t.Verbatim = l.verbatimKeys(source), true
	}
	switch {
	case t.ValueType.ChannelCount() > 0:
		l.addCurve(t, driving, doc.ZeroValue(t.ValueType))
	case t.Verbatim:
		l.add(Job{Tracks: []Track{t}}, driving)
	default:
		l.add(Job{Tracks: []Track{t}, open: func(_ *pose.Poser, tracks []Track) (err error) {
			tracks[0].Steps, err = l.StepsOf(i)
			return err
		}}, driving)
	}
}

// overruled reports whether the stage ignores a track for an earlier one of the same property. A game would play both.
func (l *planner) overruled(i int) bool {
	t := l.source.Tracks[i]
	first := l.scene.PropertyTracks(l.scene.Find(t.BindingID), t.Path).Whole
	return first != pose.None && first < i && !kinds.Of(t).Has(kinds.Fires)
}

func (l *planner) verbatimKeys(t *doc.Track) doc.Keys {
	kind, blank := kinds.Of(t), doc.ZeroValue(t.ValueType())
	switch {
	case kind.Has(kinds.NamesFile):
		keys := t.Keys.Slice()
		for i := range keys {
			keys[i].Value = l.soundValue(keys[i].Value)
		}
		return doc.NewKeys(keys...)
	case kind.Has(kinds.BlankBefore) && t.Keys.At(0).Frame > 0 && t.Keys.At(0).Value != blank:
		// A runtime holds the first value before its key.
		return doc.NewKeys(slices.Insert(t.Keys.Slice(), 0, doc.Keyframe{Value: blank})...)
	}
	return t.Keys
}

// add plans a job that reads those tracks.
func (l *planner) add(job Job, inputs ...pose.PropertyTracks) {
	job.binding = l.scene.Find(job.Tracks[0].BindingID)
	for _, driving := range inputs {
		for i := range driving.Tracks() {
			job.inputs = append(job.inputs, l.scene.Program().Track(i))
		}
	}
	l.Jobs = append(l.Jobs, job)
}

// addReady adds tracks of one binding that need no more work.
func (l *planner) addReady(tracks ...Track) { l.add(Job{Tracks: tracks}) }

// copyOf returns a source track with no keys, and without the members that flattening removes.
func (p *Plan) copyOf(i int) Track {
	source := p.scene.Program().Document().Tracks[i]
	t := source.WithKeys(doc.Keys{})
	t.Channel, t.Before, t.After, t.OnEdit, t.Cosmetic = "", doc.ExtrapolateHold, doc.ExtrapolateHold, false, false
	if kind, name := kinds.JointOf(t.Path); kind != nil && p.scene.Find(t.BindingID) != pose.None {
		t.Path = kind.PathFor(p.scene.Model(p.scene.Find(t.BindingID)).NodeName(name))
	}
	return Track{Track: t, Rank: i, ValueType: source.ValueType()}
}

// newTrack returns an empty track that comes after all others so far.
func (l *planner) newTrack(b *doc.Binding, name string, trackType doc.TrackType, path string) Track {
	l.ranks++
	id := doc.UniqueID(fmt.Sprintf("Track.%s.%s", b.Label(), path), func(id string) bool { return l.trackIDs[id] })
	l.trackIDs[id] = true
	t := doc.NewTrack(id, name, trackType, b.ID, path)
	t.Rebindable = b.Rebindable
	return Track{Track: t, Rank: l.ranks}
}

// with returns t with its complete keys.
func (t Track) with(keys ...doc.Keyframe) Track {
	t.Track, t.Verbatim, t.ValueType = t.WithKeys(doc.NewKeys(keys...)), true, keys[0].Value.Type()
	return t
}

// holding returns t with one value for all time.
func (t Track) holding(v doc.Value) Track { return t.with(doc.Keyframe{Value: v}) }

// Name names a track and its binding in a message.
func Name(t *doc.Track) string {
	name := fmt.Sprintf("%q", t.Label())
	if t.Label() != t.ID {
		name += " (" + t.ID + ")"
	}
	return name + " of " + doc.BindingLabel(t.BindingID)
}
