// Package engine validates, samples and plays a sequence. It needs no window
// and no cgo, so a game or a tool can import it.
//
// Compile a document once; the Program then gives its Report, a Sampler for each
// track, and a Playback.
package engine

import (
	"maps"
	"sync"
	"sync/atomic"

	"cueline/doc"
)

// Program is a document made ready to validate and sample. It works on a track
// only when first asked, and is safe for concurrent use.
type Program struct {
	doc      *doc.Document
	resolver *Resolver
	tracks   []*trackState
	report   func() *Report
	// sound is set once the bindings, and the tracks apart from their keys, are known
	// to raise no issue. It passes through edits of keys, which then need not check them again.
	sound atomic.Pointer[bindingKinds]
}

// trackState is what is known of one track. Programs share it while neither the
// track nor anything that it depends on changes.
type trackState struct {
	source *doc.Track

	// earlier is what was known of a long track before an edit of some of its keys.
	earlier known

	compileOnce sync.Once
	compiled    atomic.Pointer[Track]

	checkOnce sync.Once
	findings  keyFindings
	clean     atomic.Bool

	reachOnce sync.Once
	reach     int

	specsOnce sync.Once
	specIDs   map[string]bool
}

// known is the work on a track that an edit can build on. Either may be missing.
type known struct {
	compiled *Track
	// clean holds keys that raised no issue.
	clean doc.Keys
	// specs holds the ids of the specs that have changed since.
	specs map[string]bool
}

// common is Keys.Common for the keys of now and of some earlier work, less those whose specs have changed.
func (k *known) common(keys, earlier doc.Keys) (leading, trailing int) {
	leading, trailing = keys.Common(earlier)
	same := leading == keys.Len() && leading == earlier.Len()
	for i := range keys.Naming(k.specs) {
		if same {
			same, trailing = false, keys.Len()
		}
		leading, trailing = min(leading, i), min(trailing, keys.Len()-1-i)
	}
	return leading, trailing
}

// known returns the latest work on the track.
func (s *trackState) known() known {
	k := s.earlier
	compiled, clean := s.compiled.Load(), s.clean.Load()
	if compiled != nil && compiled.source == s.source {
		k.compiled = compiled
	}
	if clean {
		k.clean = s.source.Keys
	}
	if (k.compiled == nil || k.compiled == compiled) && (k.clean.Len() == 0 || clean) {
		k.specs = nil
	}
	return k
}

// edited returns the state of t, which has taken the place of s's track, or is that track under other specs.
func (s *trackState) edited(t *doc.Track, changed specChanges, shortened bool) *trackState {
	next := &trackState{source: t}
	if t.Keys.Len() > pageSegments && t.Path == s.source.Path && t.OnEdit == s.source.OnEdit && !shortened && !changed.paths[t.Path] {
		if leading, trailing := t.Keys.Common(s.source.Keys); leading+trailing > 0 {
			next.earlier = s.known()
			specs := map[string]bool{}
			maps.Copy(specs, next.earlier.specs)
			maps.Copy(specs, changed.ids)
			next.earlier.specs = specs
		}
	}
	return next
}

// Compile prepares d. It accepts a broken document; Report describes what is wrong.
func Compile(d *doc.Document) *Program {
	p := newProgram(d, NewResolver(d))
	for i, t := range d.Tracks {
		p.tracks[i] = &trackState{source: t}
	}
	return p
}

func newProgram(d *doc.Document, resolver *Resolver) *Program {
	p := &Program{doc: d, resolver: resolver, tracks: make([]*trackState, len(d.Tracks))}
	p.report = sync.OnceValue(p.validate)
	return p
}

