package cast

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/euler"
	"cueline/internal/model/naming"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// Framing is a standard shot, which a camera with a Frame rig holds for any cast.
type Framing struct {
	// ID names it for code, Label for people, and Name ends its camera's name.
	ID, Label, Name string
	Size            doc.ShotSize
	// Pair says that it takes two bindings. With OverShoulder, it shows the first from behind the second.
	Pair, OverShoulder bool
	// azimuth is the degrees from the front, and lookRoom how far the subject is from the picture's middle.
	fieldOfView, azimuth, lookRoom float64
}

// The fields of view of lenses, by their millimetres.
const lens35, lens50, lens65 = 54.4322, 39.5978, 30.9573

// Framings lists the standard shots.
var Framings = []Framing{
	{ID: "close-up", Label: "Close-Up", Name: "CloseUp", Size: doc.ShotCloseUp, fieldOfView: lens65, azimuth: 25, lookRoom: 0.2},
	{ID: "medium", Label: "Medium Shot", Name: "Medium", Size: doc.ShotMedium, fieldOfView: lens50, azimuth: 30, lookRoom: 0.2},
	{ID: "full", Label: "Full Shot", Name: "Full", Size: doc.ShotFull, fieldOfView: lens35, azimuth: 35, lookRoom: 0.15},
	{ID: "two-shot", Label: "Two-Shot", Name: "TwoShot", Size: doc.ShotMedium, Pair: true, fieldOfView: lens35, azimuth: 90},
	{
		ID: "over-shoulder", Label: "Over-the-Shoulder", Name: "OverShoulder", Size: doc.ShotCloseUp, Pair: true, OverShoulder: true,
		fieldOfView: lens65, lookRoom: 0.28,
	},
	{ID: "wide", Label: "Wide Two-Shot", Name: "Wide", Size: doc.ShotFull, Pair: true, fieldOfView: lens35, azimuth: 90},
}

// AddFramedShot adds a camera, last in the list, that frames some bindings, and cuts to it at a moment of this frame.
// It returns the position of the shot.
func (s Stage) AddFramedShot(f Framing, subjects []int, at pose.Time) (_ *doc.Document, shot int, err error) {
	d := s.document()
	switch {
	case len(subjects) == 0:
		return nil, 0, errors.New("select an actor or a prop to frame first")
	case f.Pair && len(subjects) != 2:
		return nil, 0, fmt.Errorf("%s takes two bindings, and %d are selected", f.Label, len(subjects))
	}
	rig, name := s.frameRig(f, subjects, at), ""
	for _, id := range rig.Subjects[:min(len(rig.Subjects), 2)] {
		name += naming.IDPart(ShortName(id)) + "."
	}
	if d, err = edit.AddBinding(d, doc.BindingCamera, name+f.Name); err != nil {
		return nil, 0, err
	}
	camera, rest := len(d.Bindings)-1, doc.DefaultPose()
	// In an upright picture the lens spans the height, or it would be far wider than its name says.
	rest.FieldOfView = mgl64.Round(mgl64.RadToDeg(2*math.Atan(vectors.HalfViewWidth(f.fieldOfView)*min(d.Aspect(), 1))), 4)
	if d, err = change(d, camera, func(b *doc.Binding) { b.Rest, b.Rigs = &rest, []doc.Rig{rig} }); err != nil {
		return nil, 0, err
	}
	// It rests where the rig puts it, so that nothing jumps when the rig is weakened or set to zoom.
	location, rotation := s.showing(d).restOf(camera)
	rested := rest
	rested.Location, rested.Rotation = location, rotation
	if d, err = change(d, camera, func(b *doc.Binding) { b.Rest = &rested }); err != nil {
		return nil, 0, err
	}
	return edit.CutTo(d, d.Bindings[camera].ID, at.Scene, doc.Optional[float64]{Value: at.Edit, Set: at.Shot != pose.None})
}

func (s Stage) restOf(binding int) (doc.Vector, doc.Rotator) {
	place := s.transformOf(binding)
	facing := euler.FromAxes(place.Rigid().Axes)
	return tidyVector(place.Origin), doc.Rotator{Pitch: tidy(facing.Pitch), Yaw: tidy(facing.Yaw)}
}

// ShortName returns a binding's label less its family, such as Hero for Binding.Actor.Hero.
func ShortName(id string) string {
	label := doc.BindingLabel(id)
	if _, name, found := strings.Cut(label, "."); found && strings.ContainsFunc(name, unicode.IsLetter) {
		return name
	}
	return label
}

func (s Stage) frameRig(f Framing, subjects []int, at pose.Time) doc.Rig {
	d, rig := s.document(), doc.NewRig(string(doc.RigFrame), doc.RigFrame)
	rig.ShotSize, rig.TurnWithSubjects, rig.OverShoulder = f.Size, true, f.OverShoulder
	lead, other := subjects[0], subjects[len(subjects)-1]
	if f.OverShoulder {
		subjects = subjects[:1]
	} else if len(subjects) == 1 {
		other = s.LikelyPartner(lead)
	}
	for _, i := range subjects {
		rig.Subjects = append(rig.Subjects, d.Bindings[i].ID)
	}
	line := s.forward(lead)
	if other != pose.None {
		line = s.transformOf(other).Origin.Sub(s.transformOf(lead).Origin).Vec2()
	}
	side := s.sideOfLine(lead, other, line, at)
	if len(subjects) > 1 {
		rigs.Azimuth.Set(&rig, side*90)
		return rig
	}
	if other != pose.None {
		rig.TargetBindingID = d.Bindings[other].ID
	}
	if !f.OverShoulder {
		side = s.cheekTowards(lead, line, side, f.azimuth)
		rigs.Azimuth.Set(&rig, side*f.azimuth)
	}
	if f.OverShoulder || s.Poser.Scene().Measures(lead).Humanoid {
		rig.ScreenX = -side * f.lookRoom
	} else {
		rigs.Elevation.Set(&rig, 15) // a thing shows its shape from a little above
	}
	return rig
}
