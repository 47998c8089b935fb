package variant

import (
	"cmp"
	"slices"
	"strconv"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/editor/lipsync"
	"cueline/internal/model/kinds"
	"cueline/internal/model/refs"
	"cueline/internal/pose"
)

// castTrack is how a track of the cast document came to be.
type castTrack struct {
	// origins are the authored tracks that it stands for: one, or the channels that it joins. One that was generated has none.
	origins []*doc.Track
	// whole is the origin, or the origins joined, which the conversion was applied to.
	whole      *doc.Track
	conversion conversion
	// follows holds the ids of the tracks that a generated one is made from.
	follows []string
}

// isModelTrack reports whether a track names a node or a morph target.
func isModelTrack(t *doc.Track) bool {
	kind, _ := kinds.JointOf(t.Path)
	_, isMorph := kinds.Morph.NameIn(t.Path)
	return kind != nil || isMorph
}

func (c *casting) castTracks() {
	modelTracks := map[string][]*doc.Track{}
	c.after.Tracks = make([]*doc.Track, 0, len(c.before.Tracks))
	joined := map[*doc.Track]bool{}
	for _, t := range c.before.Tracks {
		if p := c.parts[t.BindingID]; p != nil && (t.Path == doc.PathScale || isModelTrack(t)) {
			if joined[t] {
				continue
			}
			if !t.Muted && t.Keys.Len() > 0 && isModelTrack(t) {
				modelTracks[t.BindingID] = append(modelTracks[t.BindingID], t)
			}
			t = c.castTrack(p, t, joined)
		}
		c.after.Tracks = append(c.after.Tracks, t)
	}
	for _, b := range c.before.Bindings {
		if tracks := modelTracks[b.ID]; tracks != nil {
			c.transferMouth(c.parts[b.ID], tracks)
			delete(modelTracks, b.ID)
		}
	}
}

// route returns the character's path for one of the authored model, and how values differ. It fails for what the character lacks.
func (p *part) route(path string) (own string, values conversion, plays bool) {
	if path == doc.PathScale && p.scale != 1 {
		return path, conversion{factor: p.scale}, true
	}
	if p.from == nil || p.to == nil || p.from == p.to {
		return path, values, true
	}
	// What the authored model lacks too is still reported.
	if target, isMorph := kinds.Morph.NameIn(path); isMorph {
		return path, values, p.to.MorphWeights(target) != nil || p.from.MorphWeights(target) == nil && !pose.IsCastViseme(target)
	}
	kind, name := kinds.JointOf(path)
	role, hasRole := roleOf(p.from, name)
	_, known := p.from.Node(name)
	if kind == nil || !known && !hasRole {
		return path, values, true
	}
	if !hasRole || !p.matchesRoles() {
		_, shared := p.to.Node(name)
		return path, values, shared
	}
	node := p.to.Roles().Node(role)
	if node == character.None || role.IsGrip() && node == p.to.Roles().Node(role.Parent()) {
		return path, values, false
	}
	if known {
		path = kind.PathFor(p.castNode(name))
	}
	return path, p.jointConversion(kind, role), true
}

// castTrack returns t for the character. One for what the character lacks is muted, so that edits of time still reach it.
func (c *casting) castTrack(p *part, t *doc.Track, joined map[*doc.Track]bool) *doc.Track {
	path, values, plays := p.route(t.Path)
	if plays && path == t.Path && values == (conversion{}) {
		return t
	}
	made := &castTrack{origins: []*doc.Track{t}, whole: t, conversion: values}
	if t.Channel != "" && values.mixesChannels() {
		plays = c.join(made)
		for _, origin := range made.origins {
			joined[origin] = true
		}
	}
	out := made.whole.WithKeys(made.conversion.keys(made.whole.Keys))
	out.Path, out.Muted = path, out.Muted || !plays
	c.tracks[out.ID] = made
	return c.withEasesOf(out, t.Path)
}

