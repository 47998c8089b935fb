package check

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// swingCamera goes round the subject, by as little as clears its head.
func swingCamera(f *fixing) remedy {
	swing := swinging(f.poser, f.time, f.Location)
	if swing == nil {
		return remedy{}
	}
	return remedy{label: "Swing the camera round", forBinding: f.BindingID, edit: swing,
		strengths: []float64{8, -8, 15, -15, 25, -25, 40, -40, 60, -60}}
}

// changeSides reflects the camera of a frame of the edit in the line.
func changeSides(f *fixing, frame int) remedy {
	scene := f.poser.Scene()
	t, pivot := scene.EditFrame(float64(frame)), f.Location
	camera, _ := f.poser.LiveCamera(t)
	if subjects := f.poser.Subjects(camera.Binding, t); len(subjects) > 0 {
		pivot = mgl64.Vec3{}
		for _, subject := range subjects {
			pivot = pivot.Add(f.poser.Landmarks(subject, t).Head.Mul(1 / float64(len(subjects))))
		}
	}
	swing := swinging(f.poser, t, pivot)
	if swing == nil {
		return remedy{}
	}
	arm := camera.Origin.Sub(pivot)
	degrees := math.Remainder(2*mgl64.RadToDeg(math.Atan2(f.Offset[1], f.Offset[0])-math.Atan2(arm[1], arm[0])), 360)
	rig, _ := f.poser.AimingRig(camera.Binding, t)
	negated := func(d *doc.Document, member string) (*doc.Document, error) {
		return changeNumber(d, camera.Binding, rig.ID, rigs.Of(rig.Kind).Number(member), func(v float64) float64 { return 0 - v })
	}
	r := remedy{label: "Move " + nameOf(&scene.Program().Document().Bindings[camera.Binding]) + " to the other side", strengths: once}
	r.forBinding = f.BindingID
	if f.Variant.Cast[f.BindingID] == "" {
		r.forBinding = f.OtherBindingID
	}
	r.edit = func(d *doc.Document, _ float64) (_ *doc.Document, err error) {
		if rig == nil {
			return swing(d, degrees)
		}
		// The room that a subject looks into changes sides too. Over a shoulder, that alone picks the shoulder.
		if d, err = negated(d, "screenX"); err != nil {
			return nil, err
		}
		if rig.Kind == doc.RigFrame && rig.OverShoulder {
			return negated(d, rigs.Azimuth.Member)
		}
		return swing(d, degrees)
	}
	return r
}

// swinging returns the edit that takes the live camera some degrees round what it shows, or nil if it has no Frame or Orbit.
func swinging(poser *pose.Poser, t pose.Time, pivot mgl64.Vec3) func(d *doc.Document, degrees float64) (*doc.Document, error) {
	camera := poser.Camera(t)
	adding := func(rigID string, number *rigs.Number) func(*doc.Document, float64) (*doc.Document, error) {
		return func(d *doc.Document, degrees float64) (*doc.Document, error) {
			return changeNumber(d, camera, rigID, number, func(v float64) float64 { return v + degrees })
		}
	}
	aiming, _ := poser.AimingRig(camera, t)
	framed := aiming != nil && aiming.Kind == doc.RigFrame
	if framed && rigs.SetsDirection(aiming) {
		return adding(aiming.ID, rigs.Azimuth)
	}
	all := poser.Scene().Program().Document().Bindings[camera].Rigs
	if i := slices.IndexFunc(all, func(r doc.Rig) bool { return r.Kind == doc.RigOrbit }); i >= 0 {
		return adding(all[i].ID, rigs.Of(doc.RigOrbit).Number("yaw"))
	}
	into, hasSize := poser.Space(camera, t).Inverse()
	if !framed || !hasSize {
		return nil
	}
	// This Frame looks from the direction of the camera's own location.
	arm := mgl64.Vec3(poser.Value(camera, doc.PathLocation, t).Channels()).Sub(into.Point(pivot))
	return func(d *doc.Document, degrees float64) (*doc.Document, error) {
		by := mgl64.Rotate3DZ(mgl64.DegToRad(degrees)).Mul3x1(arm).Sub(arm)
		return changeProperty(d, camera, kinds.Location, func(axis int, at float64) float64 { return at + by[axis] })
	}
}
