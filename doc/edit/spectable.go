package edit

import (
	"cmp"
	"slices"
	"sync"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/handles"
	"cueline/internal/sys/parallel"
)

var linearEase = doc.Spec{ID: doc.SpecLinear, Mode: doc.ModeLinear}

// specTable finds and adds specs in the course of one edit.
type specTable struct {
	doc      *doc.Document
	resolver *engine.Resolver
	added    []doc.Spec
	addedIDs map[string]bool
	found    map[easeOnPath]string
}

type easeOnPath struct {
	path, curveID string
	mode          doc.Mode
	p1, p2        doc.Point
}

func newSpecTable(d *doc.Document) *specTable {
	return &specTable{doc: d, resolver: engine.NewResolver(d), addedIDs: map[string]bool{}, found: map[easeOnPath]string{}}
}

// add adds a spec with no path, which therefore changes no other key, and returns its id.
func (s *specTable) add(spec doc.Spec) string {
	spec.Path, spec.Unknown = "", nil
	spec.ID = doc.UniqueID(spec.ID, func(id string) bool {
		_, taken := s.resolver.Named(id)
		return taken || s.addedIDs[id]
	})
	s.added, s.addedIDs[spec.ID] = append(s.added, spec), true
	return spec.ID
}

func (s *specTable) addOwn(keyID string, p1, p2 doc.Point) string {
	return s.add(doc.Spec{ID: doc.OwnSpecPrefix + keyID, Mode: doc.ModeCubicBezier, P1: p1, P2: p2})
}

// idFor returns the id of a spec with that ease that suits a track on that path, adding one if need be.
func (s *specTable) idFor(ease doc.Spec, path, keyID string) string {
	suits := func(spec doc.Spec) bool {
		return spec.ID != "" && spec.SameEase(ease) && (spec.Path == "" || spec.Path == path)
	}
	if named, ok := s.resolver.Named(ease.ID); ok && suits(named) {
		return named.ID
	}
	key := easeOnPath{path, ease.CurveID, ease.Mode, ease.P1, ease.P2}
	if id, ok := s.found[key]; ok {
		return id
	}
	if ease.ID == "" && ease.Mode == doc.ModeCubicBezier || ease.Own() {
		ease.ID = doc.OwnSpecPrefix + keyID
		s.found[key] = s.add(ease)
		return s.found[key]
	}
	for _, spec := range slices.Concat(s.doc.Specs, s.added) {
		if first, ok := s.resolver.Named(spec.ID); suits(spec) && !spec.Own() && (!ok || first.Equal(spec)) {
			s.found[key] = spec.ID
			return spec.ID
		}
	}
	ease.ID = cmp.Or(ease.ID, "Interpolation."+string(ease.Mode))
	if _, taken := s.resolver.Named(ease.ID); taken {
		ease.ID += ".Any" // the name is that of a spec for one path
	}
	s.found[key] = s.add(ease)
	return s.found[key]
}

// eased returns k leaving by that ease alone. The next key's In handle is the caller's to clear.
func (s *specTable) eased(k doc.Keyframe, path string, ease doc.Spec) doc.Keyframe {
	if !s.resolver.Spec(k.InterpolationID, path).SameEase(ease) {
		k.InterpolationID = s.idFor(ease, path, k.ID)
	}
	k.Slice = nil
	return handles.Without(k, handles.Out)
}

func (s *specTable) addedTo(d *doc.Document) *doc.Document {
	if len(s.added) > 0 {
		d = d.Clone()
		d.Specs = plus(d.Specs, s.added...)
	}
	return d
}

// changeKeys is the function of that name for a change that uses the table. It
// takes the tracks in order, so that the specs come out the same each time.
func (s *specTable) changeKeys(keys doc.KeySet,
	change func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error)) (*doc.Document, error) {
	return s.changeKeysWithin(keys, wholeTrack, change)
}

func (s *specTable) changeKeysWithin(keys doc.KeySet, within windowOf,
	change func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error)) (*doc.Document, error) {
	positions, err := tracksOf(s.doc, keys)
	if err != nil {
		return nil, err
	}
	return s.changeWindows(positions, within, func(_ int, t *doc.Track) ([]doc.Keyframe, error) { return change(t, keys[t.ID]) })
}

func (s *specTable) changeWindows(positions []int, within windowOf, change trackChange) (*doc.Document, error) {
	changes := make([]windowChange, len(positions))
	for n, i := range positions {
		changes[n] = changeWindow(s.doc.Tracks[i], n, within, change)
	}
	out, err := applyChanges(s.doc, positions, func(n int) windowChange { return changes[n] })
	if err != nil || out == s.doc {
		return out, err
	}
	return s.addedTo(out), nil
}

// withoutUnusedSpecs drops the specs made for keys that the edit removed or gave another ease.
func withoutUnusedSpecs(before, d *doc.Document) *doc.Document {
	if !slices.ContainsFunc(d.Specs, doc.Spec.Own) {
		return d
	}
	unused := map[string]bool{}
	mark := func(tracks, others []*doc.Track, change func(id string)) {
		for i, t := range tracks {
			if i >= len(others) {
				eachSpecID(t, wholeTrack(t), change)
			} else if others[i] != t {
				leading, trailing := t.Keys.Common(others[i].Keys)
				eachSpecID(t, window{leading, t.Keys.Len() - trailing}, change)
			}
		}
	}
	mark(before.Tracks, d.Tracks, func(id string) { unused[id] = true })
	mark(d.Tracks, before.Tracks, func(id string) { delete(unused, id) })
	isUnused := func(s doc.Spec) bool { return s.Own() && unused[s.ID] }
	if !slices.ContainsFunc(d.Specs, isUnused) {
		return d
	}
	for id := range specUses(d, unused) {
		delete(unused, id)
	}
	d = d.Clone()
	d.Specs = slices.DeleteFunc(slices.Clone(d.Specs), isUnused)
	return d
}

// eachSpecID visits each id that a window's keys name, at least once.
func eachSpecID(t *doc.Track, w window, visit func(id string)) {
	last := ""
	for i, k := range t.Keys.From(w.first) {
		if i >= w.end {
			break
		}
		if k.InterpolationID != last {
			last = k.InterpolationID
			visit(last)
		}
	}
}

// usesOfSpec counts the keys that name a spec.
func usesOfSpec(d *doc.Document, id string) int { return specUses(d, map[string]bool{id: true})[id] }

func specUses(d *doc.Document, ids map[string]bool) map[string]int {
	var counting sync.Mutex
	uses := map[string]int{}
	parallel.Each(len(d.Tracks), func(i int) {
		var here map[string]int
		for _, k := range d.Tracks[i].Keys.Naming(ids) {
			if here == nil {
				here = map[string]int{}
			}
			here[k.InterpolationID]++
		}
		counting.Lock()
		defer counting.Unlock()
		for id, count := range here {
			uses[id] += count
		}
	})
	return uses
}
