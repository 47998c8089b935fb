package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"cueline/doc"
	"cueline/internal/export/cueb"
	"cueline/internal/model/refs"
	"cueline/internal/model/sources"
	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/input"
	"cueline/internal/sys/parallel"
	"cueline/persistence"
)

// standardStream is the file name of standard input and output.
const standardStream = "-"

// env is what a command reads from and writes to.
type env struct {
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer
	// inputs holds what has been read, since a pipe cannot be read again.
	inputs  map[string]*input.Data
	cleanUp []func()
	// guard knows every sequence that has been read, and the files that it uses.
	guard sources.Guard
}

// inputFile is the argument of a command that reads one sequence.
type inputFile struct {
	File string `arg:"" help:"The sequence, or - for standard input."`
}

// outputFile is the flag of a command that writes one file.
type outputFile struct {
	Output string `short:"o" placeholder:"OUT" default:"-" help:"Write here rather than to standard output. On failure it is left untouched."`
}

// quiet returns an env of its own, which prints nothing.
func (e *env) quiet() *env {
	return &env{ctx: e.ctx, stdout: io.Discard, stderr: io.Discard, inputs: map[string]*input.Data{}}
}

// report prints a message for people.
func (e *env) report(format string, args ...any) { _, _ = fmt.Fprintf(e.stderr, format+"\n", args...) }

// withInput calls use with the bytes of a file, a pipe or standard input.
func (e *env) withInput(path string, use func(data io.ReaderAt, size int64) error) error {
	data := e.inputs[path]
	if data == nil {
		stream := e.stdin
		if path != standardStream {
			file, err := os.Open(path)
			if err != nil {
				return fmt.Errorf("cannot %w", err)
			}
			stream, e.cleanUp = file, append(e.cleanUp, func() { _ = file.Close() })
		}
		var err error
		if data, err = input.Of(stream, persistence.MaxFileBytes); err != nil {
			return fmt.Errorf("cannot %w", err)
		}
		e.inputs[path], e.cleanUp = data, append(e.cleanUp, data.Close)
	}
	return use(data, data.Size)
}

// closeInputs lets go of all that has been read; Windows cannot replace a file that is open.
func (e *env) closeInputs() {
	for _, cleanUp := range e.cleanUp {
		cleanUp()
	}
	e.inputs, e.cleanUp = map[string]*input.Data{}, nil
}

// open reads a sequence.
func (e *env) open(path string) (d *doc.Document, err error) {
	ctx, done := e.progress("Reading")
	defer done()
	err = e.withInput(path, func(data io.ReaderAt, size int64) error {
		if cueb.Recognizes(data) {
			return fmt.Errorf("%s is a binary export, which only the players read; give its sequence or a JSON export", path)
		}
		d, err = persistence.Read(ctx, path, data, size)
		return err
	})
	if err != nil {
		return nil, err
	}
	e.protect(sources.Sequence, path)
	e.guard.ProtectUsed(d, path)
	return d, nil
}

// protect keeps output from replacing an input, which may be a file behind standard input.
func (e *env) protect(kind sources.Kind, path string) {
	if path != standardStream {
		e.guard.Protect(kind, path)
	} else if file, ok := e.stdin.(*os.File); ok {
		e.guard.ProtectOpen(kind, file)
	}
}

// write sends a result to standard output, or replaces a file with it, unless that file is an input.
func (e *env) write(path string, fill func(io.Writer) error, beside ...atomicfile.File) error {
	return e.writeChecked(path, e.guard.Check, fill, beside...)
}

// writeSequence is write for a whole sequence, which may replace one that was read.
func (e *env) writeSequence(path string, fill func(io.Writer) error) error {
	return e.writeChecked(path, e.guard.CheckSequence, fill)
}

func (e *env) writeChecked(path string, check func(outputs ...string) error, fill func(io.Writer) error, beside ...atomicfile.File) error {
	buffered := func(w io.Writer) error {
		buffer := bufio.NewWriterSize(w, 64<<10)
		if err := fill(buffer); err != nil {
			return err
		}
		return buffer.Flush()
	}
	if path == standardStream {
		return buffered(e.stdout)
	}
	if err := check(path); err != nil {
		return err
	}
	return atomicfile.WriteWith(path, func(w io.Writer) ([]atomicfile.File, error) {
		err := buffered(w)
		if err == nil {
			e.closeInputs()
		}
		return beside, err
	}, e.ctx.Err)
}

// save writes a sequence.
func (e *env) save(path string, d *doc.Document) error {
	ctx, done := e.progress("Writing")
	defer done()
	return e.writeSequence(path, func(w io.Writer) error { return persistence.Encode(ctx, w, d) })
}

// saveAs writes a sequence that was read from another path. Its relative paths still name the same files, as after Save As.
func (e *env) saveAs(from, to string, d *doc.Document) (err error) {
	if hasFolder(from) && hasFolder(to) {
		if d, err = refs.Rebase(d, filepath.Dir(from), filepath.Dir(to)); err != nil {
			return err
		}
	}
	return e.save(to, d)
}

// hasFolder reports whether a path is a file's, and not a stream's, such as - or /dev/fd/63.
func hasFolder(path string) bool {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return false
	}
	streams := []string{standardStream, "/dev/stdin", "/dev/stdout"}
	return !slices.Contains(streams, path) && !strings.HasPrefix(path, "/dev/fd/")
}

// jsonLines returns an encoder of one object a line.
func jsonLines(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// progress returns a context under which work that turns out long shows a bar on a terminal.
func (e *env) progress(label string) (ctx context.Context, done func()) {
	if file, ok := e.stderr.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return e.ctx, func() {}
	}
	const steps, quiet = 1000, 400 * time.Millisecond
	var lock sync.Mutex
	var bar *progressbar.ProgressBar
	started := time.Now()
	ctx = parallel.WithProgress(e.ctx, func(fraction float64) {
		lock.Lock()
		defer lock.Unlock()
		if bar == nil && time.Since(started) > quiet {
			bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(e.stderr), progressbar.OptionSetDescription(label),
				progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(quiet/8))
		}
		if bar != nil {
			_ = bar.Set(min(int(fraction*steps), steps-1))
		}
	})
	return ctx, func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
}
