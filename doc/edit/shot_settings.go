package edit

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/timing"
)

// The edits of this file give the shots at some positions one setting. Each lays out the edit once, however many they are.

// SetShotsCamera gives shots a camera. One that is named after its camera takes the name of the new one.
func SetShotsCamera(d *doc.Document, positions []int, camera string) (*doc.Document, error) {
	if err := checkCamera(d, camera); err != nil {
		return nil, err
	}
	namer := newShotNamer(d)
	return changeShots(d, positions, func(s doc.Shot) (doc.Shot, error) { return namer.through(s, camera), nil })
}

// SetShotsSpeed is SetShotSpeed for several.
func SetShotsSpeed(d *doc.Document, positions []int, speed float64) (*doc.Document, error) {
	return changeShots(d, positions, func(s doc.Shot) (doc.Shot, error) { return withSpeed(s, speed, d.Duration) })
}

// SetBlends is SetBlend for several.
func SetBlends(d *doc.Document, positions []int, frames int) (*doc.Document, error) {
	return changeShots(d, positions, func(s doc.Shot) (doc.Shot, error) { return withBlend(s, frames), nil })
}

// RemoveSpeedCurves has shots play evenly, each at its own speed.
func RemoveSpeedCurves(d *doc.Document, positions []int) (*doc.Document, error) {
	return changeShots(d, positions, func(s doc.Shot) (doc.Shot, error) {
		if len(s.SpeedCurve) == 0 {
			return s, nil
		}
		even := s
		even.SpeedCurve = nil
		return timing.ShotAtSpeedOf(even, s), nil
	})
}

func changeShots(d *doc.Document, positions []int, change func(doc.Shot) (doc.Shot, error)) (*doc.Document, error) {
	shots := slices.Clone(d.Shots)
	for _, i := range positions {
		changed, err := change(shots[i])
		if err == nil {
			err = checkShot(changed, d.Duration)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", shots[i].Label(), err)
		}
		shots[i] = changed
	}
	return withShots(d, shots)
}
