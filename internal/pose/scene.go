package pose

import (
	"math"

	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/kinds"
)

// None means no binding, no track and no shot.
const None = -1

// Scene is a program arranged for posing. Bindings and tracks go by their
// positions in the document. It is safe for concurrent use.
type Scene struct {
	program *engine.Program
	nodes   []*node
	byID    map[string]int
	// order lists the bindings, each after all that its pose depends on.
	order  []int
	origin doc.Optional[placement]
	edit   Edit
	// keyedOnEdit says that a track in the frames of the edit may move something.
	keyedOnEdit bool
	// cuts is the track that names the camera.
	cuts        int
	firstCamera int
	missing     []Missing
	// owners holds the binding that each track takes part in, or None.
	owners []int
	// hasLoop says that a link was cut, since it would have closed a loop.
	hasLoop bool
	// asksForStrides is set once a clip matches its stride.
	asksForStrides bool

	models Models
	// aimedAt holds the bindings whose nodes are the targets of rigs.
	aimedAt map[string]bool
	// corrections holds, for a model file, the roles of the first binding that corrects them. Clips from that file use them.
	corrections map[string][]doc.JointRole
}

// node is a binding, with all that moves it.
type node struct {
	binding *doc.Binding
	parent  int

	location, rotation, scale, fieldOfView, visibility PropertyTracks
	// others holds the tracks of every other known path.
	others map[string]*PropertyTracks

	// The rigs, by their stages.
	placeRigs, jointRigs, attaches []rig
	// riggedJoints lists the nodes that the joint rigs and the foot lock rotate, in order, and movedJoints those that the lock moves.
	riggedJoints, movedJoints []int
	// aimed says that a rig sets which way it faces.
	aimed    bool
	animator *animator
	// needs lists the bindings that the pose depends on, and moves the scene frames outside which it holds.
	needs []int
	moves engine.Extent
	// fixed says that its Pose is the same at all times.
	fixed bool
}

func newNode(b *doc.Binding) node {
	return node{binding: b, location: noTracks, rotation: noTracks, scale: noTracks, fieldOfView: noTracks, visibility: noTracks}
}

// Compile arranges p. Muted tracks, tracks with errors, and links that lead nowhere
// or in a circle move nothing. With nil models, no binding has one.
func Compile(p *engine.Program, models Models) *Scene {
	d := p.Document()
	s := &Scene{program: p, nodes: make([]*node, len(d.Bindings)), byID: make(map[string]int, len(d.Bindings)), models: models}
	s.cuts, s.firstCamera = None, None
	nodes := make([]node, len(d.Bindings))
	for i := len(d.Bindings) - 1; i >= 0; i-- { // so that the first with an id wins
		b := &d.Bindings[i]
		nodes[i] = newNode(b)
		s.nodes[i] = &nodes[i]
		s.byID[b.ID] = i
		if b.Kind == doc.BindingCamera {
			s.firstCamera = i
		}
	}
	delete(s.byID, "")
	if d.Origin != (doc.Origin{}) {
		s.origin = doc.Some(placed(doc.Pose{Location: d.Origin.Location, Rotation: d.Origin.Rotation, Scale: doc.DefaultPose().Scale}))
	}
	s.edit = EditOf(d)
	s.owners = slices.Repeat([]int{None}, len(d.Tracks))
	for i := range d.Tracks {
		s.addTrack(i)
	}
	s.addAnimators()
	for i := range s.nodes {
		s.addRigs(i)
		s.checkFocus(i)
	}
	s.link()
	for _, i := range s.order {
		s.measureMotion(s.nodes[i])
	}
	return s
}

func (s *Scene) addTrack(i int) {
	t := s.program.Document().Tracks[i]
	kind := kinds.Of(t)
	if kind == kinds.Other || kind.Has(kinds.Fires) || !live(s.program, i) {
		return
	}
	s.keyedOnEdit = s.keyedOnEdit || t.OnEdit && kind != kinds.Fade && kind != kinds.Volume
	if s.cuts == None && namesCameras(t) {
		s.cuts = i
	}
	if binding := s.Find(t.BindingID); binding != None {
		s.owners[i] = binding
		s.nodes[binding].addTrack(i, t, kind)
	}
}

func (n *node) addTrack(i int, t *doc.Track, kind *kinds.Track) {
	if n.tracksOf(t.Path) == nil {
		if n.others == nil {
			n.others = map[string]*PropertyTracks{}
		}
		n.others[t.Path] = new(noTracks)
	}
	n.tracksOf(t.Path).add(i, t, kind.ValueType())
}

// live reports whether track i takes part in the scene.
func live(p *engine.Program, i int) bool {
	return !p.Document().Tracks[i].Muted && p.Report().TrackValid(i)
}

func (n *node) tracksOf(path string) *PropertyTracks {
	switch path {
	case doc.PathLocation:
		return &n.location
	case doc.PathRotation:
		return &n.rotation
	case doc.PathScale:
		return &n.scale
	case doc.PathFieldOfView:
		return &n.fieldOfView
	case doc.PathVisibility:
		return &n.visibility
	}
	return n.others[path]
}

var always = engine.Extent{Min: math.Inf(-1), Max: math.Inf(1)}

func (s *Scene) measureMotion(n *node) {
	n.moves = engine.EmptyExtent()
	for _, tracks := range [...]*PropertyTracks{&n.location, &n.rotation, &n.scale, &n.visibility} {
		n.moves = n.moves.Union(s.Changes(tracks))
	}
	for _, i := range n.needs {
		n.moves = n.moves.Union(s.nodes[i].moves)
	}
	for _, list := range [...][]rig{n.attaches, n.placeRigs} {
		for i := range list {
			n.moves = n.moves.Union(list[i].changes(s, n))
		}
	}
	if n.animator != nil && n.animator.rootMotionSum != nil {
		n.moves = n.moves.Union(n.animator.moves)
	}
	n.fixed = len(n.needs)+len(n.attaches)+len(n.placeRigs) == 0 && n.moves.Union(s.Changes(&n.fieldOfView)) == engine.EmptyExtent()
}

// Program returns the program that s was compiled from.
func (s *Scene) Program() *engine.Program { return s.program }

// Find returns the position of the first binding with that id, or None.
func (s *Scene) Find(bindingID string) int {
	if i, ok := s.byID[bindingID]; ok {
		return i
	}
	return None
}

// Order lists the bindings, each after its parent and its rigs' targets. It must not be changed.
func (s *Scene) Order() []int { return s.order }

// Parent returns the binding's parent where no Attach holds it, or None.
func (s *Scene) Parent(binding int) int { return s.nodes[binding].parent }

// Rigged reports whether a rig or a clip's travel moves the binding, besides its tracks.
func (s *Scene) Rigged(binding int) bool {
	n := s.nodes[binding]
	return len(n.attaches)+len(n.placeRigs) > 0 || n.animator != nil && n.animator.rootMotionSum != nil
}

// Moves returns the scene frames outside which the binding is still, and neither
// shows nor hides. It is empty if it never moves, and endless if it never stops.
func (s *Scene) Moves(binding int) engine.Extent { return s.nodes[binding].moves }

// PropertyTracks returns the tracks that give one of a binding's properties its value. Only the paths that preview knows have any.
func (s *Scene) PropertyTracks(binding int, path string) PropertyTracks {
	if tracks := s.nodes[binding].tracksOf(path); tracks != nil {
		return *tracks
	}
	return noTracks
}
