package edit

import (
	"cmp"

	"cueline/doc"
)

// copying adds copies of keys under new ids, some frames later.
type copying struct {
	frames int
	policy OnCollision
	// easeOf returns the spec that a key follows where it comes from.
	easeOf func(k *doc.Keyframe, path string) doc.Spec
}

// onto gives the track at each of those positions the chosen keys of its source, or with nil all of them. It returns the copies too.
func (c copying) onto(specs *specTable, targets []int, sourceOf func(n int) (from *doc.Track, chosen map[string]bool)) (*doc.Document, doc.KeySet, error) {
	copies := make(doc.KeySet, len(targets))
	out, err := specs.changeWindows(targets, wholeTrack, func(n int, t *doc.Track) ([]doc.Keyframe, error) {
		from, chosen := sourceOf(n)
		count := cmp.Or(len(chosen), from.Keys.Len())
		list, origins, ids := make([]doc.Keyframe, 0, t.Keys.Len()+count), make([]int, 0, t.Keys.Len()+count), make(map[string]bool, count)
		for _, k := range t.Keys.All() {
			list, origins = append(list, *k), append(origins, k.Frame)
		}
		for _, source := range from.Keys.All() {
			if chosen != nil && !chosen[source.ID] {
				continue
			}
			k := source.AtFrame(source.Frame + c.frames)
			if err := checkValue(t, k.Value); err != nil {
				return nil, err
			}
			k.ID = doc.NewID()
			ease := c.easeOf(source, from.Path)
			if here := specs.resolver.Spec(k.InterpolationID, t.Path); k.Value.Type().ChannelCount() == 0 && t.Path != from.Path {
				k.InterpolationID = "" // such values step under any spec
			} else if !here.SameEase(ease) || k.InterpolationID != "" && (here.ID != k.InterpolationID || here.Path != "" && here.Path != t.Path) {
				k.InterpolationID = specs.idFor(ease, t.Path, k.ID)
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

// DuplicateKeys copies the keys onto their own tracks, that many frames later, and returns the copies.
func DuplicateKeys(d *doc.Document, keys doc.KeySet, frames int, policy OnCollision) (*doc.Document, doc.KeySet, error) {
	targets, err := tracksOf(d, keys)
	if err != nil {
		return nil, nil, err
	}
	specs, none := newSpecTable(d), map[string]bool{}
	out, copies, err := copying{frames, policy, func(k *doc.Keyframe, path string) doc.Spec {
		return specs.resolver.Spec(k.InterpolationID, path)
	}}.onto(specs, targets, func(n int) (*doc.Track, map[string]bool) {
		t := d.Tracks[targets[n]]
		if chosen := keys[t.ID]; chosen != nil {
			return t, chosen
		}
		return t, none
	})
	if err == nil && len(copies) == 0 {
		return d, nil, nil
	}
	out, err = finished(d, out, err)
	return out, copies, err
}
