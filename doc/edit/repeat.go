package edit

import (
	"cmp"
	"context"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/handles"
	"cueline/internal/model/query"
)

// RepeatKeys copies the keys to just after themselves, and returns the copies. The copy of a loop,
// whose curves all end as they start, begins on its last frame, and shares that key with it.
// A rotation need only end in its first orientation: the copy's angles go on from there.
func RepeatKeys(ctx context.Context, d *doc.Document, keys doc.KeySet, policy OnCollision) (*doc.Document, doc.KeySet, error) {
	first, last, _ := query.Span(d, keys)
	seams, starts := doc.KeySet{}, []doc.KeyRef{}
	rotations, branches := splitRotationsOf(d).selected(keys), map[string]euler.Branch{}
	for _, t := range d.Tracks {
		if keys[t.ID] == nil || !query.HasCurve(t) || t.ValueType().ChannelCount() == 0 {
			continue
		}
		i, hasFirst := t.Keys.Search(first)
		j, hasLast := t.Keys.Search(last)
		if !hasFirst || !hasLast || i == j || !keys[t.ID][t.Keys.At(i).ID] || !keys[t.ID][t.Keys.At(j).ID] {
			return DuplicateKeys(ctx, d, keys, last+1-first, policy)
		}
		branches[t.ID] = rotations.branch(t, i, j)
		if !closes(t, t.Keys.At(j).Value, rebranched(t, t.Keys.At(i), branches[t.ID]).Value) {
			return DuplicateKeys(ctx, d, keys, last+1-first, policy)
		}
		starts = append(starts, doc.KeyRef{Track: t.ID, Key: t.Keys.At(i).ID})
		seams.Add(doc.KeyRef{Track: t.ID, Key: t.Keys.At(j).ID})
	}
	if len(seams) == 0 {
		return DuplicateKeys(ctx, d, keys, last+1-first, policy)
	}
	out, err := changeKeys(d, seams, func(t *doc.Track, _ map[string]bool) ([]doc.Keyframe, error) {
		list := t.Keys.Slice()
		i, _ := t.Keys.Search(first)
		j, _ := t.Keys.Search(last)
		start := rebranched(t, handles.Held(t, i), branches[t.ID])
		list[j].InterpolationID, list[j].Slice = start.InterpolationID, start.Slice
		list[j].Tangents = seamTangents(handles.Held(t, j), start)
		return list, nil
	})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, nil, err
	}
	rest := keys.Union(nil)
	for _, start := range starts {
		rest.Remove(start)
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	clip, from := Copy(d, rest), doc.MaxFrame
	for n, t := range clip.Tracks {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		list := t.Keys.Slice()
		for i, k := range list {
			list[i], from = rebranched(t, k, branches[t.ID]), min(from, k.Frame)
		}
		clip.Tracks[n] = holding(t, list...)
	}
	out, made, err := paste(ctx, out, clip, from+last-first, "", policy)
	if err != nil {
		return nil, nil, err
	}
	return out, made.Union(seams), nil
}

// seamTangents returns those of a key that arrives as one held key does, and leaves as another does.
func seamTangents(a, b doc.Keyframe) *doc.Tangents {
	seam := doc.Tangents{In: freeSides(a)[handles.In], Out: freeSides(b)[handles.Out]}
	if !seam.In && !seam.Out {
		return nil
	}
	for c := range a.Value.Type().ChannelCount() {
		var in, out doc.Tangent
		if seam.In {
			in = a.Tangents.Channels[c]
		}
		if seam.Out {
			out = b.Tangents.Channels[c]
		}
		seam.Channels[c] = doc.Tangent{Mode: doc.TangentBroken, In: in.In, Out: out.Out}
		if seam.In && seam.Out && in.Mode == out.Mode && !placesHandles(in.Mode) {
			seam.Channels[c] = doc.Tangent{Mode: in.Mode, Held: true, In: in.In, Out: out.Out}
		}
	}
	return &seam
}
