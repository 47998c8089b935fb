package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"cueline/doc"
	"cueline/internal/model/timemap"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
)

// SetSpeedCurve gives shot i a speed curve, or with no points none. It shows the same part of the scene, so its length changes.
func SetSpeedCurve(d *doc.Document, i int, points []doc.SpeedPoint) (*doc.Document, error) {
	for _, p := range points {
		switch {
		case !(p.Speed >= doc.MinSpeed && p.Speed <= doc.MaxSpeed):
			return nil, fmt.Errorf("a point's speed must be from %g%% to %d%%; to stop, give it a hold", 100*doc.MinSpeed, 100*doc.MaxSpeed)
		case !(p.HoldFrames >= 0 && p.HoldFrames <= doc.MaxFrame):
			return nil, fmt.Errorf("a hold must last from 0 to %d frames", doc.MaxFrame)
		case !(math.Abs(p.Frame) <= doc.MaxFrame):
			return nil, errors.New("a point must be on a frame of the scene")
		}
	}
	s := d.Shots[i]
	if s.Frozen() && len(points) > 0 {
		return nil, errors.New("a freeze has no speed to shape; give it a speed first")
	}
	s.SpeedCurve = slices.SortedStableFunc(slices.Values(points), func(a, b doc.SpeedPoint) int { return cmp.Compare(a.Frame, b.Frame) })
	return SetShot(d, i, timing.ShotAtSpeedOf(s, d.Shots[i]))
}

// SetSpeedPoint replaces one point of shot i's speed curve.
func SetSpeedPoint(d *doc.Document, i, point int, p doc.SpeedPoint) (*doc.Document, error) {
	return SetSpeedCurve(d, i, withItem(d.Shots[i].SpeedCurve, point, p))
}

// DeleteSpeedPoint removes one point of shot i's speed curve.
func DeleteSpeedPoint(d *doc.Document, i, point int) (*doc.Document, error) {
	return SetSpeedCurve(d, i, withoutItem(d.Shots[i].SpeedCurve, point))
}

// withPointOn returns a copy of sorted points with one on a frame, which changes no speed, and its position.
func withPointOn(points []doc.SpeedPoint, frame float64) ([]doc.SpeedPoint, int) {
	at := sort.Search(len(points), func(i int) bool { return points[i].Frame >= frame })
	if at < len(points) && points[at].Frame == frame {
		return slices.Clone(points), at
	}
	return slices.Insert(slices.Clone(points), at, doc.SpeedPoint{Frame: frame, Speed: timemap.SpeedAt(points, frame)}), at
}

// AddSpeedPoint adds a point to shot i's speed curve, on a frame of the scene and at the speed that it has there.
func AddSpeedPoint(d *doc.Document, i int, frame float64) (*doc.Document, error) {
	points, _ := withPointOn(d.Shots[i].SpeedCurve, frame)
	return SetSpeedCurve(d, i, points)
}

// shotOn returns the shot on a frame of the edit, and the whole frame of the scene that it shows nearest to that, if it has one.
func shotOn(d *doc.Document, frame int) (shot int, sceneFrame float64, err error) {
	at := pose.EditOf(d).At(float64(frame))
	if at.Shot == pose.None {
		return pose.None, 0, errors.New("there is no shot at the playhead")
	}
	if from, to := d.Shots[at.Shot].Range(); math.Round(at.Scene) >= from && math.Round(at.Scene) <= to {
		at.Scene = math.Round(at.Scene)
	}
	return at.Shot, at.Scene, nil
}

// hitStopSeconds is four frames at 30 fps.
const hitStopSeconds = 4.0 / 30

// AddHitStop stops the scene for a moment on a frame of the edit, within its shot. A hit-stop that is there grows longer.
func AddHitStop(d *doc.Document, frame int) (*doc.Document, error) {
	i, sceneFrame, err := shotOn(d, frame)
	if err != nil {
		return nil, err
	}
	points, at := withPointOn(d.Shots[i].SpeedCurve, sceneFrame)
	points[at].HoldFrames += max(math.Round(d.Rate.Frames(hitStopSeconds)), 1)
	return SetSpeedCurve(d, i, points)
}

// AddSlowMotion ramps the shot on a frame of the edit down to a quarter of its speed about that frame, and up again.
func AddSlowMotion(d *doc.Document, frame int) (*doc.Document, error) {
	i, centre, err := shotOn(d, frame)
	if err != nil {
		return nil, err
	}
	// Five frames of a ramp between 1 and a quarter last eight, so the shot's other frames stay whole.
	const slow, slowSeconds, rampSeconds, rampStep = 0.25, 0.2, 1.0 / 6, 5
	half := max(math.Round(d.Rate.Frames(slowSeconds/2)), 1)
	ramp := rampStep * max(math.Round(d.Rate.Frames(rampSeconds)/rampStep), 1)
	points := d.Shots[i].SpeedCurve
	for _, offset := range [...]float64{-half - ramp, -half, half, half + ramp} {
		points, _ = withPointOn(points, centre+offset)
	}
	shape := []doc.SpeedPoint{{Frame: half, Speed: slow}, {Frame: half + ramp, Speed: 1}}
	for n, p := range points {
		points[n].Speed = max(p.Speed*timemap.SpeedAt(shape, math.Abs(p.Frame-centre)), doc.MinSpeed)
	}
	return SetSpeedCurve(d, i, points)
}
