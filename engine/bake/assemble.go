package bake

import (
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
)

// assemble puts the tracks and their specs into the flattened document, and takes all editor data out.
func assemble(flat *doc.Document, tracks []*writtenTrack, resolver *engine.Resolver, multiplier int) *doc.Document {
	out := &doc.Document{Sequence: flat.Sequence, FileUnknown: forRuntime(flat.FileUnknown)}
	out.Unknown, out.Duration = forRuntime(out.Unknown), flat.Duration*multiplier
	out.Tracks, out.Bindings = make([]*doc.Track, len(tracks)), make([]doc.Binding, len(flat.Bindings))
	if frames, seconds := flat.Rate.Fraction(); multiplier > 1 {
		out.Rate = doc.NewFrameRate(frames * float64(multiplier) / seconds)
	}
	for i, b := range flat.Bindings {
		out.Bindings[i] = doc.Binding{
			ID: b.ID, Kind: b.Kind, EntityID: b.EntityID, ComponentID: b.ComponentID, ClassPath: b.ClassPath, Path: b.Path,
			Rebindable: b.Rebindable, Unknown: forRuntime(b.Unknown),
		}
	}
	added := specList{existing: resolver}
	for i, t := range tracks {
		out.Tracks[i] = t.join(&added)
	}
	usesNoPath := slices.ContainsFunc(out.Tracks, func(t *doc.Track) bool { return t.Path == "" })
	out.Specs = slices.Grow(out.Specs, len(flat.Specs)+len(added.specs))
	for _, specs := range [...][]doc.Spec{flat.Specs, added.specs} {
		for _, spec := range specs {
			if !spec.Own() || usesNoPath { // else its copy has taken its place
				spec.Unknown = forRuntime(spec.Unknown)
				out.Specs = append(out.Specs, spec)
			}
		}
	}
	return out
}

// forRuntime returns the unknown members that are outside editor data.
func forRuntime(members []doc.Member) (kept []doc.Member) {
	for _, m := range members {
		if !strings.HasPrefix(m.In, "editor") && !strings.EqualFold(m.Name, "editor") {
			kept = append(kept, m)
		}
	}
	return kept
}
