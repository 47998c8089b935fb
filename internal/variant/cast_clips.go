package variant

import (
	"cmp"
	"maps"
	"slices"

	"cueline/doc"
	"cueline/internal/character"
)

// castClip returns a clip as the character plays it.
func (p *part) castClip(c doc.Clip) doc.Clip {
	c.MaskNode = p.castNode(c.MaskNode)
	name, listed := p.character.Clips[c.Animation]
	if !listed && (p.to == nil || p.to.Animation(c.Animation) == nil) {
		c.Source = cmp.Or(c.Source, p.authored.Model)
		return c
	}
	name = cmp.Or(name, c.Animation)
	c = stretched(c, p.lengthRatio(c, name))
	c.Animation, c.Source = name, ""
	return c
}

// lengthRatio returns how many times as long as a clip's authored animation one of the character's is.
func (p *part) lengthRatio(authored doc.Clip, own string) float64 {
	original := p.original(authored)
	if original == nil || p.to == nil || p.to.Animation(own) == nil || original.Length <= 0 || p.to.Animation(own).Length <= 0 {
		return 1
	}
	return p.to.Animation(own).Length / original.Length
}

func (p *part) original(c doc.Clip) *character.Animation {
	model := p.from
	if c.Source != "" {
		model, _ = p.source.model(c.Source, nil)
	}
	if model == nil {
		return nil
	}
	return model.Animation(c.Animation)
}

// stretched returns a clip for an animation that is ratio times as long. An action keeps its timing, so that a blow lands
// on its frame. A loop keeps its own pace, since nothing waits for its end.
func stretched(c doc.Clip, ratio float64) doc.Clip {
	c.InSeconds *= ratio
	c.OutSeconds.Value *= ratio
	if !c.Loop {
		c.Speed *= ratio
		c.OffsetSeconds *= ratio
	}
	return c
}

// liftClip is the inverse of castClip. Hints are authored clips whose animation it may be, the likeliest first.
func (p *part) liftClip(c doc.Clip, hints []doc.Clip) doc.Clip {
	c.MaskNode = p.liftNode(c.MaskNode)
	own := c
	c.Animation, c.Source = p.authoredAnimation(own, hints)
	if own.Source == "" {
		c = stretched(c, 1/p.lengthRatio(c, own.Animation))
	}
	return c
}

// authoredAnimation returns what the file must name for the character to play that of c.
func (p *part) authoredAnimation(c doc.Clip, hints []doc.Clip) (name, source string) {
	candidates := slices.Clone(hints)
	for _, name := range slices.Sorted(maps.Keys(p.character.Clips)) {
		candidates = append(candidates, doc.Clip{Animation: name})
	}
	for i, candidate := range append(candidates, doc.Clip{Animation: c.Animation}) {
		played := p.castClip(candidate)
		if played.Animation == c.Animation && played.Source == c.Source && (i < len(hints) || p.original(candidate) != nil) {
			return candidate.Animation, candidate.Source
		}
	}
	if p.original(c) != nil {
		return c.Animation, c.Source
	}
	// Only this character has it, so the others borrow it from that file.
	return c.Animation, cmp.Or(c.Source, p.model)
}