// Update is Compile for an edited copy of p's document: it keeps the work done
// on tracks that the edit did not touch.
func (p *Program) Update(d *doc.Document) *Program {
	if d == p.doc {
		return p
	}
	if d.Rate != p.doc.Rate || d.Duration <= 0 || p.doc.Duration <= 0 {
		return Compile(d)
	}
	resolver, changed := p.resolver.update(d)
	next := newProgram(d, resolver)
	var moved map[*doc.Track]*trackState
	onlyKeys := len(d.Tracks) == len(p.tracks) && sameList(d.Bindings, p.doc.Bindings)
	for i, t := range d.Tracks {
		var state *trackState
		switch {
		case i < len(p.tracks) && p.tracks[i].source == t:
			state = p.tracks[i]
		case i < len(p.tracks) && p.tracks[i].source.ID == t.ID:
			// Edited in place, which is the usual case and needs no search.
			onlyKeys = onlyKeys && checksAlike(p.tracks[i].source, t)
			next.tracks[i] = p.tracks[i].edited(t, changed, d.Duration < p.doc.Duration)
			continue
		default:
			onlyKeys = false
			if moved == nil {
				moved = p.statesByTrack()
			}
			state = moved[t]
		}
		if state == nil || d.Duration != p.doc.Duration && state.reaches() > min(d.Duration, p.doc.Duration) {
			state = &trackState{source: t}
		} else if state.dependsOn(changed) {
			state = state.edited(t, changed, d.Duration < p.doc.Duration)
		}
		next.tracks[i] = state
	}
	if onlyKeys {
		next.sound.Store(p.sound.Load())
	}
	return next
}

// checksAlike reports whether two tracks with one id agree in all that checkTrack looks at.
func checksAlike(a, b *doc.Track) bool {
	return a.Type == b.Type && a.BindingID == b.BindingID && a.Path == b.Path &&
		(a.Keys.Len() == 0) == (b.Keys.Len() == 0) && sameList(a.Unknown, b.Unknown) &&
		a.Channel == b.Channel && a.Muted == b.Muted && a.ValueType() == b.ValueType()
}

func (p *Program) statesByTrack() map[*doc.Track]*trackState {
	states := make(map[*doc.Track]*trackState, len(p.tracks))
	for _, state := range p.tracks {
		states[state.source] = state
	}
	return states
}

func (s *trackState) dependsOn(changed specChanges) bool {
	if changed.paths[s.source.Path] {
		return true
	}
	// A track under the hand has a new state on each step, for which listing its specs would not pay.
	if s.earlier.specs != nil {
		for range s.source.Keys.Naming(changed.ids) {
			return true
		}
		return false
	}
	for id := range changed.ids {
		if s.namedSpecs()[id] {
			return true
		}
	}
	return false
}

// reaches returns the track's latest frame, beyond which the duration makes no difference to its findings.
func (s *trackState) reaches() int {
	s.reachOnce.Do(func() {
		for _, k := range s.source.Keys.All() {
			s.reach = max(s.reach, k.Frame)
		}
	})
	return s.reach
}

func (s *trackState) namedSpecs() map[string]bool {
	s.specsOnce.Do(func() {
		s.specIDs = map[string]bool{}
		last := ""
		for _, k := range s.source.Keys.All() {
			if k.InterpolationID != last {
				last = k.InterpolationID
				s.specIDs[last] = true
			}
		}
	})
	return s.specIDs
}

// Document returns the document that p was compiled from.
func (p *Program) Document() *doc.Document { return p.doc }

// Resolver returns the resolver of the document's specs.
func (p *Program) Resolver() *Resolver { return p.resolver }

// Report returns every issue in the document.
func (p *Program) Report() *Report { return p.report() }

// Track returns the compiled form of the document's track i.
func (p *Program) Track(i int) *Track {
	state := p.tracks[i]
	state.compileOnce.Do(func() {
		if state.earlier.compiled != nil {
			state.compiled.Store(p.resolver.recompile(state.source, &state.earlier))
		} else {
			state.compiled.Store(p.resolver.Compile(state.source))
		}
	})
	return state.compiled.Load()
}

// FindTrack returns the compiled form of the first track with that id.
func (p *Program) FindTrack(id string) (*Track, bool) {
	if i := p.doc.TrackIndex(id); i >= 0 {
		return p.Track(i), true
	}
	return nil, false
}
