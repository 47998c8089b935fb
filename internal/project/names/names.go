// Package names checks the events, entities and properties of a sequence against those that its project lists.
package names

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/model/kinds"
	"cueline/internal/model/quickfix"
	"cueline/internal/project"
)

// Finding is a warning, with the ways to fix it.
type Finding struct {
	engine.Issue
	Fixes []quickfix.Fix
}

type checker struct {
	doc      *doc.Document
	findings []Finding
}

// Check returns a finding for each name that the project, which may be nil, does not know.
func Check(d *doc.Document, p *project.Project) []Finding {
	if p == nil {
		return nil
	}
	c := checker{doc: d}
	if p.Entities != nil {
		c.entities(newList(Entities(p)))
	}
	if p.Properties != nil {
		c.properties(newList(p.Properties))
	}
	if p.Events != nil {
		c.events(p)
	}
	return c.findings
}

// Entities lists the project's entities and patterns, and those of its characters. The project may be nil.
func Entities(p *project.Project) []string {
	if p == nil {
		return nil
	}
	entities := slices.Clone(p.Entities)
	for _, c := range p.Characters {
		if c.EntityID != "" && !slices.Contains(entities, c.EntityID) {
			entities = append(entities, c.EntityID)
		}
	}
	return entities
}

// Properties lists the project's own properties and patterns. The project may be nil.
func Properties(p *project.Project) []string {
	if p == nil {
		return nil
	}
	return p.Properties
}

// Dismisses reports whether an issue of validation takes a path for a misspelling though the project, which may be nil, lists it.
// A pattern does not count, since it matches a typo as well.
func Dismisses(p *project.Project, d *doc.Document, issue engine.Issue) bool {
	return issue.Type == engine.MisspelledPropertyPath && slices.Contains(Properties(p), d.Tracks[issue.Place.Index].Path)
}

func (c *checker) add(subject engine.Issue, t engine.IssueType, message string, fixes ...quickfix.Fix) {
	subject.Type, subject.Message, subject.SequenceID = t, message, c.doc.ID
	c.findings = append(c.findings, Finding{subject, fixes})
}

type renaming func(d *doc.Document, to string) (*doc.Document, error)

// unknown adds a finding about a name, and offers the nearest one if there is any.
func (c *checker) unknown(subject engine.Issue, t engine.IssueType, sentence, nearest string, rename renaming, others ...quickfix.Fix) {
	if nearest == "" {
		c.add(subject, t, fmt.Sprintf("%s Correct it, or add it to %s.", sentence, project.FileName), others...)
		return
	}
	fix := quickfix.Fix{Label: "Change it to " + nearest, Apply: func(d *doc.Document) (*doc.Document, error) { return rename(d, nearest) }}
	c.add(subject, t, fmt.Sprintf("%s Did you mean %q?", sentence, nearest), append([]quickfix.Fix{fix}, others...)...)
}

func (c *checker) entities(known *list) {
	for i, b := range c.doc.Bindings {
		if b.Kind == doc.BindingGlobal || b.Kind == doc.BindingSpawnable || b.EntityID == "" || known.has(b.EntityID) {
			continue
		}
		subject := engine.Issue{BindingID: b.ID, Place: engine.Place{Part: engine.PartBinding, Index: i}}
		sentence := fmt.Sprintf("The project has no entity %.200q, which binding %.200q drives.", b.EntityID, b.ID)
		nearest := known.nearest(b.EntityID)
		c.unknown(subject, engine.UnknownEntity, sentence, nearest, func(d *doc.Document, to string) (*doc.Document, error) {
			b.EntityID = to
			return edit.UpdateBinding(d, i, b)
		})
	}
}

// exportedPaths are those that only an export has.
var exportedPaths = newList([]string{"Clip.*"})

func (c *checker) properties(known *list) {
	for i, t := range c.doc.Tracks {
		kind := kinds.Of(t)
		isOwn := kind == kinds.Other || kind == kinds.OtherColour
		if !isOwn || t.Path == "" || known.has(t.Path) || exportedPaths.has(t.Path) {
			continue
		}
		nearest := known.nearest(t.Path)
		if nearest == "" && kinds.NearestPath(t.Path) != "" {
			continue // validation has named the built-in path that it misspells
		}
		subject := engine.Issue{TrackID: t.ID, BindingID: t.BindingID, Place: engine.Place{Part: engine.PartTrack, Index: i}}
		sentence := fmt.Sprintf("The project has no property %.200q, which track %.200q drives.", t.Path, t.Label())
		c.unknown(subject, engine.UnknownProperty, sentence, nearest, func(d *doc.Document, to string) (*doc.Document, error) {
			renamed := *t
			renamed.Path = to
			return edit.UpdateTrack(d, i, renamed)
		})
	}
}
