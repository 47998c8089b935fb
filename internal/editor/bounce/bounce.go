// Package bounce keys a bouncing ball: parabolas on Z, a squash at each landing, and a spin that lands upright.
package bounce

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// MaxCount is the most bounces of one run.
const MaxCount = 100

// Run is some bounces in a row.
type Run struct {
	// Start is the frame on which the first leaves the floor, and End that on which the last is at rest.
	Start, End int
	Count      int
	// Height is the first bounce's, in centimetres, and Rebound each one's as a fraction of the one before.
	Height, Rebound float64
	// Squash is the fraction of its height that the binding loses on the first landing.
	Squash float64
	// Turns is how often it rolls forward on the way.
	Turns float64
}

// Usual returns five bounces from a frame to the binding's last location key or, with none ahead, for as long as gravity takes.
func Usual(scene *pose.Scene, binding, frame int) Run {
	d := scene.Program().Document()
	r := Run{Start: frame, Count: 5, Height: 200, Rebound: 0.6, Squash: 0.35}
	for i := range scene.PropertyTracks(binding, doc.PathLocation).Tracks() {
		if keys := d.Tracks[i].Keys; keys.Len() > 0 {
			r.End = max(r.End, keys.At(keys.Len()-1).Frame)
		}
	}
	if r.End-frame < r.Count*(2+r.contactFrames(d.Rate)) {
		const gravity = 981
		seconds := 2 * math.Sqrt(2*r.Height/gravity) * r.flightsAsFirst()
		r.End = frame + int(math.Round(d.Rate.Frames(seconds))) + r.Count*r.contactFrames(d.Rate)
	}
	return r
}

// contactFrames is how long each landing stays on the floor, which is even so that the squash has a middle.
func (r Run) contactFrames(rate doc.FrameRate) int {
	if r.Squash == 0 {
		return 0
	}
	return 2 * max(int(math.Round(rate.Frames(1.0/30))), 1)
}

// speed is that of a bounce as a fraction of the first's, and so is its time in the air.
func (r Run) speed(bounce int) float64 { return math.Pow(r.Rebound, float64(bounce)/2) }

func (r Run) flightsAsFirst() (sum float64) {
	for i := range r.Count {
		sum += r.speed(i)
	}
	return sum
}

// flight is one bounce: it leaves the floor, lands, and stays there until the next leaves.
type flight struct {
	leaves, lands, rests int
	speed                float64
}

func (r Run) flights(rate doc.FrameRate) ([]flight, error) {
	switch {
	case r.Count < 1 || r.Count > MaxCount:
		return nil, fmt.Errorf("there must be from 1 to %d bounces", MaxCount)
	case !(r.Height > 0) || math.IsInf(r.Height, 0):
		return nil, errors.New("the height must be more than 0")
	case !(r.Rebound > 0 && r.Rebound <= 1):
		return nil, errors.New("the rebound must be more than 0 %, and at most 100 %")
	case !(r.Squash >= 0 && r.Squash <= rigs.SquashAmount.Max):
		return nil, fmt.Errorf("the squash must be from 0 to %g %%", 100*rigs.SquashAmount.Max)
	case math.IsNaN(0 * r.Turns):
		return nil, errors.New("the spin must be a number")
	}
	const shortest = 2 // frames, for a key at the top
	contact := r.contactFrames(rate)
	airborne := r.End - r.Start - r.Count*contact
	if airborne < r.Count*shortest {
		return nil, fmt.Errorf("that many bounces must end on frame %d or later", r.Start+r.Count*(shortest+contact))
	}
	all, frame, remaining := make([]flight, r.Count), r.Start, r.flightsAsFirst()
	for i := range all {
		share := float64(airborne) * r.speed(i) / max(remaining, r.speed(i), math.SmallestNonzeroFloat64)
		frames := min(max(int(math.Round(share)), shortest), airborne-shortest*(r.Count-1-i))
		if i == r.Count-1 {
			frames = airborne
		}
		all[i] = flight{frame, frame + frames, frame + frames + contact, r.speed(i)}
		frame, airborne, remaining = all[i].rests, airborne-frames, remaining-r.speed(i)
	}
	return all, nil
}

