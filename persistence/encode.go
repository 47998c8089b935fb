package persistence

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/sys/parallel"
)

var errListTooLong = fmt.Errorf("a list is over the limit of %d items", MaxItems)

// Encode writes all of d to w, errors included. The same document always gives
// the same bytes. It refuses only what no file can hold, such as a number that
// is not finite; by then it may have written part of the file.
func Encode(ctx context.Context, w io.Writer, d *doc.Document) error {
	return encode(ctx, w, d, outline{writer: writer{version: fields.Version(d)}})
}

// EncodeExport is Encode for a document that has been baked for a runtime. It
// writes false flags too, and refuses what a file of version 1 cannot hold.
func EncodeExport(ctx context.Context, w io.Writer, d *doc.Document) error {
	if fields.UsesScenes(d) {
		return errors.New(
			"an export cannot hold channels, cycles, models, clips, rigs, shots, an origin or export settings; flatten " +
				"them to plain tracks first")
	}
	return encode(ctx, w, d, outline{writer: writer{version: Version}, export: true})
}

func encode(ctx context.Context, w io.Writer, d *doc.Document, frame outline) error {
	if max(d.CountKeyframes(), len(d.Specs)) > MaxKeys {
		return errors.New(tooManyKeys)
	}
	if max(len(d.Tracks), len(d.Bindings), len(d.Tags), len(d.Markers), len(d.Curves)) > MaxItems {
		return errListTooLong
	}
	frame.document(d)
	if frame.err != nil {
		return frame.err
	}
	jobs := splitJobs(frame.runs)

	// Jobs are encoded a few ahead of the one being written, into buffers that go round.
	ahead := make([]chan writer, min(len(jobs), 2*runtime.GOMAXPROCS(0)))
	start := func(i int, buffer []byte) {
		from := 0
		if i > 0 {
			from = jobs[i-1][len(jobs[i-1])-1].at
		}
		done := make(chan writer, 1)
		ahead[i%len(ahead)] = done
		go func() { done <- encodeRuns(buffer[:0], frame.text, from, jobs[i], d.Rate) }()
	}
	for i := range ahead {
		start(i, nil)
	}
	size, rest := 0, frame.text
	for i, runs := range jobs {
		job := <-ahead[i%len(ahead)]
		rest = frame.text[runs[len(runs)-1].at:]
		size += len(job.text)
		if int64(size+len(rest)) > MaxFileBytes {
			return errors.New("the file would be over the limit of 2 GiB")
		}
		if err := errors.Join(job.err, ctx.Err()); err != nil {
			return err
		}
		if _, err := w.Write(job.text); err != nil {
			return err
		}
		if next := i + len(ahead); next < len(jobs) {
			start(next, job.text)
		}
		parallel.Report(ctx, float64(i+1)/float64(len(jobs)))
	}
	_, err := w.Write(rest)
	return err
}

// splitJobs groups short runs, so that many small tracks do not make many small writes.
func splitJobs(runs []keyRun) (jobs [][]keyRun) {
	first, keys := 0, 0
	for i, run := range runs {
		keys += run.end - run.first
		if keys >= runKeys/2 || i == len(runs)-1 {
			jobs = append(jobs, runs[first:i+1])
			first, keys = i+1, 0
		}
	}
	return jobs
}

// encodeRuns writes the outline from an offset, with the runs in their places, to the end of the last.
func encodeRuns(buffer, outline []byte, from int, runs []keyRun, rate doc.FrameRate) (w writer) {
	for _, run := range runs {
		w = run.place
		buffer = append(buffer, outline[from:run.at]...)
		w.text, from = buffer, run.at
		for i, k := range run.keys.From(run.first) {
			if i == run.end {
				break
			}
			w.item()
			w.key(k, rate)
			if w.err != nil {
				w.err = fmt.Errorf("the key %.60q on frame %d: %w", k.ID, k.Frame, w.err)
				return w
			}
		}
		buffer = w.text
	}
	return w
}
