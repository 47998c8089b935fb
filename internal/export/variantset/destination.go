package variantset

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cueline/internal/export"
	"cueline/internal/model/sources"
	"cueline/internal/sys/atomicfile"
)

// destination is a folder that a set is being written to, or compared with.
type destination struct {
	Set
	Options
	folder string
	guard  sources.Guard
	// batch is nil in a check.
	batch *atomicfile.Batch
	// earlier holds the variants of the folder's index, and listed the digest of each of its files.
	earlier []indexVariant
	listed  map[string]string

	lock    sync.Mutex
	outputs []export.Output
}

func (s Set) destination(folder string, options Options) (*destination, error) {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; the variants need a folder", folder)
	}
	f := &destination{Set: s, Options: options, folder: folder}
	f.guard.Protect(sources.Sequence, s.Source.Path)
	f.guard.ProtectUsed(s.Source.Document, s.Source.Path)
	path := f.path(s.IndexName())
	if err := f.allow(path); err != nil {
		return nil, err
	}
	switch x, err := s.readIndex(path); {
	case errors.Is(err, errNoIndex) && options.Check: // it is stale
	case errors.Is(err, errNoIndex):
		return nil, &export.InTheWayError{Path: path, Reason: err.Error()}
	case err != nil:
		return nil, err
	case x == nil:
	case !s.owns(x):
		owner := strings.TrimSuffix(fmt.Sprintf("%q in %s", x.SequenceID, x.Source), " in ")
		return nil, &export.InTheWayError{Path: path, Reason: "is the index of the sequence " + owner + ", not of this one"}
	default:
		f.earlier, f.listed = x.Variants, x.digests()
	}
	return f, nil
}

func (f *destination) path(name string) string { return filepath.Join(f.folder, name) }

func (f *destination) allow(path string) error {
	if err := f.guard.Check(path); err != nil || f.Allow == nil {
		return err
	}
	return f.Allow(path)
}

// record notes what a check finds of a file, or else what writing does to it.
func (f *destination) record(name string, found, done export.Status) {
	if f.Options.Check {
		done = found
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	f.outputs = append(f.outputs, export.Output{Path: f.path(name), Status: done})
}

// stage adds a file to the batch, unless the folder has it already: a game then need not import it again.
func (f *destination) stage(name string, data []byte) error {
	path := f.path(name)
	found := export.Compare(path, data)
	if found == export.Unchanged {
		f.record(name, found, found)
		return nil
	}
	if err := f.allow(path); err != nil {
		return err
	}
	f.record(name, found, export.Written)
	if f.Options.Check {
		return nil
	}
	if _, err := os.Lstat(path); err == nil && name != f.IndexName() && !f.isListed(name) {
		return &export.InTheWayError{Path: path, Reason: "is not from an earlier export of all variants"}
	}
	return f.batch.Add(name, data)
}

// isListed reports whether the earlier index lists a file. Some disks take its name in another case for the same.
func (f *destination) isListed(name string) bool {
	if _, listed := f.listed[name]; listed {
		return true
	}
	for earlier := range f.listed {
		if strings.EqualFold(earlier, name) && sameFile(f.path(earlier), f.path(name)) {
			return true
		}
	}
	return false
}

// keepOthers adds to an index the earlier variants that the filter rules out, with their clip files, and counts them.
// One whose file is gone is left out.
func (f *destination) keepOthers(x *index) (count int) {
	has := x.digests()
	for _, v := range f.earlier {
		if _, err := os.Stat(f.path(v.Name)); err != nil || f.covers(v) || has[v.Name] != "" {
			continue
		}
		x.Variants, count = append(x.Variants, v), count+1
		for _, name := range v.ClipFiles {
			if has[name] == "" && f.listed[name] != "" {
				x.ClipFiles, has[name] = append(x.ClipFiles, File{name, f.listed[name]}), f.listed[name]
			}
		}
	}
	return count
}

// outdated returns the earlier files that the new index lacks: those that can go, and those that must stay.
func (f *destination) outdated(x *index) (removed, kept []string) {
	current := map[string]string{}
	digests := x.digests()
	for name := range digests {
		current[strings.ToLower(name)] = name
	}
	maps.Copy(digests, f.listedElsewhere())
	for _, name := range slices.Sorted(maps.Keys(f.listed)) {
		if _, needed := digests[name]; needed {
			continue
		}
		path := f.path(name)
		info, err := os.Lstat(path)
		now, inOtherCase := current[strings.ToLower(name)]
		switch {
		case err != nil || inOtherCase && sameFile(path, f.path(now)):
		case info.Mode().IsRegular() && hasDigest(path, f.listed[name]) && f.allow(path) == nil:
			removed = append(removed, name)
		default:
			kept = append(kept, name)
		}
	}
	return removed, kept
}

// listedElsewhere returns the files in the indexes of the other formats, which share its clip files.
func (f *destination) listedElsewhere() map[string]string {
	listed := map[string]string{}
	for _, extension := range Extensions() {
		other := f.Set
		if other.Extension = extension; other.IndexName() == f.IndexName() {
			continue
		}
		if x, _ := other.readIndex(f.path(other.IndexName())); x != nil { // one that cannot be read lists nothing
			maps.Copy(listed, x.digests())
		}
	}
	return listed
}

func sameFile(a, b string) bool {
	first, _ := os.Lstat(a)
	second, _ := os.Lstat(b)
	return first != nil && second != nil && os.SameFile(first, second)
}

// hasDigest reports whether a file has a digest, or had it before its line ends were converted.
func hasDigest(path, digest string) bool {
	data, err := os.ReadFile(path)
	is := func(data []byte) bool { return hexOf(sha256.Sum256(data)) == digest }
	if err != nil {
		return false
	}
	lf := export.WithLF(data)
	return is(data) || export.IsText(path) && (is(lf) || is(bytes.ReplaceAll(lf, []byte("\n"), []byte("\r\n"))))
}
