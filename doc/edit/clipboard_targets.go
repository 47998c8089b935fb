package edit

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/naming"
	"cueline/internal/model/query"
	"cueline/internal/model/refs"
)

// property is what a track drives.
type property struct {
	bindingID, path string
	trackType       doc.TrackType
	channel         doc.Channel
}

func propertyOf(t *doc.Track, bindingID string) property {
	return property{bindingID, t.Path, t.Type, t.Channel}
}

// pasting finds a track of the document for each track of a clip.
type pasting struct {
	doc, clip              *doc.Document
	bindings, clipBindings map[string]int
	byID                   map[string]int
	// sameID holds the positions of later tracks with an earlier one's id, which only a broken document has.
	sameID map[string][]int
	// byProperty and trackIDs wait for a track that its id does not place.
	byProperty func() map[property][]int
	trackIDs   func() naming.IDSet
	// sources holds the clip's track, or nil, for each track of the document.
	sources []*doc.Track
}

func hasOneBinding(clip *doc.Document) bool {
	return !slices.ContainsFunc(clip.Tracks, func(t *doc.Track) bool { return t.BindingID != clip.Tracks[0].BindingID })
}

// inOneForm splits into channels, in the document or in the clip, each whole track that
// the other has as channels. It returns the id that then represents ontoID.
func inOneForm(d, clip *doc.Document, ontoID string) (out, splitClip *doc.Document, id string, err error) {
	onto, _ := d.FindTrack(ontoID)
	if onto != nil && len(clip.Tracks) == 1 && onto.ValueType() == clip.Tracks[0].ValueType() {
		return d, clip, ontoID, nil
	}
	isChannel := func(t *doc.Track) bool { return t.Channel != "" }
	if !slices.ContainsFunc(d.Tracks, isChannel) && !slices.ContainsFunc(clip.Tracks, isChannel) {
		return d, clip, ontoID, nil
	}
	here := make(map[[2]string]*doc.Track, len(d.Tracks))
	for _, t := range slices.Backward(d.Tracks) {
		if !t.Muted {
			here[[2]string{t.BindingID, t.Path}] = t
		}
	}
	inDoc, inClip, ontoChannel, followsOnto := map[string]bool{}, map[string]bool{}, 0, onto != nil && hasOneBinding(clip)
	clip = clip.Clone()
	clip.Tracks = slices.Clone(clip.Tracks)
	for i, source := range clip.Tracks {
		target := here[[2]string{source.BindingID, source.Path}]
		if followsOnto {
			target = cmp.Or(here[[2]string{onto.BindingID, source.Path}], target)
		}
		switch whole, channel := source.Channel.Place(); {
		case target == nil:
		case whole != doc.Untyped && target.ValueType() == whole:
			inDoc[target.ID], ontoChannel = true, channel
		case target.Channel != "" && query.HasChannels(source):
			inClip[source.ID], clip.Tracks[i] = true, source.WithKeys(source.Keys)
			clip.Tracks[i].Locked = false
		}
	}
	out, parts, err := splitTracks(d, inDoc)
	if err != nil {
		return nil, nil, "", err
	}
	splitClip, _, err = splitTracks(clip, inClip)
	return out, splitClip, cmp.Or(parts[ontoID][ontoChannel], ontoID), err
}

// pasteTargets returns d with any tracks that the clip needs, and for each of its tracks the clip's track, or nil.
func pasteTargets(d, clip *doc.Document, ontoID string) (*doc.Document, []*doc.Track, error) {
	onto, _ := d.FindTrack(ontoID)
	if source := clip.Tracks[0]; len(clip.Tracks) == 1 && onto != nil && d.TrackIndex(source.ID) >= 0 {
		// The keys would go back to their own track, which is not the one that the user is looking at.
		if err := checkValue(onto, doc.ZeroValue(source.ValueType())); err != nil {
			return nil, nil, err
		}
	}
	p := newPasting(d, clip)
	oneBinding := hasOneBinding(clip)
	for _, source := range clip.Tracks {
		i, known := p.byID[source.ID]
		if onto != nil && len(clip.Tracks) == 1 && p.place(source, p.byID[ontoID]) ||
			onto != nil && oneBinding && onto.BindingID != source.BindingID && p.placeOn(source, propertyOf(source, onto.BindingID)) ||
			known && (p.place(source, i) || p.place(source, p.sameID[source.ID]...)) ||
			p.placeOn(source, propertyOf(source, source.BindingID)) {
			continue
		}
		if err := p.addTrack(source); err != nil {
			return nil, nil, err
		}
	}
	for i := 0; i < len(d.Tracks) && len(p.sameID) > 0; i++ {
		if id := d.Tracks[i].ID; p.sources[i] != nil && p.sameID[id] != nil {
			return nil, nil, sharedIDError(id)
		}
	}
	if len(p.doc.Tracks) == len(d.Tracks) {
		return d, p.sources, nil
	}
	// A new binding keeps a parent that is here.
	for i := len(d.Bindings); i < len(p.doc.Bindings); i++ {
		if _, here := p.bindings[p.doc.Bindings[i].Parent]; !here {
			p.doc.Bindings[i].Parent = ""
		}
	}
	return p.doc, p.sources, nil
}

