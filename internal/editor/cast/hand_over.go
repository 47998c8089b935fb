package cast

import (
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// handOverSeconds is how long two hands stay together, while a prop eases from one into the other.
const handOverSeconds = 0.4

// arm is a limb of a binding on one frame.
type arm struct {
	binding int
	// hand is the node that holds the prop.
	hand     string
	shoulder vec
	length   float64
}

func (s Stage) armOf(binding int, hand string) (arm, error) {
	label, model := kinds.BindingName(s.document().Bindings[binding].ID), s.Poser.Scene().Model(binding)
	if model == nil || hand == "" {
		return arm{}, fmt.Errorf("%s does not hold it in a hand; attach it to one first", label)
	}
	limb, err := model.Limb(hand)
	if err != nil {
		return arm{}, fmt.Errorf("the node %q of %s %w; attach it to a hand first", hand, label, err)
	}
	now := s.Poser.Arm(binding, &limb, s.time())
	const usable = 0.97 // a locked elbow looks stiff
	return arm{binding, hand, now.Shoulder, usable * now.Length}, nil
}

// gap returns how much further apart two shoulders are than their arms can span.
func (a arm) gap(b arm) float64 { return a.shoulder.Sub(b.shoulder).Len() - a.length - b.length }

// receiver returns the free arm of another humanoid that is nearest to a giver's. A right arm that reaches wins over the left.
func (s Stage) receiver(prop int, giver arm) (best arm, found bool) {
	for _, i := range s.leaders(prop) {
		if i == giver.binding || !s.isHumanoid(i) {
			continue
		}
		for _, side := range s.freeSides(i) {
			other, err := s.armOf(i, humanoid.LeftGrip.On(side).Ref())
			if err != nil {
				continue
			}
			if !found || giver.gap(other) < giver.gap(best) {
				best, found = other, true
			}
			if giver.gap(other) <= 0 {
				break
			}
		}
	}
	return best, found
}

// Carried returns the binding that a hand-over is about: the one given if something holds it, or else the first that it holds.
func (s Stage) Carried(binding int) (int, error) {
	d := s.document()
	b := &d.Bindings[binding]
	if Holder(b, s.Frame-1) != (Target{}) {
		return binding, nil
	}
	if i := slices.IndexFunc(d.Bindings, func(prop doc.Binding) bool { return Holder(&prop, s.Frame-1).BindingID == b.ID }); i >= 0 {
		return i, nil
	}
	return pose.None, fmt.Errorf("%s is not held and holds nothing before frame %d; attach a prop first", kinds.BindingName(b.ID), s.Frame)
}

// HandOver passes a held prop to the nearest free hand of another character. Both arms get an IK that brings
// the hands together on this frame, and the prop eases from one into the other. It returns the new holder too.
func (s Stage) HandOver(prop int) (*doc.Document, Target, error) {
	d := s.document()
	label, holder := kinds.BindingName(d.Bindings[prop].ID), Holder(&d.Bindings[prop], s.Frame-1)
	from := s.Poser.Scene().Find(holder.BindingID)
	switch {
	case from == pose.None:
		return nil, Target{}, fmt.Errorf("nothing holds %s before frame %d; attach it to a hand first", label, s.Frame)
	case Holder(&d.Bindings[prop], s.Frame) != holder:
		return nil, Target{}, fmt.Errorf("%s changes holder on frame %d already; remove that attach first", label, s.Frame)
	}
	giver, err := s.armOf(from, holder.Node)
	if err != nil {
		return nil, Target{}, fmt.Errorf("%s cannot be handed over: %w", label, err)
	}
	taker, found := s.receiver(prop, giver)
	if !found {
		return nil, Target{}, fmt.Errorf("no other humanoid has a free hand for %s; add an actor first", label)
	}
	if gap := giver.gap(taker); gap > 0 {
		return nil, Target{}, fmt.Errorf("the hands of %s and %s cannot meet on frame %d; move them %.0f cm closer",
			kinds.BindingName(d.Bindings[from].ID), kinds.BindingName(d.Bindings[taker.binding].ID), s.Frame, math.Ceil(gap))
	}
	to := Target{d.Bindings[taker.binding].ID, taker.hand}
	if d, err = s.Attach(prop, to, false); err != nil {
		return nil, Target{}, err
	}
	blend := min(int(math.Ceil(d.Rate.Frames(handOverSeconds))), max(d.Duration-s.Frame, 1))
	attach := slices.IndexFunc(d.Bindings[prop].Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigAttach && r.StartFrame == s.Frame })
	if d, err = ChangeRig(d, prop, attach, func(r *doc.Rig) { r.BlendFrames = blend }); err != nil {
		return nil, Target{}, err
	}
	for _, arms := range [...][2]arm{{giver, taker}, {taker, giver}} {
		a, other, rig := arms[0], arms[1], doc.NewRig("", doc.RigIK)
		rig.Node, rig.TargetBindingID, rig.TargetNode = a.hand, d.Bindings[other.binding].ID, other.hand
		rigs.Meet.Set(&rig, 1)      // a fixed point would be out of reach for another cast
		rigs.Alignment.Set(&rig, 1) // both fists are upright, so the prop is too
		if d, err = withNewRig(d, a.binding, rig, s.setup(a.binding).EasedWeight(blend)); err != nil {
			return nil, Target{}, err
		}
	}
	return d, to, nil
}
