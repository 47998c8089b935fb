package inspector

import (
	"fmt"
	"math"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/view/ease"
	"cueline/ui/internal/form"
)

var keyEaseSection = section{When: keyIsNumeric, Shape: easeShape, Build: easeRows}

func keyIsNumeric(in *Context) bool { return in.Key.Value.Type().ChannelCount() > 0 }

func easeShape(in *Context) string {
	spec, drawn := shownEase(in)
	if spec.Mode == doc.ModeLinear {
		spec.Mode = doc.ModeCubicBezier // a drag turns one into the other, and must keep its widget
	}
	return fmt.Sprint(spec.Mode, drawn, isFree(keySpec(in), &in.Key))
}

func keySpec(in *Context) doc.Spec {
	return in.Session.Program().Resolver().Spec(in.Key.InterpolationID, in.Session.Track().Path)
}

// isFree reports whether a key's own tangent shapes the segment that leaves it, in place of its spec.
func isFree(spec doc.Spec, k *doc.Keyframe) bool {
	return k.Tangents != nil && k.Tangents.Out && spec.Mode != doc.ModeStep && spec.Mode != doc.ModeCustomCurve
}

// shownEase returns the shape that leaves the key as a spec, whose points may overshoot. A free segment that does not rise has none.
func shownEase(in *Context) (spec doc.Spec, ok bool) {
	spec = keySpec(in)
	t := in.Session.Track()
	if in.KeyIndex+1 >= t.Keys.Len() {
		return spec, !isFree(spec, &in.Key)
	}
	segment := in.Session.Program().Resolver().Segment(t, in.KeyIndex)
	b := segment.Channels[channel(in)]
	if segment.Kind != engine.SegmentFree || b.Y0 == b.Y3 {
		return spec, segment.Kind != engine.SegmentFree
	}
	point := func(x, y float64) doc.Point { return doc.Point{X: x, Y: (y - b.Y0) / (b.Y3 - b.Y0)} }
	return doc.Spec{Mode: doc.ModeCubicBezier, P1: point(b.X1, b.Y1), P2: point(b.X2, b.Y2)}, true
}

func easeRows(in *Context, f *form.Form) {
	s := in.Session
	f.Row("Ease", presetField(f, shared(in, allSelected(in), mixed, func(k curveKey) (string, bool) {
		if spec := k.spec(in); !isFree(spec, k.Keyframe) {
			return easeName(spec), k.isNumeric()
		}
		return "Free tangents", true
	}), s.Keys().ApplyEase))
	if _, drawn := shownEase(in); !drawn {
		return
	}
	picture := &ease.View{Editor: in.Shell.Editor, Overshoots: true, Shape: func(p1, p2 doc.Point) session.Edit {
		return s.Keys().Editing(func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, error) {
			return ease.ApplyControlPoints(d, keys, p1, p2)
		})
	}}
	picture.Spec = func() doc.Spec {
		spec, _ := shownEase(in)
		return spec
	}
	pictureRow(in, f, picture)
	if !isFree(keySpec(in), &in.Key) { // a free key's handles have rows of their own
		pointRows(f, picture.Spec(), func(member pointMember) *form.Entry { return keyPointField(in, f, member) })
	}
}

// keyPointField changes one coordinate of the ease of each selected key that has control points, and leaves its others as they are.
func keyPointField(in *Context, f *form.Form, member pointMember) *form.Entry {
	get := shared(in, allSelected(in), math.NaN(), func(k curveKey) (float64, bool) {
		spec := k.spec(in)
		return *member(new(pointsOf(spec))), followsPoints(spec, k.Keyframe)
	})
	return f.Adjust(form.Plain, get, func(change func(float64) float64) error {
		return in.Session.Keys().ChangeLong("Set ease", func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (_ *doc.Document, err error) {
			for _, group := range byPoints(d, keys) {
				*member(&group.points) = change(*member(&group.points))
				if d, err = ease.ApplyControlPoints(d, group.keys, group.points[0], group.points[1]); err != nil {
					return nil, err
				}
			}
			return d, nil
		})
	})
}

func followsPoints(spec doc.Spec, k *doc.Keyframe) bool {
	return hasPoints(spec) && !isFree(spec, k) && k.Value.Type().ChannelCount() > 0
}

// easedAlike is keys whose eases have the same control points.
type easedAlike struct {
	points [2]doc.Point
	keys   doc.KeySet
}

func byPoints(d *doc.Document, keys doc.KeySet) (groups []easedAlike) {
	resolver := engine.NewResolver(d)
	found := map[[2]doc.Point]doc.KeySet{}
	for _, t := range d.Tracks {
		for _, k := range t.Keys.Among(keys[t.ID]) {
			spec := resolver.Spec(k.InterpolationID, t.Path)
			if !followsPoints(spec, k) {
				continue
			}
			points := pointsOf(spec)
			if found[points] == nil {
				found[points] = doc.KeySet{}
				groups = append(groups, easedAlike{points, found[points]})
			}
			found[points].Add(doc.KeyRef{Track: t.ID, Key: k.ID})
		}
	}
	return groups
}
