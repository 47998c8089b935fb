package pose

import (
	"maps"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/character/library"
	"cueline/internal/model/kinds"
)

// Model is a glTF model that has been read.
type Model = character.Model

// Models finds the model that a sequence names. It returns nil and no error while one is still loading.
type Models func(path string) (*Model, error)

// Files returns the models of the sequence at a path. Each is read once, when first asked for.
func Files(sequencePath string) Models {
	var files library.Library
	return func(name string) (*Model, error) { return files.Load(sequencePath, name) }
}

// Model returns a binding's model, or nil.
func (s *Scene) Model(binding int) *Model {
	if b := s.nodes[binding].body; b != nil {
		return b.model
	}
	return nil
}

// ModelMoves returns the scene frames outside which the nodes and morph weights of a binding's model hold still.
func (s *Scene) ModelMoves(binding int) engine.Extent {
	if b := s.nodes[binding].body; b != nil {
		return b.moves
	}
	return engine.EmptyExtent()
}

// body is a binding's model, with the clips and keys that pose it.
type body struct {
	model  *Model
	rate   doc.FrameRate
	layers []playingLayer
	turns  []jointTurn
	morphs []morphTrack
	// moves holds the scene frames outside which the nodes stand still.
	moves engine.Extent
	// carry is nil unless a clip of the base layer carries the binding.
	carry *carry
}

type playingLayer struct {
	Layer
	clips []playingClip
}

// playingClip is a clip with its animation found. With none, it animates no node.
type playingClip struct {
	*doc.Clip
	animation *character.Animation
	mask      character.Mask
	// silent says that the clip's mask is missing, so that it replaces nothing.
	silent bool
	// root is the motion that is taken out of the pose; nil if the clip plays as it was made, or has none.
	root   *character.RootMotion
	blends func() []*blend
}

type jointTurn struct {
	node    int
	drivers *PropertyTracks
}

// bodyMaker finds what the bindings of one scene name in their models.
type bodyMaker struct {
	*Scene
	models Models
	// aimedAt holds the bindings whose nodes are the targets of rigs.
	aimedAt  map[string]bool
	borrowed map[borrowing]*character.Animation
}

type borrowing struct {
	model     *Model
	animation *character.Animation
}

func (s *Scene) addBodies(models Models) {
	if models == nil {
		return
	}
	m := bodyMaker{s, models, map[string]bool{}, map[borrowing]*character.Animation{}}
	for i := range s.nodes {
		for _, r := range s.nodes[i].binding.Rigs {
			m.aimedAt[r.TargetBindingID] = m.aimedAt[r.TargetBindingID] || r.TargetNode != ""
		}
	}
	for i := range s.nodes {
		if b := s.nodes[i].binding; b.Model != "" {
			s.nodes[i].body = m.body(i)
		} else if len(b.Clips) > 0 {
			s.lacks(i, engine.MissingModelFile, m.placesOthers(b), "has clips but no model to play them on; give it one")
		}
	}
}

// placesOthers reports whether an exported pose depends on b's model.
func (m *bodyMaker) placesOthers(b *doc.Binding) bool {
	return m.aimedAt[b.ID] || slices.ContainsFunc(b.Clips, func(c doc.Clip) bool { return c.RootMotion == doc.RootCarry })
}

func (m *bodyMaker) body(binding int) *body {
	n, d := &m.nodes[binding], m.program.Document()
	needed := m.placesOthers(n.binding)
	model, err := m.models(n.binding.Model)
	if err != nil {
		m.lacks(binding, engine.MissingModelFile, needed, "cannot show its model: %v", err)
	}
	if model == nil {
		return nil
	}
	b := &body{model: model, rate: d.Rate, moves: engine.EmptyExtent()}
	for _, name := range n.binding.HiddenNodes {
		m.findNode(binding, model, name, false, "hides")
	}
	for _, layer := range Layers(d, n.binding) {
		playing := playingLayer{Layer: layer}
		for _, c := range layer.Clips {
			playing.clips = append(playing.clips, m.clip(binding, model, c, needed))
			b.moves = b.moves.With(float64(c.StartFrame) - 1).With(float64(c.EndFrame))
		}
		playing.findRootMotions(d.Rate)
		b.layers = append(b.layers, playing)
	}
	b.planBlends()
	b.planCarry(m.Changes(&n.rotation).Union(m.Changes(&n.scale)))
	for _, path := range slices.Sorted(maps.Keys(n.others)) {
		if name, turns := kinds.JointRotation.NameIn(path); turns {
			if node := m.findNode(binding, model, name, needed, "has a track that turns"); node != None {
				b.turns, b.moves = append(b.turns, jointTurn{node, n.others[path]}), b.moves.Union(m.Changes(n.others[path]))
			}
		}
	}
	m.addMorphs(binding, b)
	return b
}

func (m *bodyMaker) clip(binding int, model *Model, c *doc.Clip, needed bool) playingClip {
	playing, source := playingClip{Clip: c}, model
	if c.MaskNode != "" && c.Layer != 0 {
		node := m.findNode(binding, model, c.MaskNode, needed, "has a clip that masks")
		playing.mask, playing.silent = model.Mask(node), node == None
	}
	if c.Source != "" {
		var err error
		if source, err = m.models(c.Source); err != nil {
			m.lacks(binding, engine.MissingModelFile, needed, "cannot play its clip %q: %v", c.ID, err)
		}
		if source == nil {
			return playing
		}
	}
	key := borrowing{model, source.Animation(c.Animation)}
	if key.animation == nil {
		m.lacks(binding, engine.MissingModelNode, needed, "has a clip %q whose file has no animation %q; pick another", c.ID, c.Animation)
		return playing
	}
	if m.borrowed[key] == nil {
		m.borrowed[key] = model.Retarget(key.animation)
	}
	playing.animation = m.borrowed[key]
	if source != model && len(playing.animation.Channels) == 0 {
		m.lacks(binding, engine.MissingModelNode, needed, "has a clip %q whose joints are named unlike its model's, so it moves nothing", c.ID)
	}
	return playing
}
