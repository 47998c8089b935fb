package rows

import (
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/view/words"
)

// tree is a document's bindings under their parents, whatever is collapsed.
type tree struct {
	// nodes has one for each binding, and a last one for the tracks whose binding does not exist.
	nodes []node
	// order lists the nodes that pass the filter, each before its descendants.
	order []int
	// tracks lists their tracks in that order, so that those of a whole branch are one run.
	tracks []int
	// listed holds the ids of the tracks that pass the filter; nil with no filter.
	listed  map[string]bool
	deepest int
	// owned holds each binding's tracks, whatever the filter.
	owned [][]int
}

type node struct {
	key           Key
	parent, depth int
	children      []int
	properties    []property
	layers        []int
	held          bool
	// Its own tracks are tracks[first:own], and its branch's tracks[first:end]. The branch ends before order[next].
	first, own, end, next int
	placed                bool
}

// property is one track, or channel tracks that make one value.
type property struct {
	key     Key
	whole   doc.ValueType
	split   bool
	members []int
	// channels holds the track of each channel, or None.
	channels [doc.MaxChannels]int
}

// IsHeld reports whether a binding has an Attach, and so a row of its holders.
func IsHeld(b *doc.Binding) bool {
	return slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigAttach })
}

// sameTree reports whether an edit left all that the tree depends on, as a drag of keys or of a clip does.
func sameTree(old, d *doc.Document) bool {
	if old == nil || len(old.Tracks) != len(d.Tracks) || len(old.Bindings) != len(d.Bindings) {
		return false
	}
	for i := 0; i < len(d.Bindings) && &old.Bindings[0] != &d.Bindings[0]; i++ {
		a, b := &old.Bindings[i], &d.Bindings[i]
		if a.ID != b.ID || a.Parent != b.Parent || a.EntityID != b.EntityID ||
			!slices.Equal(Layers(a), Layers(b)) || IsHeld(a) != IsHeld(b) {
			return false
		}
	}
	for i := 0; old != d && i < len(d.Tracks); i++ {
		a, b := old.Tracks[i], d.Tracks[i]
		if a != b && (a.ID != b.ID || a.Name != b.Name || a.Path != b.Path || a.BindingID != b.BindingID ||
			a.Channel != b.Channel || a.ValueType() != b.ValueType()) {
			return false
		}
	}
	return true
}

// newTree leaves out what the filter does not find, and lists what it finds side by side, with no parents.
func newTree(d *doc.Document, filter string) *tree {
	t := &tree{nodes: make([]node, len(d.Bindings)+1), owned: make([][]int, len(d.Bindings))}
	terms := strings.Fields(strings.ToLower(filter))
	matches := func(names ...string) bool {
		text := strings.ToLower(strings.Join(names, " "))
		return !slices.ContainsFunc(terms, func(term string) bool { return !strings.Contains(text, term) })
	}
	if len(terms) > 0 {
		t.listed = map[string]bool{}
	}
	unbound := len(d.Bindings)
	first := make(map[string]int, len(d.Bindings))
	duplicates := map[Key]int{}
	unique := func(key Key) Key {
		duplicates[key]++
		key.duplicate = duplicates[key] - 1
		return key
	}
	for i := range d.Bindings {
		t.nodes[i].key = unique(Key{bindingID: d.Bindings[i].ID})
		if t.nodes[i].key.duplicate == 0 {
			first[d.Bindings[i].ID] = i
		}
		if b := &d.Bindings[i]; len(b.Clips) > 0 && matches("clips", b.ID, b.EntityID) {
			t.nodes[i].layers = Layers(b)
		}
		t.nodes[i].held = IsHeld(&d.Bindings[i]) && matches(d.Bindings[i].ID, d.Bindings[i].EntityID)
	}
	t.nodes[unbound].key = unique(Key{})

	gathering := map[Key]int{} // the split property that a binding's path is filling
	for i, track := range d.Tracks {
		owner, bound := first[track.BindingID]
		entity := ""
		if bound {
			entity = d.Bindings[owner].EntityID
			t.owned[owner] = append(t.owned[owner], i)
		} else {
			owner = unbound
		}
		if t.listed != nil {
			if !matches(words.Track(track), track.ID, track.Path, track.BindingID, entity) {
				continue
			}
			t.listed[track.ID] = true
		}
		n, key := &t.nodes[owner], Key{Kind: Property, bindingID: track.BindingID, path: track.Path}
		if at, ok := gathering[key]; ok && n.properties[at].take(i, track) {
			continue
		}
		p := newProperty(unique(key), i, track)
		if p.split {
			gathering[key] = len(n.properties)
		}
		n.properties = append(n.properties, p)
	}

	for i := range t.nodes {
		t.nodes[i].parent = session.None
		if i == unbound || t.listed != nil || d.Bindings[i].Parent == "" {
			continue
		}
		if parent, ok := first[d.Bindings[i].Parent]; ok {
			t.nodes[i].parent, t.nodes[parent].children = parent, append(t.nodes[parent].children, i)
		}
	}
	for i := range d.Bindings {
		if n := &t.nodes[i]; n.parent == session.None &&
			(t.listed == nil || n.properties != nil || n.layers != nil || matches(d.Bindings[i].ID, d.Bindings[i].EntityID)) {
			t.place(i, 0)
		}
	}
	// Bindings whose parents go round in a ring have no root to be reached from.
	for i := range t.nodes {
		if n := &t.nodes[i]; !n.placed && (n.parent != session.None || n.properties != nil) {
			n.parent = session.None
			t.place(i, 0)
		}
	}
	return t
}

func (t *tree) place(i, depth int) {
	n := &t.nodes[i]
	n.placed, n.depth, n.first = true, depth, len(t.tracks)
	t.order = append(t.order, i)
	t.deepest = max(t.deepest, depth)
	for _, p := range n.properties {
		t.tracks = append(t.tracks, p.members...)
	}
	n.own = len(t.tracks)
	for _, child := range n.children {
		if !t.nodes[child].placed {
			t.place(child, depth+1)
		}
	}
	n.end, n.next = len(t.tracks), len(t.order)
}

func newProperty(key Key, i int, track *doc.Track) property {
	if whole, _ := track.Channel.Place(); whole != doc.Untyped {
		p := property{key: key, whole: whole, split: true, channels: [...]int{session.None, session.None, session.None}}
		p.take(i, track)
		return p
	}
	p := property{key: key, members: []int{i}, channels: [...]int{i, i, i}}
	if valueType := track.ValueType(); valueType.ChannelCount() > 1 {
		p.whole = valueType
	}
	return p
}

// take adds a track to a split property, if it is a channel that the property lacks.
func (p *property) take(i int, track *doc.Track) bool {
	whole, channel := track.Channel.Place()
	if whole != p.whole || p.channels[channel] != session.None {
		return false
	}
	p.channels[channel] = i
	p.members = append(p.members, i)
	return true
}

// appendRows lists a property under its binding's row, with its channels if it is open.
func (p *property) appendRows(list []Row, heading Row, open bool) []Row {
	row := Row{Key: p.key, Binding: heading.Binding, Depth: heading.Depth, Tracks: p.members,
		Members: p.members, Whole: p.whole, Split: p.split}
	row.Expandable = p.whole != doc.Untyped
	row.Expanded = row.Expandable && open
	list = append(list, row)
	if !row.Expanded {
		return list
	}
	row.Kind, row.Expandable, row.Expanded = Channel, false, false
	for channel, track := range p.channels {
		row.Channel, row.Tracks = channel, nil
		if track != session.None {
			row.Tracks = p.channels[channel : channel+1]
		}
		list = append(list, row)
	}
	return list
}
