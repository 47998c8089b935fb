package check

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// moveBinding shifts a binding over the ground for the whole scene. On a Path, it stops further on or sooner.
func moveBinding(f *fixing, id, label string, by mgl64.Vec3) remedy {
	scene := f.poser.Scene()
	binding := scene.Find(id)
	b := &scene.Program().Document().Bindings[binding]
	into, hasSize := f.poser.Space(binding, f.time).Inverse()
	if by[2] = 0; !hasSize || by.Len() == 0 {
		return remedy{}
	}
	by = into.Axes.Mul3x1(by)
	r := remedy{label: fmt.Sprintf(label, nameOf(b)), forBinding: id, strengths: []float64{1.1, 1.5, 2.2, 3.5}}
	if i := slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigPath }); i >= 0 {
		r.edit = movingOnPath(f.poser, binding, &b.Rigs[i], f.time, by)
		return r
	}
	r.edit = func(d *doc.Document, strength float64) (*doc.Document, error) {
		return changeProperty(d, binding, kinds.Location, func(axis int, at float64) float64 { return at + strength*by[axis] })
	}
	return r
}

// movingOnPath returns the edit that moves a binding by scaling its progress, or where the path ends too soon by shifting the path.
func movingOnPath(
	poser *pose.Poser, binding int, path *doc.Rig, t pose.Time, by mgl64.Vec3,
) func(*doc.Document, float64) (*doc.Document, error) {
	number, spline := rigs.Of(doc.RigPath).Number("progress"), rigs.NewArcLengthSpline(path.Points, path.Closed)
	tracks := poser.Scene().PropertyTracks(binding, doc.RigPropertyPath(path.ID, number.Member))
	progress := poser.Numbers(&tracks, doc.Channels{path.Progress}, t)[0]
	_, heading := spline.At(progress)
	further := by.LenSqr() / by.Dot(heading.Normalize()) / spline.Length()
	return func(d *doc.Document, strength float64) (*doc.Document, error) {
		if goal := progress + strength*further; goal > 0 && goal <= 1 {
			return changeNumber(d, binding, path.ID, number, func(at float64) float64 { return at * goal / progress })
		}
		return changeBinding(d, binding, func(b *doc.Binding) {
			r := &b.Rigs[slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return r.ID == path.ID })]
			r.Points = slices.Clone(r.Points)
			for i, point := range r.Points {
				at := vectors.FromDoc(point).Add(by.Mul(strength))
				r.Points[i] = doc.Vector{X: tidy(point.X, at[0]), Y: tidy(point.Y, at[1]), Z: tidy(point.Z, at[2])}
			}
		})
	}
}

// tidy returns a changed number with no more digits than a person would type, and one that has barely changed as it was.
func tidy(from, to float64) float64 {
	const steps = 1000
	if math.Abs(to-from) < 1.0/steps {
		return from
	}
	return math.Round(to*steps) / steps
}

// changeBinding changes a copy of a binding, whose rigs are copies too.
func changeBinding(d *doc.Document, binding int, change func(b *doc.Binding)) (*doc.Document, error) {
	b := d.Bindings[binding]
	b.Rigs = slices.Clone(b.Rigs)
	change(&b)
	return edit.UpdateBinding(d, binding, b)
}

// changeNumber changes a rig's number: all of its keys, or with none the rig's own.
func changeNumber(d *doc.Document, binding int, rigID string, number *rigs.Number, change func(float64) float64) (*doc.Document, error) {
	within := func(_ int, from float64) float64 {
		return mgl64.Clamp(tidy(from, change(from)), number.Min, number.Max)
	}
	d, keyed, err := changeKeys(d, binding, doc.RigPropertyPath(rigID, number.Member), within)
	if err != nil || keyed[0] {
		return d, err
	}
	return changeBinding(d, binding, func(b *doc.Binding) {
		r := &b.Rigs[slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return r.ID == rigID })]
		number.Set(r, within(0, number.Get(r)))
	})
}

// changeProperty changes each channel of a location or a field of view: all of its keys, or with none its rest value.
func changeProperty(d *doc.Document, binding int, kind *kinds.Track, change func(channel int, v float64) float64) (*doc.Document, error) {
	tidied := func(channel int, from float64) float64 { return tidy(from, change(channel, from)) }
	d, keyed, err := changeKeys(d, binding, kind.Path, tidied)
	if err != nil {
		return nil, err
	}
	rest := d.Bindings[binding].RestPose()
	numbers := []*float64{&rest.FieldOfView}
	if kind == kinds.Location {
		numbers = []*float64{&rest.Location.X, &rest.Location.Y, &rest.Location.Z}
	}
	for channel, number := range numbers {
		if !keyed[channel] {
			*number = tidied(channel, *number)
		}
	}
	if rest == d.Bindings[binding].RestPose() {
		return d, nil
	}
	return changeBinding(d, binding, func(b *doc.Binding) { b.Rest = &rest })
}

// changeKeys changes every key of a binding's property, and says which channels have keys.
func changeKeys(
	d *doc.Document, binding int, path string, change func(channel int, v float64) float64,
) (_ *doc.Document, keyed [doc.MaxChannels]bool, err error) {
	for _, t := range d.Tracks {
		if t.BindingID != d.Bindings[binding].ID || t.Path != path || t.Muted {
			continue
		}
		first, keys := 0, doc.KeySet{}
		if t.Channel != "" {
			_, first = t.Channel.Place()
		}
		for _, k := range t.Keys.All() {
			keys.Add(doc.KeyRef{Track: t.ID, Key: k.ID})
		}
		d, err = edit.SetValues(d, keys, func(v doc.Value) doc.Value {
			numbers := v.Channels()
			for i := range v.Type().ChannelCount() {
				numbers[i], keyed[first+i] = change(first+i, numbers[i]), true
			}
			return v.WithChannels(numbers)
		})
		if err != nil {
			return nil, keyed, err
		}
	}
	return d, keyed, nil
}
