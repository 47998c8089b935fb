package session

import (
	"math"
	"strconv"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/pose"
)

// playbackCache is what the transport has worked out for one program.
type playbackCache struct {
	program *engine.Program
	edit    pose.Edit

	// playback is nil until it is needed, and plays the edit if onEdit.
	playback *engine.Playback
	onEdit   bool
	// events holds the scene's event for each key of the edit's playback, by its id.
	events map[string]engine.Event
	// markers are on the frames of the clock.
	markers []doc.Marker
}

func (t *Transport) cache() *playbackCache {
	if p := t.s.program; t.cached.program != p {
		t.cached = playbackCache{program: p, edit: pose.EditOf(p.Document())}
	}
	return &t.cached
}

func (t *Transport) playback() *engine.Playback {
	r := t.cache()
	if r.playback == nil || r.onEdit != t.OnEdit() {
		r.onEdit, r.events = t.OnEdit(), map[string]engine.Event{}
		r.playback = engine.NewPreview(r.played())
	}
	return r.playback
}

// played returns a program whose events are on the frames of the clock. Those on the edit have no place in the scene.
func (r *playbackCache) played() *engine.Program {
	d := r.program.Document()
	r.markers = d.Markers
	if !d.HasEdit() {
		return r.program
	}
	out := &doc.Document{Sequence: d.Sequence, Specs: d.Specs, Curves: d.Curves}
	if r.onEdit {
		out.Duration, r.markers = r.edit.Length(), r.edit.Markers(d.Markers, 1)
	}
	out.Tracks, out.Markers = nil, r.markers
	var tracks []*doc.Track
	for i, track := range d.Tracks {
		if track.Type == doc.TrackEvent && !track.Muted && r.program.Report().TrackValid(i) && (r.onEdit || !track.OnEdit) {
			tracks = append(tracks, track)
		}
	}
	if !r.onEdit {
		out.Tracks = tracks
		return engine.Compile(out)
	}
	for _, lane := range r.edit.Lanes(tracks, 1) {
		out.Tracks = append(out.Tracks, r.laneTrack(tracks[lane.Track], lane))
	}
	return engine.Compile(out)
}

// laneTrack returns the track of one lane. A key may fire many times, so each gets an id of its own.
func (r *playbackCache) laneTrack(track *doc.Track, lane pose.Lane) *doc.Track {
	keys := make([]doc.Keyframe, len(lane.Keys))
	for i, k := range lane.Keys {
		event := engine.Event{TrackID: track.ID, KeyframeID: k.ID, Frame: k.Frame}
		if track.OnEdit {
			event.Frame = int(math.Round(r.edit.At(float64(lane.Ticks[i])).Scene))
		}
		keys[i] = doc.Keyframe{ID: strconv.Itoa(len(r.events)), Frame: lane.Ticks[i], Value: k.Value}.WithParameters(k.Parameters())
		r.events[keys[i].ID] = event
	}
	out := doc.NewTrack("Lane."+keys[0].ID, "", track.Type, track.BindingID, track.Path, keys...)
	out.Cosmetic = track.Cosmetic
	return out
}

// authored returns an event of the playback as the scene has it.
func (r *playbackCache) authored(fired engine.Event) engine.Event {
	if event, expanded := r.events[fired.KeyframeID]; expanded {
		fired.TrackID, fired.KeyframeID, fired.Frame = event.TrackID, event.KeyframeID, event.Frame
	}
	return fired
}
