package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/audio"
	"cueline/internal/check"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/project/names"
	"cueline/persistence"
)

type validateCommand struct {
	Files  []string `arg:"" name:"file" help:"The sequences, folders of them, or - for standard input."`
	JSON   bool     `help:"Print one JSON object a file."`
	Strict bool     `help:"Fail on warnings too."`
}

type validationLine struct {
	File   string      `json:"file"`
	Valid  bool        `json:"valid"`
	Issues []issueJSON `json:"issues"`
	// Error describes why the file could not be read.
	Error string `json:"error,omitempty"`
}

type issueJSON struct {
	Type       engine.IssueType `json:"type"`
	Severity   engine.Severity  `json:"severity"`
	Message    string           `json:"message"`
	SequenceID string           `json:"sequenceId,omitempty"`
	TrackID    string           `json:"trackId,omitempty"`
	BindingID  string           `json:"bindingId,omitempty"`
	KeyframeID string           `json:"keyframeId,omitempty"`
	SpecID     string           `json:"interpolationId,omitempty"`
	Line       int              `json:"line,omitempty"`
}

func issuesJSON(issues []engine.Issue) []issueJSON {
	list := make([]issueJSON, len(issues))
	for n, i := range issues {
		list[n] = issueJSON{
			Type: i.Type, Severity: i.Severity(), Message: i.Message,
			SequenceID: i.SequenceID, TrackID: i.TrackID, BindingID: i.BindingID, KeyframeID: i.KeyframeID, SpecID: i.SpecID,
		}
	}
	return list
}

func (c *validateCommand) Run(e *env) error {
	paths, err := e.sequencePaths(c.Files)
	if err != nil {
		return err
	}
	projects, status := c.projectsOf(e, paths)
	ids := newSequenceIDs(len(paths))
	err = e.forEach(paths, func(e *env, i int) error {
		path := paths[i]
		d, err := e.open(path)
		repeated := ids.add(e.ctx, i, path, d, projects[i])
		if err != nil && c.JSON {
			return errors.Join(err, jsonLines(e.stdout).Encode(validationLine{File: path, Issues: []issueJSON{}, Error: err.Error()}))
		} else if err != nil {
			return err
		}
		return c.validate(e, path, d, projects[i], append(projectIssues(d, projects[i]), repeated...))
	})
	return exitStatus(max(status, e.status(err)))
}

// validate prints the issues of one sequence, and the further ones that its project gives.
func (c *validateCommand) validate(e *env, path string, d *doc.Document, p *project.Project, further []engine.Issue) error {
	program := engine.Compile(d)
	missing, err := audio.Check(e.ctx, program, path)
	if err != nil {
		return err
	}
	report := program.Report()
	scene := pose.Compile(program, pose.Files(path))
	outOfReach, err := check.OutOfReach(e.ctx, scene, p)
	if err != nil {
		return err
	}
	own := slices.DeleteFunc(slices.Collect(report.All()), func(issue engine.Issue) bool { return names.Dismisses(p, d, issue) })
	issues := slices.Concat(own, missing, scene.Issues(), outOfReach, further)
	err = e.write(standardStream, func(w io.Writer) error {
		if !c.JSON {
			return e.printIssues(w, path, issues)
		}
		located, err := e.locate(path, issues)
		if err != nil {
			return err
		}
		return jsonLines(w).Encode(validationLine{File: path, Valid: report.Valid(), Issues: located})
	})
	if err == nil && (!report.Valid() || c.Strict && len(issues) > 0) {
		return errReported
	}
	return err
}

// locate gives each issue of the sequence in a file its line.
func (e *env) locate(path string, issues []engine.Issue) ([]issueJSON, error) {
	list := issuesJSON(issues)
	return list, e.withInput(path, func(data io.ReaderAt, size int64) error {
		lines, err := persistence.Lines(e.ctx, data, size, issues)
		for i, line := range lines {
			list[i].Line = line
		}
		return err
	})
}

func (e *env) printIssues(w io.Writer, path string, issues []engine.Issue) error {
	located, err := e.locate(path, issues)
	if err != nil {
		return err
	}
	for _, issue := range located {
		if _, err := fmt.Fprintf(w, "%s:%d: %s: %s [%s]\n", path, issue.Line, issue.Severity, issue.Message, issue.Type); err != nil {
			return err
		}
	}
	return nil
}
