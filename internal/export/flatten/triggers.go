package flatten

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// addTriggers sets aside the tracks whose keys fire, where shots move them or trims add to them.
func (l *planner) addTriggers() {
	trimmed := map[string]bool{} // by binding, since its sounds share an offset track
	for _, t := range l.source.Tracks {
		if kinds.Of(t) == kinds.Sound && hasTrim(t) {
			trimmed[t.BindingID] = true
		}
	}
	offsets := pose.SoundOffsets(l.scene.Program())
	for i, t := range l.source.Tracks {
		if offset := offsets[t.BindingID]; offset != nil && offset.Source() == t && (l.scene.HasEdit() || trimmed[t.BindingID]) {
			l.offsetTracks[t.BindingID], l.taken[i] = l.copyOf(i), true
		}
	}
	for i, t := range l.source.Tracks {
		switch kind := kinds.Of(t); {
		case kind == kinds.Sound && (l.scene.HasEdit() || trimmed[t.BindingID]):
			l.soundTracks, l.taken[i] = append(l.soundTracks, i), true
			if _, has := l.offsetTracks[t.BindingID]; !has {
				kind := kinds.SoundOffset
				l.offsetTracks[t.BindingID] = l.newTrack(&l.source.Bindings[l.scene.Find(t.BindingID)], kind.Label, kind.Type, kind.Path)
			}
		case kind.Has(kinds.Fires) && l.scene.HasEdit():
			l.eventTracks, l.taken[i] = append(l.eventTracks, i), true
		}
	}
}

func hasTrim(t *doc.Track) bool {
	for _, k := range t.Keys.All() {
		if k.Trim() != (doc.Trim{}) {
			return true
		}
	}
	return false
}

// Triggers returns the event and sound tracks of an edit, with their keys on ticks. They never need a finer rate.
func (p *Plan) Triggers(ticksPerFrame int) []Track {
	return append(p.events(ticksPerFrame), p.sounds(p.soundTracks, ticksPerFrame)...)
}

func (p *Plan) events(ticksPerFrame int) (tracks []Track) {
	positions := p.eventTracks
	sources := make([]*doc.Track, len(positions))
	for n, i := range positions {
		sources[n] = p.scene.Program().Document().Tracks[i]
	}
	fired, started, added := map[doc.KeyRef]bool{}, map[int]bool{}, map[string]bool{}
	for n, lane := range p.edit.Lanes(sources, ticksPerFrame) {
		keys := make([]doc.Keyframe, len(lane.Keys))
		for i, k := range lane.Keys {
			keys[i] = k.AtFrame(lane.Ticks[i])
			ref := doc.KeyRef{Track: sources[lane.Track].ID, Key: k.ID}
			if fired[ref] {
				keys[i].ID = ""
			}
			fired[ref] = true
		}
		t := p.copyOf(positions[lane.Track]).with(keys...)
		t.cosmetic = sources[lane.Track].Cosmetic
		if lane.Number > 0 {
			t.Rank = p.ranks + 1 + n
		}
		if started[lane.Track] {
			t.ID = doc.UniqueID(fmt.Sprintf("%s.%d", t.ID, lane.Number+1), func(id string) bool { return p.trackIDs[id] || added[id] })
		}
		started[lane.Track], added[t.ID] = true, true
		tracks = append(tracks, t)
	}
	return tracks
}

// soundKey is a key of a sound track, and the seconds into its file at which it starts.
type soundKey struct {
	doc.Keyframe
	offset float64
}

func (p *Plan) sounds(positions []int, ticksPerFrame int) (tracks []Track) {
	offsets := pose.SoundOffsets(p.scene.Program())
	byBinding, byTrack := map[string][]*[]soundKey{}, make([][]soundKey, len(positions))
	for n, i := range positions {
		t := p.scene.Program().Document().Tracks[i]
		byTrack[n] = p.soundKeys(t, offsets[t.BindingID], ticksPerFrame)
		if !t.Muted {
			byBinding[t.BindingID] = append(byBinding[t.BindingID], &byTrack[n])
		}
	}
	for _, id := range slices.Sorted(maps.Keys(byBinding)) {
		if keys := p.offsetKeys(byBinding[id], ticksPerFrame); keys != nil {
			t := p.offsetTracks[id].with(keys...)
			t.Stepped = true
			tracks = append(tracks, t)
		}
	}
	for n, i := range positions {
		var keys []doc.Keyframe
		for _, k := range byTrack[n] {
			keys = append(keys, k.Keyframe)
		}
		if keys != nil {
			tracks = append(tracks, p.copyOf(i).with(keys...))
		}
	}
	return tracks
}

