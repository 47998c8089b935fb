package bake

import (
	"fmt"
	"strings"

	"cueline/doc"
	"cueline/internal/export/flatten"
	"cueline/internal/model/metric"
)

// Report says what baking or reducing did.
type Report struct {
	KeysAdded   int
	KeysRemoved int
	Worst       Worst
}

func (r *Report) include(o Report) {
	r.KeysAdded += o.KeysAdded
	r.KeysRemoved += o.KeysRemoved
	for _, d := range o.Worst.all() {
		r.Worst.Include(d)
	}
}

// Deviation is the largest error of a track.
type Deviation struct {
	TrackID string
	// Label names the track and its binding, for people.
	Label string
	Frame float64
	// Amount is in the track's Unit: "cm", "°", or empty for plain numbers.
	Amount float64
	Unit   string
	// Ratio is the error over what the tolerance allows, so above 1 it is broken.
	Ratio float64
}

// deviationOf returns a track's error on a frame.
func deviationOf(t *doc.Track, unit metric.Unit, frame float64, off metric.Error) Deviation {
	return Deviation{
		TrackID: t.ID, Label: flatten.Name(t),
		Frame: frame, Amount: off.Amount, Unit: string(unit), Ratio: off.Ratio,
	}
}

// String gives the amount, the frame and the track.
func (d Deviation) String() string {
	return fmt.Sprintf("%s on frame %.8g in %s", metric.Unit(d.Unit).Format(d.Amount), d.Frame, d.Label)
}

// Worst holds the largest deviation in each unit, since centimetres and degrees do not compare.
type Worst struct{ Distance, Angle, Number Deviation }

// Include keeps d if it is the largest of its unit.
func (w *Worst) Include(d Deviation) {
	kept := &w.Number
	switch metric.Unit(d.Unit) {
	case metric.Centimetres:
		kept = &w.Distance
	case metric.Degrees:
		kept = &w.Angle
	}
	if d.Amount > kept.Amount {
		*kept = d
	}
}

func (w Worst) all() [3]Deviation { return [...]Deviation{w.Distance, w.Angle, w.Number} }

// String is a sentence for each unit in which anything moved.
func (w Worst) String() string {
	var sentences []string
	for _, d := range w.all() {
		if d.Amount > 0 {
			sentences = append(sentences, fmt.Sprintf("The largest error is %s.", d))
		}
	}
	if sentences == nil {
		return "The largest error is 0."
	}
	return strings.Join(sentences, "\n")
}
