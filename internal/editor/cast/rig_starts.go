package cast

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
	"cueline/internal/model/vectors"
	"cueline/internal/rigs"
)

// AddRig gives a binding a rig as its kind starts it: from where the binding is, with keys that show what it does.
// A kind with no target ignores the one given.
func (s Stage) AddRig(binding int, name doc.RigKind, target Target) (*doc.Document, error) {
	d, kind := s.document(), rigs.Of(name)
	b := &d.Bindings[binding]
	switch {
	case b.Kind == doc.BindingGlobal:
		return nil, fmt.Errorf("%s has no place on the stage; select an actor, a prop or a camera", kinds.BindingName(b.ID))
	case kind.Stage == rigs.AttachStage:
		return s.Attach(binding, target, s.KeepsPose(binding))
	case kind.Travels:
		return s.AddPath(binding, s.LikelyTravel(binding), "")
	case kind.Start == nil:
		return nil, fmt.Errorf("there is no kind of rig %q; use one of %v", name, rigs.Names())
	case kind.Stage == rigs.JointStage && b.Model == "":
		return nil, fmt.Errorf("%s has no joints for the %s rig to rotate; give it a model first", kinds.BindingName(b.ID), kind.Label)
	case kind.Stage == rigs.JointStage && s.Poser.Scene().Model(binding) == nil:
		return nil, fmt.Errorf("the model of %s has not been read; select it to see why", kinds.BindingName(b.ID))
	}
	rig, setup := doc.NewRig(freeRigID(b, name), name), s.setup(binding)
	var err error
	if kind.Target == rigs.NeedsTarget || kind.Target == rigs.OptionalTarget && target != (Target{}) {
		if setup.Target, err = s.aim(binding, &rig, target); err != nil {
			return nil, err
		}
		setup.ScreenX, setup.ScreenY = s.framing(binding, setup.Target)
	}
	if kind.HasSubjects {
		if b.Kind != doc.BindingCamera {
			return nil, fmt.Errorf("%s is no camera; select one for the %s rig", kinds.BindingName(b.ID), kind.Label)
		}
		if target == (Target{}) {
			return nil, errors.New("the scene has nothing to frame; add an actor or a prop first")
		}
		rig.Subjects = []string{target.BindingID}
	}
	setup.LikelyHand = func() string { return s.likelyHand(binding, setup.Target) }
	initial := kind.Start(setup, &rig)
	if err := s.startNode(binding, &rig); err != nil {
		return nil, err
	}
	return withNewRig(d, binding, rig, initial)
}

// withNewRig gives a binding a rig, under a free id, and all that it starts with.
func withNewRig(d *doc.Document, binding int, rig doc.Rig, initial rigs.Initial) (_ *doc.Document, err error) {
	bindingID := d.Bindings[binding].ID
	for _, added := range append(initial.With, rig) {
		added.ID = freeRigID(&d.Bindings[binding], added.Kind)
		rig.ID = added.ID
		if d, err = withRig(d, binding, added); err != nil {
			return nil, err
		}
	}
	return withKeys(d, bindingID, rig.ID, initial)
}

// withKeys sets the keys of one of a rig's numbers.
func withKeys(d *doc.Document, bindingID, rigID string, initial rigs.Initial) (_ *doc.Document, err error) {
	for _, key := range initial.Keys {
		keying := edit.Keying{Frame: key.Frame, Value: doc.FloatValue(key.Value), Smooth: initial.Smooth}
		if d, _, err = edit.KeyProperty(d, bindingID, doc.RigPropertyPath(rigID, initial.Number.Member), keying); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (s Stage) setup(binding int) rigs.Setup {
	return rigs.Setup{
		Document: s.document(), Binding: &s.document().Bindings[binding], Frame: s.Frame, Location: s.transformOf(binding).Origin,
		KeyedLocations: func() []doc.Vector {
			points, _, _ := s.keyedLocations(binding)
			return points
		},
		InParent: func(frame int) (vec, float64) { return s.inParent(binding, frame) },
	}
}

// withRig inserts a rig by its effect: a binding is located, then aimed, then offset.
func withRig(d *doc.Document, binding int, rig doc.Rig) (*doc.Document, error) {
	return change(d, binding, func(b *doc.Binding) {
		at := slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return rigs.Of(r.Kind).Effect > rigs.Of(rig.Kind).Effect })
		if at < 0 || actsOnJoints(&rig) {
			at = len(b.Rigs)
		}
		b.Rigs = slices.Insert(slices.Clone(b.Rigs), at, rig)
	})
}

