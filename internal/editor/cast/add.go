package cast

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character/humanoid"
	"cueline/internal/editor/place"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// Newcomer is a binding to add.
type Newcomer struct {
	Kind doc.BindingKind
	// Family goes before the name in its ids, such as Prop; with none, the kind's does.
	Family, Name string
	StandIn      doc.StandIn
	// Model is the name of its model, and Loaded that model, if it is known.
	Model  string
	Loaded *pose.Model
}

// FromModel returns a binding named after a model's file: an actor if the model can move and has no camera, and else a prop.
func FromModel(name string, model *pose.Model) Newcomer {
	base := path.Base(name)
	n := Newcomer{Kind: doc.BindingEntity, Family: "Prop", Name: strings.TrimSuffix(base, path.Ext(base)), Model: name, Loaded: model}
	if isCharacter(nil, model) && len(model.File.Cameras) == 0 {
		n.Family = "Actor"
	}
	return n
}

// Add adds a binding last in the list, where nothing else is. A camera looks at the scene, and a light has its colour and intensity.
func (s Stage) Add(n Newcomer) (*doc.Document, error) {
	d, err := edit.AddBinding(s.document(), n.Kind, n.Name)
	if err != nil || n.Kind == doc.BindingGlobal {
		return d, err
	}
	added := len(d.Bindings) - 1
	d, err = change(d, added, func(b *doc.Binding) {
		if n.Family != "" {
			b.ID = s.freeID(n)
			b.EntityID = b.Label()
		}
		b.Model, b.StandIn, b.HiddenNodes = n.Model, n.StandIn, SpareProps(n.Loaded)
		if rest := s.restFor(b, n.Loaded); rest != doc.DefaultPose() {
			b.Rest = &rest
		}
	})
	for _, kind := range [...]*kinds.Track{kinds.LightColour, kinds.LightIntensity} {
		if err == nil && n.StandIn == doc.StandInLight {
			d, err = place.SetRest(d, added, kind.Path, kind.Default, s.Smooth)
		}
	}
	return d, err
}

// SpareProps names the meshes of a character's hand that holds several, of which a game shows at most one.
func SpareProps(model *pose.Model) (names []string) {
	if model == nil {
		return nil
	}
	for _, side := range humanoid.Sides {
		var held []string
		socket := model.Roles().Node(humanoid.LeftGrip.On(side))
		for i := range model.Nodes {
			if n := &model.Nodes[i]; n.Parent == socket && n.Mesh != nil && n.Skin == nil && model.Nameable(i) {
				held = append(held, n.Name)
			}
		}
		// With no socket, they may be the parts of the hand itself.
		if len(held) > 1 && socket != model.Roles().Node(humanoid.LeftHand.On(side)) {
			names = append(names, held...)
		}
	}
	return names
}

func (s Stage) freeID(n Newcomer) string {
	id := "Binding." + n.Family
	if name := strings.Join(strings.Fields(n.Name), ""); name != n.Family {
		id += "." + name
	}
	return doc.UniqueID(id, func(id string) bool {
		return slices.ContainsFunc(s.document().Bindings, func(b doc.Binding) bool { return strings.EqualFold(b.ID, id) })
	})
}

func (s Stage) restFor(b *doc.Binding, model *pose.Model) doc.Pose {
	const apart = 150
	rest := doc.DefaultPose()
	if model != nil && !model.File.IsCharacter() {
		rest.Rotation.Yaw = setYaw
	}
	row := func(start vec) func(int) vec {
		return func(n int) vec { return start.Add(vec{0, apart * alternating(n), 0}) }
	}
	switch own := ballOf(b, model, pose.Transform{Axes: mgl64.Ident3()}); {
	case b.Kind == doc.BindingCamera:
		return s.cameraPose()
	case b.StandIn == doc.StandInLight:
		rest.Location = tidyVector(s.freeLocation(row(s.keyLight())))
	case model != nil && !model.File.IsCharacter() && len(model.File.Cameras)+len(model.Animations) > 0:
		// It stays at the origin, where its cameras and keys are imported.
	case own.radius < setRadius:
		lift := 0.0
		if model == nil && own.centre[2] == 0 {
			lift = float64(smallThing.High[2]) // onto the ground
		}
		rest.Location = tidyVector(s.freeLocation(row(vec{0, 0, lift})))
	}
	return rest
}

