// Package parallel spreads work that splits by track over all cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for 0..n-1, in no set order, and returns when all are done.
func Each(n int, work func(i int)) {
	var next atomic.Int64
	drain := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var helpers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
}

// Try is Each for work that can fail or be cancelled, and reports its progress
// to the context. It returns the error of the lowest index, so that the result
// does not depend on timing.
func Try(ctx context.Context, n int, work func(i int) error) error {
	errs := make([]error, n)
	var done atomic.Int64
	Each(n, func(i int) {
		errs[i] = ctx.Err()
		if errs[i] == nil {
			errs[i] = work(i)
			Report(ctx, float64(done.Add(1))/float64(n))
		}
	})
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

type progressKey struct{}

// WithProgress returns a context under which long work tells report what fraction
// of it is done. Report may be called from any goroutine.
func WithProgress(ctx context.Context, report func(fraction float64)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// Quiet returns a context under which a part of some work reports no progress, since the whole does.
func Quiet(ctx context.Context) context.Context { return WithProgress(ctx, func(float64) {}) }

// Report tells the context's listener, if any, what fraction of the work is done.
func Report(ctx context.Context, fraction float64) {
	if report, ok := ctx.Value(progressKey{}).(func(float64)); ok {
		report(fraction)
	}
}
