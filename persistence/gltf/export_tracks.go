package gltf

import (
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// maxMorphIndex keeps a path such as Morph.999999999 from making that many targets.
const maxMorphIndex = 1<<14 - 1

// sortTracks notes the tracks that glTF cannot carry, and gives those of morph weights with no model their targets.
func (ex *exporter) sortTracks() {
	ex.morphs = map[int][]int{}
	followsCuts := wantsCutsCamera(ex.scene)
	var named []int
	for i, t := range ex.doc.Tracks {
		kind, binding := kinds.Of(t), ex.scene.Find(t.BindingID)
		if t.Muted || kind.Has(kinds.EditorOnly) || kind.Has(kinds.NamesCamera) && followsCuts {
			continue
		}
		if reason := ex.whyLeftOut(i, binding); reason != "" {
			ex.notes.add("glTF cannot carry "+reason, quoted(t.ID))
			continue
		}
		if kind != kinds.Morph || ex.scene.Model(binding) != nil {
			continue
		}
		target := strings.TrimPrefix(t.Path, morphPrefix)
		index, err := strconv.Atoi(target)
		if err != nil || index < 0 || index > maxMorphIndex || strconv.Itoa(index) != target {
			named = append(named, i)
			continue
		}
		for len(ex.morphs[binding]) <= index {
			ex.morphs[binding] = append(ex.morphs[binding], pose.None)
		}
		ex.morphs[binding][index] = i
	}
	for _, i := range named { // they follow the numbered ones
		binding := ex.scene.Find(ex.doc.Tracks[i].BindingID)
		ex.morphs[binding] = append(ex.morphs[binding], i)
	}
	if len(ex.doc.Markers) > 0 {
		ex.notes.add("glTF cannot carry markers")
	}
	ex.noteCameraSettings()
}

const depthOfField = "depth of field"

// noteCameraSettings notes what cameras and shots have, without a track, that glTF cannot carry.
func (ex *exporter) noteCameraSettings() {
	for i := range ex.doc.Bindings {
		if b := &ex.doc.Bindings[i]; b.FocusBindingID != "" {
			ex.notes.add("glTF cannot carry "+depthOfField, quoted(b.ID))
		}
	}
	first := slices.IndexFunc(ex.doc.Shots, func(s doc.Shot) bool { return !s.Disabled })
	if first >= 0 && (ex.doc.Shots[first].BlendFrames > 0 || ex.doc.BlendOutFrames > 0) {
		ex.notes.add("glTF cannot carry Camera.Weight, the blends from and to the gameplay camera")
	}
}

func hasParameters(t *doc.Track) bool {
	for _, k := range t.Keys.All() {
		if k.Extra != nil && len(k.Extra.Parameters) > 0 {
			return true
		}
	}
	return false
}

// whyLeftOut names what a track is that glTF cannot carry, or returns nothing.
func (ex *exporter) whyLeftOut(track, binding int) string {
	t := ex.doc.Tracks[track]
	kind := kinds.Of(t)
	carried := kind.Has(kinds.Places) || kind == kinds.FieldOfView || kind == kinds.Visibility || kind == kinds.Morph ||
		slices.Contains(kinds.Joints[:], kind) && ex.scene.Model(binding) != nil
	switch {
	case t.Path == doc.PathFocusDistance || t.Path == doc.PathAperture:
		return depthOfField
	case t.Type == doc.TrackEvent && hasParameters(t):
		return "events and their parameters"
	case kind.Has(kinds.Fires | kinds.NamesCamera):
		return strings.ToLower(kind.Label)
	case !carried:
		return "properties other than transforms, fields of view, visibility and morph weights"
	case kind == kinds.FieldOfView && ex.doc.Bindings[binding].Kind != doc.BindingCamera:
		return "a field of view on a binding that is no camera"
	case slices.Contains(slices.Collect(ex.scene.PropertyTracks(binding, t.Path).Tracks()), track):
		return ""
	case t.Channel == "" && t.ValueType() != kind.ValueType():
		return "values of a type that does not suit their path"
	}
	return "a second track for one property"
}

// firstTrack returns the first track that drives a binding's property, or nil.
func (ex *exporter) firstTrack(binding int, p property) *doc.Track {
	for i := range ex.scene.PropertyTracks(binding, properties[p].kind.Path).Tracks() {
		return ex.doc.Tracks[i]
	}
	return nil
}

// setTracks tells a channel of the binding's tracks that drive it.
func (ex *exporter) setTracks(c *channel, binding int) {
	c.track = ex.firstTrack(binding, c.property)
	if c.property != rotation {
		return
	}
	for i := range ex.scene.PropertyTracks(binding, doc.PathRotation).Tracks() {
		keys := ex.doc.Tracks[i].Keys
		for k := 1; k < keys.Len(); k++ {
			from, to := keys.At(k-1), keys.At(k)
			c.spin = max(c.spin, largestTurn(from.Value.Channels(), to.Value.Channels())/float64(to.Frame-from.Frame))
		}
	}
}

// keyFrames lists the frames on which the tracks have keys, in order.
func (ex *exporter) keyFrames(driving pose.PropertyTracks) (frames []int) {
	for i := range driving.Tracks() {
		for _, k := range ex.doc.Tracks[i].Keys.All() {
			if k.Frame <= ex.doc.Duration {
				frames = append(frames, k.Frame)
			}
		}
	}
	slices.Sort(frames)
	return slices.Compact(frames)
}
