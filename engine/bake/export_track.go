package bake

import (
	"context"
	"fmt"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/export/flatten"
	"cueline/internal/model/fit"
	"cueline/internal/model/gauge"
)

// trackExport exports one track. Tracks run side by side, each naming the specs
// that it needs; join then settles the names in track order.
type trackExport struct {
	source   *doc.Track
	rank     int
	resolver *engine.Resolver
	specs    specList
	keys     doc.Keys

	unit gauge.Unit
	// worst is the largest miss, and broken the largest of those that break the tolerance.
	worst, broken     fit.Miss
	jumps             bool // the broken one is the hold before a jump
	shear, shearFrame float64

	named  map[string]string // exported spec ids, by the id that a key gave
	keyIDs map[string]bool   // filled once a key is baked
}

func exportTrack(ctx context.Context, t flatten.Track, resolver *engine.Resolver, tolerance doc.Tolerance) (*trackExport, error) {
	e := &trackExport{source: t.Track, rank: t.Rank, resolver: resolver, specs: specList{existing: resolver}, named: map[string]string{}}
	source := t.Keys.Slice()
	cuttings, err := e.cuttings(t.Motion, source, tolerance)
	if err != nil {
		return nil, err
	}
	keys, lastAuthored := make([]doc.Keyframe, 0, len(source)), "Key."+t.ID
	for i, k := range source {
		if k = forRuntimeKey(k); k.ID == "" {
			k.ID = e.bakedID(lastAuthored, k.Frame)
		} else {
			lastAuthored = k.ID
		}
		switch {
		case len(cuttings) > 0 && cuttings[0].frame == k.Frame:
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			keys, cuttings = e.appendBaked(keys, k, lastAuthored, &cuttings[0]), cuttings[1:]
			continue
		case t.Motion != nil && i+1 < len(source) && source[i+1].Value != k.Value:
			k.InterpolationID = e.idOf(step, k.Frame) // it holds until a cut
		case t.Motion != nil:
			k.InterpolationID = e.idOf(linear, k.Frame)
		default:
			k.InterpolationID = e.specOf(k)
		}
		keys = append(keys, k)
	}
	if t.Motion != nil {
		e.shear, e.shearFrame = t.Motion.Shear, t.Motion.ShearFrame
	}
	e.keys, e.named, e.keyIDs = t.Keys.Replace(keys), nil, nil
	return e, nil
}

// cuttings returns the segments that a runtime would play differently, with their values.
func (e *trackExport) cuttings(motion *flatten.Motion, keys []doc.Keyframe, tolerance doc.Tolerance) (cuttings []cutting, err error) {
	j := &judge{rotates: e.source.ValueType() == doc.TypeRotator, posed: motion != nil && motion.Posed}
	segments := e.unportable(j, keys)
	if motion == nil && segments == nil {
		return nil, nil
	}
	track := e.resolver.Compile(e.source)
	j.Gauge = gauge.Of(tolerance, track)
	add := func(i int, values []doc.Channels) {
		for q := gauge.Steps; q < len(values)-1; q += gauge.Steps {
			j.Widen(values[q : q+1]) // overshoot on whole frames is part of the range
		}
		cuttings = append(cuttings, cutting{j, keys[i].Frame, values, new(e.resolver.Segment(e.source, i)), motion})
	}
	if e.unit = j.Unit; motion != nil {
		for _, span := range motion.Spans {
			for i, _ := e.source.Keys.Search(span.First); keys[i].Frame < span.Last(); i++ {
				add(i, span.Values[(keys[i].Frame-span.First)*gauge.Steps:(keys[i+1].Frame-span.First)*gauge.Steps+1])
			}
		}
		return cuttings, nil
	}
	sampler, frames := track.Sampler(), 0
	for _, i := range segments {
		frames += keys[i+1].Frame - keys[i].Frame
	}
	if frames > flatten.MaxFrames {
		return nil, fmt.Errorf("%q needs baking on %d frames, which is over the limit of %d that can be fitted at once", e.source.Label(), frames, flatten.MaxFrames)
	}
	for _, i := range segments {
		values := make([]doc.Channels, (keys[i+1].Frame-keys[i].Frame)*gauge.Steps+1)
		for q := range values {
			values[q] = sampler.Channels(float64(keys[i].Frame) + float64(q)/gauge.Steps)
		}
		add(i, values)
	}
	return cuttings, nil
}

