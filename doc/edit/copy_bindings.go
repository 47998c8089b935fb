package edit

import (
	"cmp"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/naming"
	"cueline/internal/model/refs"
)

// WithDescendants returns those positions of bindings, and those of all their descendants, in order.
func WithDescendants(d *doc.Document, positions []int) []int {
	children := map[string][]int{}
	for i, b := range d.Bindings {
		if b.Parent != "" {
			children[b.Parent] = append(children[b.Parent], i)
		}
	}
	all := slices.Clone(positions)
	for n := 0; n < len(all); n++ {
		id := d.Bindings[all[n]].ID
		all = append(all, children[id]...)
		delete(children, id)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// CopyBindings returns a document of the bindings at those positions and their descendants, with their tracks and eases.
func CopyBindings(d *doc.Document, positions []int) *doc.Document {
	clip, copied := &doc.Document{Sequence: doc.Sequence{ID: d.ID, Rate: d.Rate, Duration: d.Duration}}, map[string]bool{}
	for _, i := range WithDescendants(d, positions) {
		clip.Bindings = append(clip.Bindings, d.Bindings[i])
		copied[d.Bindings[i].ID] = true
	}
	for _, t := range d.Tracks {
		if copied[t.BindingID] {
			t = t.WithKeys(t.Keys)
			t.Locked = false
			clip.Tracks = append(clip.Tracks, t)
		}
	}
	copyEases(d, clip)
	return clip
}

// AddBindings puts the bindings of a sequence with the same frame rate last in the list, with their tracks some frames later.
// They get ids and entities that d does not have, and those that use each other still do. The duration is the caller's to extend.
func AddBindings(d, other *doc.Document, later int) *doc.Document {
	copies := newBindingCopies(d, other, other.Bindings)
	d = d.Clone()
	d.Bindings = slices.Clip(d.Bindings)
	for _, b := range other.Bindings {
		d.Bindings = append(d.Bindings, copies.of(b))
	}
	return AddTracks(d, copies.follow.Document(other), later)
}

// AddTracks adds the tracks of another sequence some frames later, under free ids. They play with the eases that they had.
func AddTracks(d, other *doc.Document, later int) *doc.Document {
	d, curveIDs := withCurvesOf(d, other)
	specs, otherSpecs, taken := newSpecTable(d), engine.NewResolver(other), naming.TrackIDs(d)
	tracks := slices.Clip(d.Tracks)
	for _, source := range other.Tracks {
		t := trackCopy(source, taken.Take(source.ID), func(k *doc.Keyframe) {
			ease := otherSpecs.Spec(k.InterpolationID, source.Path)
			ease.CurveID = cmp.Or(curveIDs[ease.CurveID], ease.CurveID)
			*k = k.AtFrame(k.Frame + later)
			k.InterpolationID = specs.idForCopy(k, ease, source.Path)
		})
		tracks = append(tracks, t)
	}
	d = specs.addedTo(d).Clone()
	d.Tracks = tracks
	return d
}

// bindingCopies renames copies of bindings for the document that they go into.
type bindingCopies struct {
	// ids and entities hold the new for the old.
	ids, entities map[string]string
	follow        refs.Rewriter
}

func newBindingCopies(into, from *doc.Document, bindings []doc.Binding) bindingCopies {
	c := bindingCopies{ids: map[string]string{}, entities: map[string]string{}}
	ids, entities := naming.IDSet{}, naming.IDSet{}
	for _, b := range into.Bindings {
		ids.Add(b.ID)
		entities.Add(b.EntityID)
	}
	// A copy must not take an id by which another copy means something else.
	known := bindingPositions(from)
	for r := range refs.All(from, refs.Parent|refs.Target) {
		if _, copied := known[r.To]; !copied {
			ids.Add(r.To)
		}
	}
	for _, b := range bindings {
		c.ids[b.ID] = ids.Take(b.ID)
		if b.Kind != doc.BindingComponent && b.EntityID != "" && c.entities[b.EntityID] == "" {
			c.entities[b.EntityID] = entities.Take(b.EntityID) // two bindings would fight over one entity
		}
	}
	c.follow = refs.Renaming(refs.Bindings, c.ids)
	return c
}

func (c bindingCopies) of(b doc.Binding) doc.Binding {
	c.follow.Binding(&b)
	b.ID, b.EntityID = c.ids[b.ID], cmp.Or(c.entities[b.EntityID], b.EntityID)
	return b
}
