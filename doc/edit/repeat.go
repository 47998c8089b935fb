package edit

import (
	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/handles"
)

// RepeatKeys copies the keys to just after themselves, and returns the copies. The copy of a loop,
// whose curves all end as they start, begins on its last frame, and shares that key with it.
func RepeatKeys(d *doc.Document, keys doc.KeySet, policy OnCollision) (*doc.Document, doc.KeySet, error) {
	first, last, _ := Span(d, keys)
	seams, rest := doc.KeySet{}, keys.Union(nil)
	for _, t := range d.Tracks {
		if keys[t.ID] == nil || !hasCurve(t) || t.ValueType().ChannelCount() == 0 {
			continue
		}
		i, starts := t.Keys.Search(first)
		j, ends := t.Keys.Search(last)
		if !starts || !ends || i == j || !keys[t.ID][t.Keys.At(i).ID] || !keys[t.ID][t.Keys.At(j).ID] || t.Keys.At(i).Value != t.Keys.At(j).Value {
			return DuplicateKeys(d, keys, last+1-first, policy)
		}
		rest.Remove(doc.KeyRef{Track: t.ID, Key: t.Keys.At(i).ID})
		seams.Add(doc.KeyRef{Track: t.ID, Key: t.Keys.At(j).ID})
	}
	if len(seams) == 0 {
		return DuplicateKeys(d, keys, last+1-first, policy)
	}
	out, err := changeKeys(d, seams, func(t *doc.Track, _ map[string]bool) ([]doc.Keyframe, error) {
		list := t.Keys.Slice()
		i, _ := t.Keys.Search(first)
		j, _ := t.Keys.Search(last)
		list[j].InterpolationID, list[j].Slice, list[j].Tangents = list[i].InterpolationID, list[i].Slice, seamTangents(t, j, i)
		return list, nil
	})
	if err != nil {
		return nil, nil, err
	}
	from, _, _ := Span(d, rest)
	out, made, err := Paste(out, Copy(d, rest), from+last-first, "", policy)
	return out, made.Union(seams), err
}

// seamTangents returns those of a key that arrives as one key does, and leaves as another does.
func seamTangents(t *doc.Track, arrives, leaves int) *doc.Tangents {
	a, b := t.Keys.At(arrives), t.Keys.At(leaves)
	seam := doc.Tangents{In: freeSides(a)[handles.In], Out: freeSides(b)[handles.Out]}
	if !seam.In && !seam.Out {
		return nil
	}
	for c := range a.Value.Type().ChannelCount() {
		var in, out doc.Tangent
		if seam.In {
			in = engine.ResolveTangent(t, arrives, c)
		}
		if seam.Out {
			out = engine.ResolveTangent(t, leaves, c)
		}
		seam.Channels[c] = doc.Tangent{Mode: doc.TangentBroken, In: in.In, Out: out.Out}
		if seam.In && seam.Out && in.Mode == out.Mode && !placesHandles(in.Mode) {
			seam.Channels[c] = doc.Tangent{Mode: in.Mode, Held: true, In: in.In, Out: out.Out}
		}
	}
	return &seam
}
