package bake

import (
	"slices"
	"strconv"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fields"
	"cueline/internal/model/fit"
)

// writtenTrack is a track with its ids and specs. Tracks are written side by side, each naming
// the specs that it needs; join then settles the names in track order.
type writtenTrack struct {
	track *doc.Track
	specs specList

	// It is good for as long as these stay.
	resolver *engine.Resolver
	scale    int
}

// trackWriter is the making of one writtenTrack.
type trackWriter struct {
	*writtenTrack
	named  map[string]string // exported spec ids, by the id that a key gave
	copies map[*doc.Spec]string
	keyIDs map[string]bool // filled once a key is baked
	keys   []doc.Keyframe
}

// write returns the track at the export's rate. Verbatim frames are multiplied by scale, and fitted ticks divided by stride.
func (t *fittedTrack) write(resolver *engine.Resolver, scale, stride int) *writtenTrack {
	if w := t.written; w != nil && w.resolver == resolver && w.scale == scale {
		return w
	}
	t.written = &writtenTrack{track: t.header, specs: specList{existing: resolver}, resolver: resolver, scale: scale}
	w := trackWriter{writtenTrack: t.written, named: map[string]string{}, copies: map[*doc.Spec]string{}}
	if t.keys == nil {
		w.keys = t.header.Keys.Slice()
		for i := range w.keys {
			w.keys[i].Frame *= scale
		}
	}
	for _, k := range t.keys {
		k.Frame /= stride
		w.keys = append(w.keys, k.Keyframe)
	}
	lastAuthored := "Key." + t.header.ID
	for i := range w.keys {
		k := &w.keys[i]
		switch {
		case t.stepped:
			k.InterpolationID = w.idOf(fit.Step, k.Frame)
		case t.keys != nil && t.keys[i].ease != nil:
			k.InterpolationID = w.idOf(t.keys[i].ease, k.Frame)
		default:
			k.InterpolationID = w.specOf(k)
		}
		stripEditorData(k)
		if k.ID == "" {
			k.ID = w.bakedID(lastAuthored, k.Frame)
		} else {
			lastAuthored = k.ID
		}
	}
	w.track = t.header.WithKeys(t.header.Keys.Replace(w.keys))
	w.track.Unknown = forRuntime(w.track.Unknown)
	return t.written
}

// idOf returns the id of a spec with that ease and the track's path, for a baked key on that tick.
func (w *trackWriter) idOf(ease *doc.Spec, tick int) string {
	if id, known := w.copies[ease]; known {
		return id
	}
	spec := *ease
	switch {
	case spec.ID != "":
	case spec.Mode == doc.ModeLinear:
		spec.ID = doc.SpecLinear
	case spec.Mode == doc.ModeStep:
		spec.ID = doc.SpecStep
	default:
		spec.ID, spec.Path = "Baked."+w.track.ID+"."+strconv.Itoa(tick), w.track.Path
		return w.specs.add(spec)
	}
	w.copies[ease] = w.copyForTrack(spec)
	return w.copies[ease]
}

func (w *trackWriter) bakedID(authoredID string, tick int) string {
	if w.keyIDs == nil {
		w.keyIDs = map[string]bool{}
		for i := range w.keys {
			w.keyIDs[w.keys[i].ID] = true
		}
	}
	// Ticks differ, so only an authored id can be the same.
	return doc.UniqueID(authoredID+".Baked."+strconv.Itoa(tick), func(id string) bool { return w.keyIDs[id] })
}

// specOf returns the id of a spec that has k's ease and the track's path.
func (w *trackWriter) specOf(k *doc.Keyframe) string {
	id, known := w.named[k.InterpolationID]
	if known {
		return id
	}
	switch spec := w.resolver.Spec(k.InterpolationID, w.track.Path); {
	case spec.ID == "" && k.Value.Type().ChannelCount() == 0:
		id = w.idOf(fit.Step, k.Frame)
	case spec.ID == "":
		id = w.idOf(fit.Linear, k.Frame)
	default:
		id = w.copyForTrack(spec)
	}
	w.named[k.InterpolationID] = id
	return id
}

func (w *trackWriter) copyForTrack(spec doc.Spec) string {
	if named, ok := w.resolver.Named(spec.ID); ok && named.Path == w.track.Path && named.SameEase(spec) {
		return spec.ID
	}
	spec.ID, spec.Path = spec.ID+"."+w.track.Path, w.track.Path
	return w.specs.add(spec)
}

// stripEditorData also moves an event's parameters to the member in which a runtime finds them.
func stripEditorData(k *doc.Keyframe) {
	extra := k.Extra
	k.Tangents, k.Slice, k.Extra = nil, nil, nil
	if extra == nil {
		return
	}
	members := forRuntime(extra.Unknown)
	if len(extra.Parameters) > 0 {
		members = slices.DeleteFunc(members, func(m doc.Member) bool { return m.In == "" && m.Name == doc.ParametersMember })
		members = append(members, doc.Member{Name: doc.ParametersMember, JSON: fields.ShowParameters(extra.Parameters).JSON})
	}
	if members != nil {
		k.Extra = &doc.KeyExtra{Unknown: members}
	}
}

// join adds the track's specs to the document's, and returns the track.
func (w *writtenTrack) join(all *specList) *doc.Track {
	renamed := map[string]string{}
	for _, spec := range w.specs.specs {
		if id := all.add(spec); id != spec.ID {
			renamed[spec.ID] = id
		}
	}
	if len(renamed) == 0 {
		return w.track
	}
	keys := w.track.Keys.Slice()
	for i := range keys {
		if id, ok := renamed[keys[i].InterpolationID]; ok {
			keys[i].InterpolationID = id
		}
	}
	return w.track.WithKeys(w.track.Keys.Replace(keys))
}
