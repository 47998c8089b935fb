package cli

import (
	"cueline/doc"
	"cueline/internal/model/metric"
)

// toleranceFlags are those of the commands that fit curves.
type toleranceFlags struct {
	Tolerance   *float64 `placeholder:"FRACTION" help:"The largest error, as a fraction of its channel's range; 0.001 by default."`
	MaxDistance *float64 `placeholder:"CM" help:"The cap on a location's error; 0.1 by default."`
	MaxAngle    *float64 `placeholder:"DEGREES" help:"The cap on an angle's error; 0.1 by default."`
}

// over returns the tolerance that the flags ask for, where base holds unless they override it.
func (f *toleranceFlags) over(base doc.Tolerance) (doc.Tolerance, error) {
	if f.Tolerance != nil {
		base.Share = doc.Some(*f.Tolerance)
	}
	if f.MaxDistance != nil {
		base.MaxDistance = doc.Some(*f.MaxDistance)
	}
	if f.MaxAngle != nil {
		base.MaxAngle = doc.Some(*f.MaxAngle)
	}
	return base, metric.Check(base)
}
