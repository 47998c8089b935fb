package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"cueline/internal/check"
	"cueline/internal/check/report"
	"cueline/internal/render/stage"
	"cueline/internal/variant"
)

type checkCommand struct {
	Files []string `arg:"" name:"file" help:"The sequences or their folders, or - for standard input."`
	variantFlags
	JSON   bool   `help:"Print one JSON object for each finding in each variant."`
	Report string `placeholder:"FOLDER" help:"Also write index.html there, with a picture of each fault."`
}

type findingLine struct {
	File           string            `json:"file"`
	Type           string            `json:"type"`
	ShotID         string            `json:"shotId"`
	Frames         [2]int            `json:"frames"`
	Ranges         [][2]int          `json:"ranges,omitempty"`
	WorstFrame     int               `json:"worstFrame"`
	Amount         float64           `json:"amount"`
	Unit           check.Unit        `json:"unit"`
	Message        string            `json:"message"`
	BindingID      string            `json:"bindingId"`
	OtherBindingID string            `json:"otherBindingId,omitempty"`
	ItemID         string            `json:"itemId,omitempty"`
	Cast           map[string]string `json:"cast"`
	Mirrored       bool              `json:"bMirrored"`
	Language       string            `json:"language"`
}

func (c *checkCommand) Run(e *env) error {
	paths, err := e.sequencePaths(c.Files)
	if err != nil {
		return err
	}
	if c.Report != "" {
		// An interrupted check leaves no folder of its own making. Remove spares those that hold the page.
		for _, folder := range missingFolders(c.Report) {
			defer func() { _ = os.Remove(folder) }()
		}
		if err := os.MkdirAll(c.Report, 0o777); err != nil {
			return fmt.Errorf("cannot make the report's folder: %w", err)
		}
	}
	// Files take turns, since the variants of each use all cores.
	var page report.Report
	worst := statusDone
	for _, path := range paths {
		err := c.check(e, path, &page)
		if e.closeInputs(); e.ctx.Err() != nil {
			return e.ctx.Err()
		}
		if err != nil && !errors.As(err, new(exitStatus)) {
			page.AddError(path, err)
		}
		worst = max(worst, e.status(err))
	}
	if c.Report != "" {
		path := filepath.Join(c.Report, report.FileName)
		if err := e.write(path, page.Write); err != nil {
			return err
		}
		e.report("wrote %s", path)
	}
	return exitStatus(worst)
}

// missingFolders returns the folders on the way to path that do not exist, outermost first.
func missingFolders(path string) []string {
	path = filepath.Clean(path)
	if _, err := os.Lstat(path); !errors.Is(err, os.ErrNotExist) || filepath.Dir(path) == path {
		return nil
	}
	return append(missingFolders(filepath.Dir(path)), path)
}

func (c *checkCommand) check(e *env, path string, page *report.Report) error {
	source, only, err := e.openVariants(path, &c.variantFlags)
	if err != nil {
		return err
	}
	checker, err := check.New(source)
	if err != nil {
		return refusal{fmt.Errorf("%s: %w", path, err)}
	}
	var result *check.Result
	err = e.write(standardStream, func(w io.Writer) error {
		ctx, done := e.progress("Checking " + filepath.Base(path))
		result, err = checker.All(ctx, only, c.printer(w, checker))
		if done(); errors.Is(err, check.ErrTooManyVariants) {
			return refusal{fmt.Errorf("%s: %w; narrow them with --cast, --mirror or --language", path, err)}
		} else if err != nil || c.JSON {
			return err
		}
		return printFaults(w, checker, result)
	})
	if err != nil {
		return err
	}
	warnOfFonts(e, source, only)
	status := reportResult(e, path, result)
	if c.Report != "" {
		ctx, done := e.progress("Drawing " + filepath.Base(path))
		defer done()
		if err := page.Add(ctx, checker, result); err != nil {
			return err
		}
	}
	return status
}

// warnOfFonts names the scripts that this machine cannot draw. That is no fault of the sequence, so it changes no status.
func warnOfFonts(e *env, source variant.Source, only variant.Filter) {
	source.Models = nil // no lip sync is needed
	for _, code := range source.Languages() {
		if only.Language.Or(code) != code {
			continue
		}
		if d, err := source.Apply(variant.Variant{Language: code}); err == nil { // else the check has reported it
			for _, warning := range stage.FontWarnings(d) {
				e.report("%s: warning: %s", source.Path, warning)
			}
		}
	}
}

// printer returns what prints each finding as it comes, or nil if they are for people.
func (c *checkCommand) printer(w io.Writer, checker *check.Checker) func(*check.Finding) error {
	if !c.JSON {
		return nil
	}
	encoder := jsonLines(w)
	return func(f *check.Finding) error {
		line := findingLine{
			File: checker.Source().Path, Type: f.Type.Name, ShotID: f.ShotID, Frames: f.Frames(), WorstFrame: f.Frame,
			Amount: f.Type.Unit.RoundUp(f.Amount), Unit: f.Type.Unit, Message: f.Message(),
			BindingID: f.BindingID, OtherBindingID: f.OtherBindingID, ItemID: f.ItemID,
			Cast: f.Variant.Cast, Mirrored: f.Variant.Mirrored, Language: checker.Language(f.Variant),
		}
		if len(f.Ranges) > 1 {
			line.Ranges = f.Ranges
		}
		return encoder.Encode(line)
	}
}

func printFaults(w io.Writer, checker *check.Checker, result *check.Result) error {
	for _, f := range result.Faults {
		text := fmt.Sprintf("%s: %s: %s [%s]\n", checker.Source().Path, f.Place(), f.Message(), f.Worst.Type.Name)
		if f.When != "" && !f.Worst.Type.IsOfLine() {
			text += fmt.Sprintf("    see frame %d: %s\n", f.Worst.Frame, f.Worst.Variant.Describe(checker.Source().Project))
		}
		if _, err := io.WriteString(w, text); err != nil {
			return err
		}
	}
	return nil
}

// reportResult says on standard error how a sequence did, and returns its status.
func reportResult(e *env, path string, result *check.Result) exitStatus {
	status := statusDone
	if len(result.Faults) > 0 {
		status = statusRefused
	}
	for _, failure := range result.Failures {
		err := fmt.Errorf("%s: %w", path, failure)
		if errors.As(failure, new(check.InvalidError)) || errors.As(failure, new(*variant.LanguageError)) {
			err = refusal{err}
		}
		status = max(status, e.status(err))
	}
	for _, w := range result.StaleWaivers {
		e.report("%s: the waiver %q matches no finding, and can be deleted", path, w.ID)
	}
	e.report("%s: %s", path, result.Summary())
	return exitStatus(status)
}
