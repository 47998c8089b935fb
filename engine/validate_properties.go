package engine

import (
	"fmt"

	"cueline/doc"
	"cueline/internal/model/kinds"
)

// checkProperty warns of a track that the runtime accepts, but that will not drive what its author meant.
func (v *validation) checkProperty(subject Issue, t *doc.Track, index *trackIndex) {
	if !t.Type.NeedsPath() || t.Path == "" {
		return
	}
	kind := kinds.OfPath(t.Path)
	if nearest := kinds.NearestPath(t.Path); nearest != "" {
		v.add(subject, MisspelledPropertyPath, fmt.Sprintf(
			"Did you mean %s? Track %s drives %q, which is not a known path.", nearest, trackName(t), t.Path))
	}
	if t.Channel != "" || t.ValueType() == doc.Untyped || kind == kinds.RigNumber && t.ValueType() != doc.TypeFloat {
		return // these have errors of their own
	}
	if !kind.Accepts(t.ValueType()) {
		v.add(subject, WrongValueType, fmt.Sprintf("Track %s holds %s keys, but %s takes a %s, so they do nothing. Convert them.",
			trackName(t), t.ValueType(), t.Path, kind.ValueType()))
		return
	}
	if t.Muted {
		return
	}
	property := [2]string{t.BindingID, t.Path}
	if first := index.properties[property]; first == nil {
		index.properties[property] = t
	} else if first.ID != t.ID {
		v.add(subject, DuplicateProperty, fmt.Sprintf("Track %s drives %s, and so does %q. Only one can show; mute or delete the other.",
			trackName(t), t.Path, first.ID))
	}
}
