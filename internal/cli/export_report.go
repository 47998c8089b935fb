package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/engine"
	"cueline/engine/bake"
	"cueline/internal/export"
	"cueline/internal/export/variantset"
	"cueline/internal/model/sources"
	"cueline/internal/variant"
	"cueline/internal/view/words"
)

// exportLine is the result of one sequence, as --json prints it.
type exportLine struct {
	File    string          `json:"file"`
	Status  exportStatus    `json:"status"`
	Outputs []export.Output `json:"outputs"`
	// Errors starts with why the export failed, which the sequence's own errors follow.
	Errors   []issueJSON `json:"errors"`
	Warnings []issueJSON `json:"warnings"`
}

type exportStatus string

const (
	exportWritten   exportStatus = "written"
	exportUnchanged exportStatus = "unchanged"
	exportStale     exportStatus = "stale"
	exportFailed    exportStatus = "failed"
)

// unopened is a failure to read a sequence, or to apply the flags to it. Unexportable is one to work out its export.
type (
	unopened     struct{ error }
	unexportable struct{ error }
)

func (e unopened) Unwrap() error     { return e.error }
func (e unexportable) Unwrap() error { return e.error }

// classify returns the type of a failure, which programs rely on, and whether the sequence is its cause.
func classify(err error) (_ engine.IssueType, refused bool) {
	switch {
	case errors.Is(err, errWarned):
		return "StrictWarnings", true
	case errors.As(err, new(*bake.InvalidError)):
		return "InvalidSequence", true
	case errors.As(err, new(*variantset.TooManyError)):
		return "TooManyVariants", true
	case errors.As(err, new(*variant.LanguageError)):
		return "NotTranslated", true
	case errors.As(err, new(refusal)):
		return "CannotApplyFlags", true
	case errors.As(err, new(unexportable)), errors.As(err, new(*variantset.VariantError)):
		return "CannotExport", true
	case errors.As(err, new(misuse)):
		return "WrongUsage", false
	case errors.As(err, new(unopened)):
		return "CannotRead", false
	case errors.As(err, new(*conflictError)):
		return "SameOutput", false
	case errors.As(err, new(*sources.ReplacesError)):
		return "ReplacesInput", false
	case errors.As(err, new(*export.InTheWayError)):
		return "FileInTheWay", false
	}
	return "CannotWrite", false
}

// explain returns a failure as the user reads it.
func (j *exportJob) explain(err error) error {
	switch one, inVariant := errors.AsType[*variantset.VariantError](err); {
	case errors.As(err, new(unopened)):
		return err // it names the file
	case errors.As(err, new(*bake.InvalidError)) && inVariant:
		return fmt.Errorf("%s has errors in the variant %q, so nothing was exported", j.path, one.Description)
	case errors.As(err, new(*bake.InvalidError)):
		return fmt.Errorf("%s has errors, so nothing was exported", j.path)
	case errors.As(err, new(*variantset.TooManyError)):
		return fmt.Errorf("%s was not exported: %w, with --cast, --[no-]mirror or --language", j.path, err)
	case j.Check:
		return fmt.Errorf("%s fails the check: %w", j.path, err)
	}
	return fmt.Errorf("%s was not exported: %w", j.path, err)
}

// report prints the result of a job, and returns what gives its exit status.
func (j *exportJob) report(e *env, failure error) (err error) {
	if failure == nil && j.Strict && len(j.warnings) > 0 {
		failure = errWarned
	}
	switch changed := slices.ContainsFunc(j.outputs, isChanged); {
	case failure != nil:
		j.status = exportFailed
	case !changed:
		j.status = exportUnchanged
	case j.Check:
		j.status = exportStale
	default:
		j.status = exportWritten
	}
	var issues []engine.Issue
	if invalid, ok := errors.AsType[*bake.InvalidError](failure); ok {
		issues = slices.Collect(invalid.Report.All())
	}
	if j.JSON {
		err = jsonLines(e.stdout).Encode(j.line(e, failure, issues))
	} else {
		err = j.print(e, issues)
	}
	j.outputs = nil // a long run keeps only the status
	switch _, refused := classify(failure); {
	case refused:
		return errors.Join(err, refusal{j.explain(failure)})
	case failure != nil:
		return errors.Join(err, j.explain(failure))
	case err == nil && j.status == exportStale:
		return errReported
	}
	return err
}

func isChanged(output export.Output) bool { return output.Status != export.Unchanged }

func (j *exportJob) line(e *env, failure error, issues []engine.Issue) exportLine {
	line := exportLine{j.path, j.status, append([]export.Output{}, j.outputs...), []issueJSON{}, []issueJSON{}}
	if failure != nil {
		kind, _ := classify(failure)
		line.Errors = append(line.Errors, issueJSON{Type: kind, Severity: engine.SeverityError, Message: j.explain(failure).Error()})
	}
	for _, warning := range j.warnings {
		line.Warnings = append(line.Warnings, issueJSON{Type: warning.Type, Severity: engine.SeverityWarning, Message: warning.Message})
	}
	if issues == nil {
		return line
	}
	located, _ := e.locate(j.path, issues) // they are worth having with no lines
	for _, issue := range located {
		if issue.Severity == engine.SeverityError {
			line.Errors = append(line.Errors, issue)
		} else {
			line.Warnings = append(line.Warnings, issue)
		}
	}
	return line
}

func (j *exportJob) print(e *env, issues []engine.Issue) error {
	if !j.many && !j.Check && j.status != exportFailed {
		for _, note := range j.notes {
			e.report("%s", note)
		}
	}
	for _, warning := range j.warnings {
		if j.many {
			e.report("%s: %s [%s]", j.path, warning.Note(), warning.Type)
		} else {
			e.report("%s", warning.Note())
		}
	}
	for _, output := range j.outputs {
		if !j.Check || !isChanged(output) {
			continue
		}
		if _, err := fmt.Fprintf(e.stdout, "%s: %s, from %s\n", output.Path, output.Status, j.path); err != nil {
			return err
		}
	}
	if issues == nil {
		return nil
	}
	return e.printIssues(e.stderr, j.path, issues)
}

// summary counts the jobs by their status.
func (r *exportRun) summary() string {
	counts := map[exportStatus]int{}
	for _, job := range r.jobs {
		counts[job.status]++
	}
	var parts []string
	for _, status := range [...]exportStatus{exportWritten, exportUnchanged, exportStale, exportFailed} {
		if counts[status] > 0 {
			parts = append(parts, words.Grouped(counts[status])+" "+string(status))
		}
	}
	return fmt.Sprintf("%s for %s: %s.", words.Count(len(r.jobs), "sequence"), r.Output, strings.Join(parts, ", "))
}
