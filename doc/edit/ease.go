package edit

import (
	"cmp"
	"errors"
	"fmt"

	"cueline/doc"
	"cueline/internal/model/handles"
	"cueline/internal/model/refs"
)

// ApplyEase shapes the segment that leaves each key with that ease, in place of
// any tangents. It finds or adds a spec that suits each track, and brings in a
// built-in curve that the ease names.
func ApplyEase(d *doc.Document, keys doc.KeySet, ease doc.Spec) (*doc.Document, error) {
	if err := checkEase(ease); err != nil {
		return nil, err
	}
	specs := newSpecTable(d)
	out, err := specs.changeKeysWithin(keys, around(keys), func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error) {
		return reEase(t, selected, func(k doc.Keyframe) doc.Keyframe { return specs.eased(k, t.Path, ease) }), nil
	})
	if err == nil && out != d && ease.Mode == doc.ModeCustomCurve {
		out = withBuiltinCurve(out, ease.CurveID)
	}
	return finished(d, out, err)
}

// UseSpec makes the keys name a spec, in place of any tangents. An empty id leaves the choice to the track's path.
func UseSpec(d *doc.Document, keys doc.KeySet, specID string) (*doc.Document, error) {
	if specID != "" && d.SpecIndex(specID) < 0 {
		return nil, fmt.Errorf("there is no spec with the id %q", specID)
	}
	out, err := changeKeysWithin(d, keys, around(keys), func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error) {
		return reEase(t, selected, func(k doc.Keyframe) doc.Keyframe {
			k.InterpolationID, k.Slice = specID, nil
			return handles.Without(k, handles.Out)
		}), nil
	})
	return finished(d, out, err)
}

func reEase(t *doc.Track, selected map[string]bool, change func(doc.Keyframe) doc.Keyframe) []doc.Keyframe {
	list := t.Keys.Slice()
	for i := range list {
		if selected[list[i].ID] {
			list[i] = change(list[i])
			if i+1 < len(list) {
				list[i+1] = handles.Without(list[i+1], handles.In)
			}
		}
	}
	return list
}

// ShapeEase gives the segment that leaves a key those Bezier control points, in
// a spec of the key's own, so that no other key changes.
func ShapeEase(d *doc.Document, ref doc.KeyRef, p1, p2 doc.Point) (*doc.Document, error) {
	track, key, err := findKey(d, ref)
	if err != nil {
		return nil, err
	}
	if err := checkEase(doc.Spec{Mode: doc.ModeCubicBezier, P1: p1, P2: p2}); err != nil {
		return nil, err
	}
	t := d.Tracks[track]
	k := t.Keys.At(key)
	if i := d.SpecIndex(k.InterpolationID); i >= 0 && d.Specs[i].Own() && usesOfSpec(d, d.Specs[i].ID) == 1 {
		spec := d.Specs[i]
		spec.Mode, spec.P1, spec.P2 = doc.ModeCubicBezier, p1, p2
		return UpdateSpec(d, i, spec)
	}
	specs := newSpecTable(d)
	k.InterpolationID, k.Slice = specs.addOwn(ref.Key, p1, p2), nil
	return specs.addedTo(d.WithTrack(track, window{key, key + 1}.filled(t, []doc.Keyframe{k}))), nil
}

func checkEase(s doc.Spec) error {
	switch s.Mode {
	case doc.ModeStep, doc.ModeLinear:
	case doc.ModeCubicBezier:
		if !s.P1.InUnitSquare() || !s.P2.InUnitSquare() {
			return errors.New("control points must be within 0 to 1; free tangents give overshoot")
		}
	case doc.ModeCustomCurve:
		if s.CurveID == "" {
			return errors.New("a CustomCurve spec needs a curve id")
		}
	default:
		return fmt.Errorf("%q is no mode; choose one of %v", s.Mode, doc.Modes())
	}
	return nil
}

// AddSpec adds a spec last in the list, under a free id like its own.
func AddSpec(d *doc.Document, spec doc.Spec) (*doc.Document, error) {
	if err := checkEase(spec); err != nil {
		return nil, err
	}
	spec.ID = doc.UniqueID(cmp.Or(spec.ID, "Interpolation.New"), func(id string) bool { return d.SpecIndex(id) >= 0 })
	d = d.Clone()
	d.Specs = plus(d.Specs, spec)
	return d, nil
}

// UpdateSpec replaces spec i, and so changes every key that uses it. Keys follow a new id.
func UpdateSpec(d *doc.Document, i int, spec doc.Spec) (*doc.Document, error) {
	old := d.Specs[i]
	if err := checkNewID("spec", spec.ID, old.ID, d.SpecIndex(spec.ID) >= 0); err != nil {
		return nil, err
	}
	// A spec that is already invalid may be fixed a field at a time.
	if err := checkEase(spec); err != nil && checkEase(old) == nil {
		return nil, err
	}
	out := d.Clone()
	if spec.ID != old.ID && old.ID != "" && d.SpecIndex(old.ID) == i {
		out = refs.Rename(d, refs.Spec, old.ID, spec.ID)
	}
	out.Specs = withItem(d.Specs, i, spec)
	if spec.Mode == doc.ModeCustomCurve && !spec.SameEase(old) {
		out = withBuiltinCurve(out, spec.CurveID)
	}
	return out, nil
}

// DeleteSpec removes spec i, unless keys name it.
func DeleteSpec(d *doc.Document, i int) (*doc.Document, error) {
	id := d.Specs[i].ID
	if uses := usesOfSpec(d, id); uses > 0 && id != "" && d.SpecIndex(id) == i {
		return nil, fmt.Errorf("keys that use %q: %d; give them another ease first", id, uses)
	}
	d = d.Clone()
	d.Specs = withoutItem(d.Specs, i)
	return d, nil
}

// MatchSpecsToPath gives the keys of a track specs with the same eases that suit its path.
func MatchSpecsToPath(d *doc.Document, trackID string) (*doc.Document, error) {
	specs := newSpecTable(d)
	return specs.changeKeys(doc.KeySet{trackID: nil}, func(t *doc.Track, _ map[string]bool) ([]doc.Keyframe, error) {
		list := t.Keys.Slice()
		for i, k := range list {
			if spec, ok := specs.resolver.Named(k.InterpolationID); ok && checkEase(spec) == nil {
				list[i].InterpolationID = specs.idFor(spec, t.Path, k.ID)
			}
		}
		return list, nil
	})
}
