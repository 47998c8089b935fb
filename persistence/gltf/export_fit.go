package gltf

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"cueline/engine/bake"
	"cueline/internal/gltf/asset"
	"cueline/internal/model/fit"
	"cueline/internal/model/metric"
	"cueline/internal/sys/parallel"
)

const (
	// ticks is how finely a frame is divided for keys: enough for a joint's corner between two frames.
	ticks = 1 << 14
	// fitted is the fraction of a channel's allowance that its fit may use. The rest is for float32.
	fitted = 0.75
)

// The limits on the frames of moving channels, which bound an export's memory.
const maxFramesOfBinding, maxFramesInAll = 10_000_000, 50_000_000

var (
	errTooLarge = errors.New("is too large for glTF's 32-bit numbers to hold within the tolerance")
	errTooLate  = errors.New("is too late for glTF's 32-bit times to hold; export a shorter sequence")
	errTooLong  = errors.New("takes the export past its limit on moving channels times frames, " +
		"10 million for a binding and 50 million in all; export a shorter sequence")
)

// bake gives every channel its keys.
func (ex *exporter) bake(ctx context.Context) error {
	quiet := parallel.Quiet(ctx) // fitting is nearly all of the work
	err := parallel.Try(quiet, len(ex.groups), func(i int) error {
		ex.groups[i].survey(ctx)
		ex.groups[i].poser = ex.scene.Poser() // so that only the groups at work hold caches
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	if err := ex.checkSize(); err != nil {
		return err
	}
	ex.divideTolerance()
	return parallel.Try(ctx, len(ex.groups), func(i int) error {
		defer func() { ex.groups[i].poser = nil }()
		return ex.fitGroup(ctx, ex.groups[i])
	})
}

func (ex *exporter) checkSize() error {
	total := 0.0
	for _, g := range ex.groups {
		own, frames := 0.0, fit.Frames(g.coverage.Spans(g.changes))
		for _, c := range g.channels {
			if c.spread > 1e-3 && frames <= fit.MaxFrames { // the fitter refuses what is longer
				own, total = own+frames, total+frames
			}
			if own > maxFramesOfBinding || total > maxFramesInAll {
				return c.refuse(0, errTooLong)
			}
		}
	}
	return nil
}

func (ex *exporter) fitGroup(ctx context.Context, g *group) error {
	signals := make([]*fit.Signal, len(g.channels))
	for i, c := range g.channels {
		if err := ex.checkPrecision(c); err != nil {
			return err
		}
		// A quaternion shows nothing of whole turns, so a fast spin needs samples enough to catch each.
		const degreesPerSpeed = 180
		if c.spin > degreesPerSpeed*fit.FinestTicks {
			return c.refuse(0, fit.ErrUndersampled)
		}
		spans := g.coverage.Spans(c.changes)
		for s := range spans {
			spans[s].Speed = max(spans[s].Speed, 1) * max(c.spin/degreesPerSpeed, 1)
		}
		signals[i] = &fit.Signal{At: c.at, Spans: spans, Anchors: c.anchors, Metric: ex.metricOf(c, fitted), Quaternion: c.property == rotation}
	}
	jumpTicks := int(min(math.Ceil(ex.doc.Rate.Frames(jumpSeconds)*ticks), ticks/2))
	results, err := fit.Signals(ctx, signals, fit.Format{Ticks: ticks, Coarsen: true, JumpTicks: jumpTicks, Lenient: true})
	if failed, refused := errors.AsType[*fit.SignalError](err); refused {
		return g.channels[failed.Signal].refuse(failed.Frame, failed.Cause)
	} else if err != nil {
		return err
	}
	// One sampler drives all of a node's weights, so they step only if all do.
	blends := map[*node]bool{}
	for i, c := range g.channels {
		blends[c.node] = blends[c.node] || c.property == morphWeight && !onlySteps(results[i].Keys)
	}
	for i, c := range g.channels {
		mode := asset.Linear
		if c.property == visibility || onlySteps(results[i].Keys) && (c.property != morphWeight || !blends[c.node]) {
			mode = asset.Step
		}
		if err := ex.keep(c, &results[i], mode); err != nil {
			return err
		}
		results[i].Keys = nil
	}
	return nil
}

// checkPrecision refuses a location that moves so far out that float32 has no value near enough.
func (ex *exporter) checkPrecision(c *channel) error {
	if !(c.largest*c.fileUnits() <= math.MaxFloat32) {
		return c.refuse(0, errTooLarge)
	}
	if c.property == location && c.node.above.rounding > mostRounding*ex.limits(c.node).distance {
		return c.refuse(0, fmt.Errorf("%w; move it nearer the origin, or raise the largest distance", errTooLarge))
	}
	return nil
}

// onlySteps reports whether the value holds from each key to the next.
func onlySteps(keys []fit.Key) bool {
	for i := 1; i < len(keys); i++ {
		if keys[i-1].Ease != fit.Step && keys[i-1].Value != keys[i].Value {
			return false
		}
	}
	return true
}

// keep gives a channel its rest value, and its keys unless they only repeat that.
func (ex *exporter) keep(c *channel, result *fit.Result, mode asset.Interpolation) (err error) {
	c.metric, c.worst = result.Metric, result.Worst
	rest := c.rest.Or(result.Keys[0].Value)
	c.rest.Value, c.rest.Set = rest, true
	const negligible = 0.01
	moves := slices.ContainsFunc(result.Keys, func(k fit.Key) bool { return c.measure(c.inFile(k.Value), c.inFile(rest)).Ratio > negligible })
	if shear := c.node.shear; c.property == rotation && shear.Amount > (1-fitted)*ex.allowance(c.node, rotation) {
		return &bake.RefusedError{Cause: fmt.Errorf(
			"%s has a shear of %s on frame %s, which a glTF node cannot hold; scale its parent or holder evenly",
			c.node.label, metric.Degrees.Format(shear.Amount), frameText(shear.Frame))}
	}
	if !moves && c.track == nil {
		return nil
	}
	if c.keys, err = ex.encode(c, result.Keys, mode); err != nil || result.Exceeded.Within() {
		return err
	}
	return ex.checkLasting(c, result.Keys, result.Exceeded.Frame)
}

// checkLasting refuses an error beyond the tolerance, unless it is as brief as a jump, like that of an ease with a vertical tangent.
func (ex *exporter) checkLasting(c *channel, keys []fit.Key, frame float64) error {
	const probes, window = 16, 4 * jumpSeconds
	beyond := 0
	for i := range probes {
		phase := fit.ProbePhase(float64(i))
		seconds := max(ex.doc.Rate.Seconds(frame)+(phase-0.5)*window, 0)
		next := sort.Search(len(keys), func(k int) bool { return float64(keys[k].Tick) > ex.doc.Rate.Frames(seconds)*ticks })
		if next > 0 && keys[next-1].Ease == fit.Step { // the hold before a jump
			continue
		}
		if c.measure(c.keys.at(seconds), c.inFile(c.at(ex.doc.Rate.Frames(seconds)))).Ratio > 1/fitted {
			beyond++
		}
	}
	if beyond > probes*3/8 {
		return c.refuse(frame, fit.ErrUndersampled)
	}
	return nil
}

// measure measures two of the file's values by the metric of the channel's fit.
func (c *channel) measure(got, want numbers) metric.Error {
	if c.property == rotation {
		return c.metric.MeasureOrientation(quaternion(got), quaternion(want))
	}
	a, b := fit.Value(got.Mul(1/c.fileUnits())), fit.Value(want.Mul(1/c.fileUnits()))
	return c.metric.Measure(a.Channels(), b.Channels())
}

// report gives the largest errors of the channels, each in its parent's space, unless all keys are exact.
func (ex *exporter) report() []string {
	const exact = 1e-6
	var worst bake.Worst
	for _, g := range ex.groups {
		for _, c := range g.channels {
			if c.worst.Amount > exact {
				unit := string(properties[c.property].kind.Unit)
				worst.Include(bake.Deviation{Label: c.name(), Frame: c.worst.Frame, Amount: c.worst.Amount, Unit: unit})
			}
		}
	}
	if worst == (bake.Worst{}) {
		return nil
	}
	return strings.Split(worst.String(), "\n")
}
