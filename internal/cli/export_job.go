package cli

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"

	"cueline/engine"
	"cueline/internal/export"
	"cueline/internal/export/variantset"
	"cueline/internal/pose"
	"cueline/internal/sys/atomicfile"
)

// exportJob is the export of one sequence.
type exportJob struct {
	*exportRun
	// output is the file of a plain export. Variants go in its folder.
	path, output string
	flags        variantFlags
	// absent lists the --cast flags whose binding the sequence lacks.
	absent    []string
	indexName string
	conflict  error

	outputs  []export.Output
	warnings []export.Warning
	notes    []string
	status   exportStatus
}

func (j *exportJob) run(e *env) error {
	err := j.conflict
	switch {
	case err != nil:
	case j.AllVariants:
		err = j.exportVariants(e)
	default:
		err = j.exportOne(e)
	}
	if err != nil && e.ctx.Err() != nil {
		return e.ctx.Err()
	}
	return j.report(e, err)
}

var errWarned = errors.New("it has warnings, which --strict refuses")

// approve takes the warnings of a finished export. A check goes on after a refusal, so that it names stale files too.
func (j *exportJob) approve(warnings []export.Warning) error {
	j.warnings = append(j.warnings, warnings...)
	if j.Strict && !j.Check && len(j.warnings) > 0 {
		return errWarned
	}
	return nil
}

func (j *exportJob) exportVariants(e *env) error {
	source, only, err := e.openVariants(j.path, &j.flags)
	if err != nil {
		return unopened{err}
	}
	settings, _ := j.settings(source.Document.Export) // as for one export
	set := variantset.Set{Source: source, Only: only, Settings: settings, Extension: j.extension()}
	ctx, done := e.progress("Exporting")
	defer done()
	written, err := set.WriteWith(ctx, filepath.Dir(j.output), variantset.Options{Check: j.Check, Allow: j.allow, Approve: j.approve})
	if err == nil {
		j.outputs, j.notes = written.Outputs, written.Summary()
	}
	return err
}

// exportedFile is an output that has been worked out, and not yet written.
type exportedFile struct {
	path string
	data []byte
}

func (j *exportJob) exportOne(e *env) error {
	v, err := e.openVariant(j.path, &j.flags)
	if err == nil {
		v.document, err = j.recast(v.document, j.path)
	}
	if err != nil {
		return unopened{err}
	}
	if err := j.allowFile(e, j.output); err != nil {
		return err
	}
	files, err := j.bake(e, v)
	if err != nil {
		return err
	}
	for _, file := range files[:len(files)-1] {
		if err := j.allowFile(e, file.path); err != nil {
			return err
		}
	}
	var outputs []export.Output
	var changed []exportedFile
	for _, file := range files {
		status, err := j.statusOf(e, file)
		if err != nil {
			return err
		}
		if status == export.Written {
			changed = append(changed, file)
		}
		outputs = append(outputs, export.Output{Path: file.path, Status: status})
	}
	if err := j.put(e, changed); err != nil {
		return err
	}
	j.outputs = outputs
	return nil
}

// bake returns the clip files, and last the export that needs them.
func (j *exportJob) bake(e *env, v chosen) (files []exportedFile, err error) {
	// The flags are valid, so an error here is the file's own, which validation names.
	settings, _ := j.settings(v.document.Export)
	var warnings []export.Warning
	var clipFiles []string
	request := export.Request{
		Scene: pose.Compile(engine.Compile(v.document), v.models), Path: j.path, Output: j.output, Settings: settings, Variant: v.label,
		Warn: func(warning export.Warning) { warnings = append(warnings, warning) },
	}
	if j.toFolder || hasFolder(j.output) {
		request.Beside = func(name string, data []byte) error {
			clipFiles, files = append(clipFiles, name), append(files, exportedFile{filepath.Join(filepath.Dir(j.output), name), data})
			return nil
		}
	}
	ctx, done := e.progress("Exporting")
	defer done()
	var data bytes.Buffer
	if j.notes, err = export.Write(ctx, &data, request); err != nil {
		return nil, unexportable{err}
	}
	if clipFiles != nil {
		j.notes = append([]string{export.ClipFilesNote(clipFiles)}, j.notes...)
	}
	return append(files, exportedFile{j.output, data.Bytes()}), j.approve(warnings)
}

func (j *exportJob) allowFile(e *env, path string) error {
	if path == standardStream {
		return nil
	}
	if err := e.guard.Check(path); err != nil {
		return err
	}
	return j.allow(path)
}

// statusOf says that a file is to be Written, unless it is there already or this is a check.
func (j *exportJob) statusOf(e *env, file exportedFile) (export.Status, error) {
	found := export.Missing
	if file.path != standardStream {
		found = export.Compare(file.path, file.data)
	}
	switch {
	case found == export.Unchanged || j.Check:
		return found, nil
	case !j.toFolder: // the user chose the name
	case found == export.Stale && e.isAuthored(file.path):
		return found, &export.InTheWayError{Path: file.path, Reason: "is a sequence, not an export"}
	}
	return export.Written, nil
}

// put writes files of one folder: all of them, or none.
func (j *exportJob) put(e *env, files []exportedFile) error {
	if len(files) == 0 {
		return nil
	}
	last := files[len(files)-1]
	if j.toFolder {
		if err := export.MakeFolder(filepath.Dir(last.path)); err != nil {
			return err
		}
	}
	var beside []atomicfile.File
	for _, file := range files[:len(files)-1] {
		beside = append(beside, atomicfile.File{Name: filepath.Base(file.path), Data: file.data})
	}
	return e.write(last.path, func(w io.Writer) error {
		_, err := w.Write(last.data)
		return err
	}, beside...)
}