const figureMiddle = 90

// keyLight returns a location above the action and to one side of the live camera, so that what that sees is lit.
func (s Stage) keyLight() vec {
	const ahead, aside, height = 250, -150, 300
	centre, yaw := s.action().centre, 0.0
	if camera := s.Poser.Camera(s.time()); camera != pose.None {
		line := s.transformOf(camera).Origin.Sub(centre)
		yaw = math.Atan2(line[1], line[0])
	}
	return centre.Add(mgl64.Rotate3DZ(yaw).Mul3x1(vec{ahead, aside, height - figureMiddle}))
}

// setYaw turns a model from a character's axes, in which every model is loaded, to a scene's: glTF's (x, y, z) at (x, z, y).
const setYaw = 90

// alternating counts 0, 1, -1, 2, -2 and so on.
func alternating(n int) float64 { return float64((n + 1) / 2 * (n%2*2 - 1)) }

// freeLocation returns the first of some locations that nothing is on, or over: now, or as the scene starts or ends.
func (s Stage) freeLocation(candidate func(n int) vec) vec {
	const cell = 75
	square := func(p vec) [2]float64 { return [2]float64{math.Round(p[0] / cell), math.Round(p[1] / cell)} }
	taken := map[[2]float64]bool{}
	for _, s.Frame = range slices.Compact([]int{0, s.Frame, s.document().Duration}) {
		for i, b := range s.document().Bindings {
			if b.Kind != doc.BindingGlobal && s.ball(i).radius < setRadius {
				at := square(s.transformOf(i).Origin)
				for n := range 9 {
					taken[[2]float64{at[0] + float64(n/3-1), at[1] + float64(n%3-1)}] = true
				}
			}
		}
	}
	for n := range len(taken) {
		if !taken[square(candidate(n))] {
			return candidate(n)
		}
	}
	return candidate(len(taken))
}

// action returns a ball around all subjects. Sets count only where there is nothing else.
func (s Stage) action() ball {
	var things, sets []ball
	for i := range s.document().Bindings {
		switch b := s.ball(i); {
		case !isSubject(&s.document().Bindings[i]) || Holder(&s.document().Bindings[i], s.Frame) != Target{} ||
			math.IsNaN(0*(b.radius+b.centre.Len())):
		case b.radius < setRadius:
			things = append(things, b)
		default:
			sets = append(sets, b)
		}
	}
	if things == nil {
		things = sets
	}
	if things == nil {
		return ball{vec{0, 0, figureMiddle}, figureMiddle}
	}
	var all ball
	for _, b := range things {
		all.centre = all.centre.Add(b.centre.Mul(1 / float64(len(things))))
	}
	for _, b := range things {
		all.radius = max(all.radius, b.centre.Sub(all.centre).Len()+b.radius)
	}
	return all
}

// cameraPose sees all the action from the front and a little above, or from further round where that location is taken.
func (s Stage) cameraPose() doc.Pose {
	const pitch, step, perTurn = -8, 30, 12
	rest, action := doc.DefaultPose(), s.action()
	across := math.Tan(mgl64.DegToRad(rest.FieldOfView / 2))
	distance := max(action.radius, figureMiddle) / (across / max(s.document().Aspect(), 1))
	rest.Location = tidyVector(s.freeLocation(func(n int) vec {
		rest.Rotation = doc.Rotator{Pitch: pitch, Yaw: math.Remainder(180+step*alternating(n%perTurn), 360)}
		return action.centre.Sub(euler.Axes(rest.Rotation).Col(0).Mul(distance * float64(1+n/perTurn)))
	}))
	return rest
}
