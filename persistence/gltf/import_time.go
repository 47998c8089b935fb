package gltf

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/go-json-experiment/json"

	"cueline/doc"
	"cueline/internal/gltf/asset"
	"cueline/internal/sys/parallel"
)

// ntsc slows a rate to its television form: 30 to 29.97.
const ntsc = 1000.0 / 1001

var (
	// usualRates are tried in order.
	usualRates = []float64{30, 24, 25, 60, 48, 50, 120, 30 * ntsc, 24 * ntsc, 60 * ntsc, 48 * ntsc, 120 * ntsc}
	// resamplingRates serve when none of those fits.
	resamplingRates = []float64{120, 120 * ntsc}
)

// snapSeconds is how near a frame a key must be to count as on it. Rates are first held to
// exactSeconds, since for its first frames 29.97 fps is as near as that to 30.
const snapSeconds, exactSeconds = 0.0001, 0.000001

// longestJump is the most seconds between two keys that are read as a jump, as an export writes one.
const longestJump = 1.25 * jumpSeconds

// timeline is the key times that some channels share.
type timeline struct {
	input   *asset.List
	seconds []float32
	frames  []float64
	names   atomic.Pointer[keyNames]
}

// placeKeys reads the key times, settles the frame rate, and turns the times into frames.
func (im *importer) placeKeys(ctx context.Context, fps float64) (doc.FrameRate, error) {
	quiet := parallel.Quiet(ctx) // the tracks are nearly all of the work
	if err := parallel.Try(quiet, len(im.timelines), func(i int) error { return im.timelines[i].read() }); err != nil {
		return doc.FrameRate{}, err
	}
	fps = cmp.Or(fps, im.statedRate())
	rate := doc.NewFrameRate(fps)
	if fps == 0 {
		rate = im.chooseRate()
	}
	switch {
	case im.fits(rate, snapSeconds):
	case fps == 0:
		im.notes.add(fmt.Sprintf("no usual frame rate holds every key, so the animation was resampled at %.5g fps", rate.Nominal()))
	default:
		im.notes.add(fmt.Sprintf("some keys lie between frames, so the animation was resampled at %s fps", rate))
	}
	if err := parallel.Try(quiet, len(im.timelines), func(i int) error { return im.timelines[i].place(rate) }); err != nil {
		return doc.FrameRate{}, err
	}
	if slices.ContainsFunc(im.timelines, func(t *timeline) bool { return t.frames[0] < 0 }) {
		im.notes.add("skipped what happens before time 0")
	}
	return rate, nil
}

// animationExtras is what an export records of its sequence.
type animationExtras struct {
	FrameRate float64 `json:"cuelineFrameRate"`
}

// statedRate returns the frame rate of the sequence that the animation was exported from, or 0.
func (im *importer) statedRate() float64 {
	var extras animationExtras
	if json.Unmarshal(im.animation.Extras, &extras) != nil || !doc.NewFrameRate(extras.FrameRate).Valid() {
		return 0 // extras may hold anything
	}
	return extras.FrameRate
}

func (im *importer) chooseRate() (best doc.FrameRate) {
	for _, reach := range [...]float64{exactSeconds, snapSeconds} {
		for _, fps := range usualRates {
			if rate := doc.NewFrameRate(fps); im.fits(rate, reach) {
				return rate
			}
		}
	}
	most := -1
	for _, fps := range resamplingRates {
		rate, held := doc.NewFrameRate(fps), 0
		for _, t := range im.timelines {
			for _, seconds := range t.seconds {
				if _, whole := frameAt(rate, seconds, snapSeconds); whole {
					held++
				}
			}
		}
		if held > 2*most { // by chance, either holds a few
			best, most = rate, held
		}
	}
	return best
}

func (im *importer) fits(rate doc.FrameRate, reach float64) bool {
	for _, t := range im.timelines {
		for i, seconds := range t.seconds {
			startsJump := i > 0 && i+1 < len(t.seconds) && t.seconds[i+1]-seconds <= longestJump && seconds-t.seconds[i-1] > longestJump
			if _, whole := frameAt(rate, seconds, reach); !whole && !startsJump {
				return false
			}
		}
	}
	return true
}

// read accepts two keys at one time, which glTF forbids but exporters write for a jump.
func (t *timeline) read() (err error) {
	if t.input.Count > t.input.Stored()+1 {
		return fmt.Errorf("accessor %d claims more data than the file has: %d times, of which %d are stored",
			t.input.Index, t.input.Count, t.input.Stored())
	}
	if t.seconds, err = t.input.Read(); err != nil {
		return err
	}
	for i := 1; i < len(t.seconds); i++ {
		if t.seconds[i] < t.seconds[i-1] {
			return fmt.Errorf("the times in accessor %d run backwards: key %d is at %g s, after one at %g s",
				t.input.Index, i, t.seconds[i], t.seconds[i-1])
		}
	}
	return nil
}

func (t *timeline) place(rate doc.FrameRate) error {
	t.frames = make([]float64, len(t.seconds))
	for i, seconds := range t.seconds {
		t.frames[i], _ = frameAt(rate, seconds, snapSeconds)
		if !(math.Abs(t.frames[i]) <= doc.MaxFrame) {
			return fmt.Errorf("accessor %d has a key at %g s, which at %s fps is beyond the limit of 2,147,483,647 frames",
				t.input.Index, seconds, rate)
		}
	}
	return nil
}

// frameAt returns the frame of a time, and whether it is within reach of a whole one. A late time is
// coarser than that; then the reach is two of its steps, as it may have been multiplied out in float32.
func frameAt(rate doc.FrameRate, seconds float32, reach float64) (frame float64, whole bool) {
	frame = rate.Frames(float64(seconds))
	nearest := math.Round(frame)
	step := math.Nextafter32(seconds, math.MaxFloat32) - seconds
	if math.Abs(rate.Seconds(nearest)-float64(seconds)) <= max(reach, 2*float64(step)) {
		return nearest, true
	}
	return frame, false
}
