// Package bake trades keys for shape within a tolerance: ExportScene adds the keys that the
// runtime's four modes need, and ReduceWithin removes the keys that a curve can do without.
package bake

import "cueline/internal/model/metric"

// DefaultTolerance is 0.1 % of each channel's range.
const DefaultTolerance = metric.DefaultFraction

// ErrTolerance is the answer to a tolerance that is no fraction of a range.
var ErrTolerance = metric.ErrFraction
