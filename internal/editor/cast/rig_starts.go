package cast

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
)

// AddRig gives a binding a rig that starts from where it stands, with keys that show what it does.
// Only an Orbit and a LookAt use the target.
func (s Stage) AddRig(binding int, kind doc.RigKind, target Target) (*doc.Document, error) {
	b := &s.document().Bindings[binding]
	if b.Kind == doc.BindingGlobal {
		return nil, fmt.Errorf("%s has no place on the stage; choose an actor, a prop or a camera", b.Label())
	}
	rig := doc.NewRig(freeRigID(b, kind), kind)
	switch kind {
	case doc.RigPath:
		return s.addPath(binding, rig)
	case doc.RigOrbit:
		return s.addOrbit(binding, rig, target)
	case doc.RigLookAt:
		if _, err := s.aim(binding, &rig, target); err != nil {
			return nil, err
		}
		if target.Node != "" {
			rig.DampingSeconds = 0.3 // a joint bobs with every step
		}
		return withRig(s.document(), binding, rig)
	case doc.RigShake:
		return s.addShake(binding, rig)
	default:
		return s.Attach(binding, target, s.KeepsPose(binding))
	}
}

// turnOf orders new rigs: a binding is placed, then aimed, then shaken.
var turnOf = map[doc.RigKind]int{doc.RigLookAt: 1, doc.RigShake: 2}

// key is a value of a rig's number.
type key struct {
	frame int
	value float64
}

func withRig(d *doc.Document, binding int, rig doc.Rig) (*doc.Document, error) {
	return change(d, binding, func(b *doc.Binding) {
		at := slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return turnOf[r.Kind] > turnOf[rig.Kind] })
		if at < 0 {
			at = len(b.Rigs)
		}
		b.Rigs = slices.Insert(slices.Clone(b.Rigs), at, rig)
	})
}

// withKeyedRig is withRig with keys for one member, which ease in and out if smooth.
func withKeyedRig(d *doc.Document, binding int, rig doc.Rig, member string, smooth bool, keys ...key) (*doc.Document, error) {
	d, err := withRig(d, binding, rig)
	for i := 0; err == nil && i < len(keys); i++ {
		d, _, err = edit.KeyProperty(d, d.Bindings[binding].ID, doc.RigPropertyPath(rig.ID, member), edit.Keying{Frame: keys[i].frame, Value: doc.FloatValue(keys[i].value), Smooth: smooth})
	}
	return d, err
}

func (s Stage) playRange() (start, end int) {
	d := s.document()
	return d.PlayRange.Start, cmp.Or(d.PlayRange.End, d.Duration)
}

func (s Stage) frames(seconds float64) int {
	return max(int(math.Round(s.document().Rate.Frames(seconds))), 1)
}

func (s Stage) addPath(binding int, rig doc.Rig) (*doc.Document, error) {
	camera := s.document().Bindings[binding].Kind == doc.BindingCamera
	points, start, end := s.keyedPlaces(binding)
	if len(points) < 2 {
		start, end = s.playRange()
		points = s.gentleCurve(binding, start, end, camera)
	}
	rig.Points, rig.FaceForward = points, !camera // a camera keeps its aim
	return withKeyedRig(s.document(), binding, rig, "progress", false, key{start, 0}, key{end, 1})
}

