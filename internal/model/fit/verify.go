package fit

import (
	"math"

	"cueline/internal/model/metric"
)

// MaxError is the largest error of a curve. Frame is where the Amount is
// greatest; a channel with a narrow range may have the greatest Ratio elsewhere.
type MaxError struct {
	metric.Error
	Frame float64
}

// Include records the error on one frame. An error that is not a number is beyond any tolerance.
func (m *MaxError) Include(e metric.Error, frame float64) {
	if e.Amount > m.Amount {
		m.Amount, m.Frame = e.Amount, frame
	}
	if e.Ratio > m.Ratio {
		m.Ratio = e.Ratio
	} else if math.IsNaN(e.Ratio) {
		m.Ratio = math.Inf(1)
	}
}

// Worse returns the greater of two errors.
func (m MaxError) Worse(o MaxError) MaxError {
	m.Include(o.Error, o.Frame)
	return m
}
