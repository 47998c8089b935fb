package cast

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

const (
	// walkInPace is the mean speed as a fraction of the animation's own, which the eased middle then just exceeds.
	walkInPace = 0.8
	// idleFadeSeconds is the cross-fade between a walk and an idle.
	idleFadeSeconds = 0.4
)

// LikelyAnimation returns the one with the plainest name that has a word in it, such as "walk", or nil.
func LikelyAnimation(model *pose.Model, word string) (plainest *character.Animation) {
	for _, a := range model.Animations {
		if a.Length > 0 && strings.Contains(strings.ToLower(a.Name), word) && (plainest == nil || len(a.Name) < len(plainest.Name)) {
			plainest = a
		}
	}
	return plainest
}

// OtherHumanoids lists those that a binding can walk up to, the nearest first.
func (s Stage) OtherHumanoids(binding int) []int {
	partners := slices.DeleteFunc(s.leaders(binding), func(i int) bool { return !s.isHumanoid(i) })
	away := func(i int) float64 { return s.transformOf(i).Origin.Sub(s.transformOf(binding).Origin).Len() }
	slices.SortStableFunc(partners, func(a, b int) int { return cmp.Compare(away(a), away(b)) })
	return partners
}

// CheckWalkIn returns why a binding cannot walk in, or nil.
func (s Stage) CheckWalkIn(binding int) error {
	b := &s.document().Bindings[binding]
	switch {
	case !s.isHumanoid(binding):
		return fmt.Errorf("%s is no humanoid; give it a Path and a clip instead", kinds.BindingName(b.ID))
	case slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigPath }):
		return fmt.Errorf("%s is on a Path already; add a walk to it with Add Clip, or remove the Path", kinds.BindingName(b.ID))
	case slices.ContainsFunc(b.Clips, func(c doc.Clip) bool { return c.Layer == 0 && c.EndFrame > s.Frame }):
		return fmt.Errorf("%s has clips after frame %d; put the playhead after them, or delete them", kinds.BindingName(b.ID), s.Frame)
	}
	return nil
}

// WalkInArrival returns the frame on which a walk that sets off on this one arrives by default.
func (s Stage) WalkInArrival() int { return s.Frame + s.frames(travelSeconds) }

// WalkIn has a humanoid set off on this frame, walk a curve to where it is now, and stand there from its arrival. With a partner,
// which may be pose.None, it ends facing that one, and no further away than their hands can reach.
func (s Stage) WalkIn(binding, partner, arrival int, source string, walk *character.Animation) (d *doc.Document, err error) {
	if err := cmp.Or(s.CheckWalkIn(binding), checkTravel(doc.FrameRange{Start: s.Frame, End: arrival})); err != nil {
		return nil, err
	}
	d = s.document()
	fade, seconds := min(s.frames(idleFadeSeconds), (arrival-s.Frame)/2), d.Rate.Seconds(float64(arrival-s.Frame))
	clip := looping(source, walk, s.Frame, arrival)
	gait, _ := s.Poser.Scene().Gait(binding, &clip)
	if !gait.Cycle {
		return nil, fmt.Errorf("%s is no walk or run; pick an animation whose feet step in turn", walk.Name)
	}
	clips := []doc.Clip{matched(clip, true)}
	idleSource, idle := source, LikelyAnimation(walk.Model(), "idle")
	if idle == nil {
		figure, err := pose.Files("")(builtin.Figure)
		if err != nil {
			return nil, err
		}
		idleSource, idle = builtin.Figure, LikelyAnimation(figure, "idle")
	}
	clips = append(clips, looping(idleSource, idle, arrival-fade, max(d.Duration, arrival+max(fade, 1))))
	if s.Frame > 0 && len(d.Bindings[binding].Clips) == 0 {
		clips = append(clips, looping(idleSource, idle, 0, s.Frame+fade))
	}
	for _, c := range clips {
		if d, _, err = edit.AddClip(d, binding, c); err != nil {
			return nil, err
		}
	}
	end, ahead := s.mark(binding, partner, arrival)
	size := s.Poser.Pose(binding, s.time()).Keyed.Scale.X
	path := doc.NewRig("", doc.RigPath)
	path.FaceForward, path.Points = true, approach(end, ahead, walkInPace*seconds*gait.Velocity.Len()*math.Abs(size))
	if partner != pose.None {
		path.FaceBindingID = d.Bindings[partner].ID
	}
	if arms := s.armsApart(binding, partner, end, arrival); arms > 0 {
		// The path runs on to where the two meet, so that every build stops at its own arm's length from there.
		path.Points = append(path.Points, tidyVector(end.Add(ahead.Mul(arms*s.Poser.Scene().ArmLength(binding)))))
		rigs.StopShort.Set(&path, arms)
	}
	progress := rigs.Initial{Number: rigs.Progress, Keys: []rigs.Key{{Frame: s.Frame}, {Frame: arrival, Value: 1}}, Smooth: true}
	return withNewRig(d, binding, path, progress)
}