func (p *Plan) soundKeys(t *doc.Track, offset *engine.Track, ticksPerFrame int) (keys []soundKey) {
	rate := p.Document.Rate
	cues := p.edit.Sounds(t, func(k *doc.Keyframe) float64 {
		return min(rate.Frames(p.files.Seconds(k.Value.Text())-pose.SoundOffset(offset, k)), k.Trim().Frames(rate))
	})
	cues = p.withTrimmedEnds(cues)
	half, named := 0.5/float64(ticksPerFrame), map[*doc.Keyframe]bool{}
	for i, tick := range p.Ticks(len(cues), func(i int) float64 { return cues[i].Frame - half }, ticksPerFrame) {
		cue := cues[i]
		k := soundKey{cue.Key.AtFrame(tick), pose.SoundOffset(offset, cue.Key) + rate.Seconds(cue.Late)}
		k.Value = p.soundValue(k.Value)
		switch {
		case tick < 0:
			continue
		case cue.Stops && k.Value.Text() != "":
			k.Keyframe = doc.Keyframe{Frame: tick, Value: doc.ZeroValue(k.Value.Type())}
		case named[cue.Key]:
			k.ID = ""
		default:
			named[cue.Key] = true
		}
		keys = append(keys, k)
	}
	return keys
}

// withTrimmedEnds adds a cue that stops each sound at its out time, unless the next cue or the end comes first.
func (p *Plan) withTrimmedEnds(cues []pose.SoundCue) (all []pose.SoundCue) {
	for i, cue := range cues {
		next := float64(p.length)
		if i+1 < len(cues) {
			next = cues[i+1].Frame
		}
		all = append(all, cue)
		end := cue.Frame - cue.Late + cue.Key.Trim().Frames(p.Document.Rate)
		if !cue.Stops && (end < next || end == next && i+1 == len(cues)) {
			all = append(all, pose.SoundCue{Frame: end, Key: cue.Key, Stops: true})
		}
	}
	return all
}

// offsetKeys returns the Audio.Offset keys for the sound tracks of one binding, or none if all start at 0. The track has
// one value on a tick, so of sounds that meet with different offsets, the later ones move on a tick, and stay in sync.
func (p *Plan) offsetKeys(tracks []*[]soundKey, ticksPerFrame int) (keys []doc.Keyframe) {
	type start struct {
		*soundKey
		// limit is the tick of whatever follows.
		limit int
	}
	var starts []start
	for _, t := range tracks {
		for i := range *t {
			s := start{&(*t)[i], p.length*ticksPerFrame + 1}
			if i+1 < len(*t) {
				s.limit = (*t)[i+1].Frame
			}
			if s.Value.Text() != "" {
				starts = append(starts, s)
			}
		}
	}
	slices.SortStableFunc(starts, func(a, b start) int { return cmp.Compare(a.offset, b.offset) })
	byTick, tick := map[int]float64{}, p.Document.Rate.Seconds(1/float64(ticksPerFrame))
	for _, s := range starts {
		taken, used := byTick[s.Frame]
		for used && taken != s.offset && s.Frame+1 < s.limit {
			s.Frame, s.offset = s.Frame+1, s.offset+tick
			taken, used = byTick[s.Frame]
		}
		if !used {
			byTick[s.Frame] = s.offset
		}
	}
	last := 0.0
	for _, frame := range slices.Sorted(maps.Keys(byTick)) {
		if byTick[frame] == last {
			continue
		}
		last = byTick[frame]
		if keys == nil && frame > 0 {
			keys = append(keys, doc.Keyframe{Value: doc.FloatValue(0)})
		}
		keys = append(keys, doc.Keyframe{Frame: frame, Value: doc.FloatValue(last)})
	}
	return keys
}

// soundValue returns a sound key's value with the export's name for its file.
func (p *Plan) soundValue(v doc.Value) doc.Value {
	switch v.Type() {
	case doc.TypeName:
		return doc.NameValue(p.files.Name(v.Text()))
	case doc.TypeString:
		return doc.StringValue(p.files.Name(v.Text()))
	default:
		return v
	}
}
