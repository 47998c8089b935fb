// Package report writes what the check has found as one static HTML page, with its pictures inside it.
package report

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"html/template"
	"image/png"
	"io"
	"strings"

	"cueline/doc"
	"cueline/internal/check"
	"cueline/internal/model/fields"
	"cueline/internal/sys/parallel"
)

// FileName is the page's name in the report's folder.
const FileName = "index.html"

//go:embed report.html
var pageText string

var page = template.Must(template.New(FileName).Parse(pageText))

// Report is the page in the making. The zero Report is empty.
type Report struct{ Sequences []Sequence }

// Sequence is the part of the page about one file.
type Sequence struct {
	Path, Summary         string
	Errors                []string
	Faults                []Fault
	Waivers, StaleWaivers []doc.Waiver
}

// Fault is what the page says of one.
type Fault struct {
	*check.Fault
	// Variant describes the worst one, and is empty for a sequence with no others.
	Variant  string
	Pictures []Picture
	Fixes    []string
	// Waiver is the JSON that would accept it.
	Waiver string
}

// Picture is a frame with a fault marked.
type Picture struct {
	Caption string
	Source  template.URL
}

// AddError adds a file that could not be checked.
func (r *Report) AddError(path string, err error) {
	r.Sequences = append(r.Sequences, Sequence{Path: path, Summary: "not checked", Errors: []string{err.Error()}})
}

// Add adds a checked sequence. It draws the pictures and tries the fixes, and reports its progress to the context.
func (r *Report) Add(ctx context.Context, c *check.Checker, result *check.Result) error {
	s := Sequence{
		Path: c.Source().Path, Summary: result.Summary(), Faults: make([]Fault, len(result.Faults)),
		Waivers: result.Waivers, StaleWaivers: result.StaleWaivers,
	}
	for _, failure := range result.Failures {
		s.Errors = append(s.Errors, failure.Error())
	}
	err := parallel.Try(ctx, len(s.Faults), func(i int) (err error) {
		s.Faults[i], err = describe(ctx, c, result.Faults[i])
		return err
	})
	if err == nil {
		r.Sequences = append(r.Sequences, s)
	}
	return err
}

func describe(ctx context.Context, c *check.Checker, fault *check.Fault) (Fault, error) {
	f, worst := Fault{Fault: fault, Waiver: waiverJSON(c.Waiver(fault))}, &fault.Worst
	if fault.When != "" || !worst.Variant.IsAuthored() {
		f.Variant = worst.Variant.Describe(c.Source().Project)
	}
	// A variant whose lines cannot be read still has a stage to show, though no fix can be tried on it.
	scene, err := c.Source().Scene(worst.Variant)
	if err != nil {
		staging := worst.Variant
		staging.Language = ""
		if scene, err = c.Source().Scene(staging); err != nil {
			return f, err
		}
	}
	for _, view := range viewsOf(scene, worst) {
		var file bytes.Buffer
		if err := png.Encode(&file, view.image); err != nil {
			return f, err
		}
		source := template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes()))
		f.Pictures = append(f.Pictures, Picture{view.caption, source})
	}
	fixes, _ := c.Fixes(parallel.Quiet(ctx), worst)
	for _, fix := range fixes {
		f.Fixes = append(f.Fixes, fix.Label)
	}
	return f, ctx.Err()
}

func waiverJSON(w doc.Waiver) string {
	members := []string{fields.Quote(fields.Waiver.IDMember) + ": " + fields.Quote(w.ID)}
	for _, f := range fields.Waiver.Fields {
		if f.Always || !f.Equal(&w, &fields.Waiver.Blank) {
			members = append(members, fields.Quote(f.Name)+": "+f.Show(&w).JSON)
		}
	}
	return "{" + strings.Join(members, ", ") + "}"
}

// Write writes the page.
func (r *Report) Write(w io.Writer) error { return page.Execute(w, r) }
