package pose

import (
	"maps"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/character/library"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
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
	if b := s.nodes[binding].animator; b != nil {
		return b.model
	}
	return nil
}

// ModelMoves returns the scene frames outside which the nodes and morph weights of a binding's model hold still.
func (s *Scene) ModelMoves(binding int) engine.Extent {
	if b := s.nodes[binding].animator; b != nil {
		return b.moves
	}
	return engine.EmptyExtent()
}

// animator is a binding's model, with the clips and keys that pose it.
type animator struct {
	model        *Model
	rate         doc.FrameRate
	layers       []playingLayer
	jointKeys    []jointTracks
	jointOffsets []jointOffset
	morphs       []morphTrack
	// moves holds the scene frames outside which the nodes are still.
	moves engine.Extent
	// rootMotionSum is nil unless a clip of the base layer carries the binding.
	rootMotionSum *rootMotionSum
	// footLock is nil unless a humanoid's clip matches its stride.
	footLock *footLock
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
	// stride is nil for a clip that plays by the clock.
	stride *stride
}

// jointTracks are the tracks that rotate one joint.
type jointTracks struct {
	node   int
	tracks *PropertyTracks
}

func (s *Scene) addAnimators() {
	if s.models == nil {
		return
	}
	s.aimedAt, s.corrections = map[string]bool{}, map[string][]doc.JointRole{}
	for _, n := range s.nodes {
		if len(n.binding.Joints) > 0 && s.corrections[n.binding.Model] == nil {
			s.corrections[n.binding.Model] = n.binding.Joints
		}
		for i := range n.binding.Rigs {
			if r := &n.binding.Rigs[i]; r.TargetNode != "" || len(r.Subjects) > 0 {
				s.aimedAt[r.TargetBindingID] = true
			}
			for _, subject := range n.binding.Rigs[i].Subjects {
				s.aimedAt[subject] = true
			}
		}
	}
	maps.Copy(s.corrections, s.program.Document().SourceRoles)
	for i := range s.nodes {
		s.addAnimator(i)
	}
}

func (s *Scene) addAnimator(binding int) {
	switch n := s.nodes[binding]; {
	case s.models == nil:
	case n.binding.Model != "":
		n.animator = s.newAnimator(binding)
	case len(n.binding.Clips) > 0:
		s.reportMissing(binding, engine.MissingModelFile, s.placesOthers(n.binding), "has clips but no model to play them on; give it one")
	}
}

// placesOthers reports whether an exported pose depends on b's model.
func (s *Scene) placesOthers(b *doc.Binding) bool {
	return s.aimedAt[b.ID] || slices.ContainsFunc(b.Rigs, rotatesJoints) ||
		slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return rigs.StopShort.Get(&r) != 0 }) ||
		slices.ContainsFunc(b.Clips, func(c doc.Clip) bool { return c.RootMotion == doc.RootCarry || c.MatchStride })
}

func (s *Scene) newAnimator(binding int) *animator {
	n, d := s.nodes[binding], s.program.Document()
	needed := s.placesOthers(n.binding)
	model, err := s.models(n.binding.Model)
	if err != nil {
		s.reportMissing(binding, engine.MissingModelFile, needed, "cannot show its model: %v", err)
	}
	if model == nil {
		return nil
	}
	model = s.withRoles(binding, model)
	b := &animator{model: model, rate: d.Rate, moves: engine.EmptyExtent()}
	reported := len(s.missing)
	for _, name := range n.binding.HiddenNodes {
		s.findNode(binding, model, name, false, s.fromRoster(binding, "hides"))
	}
	s.markHarmless(reported)
	for _, layer := range Layers(d, n.binding) {
		playing := playingLayer{Layer: layer}
		for _, c := range layer.Clips {
			playing.clips = append(playing.clips, s.newClip(binding, model, c, needed))
			b.moves = b.moves.With(float64(c.StartFrame) - 1).With(float64(c.EndFrame))
		}
		s.planStrides(binding, &playing)
		playing.findRootMotions(d.Rate)
		b.layers = append(b.layers, playing)
	}
	b.planBlends()
	s.planFootLock(binding, b)
	b.planRootMotion(s.Changes(&n.rotation).Union(s.Changes(&n.scale)))
	for _, path := range slices.Sorted(maps.Keys(n.others)) {
		if name, isJoint := kinds.JointRotation.NameIn(path); isJoint {
			if node := s.keyedNode(binding, model, name, needed, "has a track that rotates"); node != None {
				s.checkOneTrack(binding, b, node)
				b.jointKeys = append(b.jointKeys, jointTracks{node, n.others[path]})
				b.moves = b.moves.Union(s.Changes(n.others[path]))
			}
		}
	}
	s.addJointOffsets(binding, b, needed)
	s.addMorphs(binding, b)
	return b
}

func (s *Scene) newClip(binding int, model *Model, c *doc.Clip, needed bool) playingClip {
	playing, source := playingClip{Clip: c}, model
	if c.MaskNode != "" && c.Layer != 0 {
		node := s.findNode(binding, model, c.MaskNode, needed, "has a clip that masks")
		playing.mask, playing.silent = model.Mask(node), node == None
	}
	if c.Source != "" {
		var err error
		if source, err = s.sourceOf(c); err != nil {
			s.reportMissing(binding, engine.MissingModelFile, needed, "cannot play its clip %q: %v", c.ID, err)
		}
		if source == nil {
			return playing
		}
	}
	original := source.Animation(c.Animation)
	if original == nil {
		s.reportMissing(binding, engine.MissingModelNode, needed, "has a clip %q whose file has no animation %q; pick another", c.ID, c.Animation)
		return playing
	}
	playing.animation = model.Retarget(original)
	if err := model.CheckRetarget(original); err != nil {
		s.reportMissing(binding, engine.MissingModelNode, needed, "has a clip %q that does not fit: %v", c.ID, err)
	}
	if c.Mirror {
		playing.animation = model.Mirror(playing.animation)
	}
	return playing
}

// sourceOf returns the other file that a clip plays from, or nil.
func (s *Scene) sourceOf(c *doc.Clip) (*Model, error) {
	source, err := s.models(c.Source)
	if source == nil {
		return nil, err
	}
	return source.WithRoles(s.corrections[c.Source]), err
}

// withRoles returns a binding's model with its corrections to the roles.
func (s *Scene) withRoles(binding int, model *Model) *Model {
	joints := s.nodes[binding].binding.Joints
	for _, joint := range joints {
		if joint.Node != "" {
			s.findNode(binding, model, joint.Node, false, s.fromRoster(binding, "gives the role @"+joint.Role+" to"))
		}
	}
	return model.WithRoles(joints)
}

// checkOneTrack reports a node that is keyed both by its role and by its name, which an export has only one path for.
func (s *Scene) checkOneTrack(binding int, b *animator, node int) {
	if slices.ContainsFunc(b.jointKeys, func(keys jointTracks) bool { return keys.node == node }) {
		const message = "rotates the node %q with two tracks, by its role and by its name; delete one"
		s.reportMissing(binding, engine.MissingModelNode, true, message, b.model.Nodes[node].Name)
	}
}