// inParent returns a binding's location and yaw on a frame, in the space of its parent or holder.
func (s Stage) inParent(binding, frame int) (location vec, yaw float64) {
	s.Frame = frame
	own := s.transformOf(binding)
	if back, ok := s.inScene(s.Poser.Space(binding, s.time())).Inverse(); ok {
		own = back.Of(own)
	}
	return own.Origin, euler.FromAxes(own.Rigid().Axes).Yaw
}

// keyedLocations returns the locations that a binding's keys lead through, and the frames on which it leaves and arrives.
func (s Stage) keyedLocations(binding int) (points []doc.Vector, start, end int) {
	const most = 24 // of a recorded motion, few enough to drag
	var frames []int
	for i := range s.Poser.Scene().PropertyTracks(binding, doc.PathLocation).Tracks() {
		for _, k := range s.document().Tracks[i].Keys.All() {
			frames = append(frames, k.Frame)
		}
	}
	slices.Sort(frames)
	frames = slices.Compact(frames)
	count := min(len(frames), most)
	for n := range count {
		frame := frames[n*(len(frames)-1)/max(count-1, 1)]
		at := s.Poser.Pose(binding, s.Poser.Scene().Frame(float64(frame))).Keyed.Location
		if len(points) == 0 || at != points[len(points)-1] {
			points, end = append(points, at), frame
		}
		if len(points) == 1 {
			start = frame
		}
	}
	return points, start, end
}

// aim gives a rig its target, and returns the point that it means. A camera or an Aim means a binding's middle, not its feet.
func (s Stage) aim(binding int, rig *doc.Rig, target Target) (vec, error) {
	if target == (Target{}) {
		return vec{}, errors.New("the scene has nothing to aim at; add an actor or a prop first")
	}
	place, err := s.targetTransform(target)
	if err != nil {
		return vec{}, err
	}
	rig.TargetBindingID, rig.TargetNode, rig.Offset = target.BindingID, target.Node, doc.Vector{}
	watches := s.document().Bindings[binding].Kind == doc.BindingCamera ||
		rig.Kind == doc.RigAim && isSubject(&s.document().Bindings[s.Poser.Scene().Find(target.BindingID)])
	if target.Node == "" && watches {
		rig.Offset.Z = math.Round(s.ball(s.Poser.Scene().Find(target.BindingID)).centre[2]-place.Origin[2]) + 0
	}
	if head := humanoid.Head.Ref(); rig.Kind == doc.RigAim && target.Node == head && rigs.Of(rig.Kind).NodeOf(rig) == head {
		rig.Offset.Z = math.Round(s.faceHeight(s.Poser.Scene().Find(target.BindingID))-s.faceHeight(binding)) + 0
	}
	return place.Origin.Add(vectors.FromDoc(rig.Offset)), nil
}

// faceHeight returns how far above its head's joint a humanoid's face is. Two that differ in it would look at a chin or a crown.
func (s Stage) faceHeight(binding int) float64 {
	head, found := s.Poser.Node(binding, humanoid.Head.Ref(), s.time())
	if !found || !s.isHumanoid(binding) {
		return 0
	}
	const eyeLevel = 0.7 // of the way to the middle of the head, which hair and hats raise
	return eyeLevel * s.Poser.Landmarks(binding, s.time()).Head.Sub(head.Origin).Len()
}

// Retarget gives a rig another target.
func (s Stage) Retarget(binding, rig int, target Target) (*doc.Document, error) {
	aimed := s.document().Bindings[binding].Rigs[rig]
	if _, err := s.aim(binding, &aimed, target); err != nil {
		return nil, err
	}
	return ChangeRig(s.document(), binding, rig, func(r *doc.Rig) { *r = aimed })
}

// framing returns where a camera shows a point, or the middle if it does not.
func (s Stage) framing(camera int, point vec) (x, y float64) {
	back, _ := s.transformOf(camera).Rigid().Inverse() // it has no scale
	seen := back.Point(point)
	halfWidth := seen[0] * vectors.HalfViewWidth(s.Poser.CameraOf(camera, s.time()).FieldOfView)
	x, y = seen[1]/halfWidth, seen[2]/halfWidth*s.document().Aspect()
	if halfWidth > 0 && math.Abs(x) <= 1 && math.Abs(y) <= 1 {
		return mgl64.Round(x, 3) + 0, mgl64.Round(y, 3) + 0
	}
	return 0, 0
}
