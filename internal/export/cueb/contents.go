package cueb

import (
	"cmp"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/export/flatten"
)

// The first eases of every file. The rest are its Bezier curves.
const (
	easeStep = iota
	easeLinear
	easeSmootherstep
	firstBezier
)

// encoder writes the parts of one export.
type encoder struct {
	writer
	export   *doc.Document
	manifest flatten.Manifest
	variant  doc.Variant
	resolver *engine.Resolver
	assigned assignment
	// bindingIndex and listed give a binding's place in the export and in the manifest.
	bindingIndex, listed map[string]int
	cosmetic             map[string]bool
	curves               [][2]doc.Point
	curveIndex           map[[2]doc.Point]int
}

func newEncoder(export *doc.Document, manifest flatten.Manifest) *encoder {
	e := &encoder{
		writer: writer{strings: map[string]int{}},
		export: export, manifest: manifest, resolver: engine.NewResolver(export), assigned: assignRoles(export.Tracks),
		bindingIndex: map[string]int{}, listed: map[string]int{}, cosmetic: map[string]bool{}, curveIndex: map[[2]doc.Point]int{},
	}
	if manifest.Variant != nil {
		e.variant = *manifest.Variant
	}
	for i := range export.Bindings {
		e.bindingIndex[export.Bindings[i].ID] = i
	}
	for i, b := range manifest.Bindings {
		e.listed[b.BindingID] = i
	}
	for _, id := range manifest.CosmeticTracks {
		e.cosmetic[id] = true
	}
	return e
}

func (e *encoder) contents() {
	e.sequence()
	e.sizes[curves] = len(e.curves)
	for _, p := range e.curves {
		for _, x := range [...]float64{p[0].X, p[0].Y, p[1].X, p[1].Y} {
			e.number(x)
		}
	}
	for i := range e.export.Bindings {
		e.binding(&e.export.Bindings[i])
	}
	for i, t := range e.export.Tracks {
		e.track(i, t)
	}
	e.events()
	e.markers()
	e.attaches()
}

func (e *encoder) sequence() {
	d := e.export
	frames, seconds := d.Rate.Fraction()
	e.text(d.ID)
	e.text(d.Name)
	e.number(frames)
	e.whole(int(seconds))
	e.whole(d.Duration)
	e.number(e.manifest.FrameRate)
	e.number(e.manifest.AspectRatio)
	e.flag(e.manifest.Space == doc.SpaceLocal)
	e.flag(e.variant.Mirrored)
	e.text(e.variant.Language)
	e.texts(names, d.Tags)
	e.texts(names, e.manifest.Files)
}

func (e *encoder) binding(b *doc.Binding) {
	var model string
	var hidden []string
	var lens doc.Lens
	if i, ok := e.listed[b.ID]; ok {
		listed := e.manifest.Bindings[i]
		model, hidden = listed.Model, listed.HiddenNodes
		if listed.Lens != nil {
			lens = doc.Lens(*listed.Lens)
		}
	}
	e.sizes[bindings]++
	e.text(b.ID)
	e.whole(slices.Index(doc.BindingKinds(), b.Kind))
	e.flag(b.Rebindable)
	for _, s := range [...]string{b.EntityID, b.ComponentID, b.ClassPath, b.Path, model, e.variant.Cast[b.ID]} {
		e.text(s)
	}
	e.texts(names, hidden)
	for _, x := range [...]float64{lens.AspectRatio, lens.Near, lens.Far} {
		e.number(x)
	}
	e.texts(clips, e.assigned.parts[target{owner: ofClip, binding: b.ID}])
	e.texts(joints, e.assigned.parts[target{owner: ofJoint, binding: b.ID}])
	e.texts(morphs, e.assigned.parts[target{owner: ofMorph, binding: b.ID}])
}

func (e *encoder) track(index int, t *doc.Track) {
	e.sizes[tracks]++
	e.text(t.ID)
	e.whole(e.bindingIndex[t.BindingID])
	e.whole(slices.Index(doc.TrackTypes(), t.Type))
	e.valueType(t.ValueType())
	e.whole(bit(t.Muted) | bit(e.cosmetic[t.ID])<<1)
	number := e.assigned.roles[index]
	e.whole(number)
	switch {
	case number == 0:
		e.text(t.Path)
	case roles[number].named():
		e.text(t.Path)
		e.whole(e.assigned.index[e.assigned.targets[index]])
	}
	e.keys(t)
}

func (e *encoder) keys(t *doc.Track) {
	count, channels, earlier := t.Keys.Len(), t.ValueType().ChannelCount(), 0
	e.count(keys, count)
	e.sizes[numbers] += count * max(channels, 1)
	for i, k := range t.Keys.All() {
		e.whole(k.Frame - earlier)
		earlier = k.Frame
		e.value(k.Value)
		if channels > 0 && i+1 < count {
			e.whole(e.ease(e.resolver.Spec(k.InterpolationID, t.Path)))
		}
	}
}

func (e *encoder) ease(spec doc.Spec) int {
	switch spec.Mode {
	case doc.ModeStep:
		return easeStep
	case doc.ModeCustomCurve:
		return easeSmootherstep
	case doc.ModeCubicBezier:
		points := [2]doc.Point{spec.P1, spec.P2}
		if _, known := e.curveIndex[points]; !known {
			e.curveIndex[points] = len(e.curves)
			e.curves = append(e.curves, points)
		}
		return firstBezier + e.curveIndex[points]
	default:
		return easeLinear
	}
}

// events lists the keys that fire, in the order that they do.
func (e *encoder) events() {
	type event struct{ track, key, frame int }
	var all []event
	for track, t := range e.export.Tracks {
		if t.Type == doc.TrackEvent && !t.Muted {
			for key, k := range t.Keys.All() {
				all = append(all, event{track, key, k.Frame})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b event) int { return cmp.Compare(a.frame, b.frame) })
	e.sizes[events] = len(all)
	for _, at := range all {
		k := e.export.Tracks[at.track].Keys.At(at.key)
		e.whole(at.track)
		e.whole(at.key)
		e.text(k.ID)
		list := k.Parameters()
		e.count(parameters, len(list))
		for _, p := range list {
			e.text(p.Name)
			e.valueType(p.Value.Type())
			e.value(p.Value)
		}
	}
}

// markers leaves out those that playback cannot reach.
func (e *encoder) markers() {
	earlier := 0
	for _, m := range e.manifest.Markers {
		if m.Frame < earlier || m.Frame > e.export.Duration {
			continue
		}
		e.sizes[markers]++
		e.text(m.Name)
		e.whole(m.Frame - earlier)
		earlier = m.Frame
		e.whole(slices.Index(doc.MarkerKinds(), m.Kind) + 1)
		e.whole(min(max(m.LoopFrames, 0), doc.MaxFrame))
	}
}

func (e *encoder) attaches() {
	earlier := 0
	for _, a := range e.manifest.Attaches {
		frame := min(max(a.Frame, earlier), e.export.Duration)
		holder, held := e.bindingIndex[a.Holder]
		e.sizes[attaches]++
		e.whole(e.bindingIndex[a.BindingID])
		e.whole(holder + bit(held))
		e.text(a.Joint)
		e.whole(frame - earlier)
		earlier = frame
	}
}
