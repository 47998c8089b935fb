package pose

import (
	"maps"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/kinds"
)

// CastViseme starts the targets that hold the lip sync of a rebindable part with no mouth, for casting to convert.
const CastViseme = "cast.viseme_"

// IsCastViseme reports whether a morph target is one of those.
func IsCastViseme(target string) bool { return strings.HasPrefix(target, CastViseme) }

// morphTrack sets one morph target in every mesh that has it.
type morphTrack struct {
	// weights are positions in ModelPose.Weights.
	weights []int
	tracks  *PropertyTracks
}

// addMorphs finds the targets of a binding's Morph tracks. Where two set one target, the earlier track wins.
func (s *Scene) addMorphs(binding int, b *animator) {
	defer s.markHarmless(len(s.missing))
	others := s.nodes[binding].others
	for _, path := range slices.Sorted(maps.Keys(others)) {
		target, isMorph := kinds.Morph.NameIn(path)
		if !isMorph || others[path].Whole == None {
			continue
		}
		weights := b.model.MorphWeights(target)
		if len(weights) == 0 && IsCastViseme(target) && s.nodes[binding].binding.Rebindable {
			continue
		}
		if len(weights) == 0 {
			s.reportMissing(binding, engine.MissingModelNode, false, "has a track for the morph target %q, which is not in the model", target)
			continue
		}
		b.morphs = append(b.morphs, morphTrack{weights, others[path]})
		b.moves = b.moves.Union(s.Changes(others[path]))
	}
	slices.SortFunc(b.morphs, func(x, y morphTrack) int { return y.tracks.Whole - x.tracks.Whole })
}

func (p *Poser) applyMorphs(b *animator, pose *ModelPose, t Time) {
	for _, morph := range b.morphs {
		value := p.Numbers(morph.tracks, doc.Channels{}, t)[0]
		for _, i := range morph.weights {
			pose.Weights[i] = value
		}
	}
}
