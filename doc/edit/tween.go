package edit

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
)

// Tween moves the values of each run of selected keys towards the key after it, by an amount from
// 0 to 1, or towards the key before it, by one from 0 to −1. A run with no such key stays.
func Tween(d *doc.Document, keys doc.KeySet, amount float64) (*doc.Document, error) {
	weight := math.Abs(amount)
	if !(weight <= 1) {
		return nil, errors.New("the amount must be from -1 to 1")
	}
	target := func(r run) int {
		if amount < 0 {
			return r.first - 1
		}
		return r.last + 1
	}
	return runTool{
		moves: func(r run, keys int) run {
			if amount == 0 || target(r) < 0 || target(r) >= keys {
				return run{0, -1}
			}
			return r
		},
		numbers: func(list []doc.Keyframe, r run, values []doc.Channels) {
			for i := range values {
				for c, goal := range list[target(r)].Value.Channels() {
					values[i][c] = values[i][c]*(1-weight) + goal*weight
				}
			}
		},
		orientations: func(list []doc.Keyframe, r run, poses []mgl64.Quat) bool {
			goal, span := list[target(r)], list[min(r.first, target(r)):max(r.last, target(r))+1]
			spinsToGoal := func(k doc.Keyframe) bool { return spins(k.Value.Rotator(), goal.Value.Rotator()) }
			if !blendsAsOrientations(span) || slices.ContainsFunc(span, spinsToGoal) {
				return false
			}
			for i, pose := range poses {
				poses[i] = euler.Rotated(pose, euler.RotationVector(pose, poseOf(goal)).Mul(weight))
			}
			return true
		},
	}.apply(d, keys)
}
