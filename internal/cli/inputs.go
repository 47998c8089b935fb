package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/jsonc"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cueline/internal/project"
	"cueline/internal/sys/parallel"
	"cueline/internal/sys/places"
	"cueline/persistence"
)

// sequencePaths turns FILE and FOLDER arguments into the paths of sequences, in the order given and with no repeats.
// A folder gives those in and below it, sorted. A file is taken as it is, so that reading it reports what is wrong.
func (e *env) sequencePaths(arguments []string) (paths []string, err error) {
	arguments = places.Expand(arguments)
	if others := slices.DeleteFunc(slices.Clone(arguments), isProjectFile); len(others) > 0 {
		arguments = others // *.json brings it in
	}
	for _, argument := range arguments {
		if info, err := os.Stat(argument); argument == standardStream || err != nil || !info.IsDir() {
			paths = append(paths, argument)
			continue
		}
		found, err := e.sequencesIn(argument)
		if err != nil {
			return nil, err
		}
		paths = append(paths, found...)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(paths, func(path string) bool {
		name := realPath(path)
		repeated := seen[name]
		seen[name] = true
		return repeated
	}), nil
}

func isProjectFile(path string) bool { return filepath.Base(path) == project.FileName }

func realPath(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func (e *env) sequencesIn(folder string) ([]string, error) {
	var files []string
	root := folder + string(filepath.Separator) // so that a link to a folder is followed
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("cannot %w", err)
		case path == root:
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules":
			if entry.IsDir() {
				return fs.SkipDir
			}
		case strings.EqualFold(filepath.Ext(path), ".json") && !isProjectFile(path) && !entry.IsDir():
			files = append(files, path)
		}
		return e.ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	parallel.Each(len(files), func(i int) {
		if e.ctx.Err() != nil || !e.maybeSequence(files[i]) {
			files[i] = ""
		}
	})
	files = slices.DeleteFunc(files, func(path string) bool { return path == "" })
	if len(files) == 0 && e.ctx.Err() == nil {
		return nil, fmt.Errorf("the folder %s holds no sequence; exports and other JSON files do not count", folder)
	}
	slices.Sort(files)
	return files, e.ctx.Err()
}

var (
	sequenceSign = regexp.MustCompile(`(?i)"(format"\s*:\s*"cueline\.sequence"|(tickResolutionFps|durationFrames)"\s*:\s*[-\d"])`)
	manifestSign = regexp.MustCompile(`"manifest"\s*:\s*\{`)
	editorSign   = regexp.MustCompile(`"editor"\s*:`)
)

// maybeSequence is false for an export, and for sound JSON of another kind. It goes by the text, so that a damaged sequence counts.
func (e *env) maybeSequence(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.Size() > persistence.MaxFileBytes {
		return true
	}
	if !info.Mode().IsRegular() || isFile(e.stdout, info) {
		return false
	}
	text, err := os.ReadFile(path)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	switch {
	case err != nil:
		return true
	case sequenceSign.Match(text):
		return !manifestSign.Match(text) || editorSign.Match(text)
	}
	// Only the first value must be sound, since a log has one on each line.
	return json.NewDecoder(bytes.NewReader(jsonc.ToJSONInPlace(text))).Decode(new(json.RawMessage)) != nil
}

// isFile reports whether output has been redirected to that file.
func isFile(output io.Writer, info fs.FileInfo) bool {
	file, ok := output.(*os.File)
	if !ok {
		return false
	}
	own, err := file.Stat()
	return err == nil && os.SameFile(own, info)
}

// forEach runs a job for each path on all cores, and returns the worst exit status. A job that fails stops no other.
// Each has an env of its own, and what it prints appears in the order of the paths.
func (e *env) forEach(paths []string, job func(e *env, i int) error) error {
	if len(paths) == 1 { // it may show its progress
		return job(e, 0)
	}
	type output struct {
		stdout, stderr bytes.Buffer
		status         int
	}
	var lock sync.Mutex
	var writeErr error
	finished, printed, worst := make([]*output, len(paths)), 0, statusDone
	parallel.Each(len(paths), func(i int) {
		if e.ctx.Err() != nil {
			return
		}
		out := new(output)
		own := &env{ctx: e.ctx, stdin: e.stdin, stdout: &out.stdout, stderr: &out.stderr}
		own.closeInputs()
		out.status = own.status(job(own, i))
		own.closeInputs()

		lock.Lock()
		defer lock.Unlock()
		for finished[i] = out; printed < len(paths) && finished[printed] != nil && e.ctx.Err() == nil; printed++ {
			next := finished[printed]
			finished[printed], worst = nil, max(worst, next.status)
			if _, err := next.stdout.WriteTo(e.stdout); err != nil {
				writeErr = err
			}
			_, _ = next.stderr.WriteTo(e.stderr)
		}
	})
	return cmp.Or(e.ctx.Err(), writeErr, error(exitStatus(worst)))
}