// keyedPlaces returns the places that a binding's keys lead through, and the frames on which it leaves and arrives.
func (s Stage) keyedPlaces(binding int) (points []doc.Vector, start, end int) {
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

// gentleCurve starts where a binding stands as the range does. A walker sets off ahead, and a camera tracks sideways.
func (s Stage) gentleCurve(binding, start, end int, camera bool) (points []doc.Vector) {
	const pace, shortest, longest = 110, 200, 800
	s.Frame = start
	own := s.place(binding)
	if back, ok := s.inScene(s.Poser.Space(binding, s.time())).Inverse(); ok {
		own = back.Of(own)
	}
	level := euler.Axes(doc.Rotator{Yaw: euler.FromAxes(own.Rigid().Axes).Yaw})
	ahead, aside := level.Col(0), level.Col(1)
	length := min(max(pace*s.document().Rate.Seconds(float64(end-start)), shortest), longest)
	if camera {
		ahead, aside, length = aside, ahead, shortest
	}
	for _, p := range [][2]float64{{0, 0}, {0.33, 0}, {0.66, 0.07}, {0.95, 0.24}} {
		points = append(points, tidyVector(own.Origin.Add(ahead.Mul(p[0]*length)).Add(aside.Mul(p[1]*length))))
	}
	return points
}

// aim gives a rig its target, and returns the point that it means. A camera means a binding's middle, not its feet.
func (s Stage) aim(binding int, rig *doc.Rig, target Target) (vec, error) {
	if target == (Target{}) {
		return vec{}, errors.New("the scene has nothing to aim at; add an actor or a prop first")
	}
	place, err := s.placeOf(target)
	if err != nil {
		return vec{}, err
	}
	rig.TargetBindingID, rig.TargetNode, rig.Offset = target.BindingID, target.Node, doc.Vector{}
	if target.Node == "" && s.document().Bindings[binding].Kind == doc.BindingCamera {
		rig.Offset.Z = math.Round(s.ball(s.Poser.Scene().Find(target.BindingID)).centre[2]-place.Origin[2]) + 0
	}
	return place.Origin.Add(vectors.FromDoc(rig.Offset)), nil
}

// Retarget gives an Orbit or a LookAt another target.
func (s Stage) Retarget(binding, rig int, target Target) (*doc.Document, error) {
	aimed := s.document().Bindings[binding].Rigs[rig]
	if _, err := s.aim(binding, &aimed, target); err != nil {
		return nil, err
	}
	return ChangeRig(s.document(), binding, rig, func(r *doc.Rig) { *r = aimed })
}

// addOrbit goes a quarter turn round from this frame to the range's end. A camera also keeps the target where it shows now.
func (s Stage) addOrbit(binding int, rig doc.Rig, target Target) (*doc.Document, error) {
	const quarter, nearest = 90, 150
	centre, err := s.aim(binding, &rig, target)
	if err != nil {
		return nil, err
	}
	d, b := s.document(), &s.document().Bindings[binding]
	arm := s.place(binding).Origin.Sub(centre)
	if arm.Len() < 1 {
		arm = vec{nearest, 0, 0}
	}
	rig.Distance, rig.Yaw = tidy(arm.Len()), tidy(mgl64.RadToDeg(math.Atan2(arm[1], arm[0])))
	rig.Pitch = tidy(mgl64.RadToDeg(math.Atan2(arm[2], math.Hypot(arm[0], arm[1]))))
	if b.Kind == doc.BindingCamera && !slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigLookAt }) {
		look := doc.NewRig(freeRigID(b, doc.RigLookAt), doc.RigLookAt)
		look.TargetBindingID, look.TargetNode, look.Offset = rig.TargetBindingID, rig.TargetNode, rig.Offset
		look.ScreenX, look.ScreenY = s.framing(binding, centre)
		if d, err = withRig(d, binding, look); err != nil {
			return nil, err
		}
	}
	start, end := s.playRange()
	keys := []key{{s.Frame, rig.Yaw}, {end, tidy(rig.Yaw + quarter)}}
	if end-s.Frame < s.frames(1) && s.Frame > start { // with no time left, it arrives here
		keys = []key{{start, tidy(rig.Yaw - quarter)}, {s.Frame, rig.Yaw}}
	}
	return withKeyedRig(d, binding, rig, "yaw", true, keys...)
}

// framing returns where a camera shows a point, or the middle if it does not.
func (s Stage) framing(camera int, point vec) (x, y float64) {
	back, _ := s.place(camera).Rigid().Inverse() // it has no scale
	seen := back.Point(point)
	spread := seen[0] * math.Tan(mgl64.DegToRad(s.Poser.Pose(camera, s.time()).Keyed.FieldOfView/2))
	x, y = seen[1]/spread, seen[2]/spread*s.document().Aspect()
	if spread > 0 && math.Abs(x) <= 1 && math.Abs(y) <= 1 {
		return mgl64.Round(x, 3) + 0, mgl64.Round(y, 3) + 0
	}
	return 0, 0
}

// addShake strikes on this frame, and dies away.
func (s Stage) addShake(binding int, rig doc.Rig) (*doc.Document, error) {
	d := s.document()
	rig.Centimetres, rig.Degrees, rig.Frequency, rig.Seed = 4, 1.2, 9, len(d.Bindings[binding].Rigs)+1
	at := max(min(s.Frame, d.Duration-1), 0)
	keys := []key{{at - 1, 0}, {at, 1}, {min(at+s.frames(0.6), d.Duration), 0}}
	if at == 0 {
		keys = keys[1:]
	}
	return withKeyedRig(d, binding, rig, "weight", true, keys...)
}