// unportable lists the segments whose own shape the runtime's modes cannot say.
func (e *trackExport) unportable(j *judge, keys []doc.Keyframe) (segments []int) {
	var spec doc.Spec
	for i := range len(keys) - 1 {
		from, to := &keys[i], &keys[i+1]
		if i == 0 || from.InterpolationID != keys[i-1].InterpolationID {
			spec = e.resolver.Spec(from.InterpolationID, e.source.Path)
		}
		mayDiffer := spec.Mode == doc.ModeCustomCurve || from.Tangents != nil || to.Tangents != nil
		if mayDiffer && !e.resolver.Segment(e.source, i).Portable ||
			spec.Mode != doc.ModeStep && j.turnsFar(from.Value.Channels(), to.Value.Channels(), 180) {
			segments = append(segments, i)
		}
	}
	return segments
}

// appendBaked adds k, and the keys that the pieces of its segment need.
func (e *trackExport) appendBaked(keys []doc.Keyframe, k doc.Keyframe, authoredID string, c *cutting) []doc.Keyframe {
	for j, p := range c.cut() {
		if j > 0 {
			k = doc.Keyframe{ID: e.bakedID(authoredID, k.Frame), Frame: k.Frame, Value: k.Value.WithChannels(c.values[(k.Frame-c.frame)*gauge.Steps])}
		}
		k.InterpolationID = e.idOf(p.ease, k.Frame)
		if e.worst = e.worst.Worse(p.miss); !p.miss.Within() && p.miss.Amount > e.broken.Amount {
			e.broken, e.jumps = p.miss, p.jumps
		}
		keys = append(keys, k)
		k.Frame += p.frames
	}
	return keys
}

// idOf returns the id of a spec with that ease and the track's path, for a baked key on that frame.
func (e *trackExport) idOf(ease doc.Spec, frame int) string {
	switch {
	case ease.ID != "":
	case ease.Mode == doc.ModeLinear:
		ease.ID = doc.SpecLinear
	case ease.Mode == doc.ModeStep:
		ease.ID = doc.SpecStep
	default:
		ease.ID, ease.Path = fmt.Sprintf("Baked.%s.%d", e.source.ID, frame), e.source.Path
		return e.specs.add(ease)
	}
	return e.copyForTrack(ease)
}

func (e *trackExport) bakedID(authoredID string, frame int) string {
	if e.keyIDs == nil {
		e.keyIDs = map[string]bool{}
		for _, k := range e.source.Keys.All() {
			e.keyIDs[k.ID] = true
		}
	}
	id := doc.UniqueID(fmt.Sprintf("%s.Baked.%d", authoredID, frame), func(id string) bool { return e.keyIDs[id] })
	e.keyIDs[id] = true
	return id
}

// specOf returns the id of a spec that has k's ease and the track's path.
func (e *trackExport) specOf(k doc.Keyframe) string {
	id, known := e.named[k.InterpolationID]
	if known {
		return id
	}
	switch spec := e.resolver.Spec(k.InterpolationID, e.source.Path); {
	case spec.ID == "" && k.Value.Type().ChannelCount() == 0:
		id = e.idOf(step, k.Frame)
	case spec.ID == "":
		id = e.idOf(linear, k.Frame)
	default:
		id = e.copyForTrack(spec)
	}
	e.named[k.InterpolationID] = id
	return id
}

func (e *trackExport) copyForTrack(spec doc.Spec) string {
	if named, ok := e.resolver.Named(spec.ID); ok && named.Path == e.source.Path && named.SameEase(spec) {
		return spec.ID
	}
	spec.ID, spec.Path = spec.ID+"."+e.source.Path, e.source.Path
	return e.specs.add(spec)
}

func forRuntimeKey(k doc.Keyframe) doc.Keyframe {
	extra := k.Extra
	k.Tangents, k.Slice, k.Extra = nil, nil, nil
	if extra != nil {
		if unknown := forRuntime(extra.Unknown); unknown != nil {
			k.Extra = &doc.KeyExtra{Unknown: unknown}
		}
	}
	return k
}

// join adds the track's specs to the document's, and returns the track.
func (e *trackExport) join(all *specList) *doc.Track {
	renamed := map[string]string{}
	for _, spec := range e.specs.specs {
		if id := all.add(spec); id != spec.ID {
			renamed[spec.ID] = id
		}
	}
	t := e.source.WithKeys(e.keys)
	if t.Unknown = forRuntime(t.Unknown); len(renamed) > 0 {
		keys := e.keys.Slice()
		for i := range keys {
			if id, ok := renamed[keys[i].InterpolationID]; ok {
				keys[i].InterpolationID = id
			}
		}
		t.Keys = e.keys.Replace(keys)
	}
	return t
}