func looping(source string, a *character.Animation, start, end int) doc.Clip {
	c := timing.Untrimmed(doc.NewClip("", a.Name, start, end), a.FirstKey())
	c.Source, c.Loop = source, true
	return c
}

// mark returns where a binding should stand and the level direction that it should face, in its parent's space.
func (s Stage) mark(binding, partner, arrival int) (location, ahead vec) {
	location, yaw := s.inParent(binding, s.Frame)
	ahead = euler.Axes(doc.Rotator{Yaw: yaw}).Col(0)
	toParent, ok := s.inScene(s.Poser.Space(binding, s.time())).Inverse()
	if partner == pose.None || !ok {
		return location, ahead
	}
	later := s
	later.Frame = arrival
	toward := later.transformOf(partner).Origin.Sub(s.transformOf(binding).Origin).Vec2().Vec3(0)
	if toward.Len() < 1 {
		return location, ahead
	}
	spare := max(toward.Len()-s.reachingDistance(binding, partner), 0)
	return location.Add(toParent.Axes.Mul3x1(toward.Normalize().Mul(spare))), toParent.Axes.Mul3x1(toward).Vec2().Normalize().Vec3(0)
}

// armsApart returns how many of its own arm lengths each of two stands from a point between them, once one has reached its mark.
func (s Stage) armsApart(binding, partner int, mark vec, arrival int) float64 {
	if partner == pose.None {
		return 0
	}
	later, scene := s, s.Poser.Scene()
	later.Frame = arrival
	apart := later.transformOf(partner).Origin.Sub(s.inScene(s.Poser.Space(binding, s.time())).Point(mark)).Vec2().Len()
	return tidy(min(apart/(scene.ArmLength(binding)+scene.ArmLength(partner)), rigs.StopShort.Max))
}

// reachingDistance returns how far apart two humanoids stand, face to face, for their right hands to meet with ease.
func (s Stage) reachingDistance(a, b int) float64 {
	const ease, nearest = 0.93, 0.5
	var arms, across float64
	var heights [2]float64
	for i, binding := range [...]int{a, b} {
		right, err := s.armOf(binding, humanoid.RightGrip.Ref())
		if err != nil {
			return math.Inf(1)
		}
		arms += ease * right.length
		across += right.shoulder.Sub(s.roleAt(binding, humanoid.LeftUpperArm)).Len() / 2
		heights[i] = right.shoulder[2]
	}
	rise := heights[0] - heights[1]
	return math.Sqrt(max(arms*arms-across*across-rise*rise, nearest*arms*nearest*arms))
}

// approach returns the points of a curve of about a length, which comes round from one side to end in a direction.
func approach(end, ahead vec, length float64) (points []doc.Vector) {
	aside := vec{0, 0, 1}.Cross(ahead)
	for _, p := range [][2]float64{{0.72, 0.52}, {0.56, 0.18}, {0.26, 0}, {0, 0}} {
		points = append(points, tidyVector(end.Sub(ahead.Mul(p[0]*length)).Add(aside.Mul(p[1]*length))))
	}
	return points
}
