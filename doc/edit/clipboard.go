package edit

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/refs"
)

var errEmptyClip = errors.New("the clipboard holds no keys")

// Copy returns a clip: a document of those keys alone, with the tracks, bindings,
// specs and curves that they need. Saved as text, it is what the clipboard holds.
func Copy(d *doc.Document, keys doc.KeySet) *doc.Document {
	clip := &doc.Document{Sequence: doc.Sequence{ID: d.ID, Rate: d.Rate, Duration: d.Duration}}
	uncopied := bindingPositions(d)
	var copyBinding func(id string)
	copyBinding = func(id string) {
		if i, ok := uncopied[id]; ok {
			delete(uncopied, id)
			clip.Bindings = append(clip.Bindings, d.Bindings[i])
			for r := range refs.OfBinding(d.Bindings[i], refs.Target) {
				copyBinding(r.To)
			}
		}
	}
	var list []doc.Keyframe
	for _, t := range d.Tracks {
		list = list[:0]
		for _, k := range t.Keys.Among(keys[t.ID]) {
			list = append(list, *k)
		}
		if len(list) == 0 {
			continue
		}
		clip.Tracks = append(clip.Tracks, t.WithKeys(doc.NewKeys(list...)))
		copyBinding(t.BindingID)
	}
	copyEases(d, clip)
	return clip
}

// copyEases gives a clip the specs and curves of d that its keys use.
func copyEases(d, clip *doc.Document) {
	resolver, used := engine.NewResolver(d), map[string]bool{}
	for _, t := range clip.Tracks {
		for _, k := range t.Keys.All() {
			used[resolver.Spec(k.InterpolationID, t.Path).ID] = true
		}
	}
	for _, spec := range d.Specs {
		if !used[spec.ID] {
			continue
		}
		clip.Specs = append(clip.Specs, spec)
		if i := d.CurveIndex(spec.CurveID); i >= 0 && clip.CurveIndex(spec.CurveID) < 0 {
			clip.Curves = append(clip.Curves, d.Curves[i])
		}
	}
}

// Paste adds a clip's keys under new ids, the first on that frame, and returns them.
//
// A clip of one track goes to the track ontoID, which must hold the same type. A clip of
// one binding goes to the tracks with the same paths on ontoID's binding. Otherwise keys
// go to the track they came from, which is added if d has none like it. ontoID may be empty.
// Where whole values meet channels, the whole track is split.
func Paste(d, clip *doc.Document, frame int, ontoID string, policy OnCollision) (*doc.Document, doc.KeySet, error) {
	return paste(context.Background(), d, clip, frame, ontoID, policy)
}

func paste(ctx context.Context, d, clip *doc.Document, frame int, ontoID string, policy OnCollision) (*doc.Document, doc.KeySet, error) {
	first := doc.MaxFrame
	for _, t := range clip.Tracks {
		for _, k := range t.Keys.All() {
			first = min(first, k.Frame)
		}
	}
	if clip.CountKeyframes() == 0 {
		return nil, nil, errEmptyClip
	}
	out, clip, ontoID, err := inOneForm(d, clip, ontoID)
	if err != nil {
		return nil, nil, err
	}
	out, sources, err := pasteTargets(out, clip, ontoID)
	if err != nil {
		return nil, nil, err
	}
	out, curveIDs := withCurvesOf(out, clip)
	targets := slices.DeleteFunc(allTracks(out), func(i int) bool { return sources[i] == nil })
	clipSpecs := engine.NewResolver(clip)
	out, pasted, err := copying{frame - first, policy, func(k *doc.Keyframe, path string) doc.Spec {
		ease := clipSpecs.Spec(k.InterpolationID, path)
		ease.CurveID = cmp.Or(curveIDs[ease.CurveID], ease.CurveID)
		return ease
	}}.onto(ctx, newSpecTable(out), targets, func(n int) keySource {
		t := sources[targets[n]]
		return keySource{t.Path, t.Keys.All(), t.Keys.Len()}
	})
	if out, err = finished(d, out, err); err == nil && len(out.Tracks) != len(d.Tracks) {
		out, err = withoutNewErrors(d, out)
	}
	return out, pasted, err
}

// withCurvesOf adds the clip's curves to d, and returns the ids that they have there.
func withCurvesOf(d, clip *doc.Document) (*doc.Document, map[string]string) {
	ids := map[string]string{}
	for _, c := range clip.Curves {
		ids[c.ID] = doc.UniqueID(c.ID, func(id string) bool {
			if i := d.CurveIndex(id); i >= 0 {
				return !slices.Equal(d.Curves[i].Points, c.Points)
			}
			// A spec that names a curve nobody authored must not change.
			return slices.ContainsFunc(d.Specs, func(s doc.Spec) bool { return s.CurveID == id })
		})
		c.ID = ids[c.ID]
		if d.CurveIndex(c.ID) < 0 {
			d = d.Clone()
			d.Curves = plus(d.Curves, c)
		}
	}
	return d, ids
}

// PasteEase gives the keys the ease of a clip's first key, and its tangent modes if it has any.
func PasteEase(d, clip *doc.Document, keys doc.KeySet) (*doc.Document, error) {
	i := slices.IndexFunc(clip.Tracks, func(t *doc.Track) bool { return t.Keys.Len() > 0 })
	if i < 0 {
		return nil, errEmptyClip
	}
	k := clip.Tracks[i].Keys.At(0)
	ease := engine.NewResolver(clip).Spec(k.InterpolationID, clip.Tracks[i].Path)
	out, curveIDs := withCurvesOf(d, clip)
	ease.CurveID = cmp.Or(curveIDs[ease.CurveID], ease.CurveID)
	out, err := ApplyEase(out, keys, ease)
	if err == nil && k.Tangents != nil && k.Tangents.Out && (ease.Mode == doc.ModeLinear || ease.Mode == doc.ModeCubicBezier) {
		return SetTangentMode(out, keys, k.Tangents.Channels[0].Mode, [doc.MaxChannels]bool{})
	}
	return out, err
}
