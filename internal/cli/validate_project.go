package cli

import (
	"context"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/project"
	"cueline/internal/project/names"
	"cueline/internal/variant"
)

// projectsOf returns the project of each sequence, or nil. It reads each project file once, reports what is wrong with it,
// and returns the exit status for that.
func (c *validateCommand) projectsOf(e *env, paths []string) (projects []*project.Project, status int) {
	byFile := map[string]*project.Project{"": nil}
	for _, path := range paths {
		file := project.Locate(path)
		if _, read := byFile[file]; !read {
			p, err := project.Open(file)
			byFile[file], status = p, max(status, e.status(err))
			if err == nil {
				status = max(status, c.warnOf(e, p))
			}
		}
		projects = append(projects, byFile[file])
	}
	return projects, status
}

func (c *validateCommand) warnOf(e *env, p *project.Project) (status int) {
	for _, warning := range p.Warnings() {
		e.report("%s:%d: warning: %s", warning.Path, warning.Line, warning.Cause)
		if c.Strict {
			status = statusRefused
		}
	}
	return status
}

// projectIssues lists the names and characters of a sequence that its project lacks.
func projectIssues(d *doc.Document, p *project.Project) (issues []engine.Issue) {
	for _, finding := range names.Check(d, p) {
		issues = append(issues, finding.Issue)
	}
	for _, issue := range (variant.Source{Document: d, Project: p}).Issues() {
		if issue.BindingID != "" { // the others are the project's own, which are reported once
			issues = append(issues, issue)
		}
	}
	return issues
}

// sequenceIDs finds the ids that repeat within a project. Files take their turns in order, so the result does not depend on timing.
type sequenceIDs struct {
	// done holds a channel for each file, which is closed once it has had its turn.
	done  []chan struct{}
	files map[idInProject]string
}

type idInProject struct {
	project *project.Project
	id      string
}

func newSequenceIDs(files int) *sequenceIDs {
	ids := &sequenceIDs{files: map[idInProject]string{}}
	for range files {
		ids.done = append(ids.done, make(chan struct{}))
	}
	return ids
}

// add takes the turn of file i, whose document is nil if it could not be read. It warns if an earlier file has the same id.
func (ids *sequenceIDs) add(ctx context.Context, i int, path string, d *doc.Document, p *project.Project) []engine.Issue {
	if i > 0 {
		select {
		case <-ids.done[i-1]:
		case <-ctx.Done():
			return nil
		}
	}
	defer close(ids.done[i])
	if d == nil || d.ID == "" || slices.ContainsFunc(d.FileUnknown, doc.Member.IsManifest) { // an export has its sequence's id
		return nil
	}
	earlier, repeated := ids.files[idInProject{p, d.ID}]
	if !repeated {
		ids.files[idInProject{p, d.ID}] = path
		return nil
	}
	message := fmt.Sprintf("The sequence id %.200q is also that of %s. Give one of them another.", d.ID, earlier)
	return []engine.Issue{{Type: engine.DuplicateSequenceID, SequenceID: d.ID, Message: message}}
}