func newPasting(d, clip *doc.Document) *pasting {
	p := &pasting{
		doc: d.Clone(), clip: clip, bindings: bindingPositions(d), clipBindings: bindingPositions(clip),
		byID: make(map[string]int, len(d.Tracks)), sameID: map[string][]int{}, sources: make([]*doc.Track, len(d.Tracks)),
		trackIDs: sync.OnceValue(func() naming.IDSet { return naming.TrackIDs(d) }),
	}
	p.doc.Bindings, p.doc.Tracks = slices.Clone(d.Bindings), slices.Clone(d.Tracks)
	for i, t := range d.Tracks {
		if _, known := p.byID[t.ID]; known {
			p.sameID[t.ID] = append(p.sameID[t.ID], i)
		} else {
			p.byID[t.ID] = i
		}
	}
	p.byProperty = sync.OnceValue(func() map[property][]int {
		positions := make(map[property][]int, len(d.Tracks))
		for i, t := range d.Tracks {
			driven := propertyOf(t, t.BindingID)
			positions[driven] = append(positions[driven], i)
		}
		return positions
	})
	return p
}

// place gives source to the first of those tracks that takes its keys, and reports whether one does.
func (p *pasting) place(source *doc.Track, positions ...int) bool {
	for _, i := range positions {
		if holds := p.doc.Tracks[i].ValueType(); p.sources[i] == nil && (holds == doc.Untyped || holds == source.ValueType()) {
			p.sources[i] = source
			return true
		}
	}
	return false
}

// placeOn is place for the tracks on a property.
func (p *pasting) placeOn(source *doc.Track, driven property) bool {
	positions := p.byProperty()[driven]
	for len(positions) > 0 && p.sources[positions[0]] != nil {
		positions = positions[1:]
		p.byProperty()[driven] = positions
	}
	return p.place(source, positions...)
}

// addTrack adds an empty copy of source, with the binding and the rig that it needs.
func (p *pasting) addTrack(source *doc.Track) error {
	if source.ID == "" {
		return fmt.Errorf("no track here takes the clipboard's %s keys", source.ValueType())
	}
	p.addBinding(source.BindingID)
	if from, copied := p.clipBindings[source.BindingID]; copied {
		i := p.bindings[source.BindingID]
		rig, _ := kinds.RigNumberOf(&p.clip.Bindings[from], source.Path)
		if own, _ := kinds.RigNumberOf(&p.doc.Bindings[i], source.Path); rig != nil && own == nil {
			p.doc.Bindings[i].Rigs = plus(p.doc.Bindings[i].Rigs, *rig)
			for _, id := range append([]string{rig.TargetBindingID, rig.FaceBindingID}, rig.Subjects...) {
				p.addBinding(id)
			}
		}
	}
	t := source.WithKeys(doc.Keys{})
	t.ID, t.Locked = p.trackIDs().Take(t.ID), false
	p.doc.Tracks, p.sources = append(p.doc.Tracks, t), append(p.sources, source)
	return nil
}

// addBinding adds the clip's binding with that id if it is missing, and those that its rigs aim at.
func (p *pasting) addBinding(id string) {
	from, copied := p.clipBindings[id]
	if _, here := p.bindings[id]; here || !copied {
		return
	}
	p.bindings[id], p.doc.Bindings = len(p.doc.Bindings), append(p.doc.Bindings, p.clip.Bindings[from])
	for r := range refs.OfBinding(p.clip.Bindings[from], refs.Target) {
		p.addBinding(r.To)
	}
}