// Key replaces a binding's height over the run's frames, and its squash and spin where the run has those.
// The floor runs straight from where the binding is at the start to where it is at the end.
func (r Run) Key(poser *pose.Poser, binding int) (*doc.Document, error) {
	d := poser.Scene().Program().Document()
	b := d.Bindings[binding]
	if b.Kind == doc.BindingGlobal {
		return nil, fmt.Errorf("%s has no place on the stage; select an actor or a prop", kinds.BindingName(b.ID))
	}
	if i := slices.IndexFunc(b.Rigs, func(rig doc.Rig) bool { return rigs.Of(rig.Kind).Effect == rigs.Locates }); i >= 0 {
		return nil, fmt.Errorf("the %s rig of %s overrules its location keys; bake the rig first",
			rigs.Of(b.Rigs[i].Kind).Label, kinds.BindingName(b.ID))
	}
	flights, err := r.flights(d.Rate)
	if err != nil {
		return nil, err
	}
	at := func(frame int) doc.Pose { return poser.Pose(binding, poser.Scene().Frame(float64(frame))).Keyed }
	d, err = replaceChannel(d, b.ID, kinds.Location.Path, doc.ChannelZ, r.heights(flights, at(r.Start).Location.Z, at(r.End).Location.Z))
	if err == nil && r.Turns != 0 {
		channel, angles := r.spin(flights, at)
		d, err = replaceChannel(d, b.ID, kinds.Rotation.Path, channel, angles)
	}
	if err == nil && r.Squash != 0 {
		d, err = r.keySquash(d, binding, flights)
	}
	return d, err
}

func (r Run) heights(flights []flight, first, last float64) []point {
	floor := func(frame int) float64 { return first + (last-first)*float64(frame-r.Start)/float64(r.End-r.Start) }
	points := []point{{frame: r.Start, value: first}}
	for _, f := range flights {
		top := (f.leaves + f.lands) / 2
		points = append(points,
			point{top, floor(top) + r.Height*f.speed*f.speed, rising},
			point{f.lands, floor(f.lands), falling},
			point{f.rests, floor(f.rests), straight})
	}
	return points
}

// spin rolls towards where the binding travels, in step with the distance. It changes speed only
// at a landing, as a real ball does, and lands on a right angle, where a squash is exact.
func (r Run) spin(flights []flight, at func(frame int) doc.Pose) (doc.Channel, []point) {
	start := at(r.Start)
	travel := func(frame int) (ahead, right float64) {
		moved := vectors.FromDoc(at(frame).Location).Sub(vectors.FromDoc(start.Location))
		facing := euler.Axes(doc.Rotator{Yaw: start.Rotation.Yaw})
		return moved.Dot(facing.Col(0)), moved.Dot(facing.Col(1))
	}
	ahead, right := travel(r.End)
	channel, from, total := doc.ChannelPitch, start.Rotation.Pitch, -360*r.Turns*math.Copysign(1, ahead+0)
	if math.Abs(right) > math.Abs(ahead) {
		channel, from, total = doc.ChannelRoll, start.Rotation.Roll, 360*r.Turns*math.Copysign(1, right)
	}
	points := []point{{frame: r.Start, value: from}}
	for _, f := range flights {
		done := float64(f.rests-r.Start) / float64(r.End-r.Start)
		if distance := math.Hypot(ahead, right); distance >= 1 {
			done = math.Hypot(travel(f.rests)) / distance
		}
		angle := 90*math.Round((from+total*done)/90) + 0
		points = append(points, point{f.lands, angle, straight}, point{f.rests, angle, straight})
	}
	return channel, points
}

// keySquash keys the binding's Squash rig, which it adds if there is none, in proportion to the speed of each landing.
func (r Run) keySquash(d *doc.Document, binding int, flights []flight) (_ *doc.Document, err error) {
	b := d.Bindings[binding]
	i := slices.IndexFunc(b.Rigs, func(rig doc.Rig) bool { return rig.Kind == rigs.Squash })
	if i < 0 {
		id := doc.UniqueID(string(rigs.Squash), func(id string) bool {
			return slices.ContainsFunc(b.Rigs, func(rig doc.Rig) bool { return rig.ID == id })
		})
		i, b.Rigs = len(b.Rigs), append(slices.Clip(b.Rigs), doc.NewRig(id, rigs.Squash))
		if d, err = edit.UpdateBinding(d, binding, b); err != nil {
			return nil, err
		}
	}
	points := []point{{frame: r.Start}}
	for _, f := range flights {
		points = append(points,
			point{f.lands, 0, straight},
			point{(f.lands + f.rests) / 2, r.Squash * f.speed, rising},
			point{f.rests, 0, falling})
	}
	return replaceChannel(d, b.ID, doc.RigPropertyPath(b.Rigs[i].ID, rigs.SquashAmount.Member), "", points)
}
