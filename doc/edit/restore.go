package edit

import (
	"cmp"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/naming"
	"cueline/internal/model/query"
)

// RestoreTracks gives tracks the keys and cycles that they had in an earlier document, with the eases that those
// need. A property that has since been split, joined or deleted comes back whole. It returns the restored tracks' ids.
func RestoreTracks(d, earlier *doc.Document, trackIDs []string) (*doc.Document, []string, error) {
	out, restored, err := withTracksOf(d, earlier, trackIDs)
	if err != nil {
		return nil, nil, err
	}
	then, used := engine.NewResolver(earlier), map[string]bool{}
	for _, t := range out.Tracks {
		if restored[t.ID] != nil {
			eachSpecID(t, wholeTrack(t), func(id string) { used[then.Spec(id, t.Path).CurveID] = true })
		}
	}
	out, curveIDs := withCurvesOf(out,
		&doc.Document{Curves: slices.DeleteFunc(slices.Clone(earlier.Curves), func(c doc.Curve) bool { return !used[c.ID] })})
	specs := newSpecTable(out)
	var ids []string
	for i, t := range out.Tracks {
		if restored[t.ID] == nil {
			continue
		}
		list := t.Keys.Slice()
		for n, k := range list {
			ease := then.Spec(k.InterpolationID, t.Path)
			ease.CurveID = cmp.Or(curveIDs[ease.CurveID], ease.CurveID)
			if here := specs.resolver.Spec(k.InterpolationID, t.Path); !here.SameEase(ease) ||
				k.InterpolationID != "" && here.ID != k.InterpolationID {
				list[n].InterpolationID = specs.idFor(ease, t.Path, k.ID)
			}
		}
		out.Tracks[i], ids = t.WithKeys(t.Keys.Replace(list)), append(ids, t.ID)
	}
	out = withoutUnusedSpecs(d, specs.addedTo(out))
	for _, t := range restored {
		if !query.FollowsShots(out, t) {
			out.Duration = max(out.Duration, query.LastFrame(t))
		}
	}
	out, err = withoutNewErrors(d, out)
	return out, ids, err
}

// withTracksOf returns a document with a list of tracks of its own, and those in it that came from the earlier one.
func withTracksOf(d, earlier *doc.Document, ids []string) (out *doc.Document, restored map[string]*doc.Track, _ error) {
	type driven struct{ bindingID, path string }
	wanted, now, whole := map[string]bool{}, map[string]*doc.Track{}, map[driven][]*doc.Track{}
	for _, id := range ids {
		wanted[id] = true
	}
	for _, t := range d.Tracks {
		now[t.ID] = t
	}
	for _, t := range earlier.Tracks {
		if here := now[t.ID]; wanted[t.ID] && (here == nil || here.Channel != t.Channel) {
			if d.BindingIndex(t.BindingID) < 0 {
				return nil, nil, fmt.Errorf("the binding %q of %q is no longer there", t.BindingID, t.Label())
			}
			whole[driven{t.BindingID, t.Path}] = []*doc.Track{}
		}
	}
	restored = map[string]*doc.Track{}
	taken := naming.TrackIDs(d)
	for _, t := range earlier.Tracks {
		switch here, property := now[t.ID], (driven{t.BindingID, t.Path}); {
		case whole[property] != nil:
			if here != nil && (driven{here.BindingID, here.Path}) != property {
				t = new(*t)
				t.ID = taken.Take(t.ID)
			}
			whole[property], restored[t.ID] = append(whole[property], t), t
		case wanted[t.ID]:
			restored[t.ID] = here.WithKeys(t.Keys)
			restored[t.ID].Before, restored[t.ID].After = t.Before, t.After
		}
	}
	out = d.Clone()
	out.Tracks = nil
	for _, t := range d.Tracks {
		property := driven{t.BindingID, t.Path}
		switch tracks, replaced := whole[property]; {
		case t.Locked && (replaced || restored[t.ID] != nil):
			return nil, nil, lockedError(t)
		case replaced:
			out.Tracks, whole[property] = append(out.Tracks, tracks...), nil
		default:
			out.Tracks = append(out.Tracks, cmp.Or(restored[t.ID], t))
		}
	}
	for _, t := range earlier.Tracks { // those that were deleted
		property := driven{t.BindingID, t.Path}
		if tracks := whole[property]; tracks != nil {
			out.Tracks, whole[property] = append(out.Tracks, tracks...), nil
		}
	}
	return out, restored, nil
}
