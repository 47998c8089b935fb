package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"cueline/internal/export"
	"cueline/internal/export/variantset"
	"cueline/internal/model/sources"
	"cueline/internal/sys/parallel"
	"cueline/internal/variant"
)

// exportRun is what the jobs of one export command share.
type exportRun struct {
	*exportCommand
	// toFolder says that OUT is a folder, and many that the arguments are several files or a folder.
	toFolder, many bool
	jobs           []*exportJob
	// guard knows the inputs of all jobs, where there are several.
	guard sources.Guard
	// claims holds the job that writes each file, by its outputKey.
	claims sync.Map
}

// plan makes a job for each sequence, and settles all that concerns more than one.
func (r *exportRun) plan(e *env) error {
	r.toFolder, r.many = r.intoFolder(), len(r.Files) > 1 || isFolder(r.Files[0])
	if !r.toFolder {
		r.jobs = []*exportJob{{exportRun: r, path: r.Files[0], output: r.Output, flags: r.variantFlags}}
		return nil
	}
	paths, err := e.sequencePaths(r.Files)
	if err != nil {
		return err
	}
	folders := slices.DeleteFunc(slices.Clone(r.Files), func(argument string) bool { return !isFolder(argument) })
	for _, path := range paths {
		folder, below := folderOf(path, folders)
		switch {
		case !hasFolder(path) && (r.many || !r.AllVariants):
			return fmt.Errorf("%s is a stream, so its export has no name in a folder; export it alone, with -o FILE", path)
		case r.isInOutput(path, folder):
			if e.isAuthored(path) {
				e.report("%s is in the output folder, so it is passed over.", path)
			}
			continue
		}
		output := filepath.Join(r.Output, strings.TrimSuffix(below, filepath.Ext(below))+r.extension())
		r.jobs = append(r.jobs, &exportJob{exportRun: r, path: path, output: output, flags: r.variantFlags})
	}
	if len(r.jobs) == 0 {
		return fmt.Errorf("there is no sequence outside the output folder %s", r.Output)
	}
	if len(r.jobs) > 1 {
		r.survey(e)
		r.refuseSharedOutputs()
	}
	return e.ctx.Err()
}

// folderOf returns the first of the folders that holds a sequence, and its path below that. Any other keeps only its name.
func folderOf(path string, folders []string) (folder, below string) {
	whole, _ := filepath.Abs(path)
	for _, folder := range folders {
		if root, _ := filepath.Abs(folder); isWithin(whole, root) {
			below, _ = filepath.Rel(root, whole)
			return folder, below
		}
	}
	return "", filepath.Base(path)
}

// isWithin reports whether a path is below a folder. Both are absolute.
func isWithin(path, folder string) bool {
	below, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(below) && below != "."
}

// isInOutput reports whether a file that was found in a folder is in the output folder, and that is below the other.
func (r *exportRun) isInOutput(path, folder string) bool {
	output := realPath(r.Output)
	return folder != "" && isWithin(output, realPath(folder)) && isWithin(realPath(path), output)
}

// isAuthored reports whether a file is a sequence that opens, and no export.
func (e *env) isAuthored(path string) bool {
	if !strings.EqualFold(filepath.Ext(path), ".json") || !e.maybeSequence(path) {
		return false
	}
	own := e.quiet()
	defer own.closeInputs()
	_, err := own.open(path)
	return err == nil
}

// survey reads every sequence before anything is written, for the files that it uses, its id and its parts.
func (r *exportRun) survey(e *env) {
	var lock sync.Mutex
	ids, played := newSequenceIDs(len(r.jobs)), map[string]bool{}
	parallel.Each(len(r.jobs), func(i int) {
		job, own := r.jobs[i], e.quiet()
		defer own.closeInputs()
		d, err := own.open(job.path) // the job reports a failure
		job.warnings = export.WarningsOf(ids.add(e.ctx, i, job.path, d, nil))

		lock.Lock()
		defer lock.Unlock()
		r.guard.Protect(sources.Sequence, job.path)
		if err != nil {
			return
		}
		r.guard.ProtectUsed(d, job.path)
		source, _ := sourceOf(d, job.path, false)
		for _, pair := range r.Cast {
			if hasPart(source, pair) {
				played[pair] = true
			} else {
				job.absent = append(job.absent, pair)
			}
		}
		job.indexName = variantset.Set{Source: source, Extension: r.extension()}.IndexName()
	})
	for _, job := range r.jobs { // a part that no sequence has is a mistake, which each reports
		elsewhere := func(pair string) bool { return played[pair] && slices.Contains(job.absent, pair) }
		job.flags.Cast = slices.DeleteFunc(slices.Clone(r.Cast), elsewhere)
	}
}

func hasPart(source variant.Source, pair string) bool {
	part, _, _ := strings.Cut(pair, "=")
	_, err := source.FindPart(part)
	return err == nil
}

// refuseSharedOutputs fails all the jobs that would write one file, since nothing says which is meant.
func (r *exportRun) refuseSharedOutputs() {
	first := map[string]*exportJob{}
	for _, job := range r.jobs {
		output := job.output
		if r.AllVariants && job.indexName != "" {
			output = filepath.Join(filepath.Dir(output), job.indexName)
		}
		if other := first[outputKey(output)]; other != nil {
			job.conflict = &conflictError{output, other.path, job.path}
			other.conflict = job.conflict
		} else {
			first[outputKey(output)] = job
		}
	}
}

// outputKey is the same for names that some file system takes for one.
func outputKey(path string) string { return norm.NFC.String(strings.ToLower(path)) }

// conflictError is the refusal of an output that two sequences have.
type conflictError struct{ output, first, second string }

func (e *conflictError) Error() string {
	const message = "%s and %s would both be exported to %s; rename one, or export them to different folders"
	return fmt.Sprintf(message, e.first, e.second, e.output)
}

// allow refuses an output that is another job's input or output.
func (j *exportJob) allow(path string) error {
	if replaces, ok := errors.AsType[*sources.ReplacesError](j.guard.Check(path)); ok {
		if replaces.Input.Kind == sources.Sequence {
			return &replacesOther{replaces}
		}
		return replaces
	}
	if owner, _ := j.claims.LoadOrStore(outputKey(path), j.path); owner != j.path {
		return &conflictError{path, fmt.Sprint(owner), j.path}
	}
	return nil
}

// replacesOther words the refusal to replace another job's sequence.
type replacesOther struct{ *sources.ReplacesError }

func (e *replacesOther) Error() string {
	return fmt.Sprintf("its output would replace the sequence %s; choose another folder", e.Input.Path)
}

func (e *replacesOther) Unwrap() error { return e.ReplacesError }
