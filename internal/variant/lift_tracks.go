package variant

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/refs"
)

// liftTracks replaces the tracks and eases of out, which are those of an edited copy of shown.
func (c *casting) liftTracks(shown, out *doc.Document, parts map[string]*part) error {
	was := make(map[string]*doc.Track, len(shown.Tracks))
	for _, t := range shown.Tracks {
		was[t.ID] = t
	}
	untouched := map[string]*doc.Track{}
	for _, t := range c.before.Tracks {
		untouched[t.ID] = t
	}
	if err := c.checkGenerated(was, out); err != nil {
		return err
	}
	copies := maps.Clone(c.specs)
	maps.DeleteFunc(copies, func(_, original string) bool { return original == "" })
	edited := out.Tracks
	out.Tracks = make([]*doc.Track, 0, len(edited))
	moved := map[string]string{} // the authored path for one of a character's
	for _, t := range edited {
		made, p := c.tracks[t.ID], parts[t.BindingID]
		switch {
		case made != nil && made.origins == nil:
		case made != nil && reflect.DeepEqual(t, was[t.ID]):
			out.Tracks = append(out.Tracks, made.origins...)
		case made != nil && t.Path == was[t.ID].Path:
			out.Tracks = append(out.Tracks, refs.Renaming(refs.Spec, copies).Track(made.lift(t, was[t.ID])))
			moved[t.Path] = made.whole.Path
		case p != nil && (was[t.ID] == nil || was[t.ID].Path != t.Path || was[t.ID].BindingID != p.authored.ID):
			lifted, err := c.liftNewTrack(p, t, shown)
			if err != nil {
				return err
			} else if lifted != nil {
				out.Tracks = append(out.Tracks, refs.Renaming(refs.Spec, copies).Track(lifted))
				moved[t.Path] = lifted.Path
			}
		case t == was[t.ID] && untouched[t.ID] != nil:
			out.Tracks = append(out.Tracks, untouched[t.ID])
		default:
			out.Tracks = append(out.Tracks, t)
		}
	}
	c.liftSpecs(shown, out, moved)
	return nil
}

// checkGenerated refuses an edit of nothing but a generated track, which would be lost.
func (c *casting) checkGenerated(was map[string]*doc.Track, edited *doc.Document) error {
	changed := func(id string) bool {
		t, _ := edited.FindTrack(id)
		return !reflect.DeepEqual(t, was[id])
	}
	for id, made := range c.tracks {
		if made.origins == nil && changed(id) && !slices.ContainsFunc(made.follows, changed) {
			return fmt.Errorf("%q is made from the lip sync of the authored model; edit those tracks, which are muted here", was[id].Label())
		}
	}
	return nil
}

// lift undoes the casting of a track that has been edited since it was as shown.
func (made *castTrack) lift(t, shown *doc.Track) *doc.Track {
	out := t.WithKeys(t.Keys)
	out.Path = made.whole.Path
	if t.Muted == shown.Muted {
		out.Muted = made.whole.Muted
	}
	if made.conversion == (conversion{}) {
		return out
	}
	positions := make(map[string]int, shown.Keys.Len())
	for i, k := range shown.Keys.All() {
		positions[k.ID] = i
	}
	back, list := made.conversion.inverse(), t.Keys.Slice()
	var near doc.Value
	for i, k := range list {
		at, known := positions[k.ID]
		if known {
			near = made.whole.Keys.At(at).Value
		}
		list[i] = back.key(k, near)
		if known && k.Value == shown.Keys.At(at).Value {
			old, authored := shown.Keys.At(at), made.whole.Keys.At(at)
			list[i].Value = authored.Value
			if reflect.DeepEqual(k.Tangents, old.Tangents) && reflect.DeepEqual(k.Slice, old.Slice) {
				list[i].Tangents, list[i].Slice = authored.Tangents, authored.Slice
			}
		}
		near = list[i].Value
	}
	out.Keys = made.whole.Keys.Replace(list)
	return out
}

// liftNewTrack returns a track that was made for the character as one for the authored model; nil for a copy of a generated one.
func (c *casting) liftNewTrack(p *part, t *doc.Track, shown *doc.Document) (*doc.Track, error) {
	for _, like := range shown.Tracks { // which it was split or copied from
		made := c.tracks[like.ID]
		if made == nil || like.BindingID != p.authored.ID || like.Path != t.Path || like.Muted != t.Muted {
			continue
		}
		if made.origins == nil {
			return nil, nil
		}
		if t.Channel == like.Channel {
			return made.lift(t, like), nil
		}
	}
	path := t.Path
	if kind, name := kinds.JointOf(path); kind != nil {
		joint, err := p.liftJoint(name)
		if err != nil {
			return nil, err
		}
		path = kind.PathFor(joint)
	}
	_, values, _ := p.route(path)
	if t.Channel != "" && values.mixesChannels() {
		return nil, fmt.Errorf("the joint of %q has other axes on %s than on the authored model, so its channels cannot be kept apart; "+
			"show %s as authored to split them", t.Label(), p.character.Name(), p.authored.Label())
	}
	out := t.WithKeys(values.inverse().keys(t.Keys))
	out.Path = path
	return out, nil
}

// liftSpecs takes out the eases that casting added, and keeps what was done to them.
func (c *casting) liftSpecs(shown, out *doc.Document, moved map[string]string) {
	if len(c.specs)+len(moved) == 0 {
		return
	}
	used := map[string]bool{}
	if len(c.specs) > 0 {
		for r := range refs.All(out, refs.Spec) {
			used[r.To] = true
		}
	}
	edited := out.Specs
	out.Specs = nil
	for _, spec := range edited {
		original, added := c.specs[spec.ID]
		if path, follows := moved[spec.Path]; follows && (added || shown.SpecIndex(spec.ID) < 0) {
			spec.Path = path
		}
		if at := out.SpecIndex(original); original != "" && at >= 0 && !spec.SameEase(shown.Specs[shown.SpecIndex(spec.ID)]) {
			spec.ID, spec.Path = original, out.Specs[at].Path
			out.Specs[at] = spec
		} else if !added || used[spec.ID] {
			out.Specs = append(out.Specs, spec)
		}
	}
}
