package tool

import (
	"cmp"
	"context"
	"reflect"
	"sync/atomic"
	"time"

	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/sys/parallel"
)

// job works out a tool's result for one set of values.
type job struct {
	cancel  context.CancelFunc
	percent atomic.Int32
	// done is closed once the outcome is set.
	done    chan struct{}
	outcome outcome
}

// outcome is a result that is ready to show. After a refusal, or with no change,
// it has no Result, and the program at the start.
type outcome struct {
	Result
	program *engine.Program
	// conflict lists the keys that the result has replaced, or is nil.
	conflict *edit.ConflictError
	refusal  error
}

func compute(ctx context.Context, t Tool, start *engine.Program, values []float64) outcome {
	if err := ctx.Err(); err != nil {
		return outcome{program: start, refusal: err}
	}
	in := Input{Document: start.Document(), Values: values, OnCollision: edit.Refuse}
	result, err := t.Edit(ctx, in)
	conflict := session.Replaceable(err)
	if conflict != nil {
		in.OnCollision = edit.Replace
		result, err = t.Edit(ctx, in)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil || reflect.DeepEqual(result.Document, in.Document) {
		return outcome{program: start, refusal: err}
	}
	program := start.Update(result.Document)
	if ctx.Err() == nil {
		program.Report() // or the window would wait for it
	}
	return outcome{Result: result, program: program, conflict: conflict}
}

// wait returns once the job is done or the context is cancelled, and passes the progress on meanwhile.
func (j *job) wait(ctx context.Context) error {
	const interval = 50 * time.Millisecond
	for {
		select {
		case <-j.done:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(interval):
			parallel.Report(ctx, float64(j.percent.Load())/100)
		}
	}
}