// join makes one track of the channels of a property, which the character's joint has along other axes.
func (c *casting) join(made *castTrack) (ok bool) {
	first := made.whole
	channels := c.after.Clone()
	channels.Tracks = nil
	var origins []*doc.Track
	for _, t := range c.before.Tracks {
		if t.BindingID == first.BindingID && t.Path == first.Path && t.Channel != "" && t.Muted == first.Muted {
			unlocked := *t
			unlocked.Locked = false
			origins, channels.Tracks = append(origins, t), append(channels.Tracks, &unlocked)
		}
	}
	whole, err := edit.JoinedNearly(channels, first.ID)
	if err != nil {
		made.conversion = conversion{}
		return false
	}
	for _, spec := range whole.Specs {
		if c.after.SpecIndex(spec.ID) < 0 {
			c.after.Specs, c.specs[spec.ID] = append(slices.Clip(c.after.Specs), spec), ""
		}
	}
	made.origins, made.whole = origins, whole.Tracks[0]
	made.whole.ID = doc.UniqueID(made.whole.ID, func(id string) bool { return c.before.TrackIndex(id) >= 0 })
	made.whole.Locked = slices.ContainsFunc(origins, func(t *doc.Track) bool { return t.Locked })
	for i, k := range made.whole.Keys.All() { // joining gives new keys random ids, and a variant is a pure function
		if !slices.ContainsFunc(origins, func(t *doc.Track) bool { return t.Keys.Index(k.ID) >= 0 }) {
			named := *k
			named.ID = made.whole.ID + "." + strconv.Itoa(k.Frame)
			made.whole.Keys = made.whole.Keys.Splice(i, i+1, []doc.Keyframe{named})
		}
	}
	return true
}

// withEasesOf returns a track that has moved from an old path, with copies of the eases that were made for that one.
func (c *casting) withEasesOf(t *doc.Track, old string) *doc.Track {
	copies := map[string]string{}
	for _, spec := range c.before.Specs {
		if spec.Path != old || old == t.Path {
			continue
		}
		id := spec.ID + "." + t.Path
		if c.after.SpecIndex(id) < 0 {
			c.specs[id] = spec.ID
			c.after.Specs = append(slices.Clip(c.after.Specs), spec)
			added := &c.after.Specs[len(c.after.Specs)-1]
			added.ID, added.Path = id, t.Path
		}
		copies[spec.ID] = id
	}
	if len(copies) == 0 {
		return t
	}
	return refs.Renaming(refs.Spec, copies).Track(t)
}

// transferMouth replaces lip sync that the character cannot play by tracks for the mouth that it has.
func (c *casting) transferMouth(p *part, tracks []*doc.Track) {
	plays := func(t *doc.Track) bool {
		return c.tracks[t.ID] == nil || !c.after.Tracks[c.after.TrackIndex(t.ID)].Muted
	}
	if !slices.ContainsFunc(tracks, func(t *doc.Track) bool { return !plays(t) }) {
		return
	}
	keyed, read := lipsync.Transfer(engine.NewResolver(c.before), tracks, p.from, p.to, plays)
	var follows []string
	for _, t := range read {
		i := c.after.TrackIndex(t.ID)
		muted := *c.after.Tracks[i]
		muted.Muted, c.after.Tracks[i] = true, &muted
		c.tracks[t.ID] = cmp.Or(c.tracks[t.ID], &castTrack{origins: []*doc.Track{t}, whole: t})
		follows = append(follows, t.ID)
	}
	for _, mouth := range keyed {
		bindingID, path := p.authored.ID, mouth.Path
		if slices.ContainsFunc(c.after.Tracks, func(t *doc.Track) bool { return t.BindingID == bindingID && t.Path == path && !t.Muted }) {
			continue
		}
		id := doc.UniqueID("Track."+p.authored.Label()+"."+path, func(id string) bool { return c.after.TrackIndex(id) >= 0 })
		t := doc.NewTrack(id, mouth.Name, mouth.Type, bindingID, path, mouth.Keys...)
		t.OnEdit = read[0].OnEdit
		c.after.Tracks, c.tracks[id] = append(c.after.Tracks, t), &castTrack{follows: follows}
	}
}
