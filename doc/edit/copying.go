package edit

import (
	"cmp"
	"context"
	"iter"

	"cueline/doc"
)

// copying adds copies of keys under new ids, some frames later.
type copying struct {
	frames int
	policy OnCollision
	// easeOf returns the spec that a key follows where it comes from.
	easeOf func(k *doc.Keyframe, path string) doc.Spec
}

// keySource is the keys to copy onto one track, and the path of the track that they come from.
type keySource struct {
	path  string
	keys  iter.Seq2[int, *doc.Keyframe]
	count int
}

// onto gives the track at each of those positions the keys of its source. It returns the copies too.
func (c copying) onto(ctx context.Context, specs *specTable, targets []int,
	sourceOf func(n int) keySource) (*doc.Document, doc.KeySet, error) {
	copies := make(doc.KeySet, len(targets))
	out, err := specs.changeWindows(targets, wholeTrack, func(n int, t *doc.Track) ([]doc.Keyframe, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		from := sourceOf(n)
		list, origins := make([]doc.Keyframe, 0, t.Keys.Len()+from.count), make([]int, 0, t.Keys.Len()+from.count)
		ids := make(map[string]bool, from.count)
		for _, k := range t.Keys.All() {
			list, origins = append(list, *k), append(origins, k.Frame)
		}
		for _, source := range from.keys {
			k := source.AtFrame(source.Frame + c.frames)
			if err := cmp.Or(ctx.Err(), checkValue(t, k.Value)); err != nil {
				return nil, err
			}
			k.ID = doc.NewID()
			if k.Value.Type().ChannelCount() == 0 && t.Path != from.path {
				k.InterpolationID = "" // such values step under any spec
			} else {
				k.InterpolationID = specs.idForCopy(&k, c.easeOf(source, from.path), t.Path)
			}
			list, origins, ids[k.ID] = append(list, k), append(origins, newKey), true
		}
		if len(ids) == 0 {
			return list, nil
		}
		copies[t.ID] = ids
		return settle(t, list, origins, c.policy)
	})
	return out, copies, err
}

// idForCopy returns the spec id with which a copy of a key has an ease on a path: the key's own, if that means the same here.
func (s *specTable) idForCopy(k *doc.Keyframe, ease doc.Spec, path string) string {
	here := s.resolver.Spec(k.InterpolationID, path)
	if !here.SameEase(ease) || k.InterpolationID != "" && (here.ID != k.InterpolationID || here.Path != "" && here.Path != path) {
		return s.idFor(ease, path, k.ID)
	}
	return k.InterpolationID
}

// DuplicateKeys copies the keys onto their own tracks, that many frames later, and returns the copies.
func DuplicateKeys(ctx context.Context, d *doc.Document, keys doc.KeySet, frames int,
	policy OnCollision) (*doc.Document, doc.KeySet, error) {
	targets, err := tracksOf(d, keys)
	if err != nil {
		return nil, nil, err
	}
	specs := newSpecTable(d)
	out, copies, err := copying{frames, policy, func(k *doc.Keyframe, path string) doc.Spec {
		return specs.resolver.Spec(k.InterpolationID, path)
	}}.onto(ctx, specs, targets, func(n int) keySource {
		t := d.Tracks[targets[n]]
		return keySource{t.Path, t.Keys.Among(keys[t.ID]), len(keys[t.ID])}
	})
	if err == nil && len(copies) == 0 {
		return d, nil, nil
	}
	out, err = finished(d, out, err)
	return out, copies, err
}
