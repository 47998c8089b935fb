package review

import (
	"context"
	"runtime"
	"slices"
	"time"

	"cueline/internal/check"
	"cueline/internal/sys/parallel"
	"cueline/internal/variant"
)

// postInterval is how often the findings of many variants are handed over.
const postInterval = 300 * time.Millisecond

func (r *Review) stop() {
	if r.cancel != nil {
		r.cancel()
		r.cancel = nil
	}
}

// start begins the next piece of work after a delay: the variant that shows, then the others, then their summary.
func (r *Review) start(delay time.Duration) {
	if r.Busy() || r.Paused() || r.checker == nil {
		return
	}
	var work func(j *job)
	switch pending := r.pending(); {
	case r.shown.version != r.version:
		work = r.checkShown(r.shown.variant)
	case len(pending) > 0:
		work = checkCells(pending)
	case r.every.on && r.every.err == nil && r.every.version != r.version:
		work = r.summarise()
	default:
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	r.cancel = cancel
	j := &job{ctx: ctx, checker: r.checker, review: r}
	timer := time.AfterFunc(delay, func() {
		work(j)
		j.post(func(int) {
			r.stop()
			r.start(0)
		})
	})
	context.AfterFunc(ctx, func() { timer.Stop() })
}

// job is work off the session's goroutine.
type job struct {
	ctx     context.Context
	checker *check.Checker
	review  *Review
}

// post has a result kept, unless the job is cancelled by then. So a result that is kept is of the current version.
func (j *job) post(keep func(version int)) {
	if j.ctx.Err() != nil {
		return
	}
	j.review.host.Post(func() {
		if j.ctx.Err() == nil {
			keep(j.review.version)
			j.review.host.Changed()
		}
	})
}

func (r *Review) checkShown(v variant.Variant) func(*job) {
	return func(j *job) {
		staging, err := j.checker.Staging(j.ctx, v, v.Language)
		if err != nil {
			return
		}
		findings, err := staging.In(v.Language)
		j.post(func(version int) { r.shown.findings, r.shown.err, r.shown.version = findings, err, version })
	}
}

// checkCells leaves a core to the window.
func checkCells(cells []*Cell) func(*job) {
	return func(j *job) {
		stagings := make([]*check.Staging, len(cells))
		done, posted, postedAt := 0, 0, time.Now()
		for batch := range slices.Chunk(cells, max(runtime.GOMAXPROCS(0)-1, 1)) {
			err := parallel.Try(j.ctx, len(batch), func(i int) (err error) {
				stagings[done+i], err = j.checker.Staging(j.ctx, batch[i].Variant, j.checker.Source().Languages()...)
				return err
			})
			if err != nil {
				return
			}
			if done += len(batch); done < len(cells) && time.Since(postedAt) < postInterval {
				continue
			}
			from, to := posted, done
			posted, postedAt = done, time.Now()
			j.post(func(version int) {
				for i := from; i < to; i++ {
					cells[i].keep(stagings[i], version)
				}
			})
		}
	}
}

func (r *Review) summarise() func(*job) {
	var stagings []*check.Staging
	for _, c := range r.every.cells {
		stagings = append(stagings, c.staging)
	}
	return func(j *job) {
		result := j.checker.Summarise(stagings)
		j.post(func(version int) { r.every.result, r.every.version = result, version })
	}
}
