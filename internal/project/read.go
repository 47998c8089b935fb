package project

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/tailscale/hujson"

	"cueline/doc"
	"cueline/internal/character/humanoid"
	"cueline/internal/sys/spelling"
)

// Open reads a project file. A fault in it is an *input.Error.
func Open(path string) (*Project, error) {
	f, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return f.project()
}

var (
	projectMembers   = strings.Fields("format version characters events entities properties languages thresholds")
	characterMembers = strings.Fields("characterId displayName entityId model scale hiddenNodes joints clips")
	eventMembers     = strings.Fields("name parameters")
)

func (f *file) project() (*Project, error) {
	path, err := filepath.Abs(f.path)
	if err != nil {
		return nil, err
	}
	r, p, root := &reader{file: f}, &Project{Path: path}, member{"the file", &f.root}
	r.entries(root, r.header) // first, since another format or version explains every other fault
	r.object(root, projectMembers, func(m member) {
		lines := map[string]int{}
		switch m.name {
		case "characters":
			p.Characters = list(r, m, func(m member) Character { return r.character(m, lines) })
		case "events":
			p.Events = list(r, m, func(m member) Event { return r.event(m, lines) })
		case "entities":
			p.Entities = list(r, m, r.name)
		case "properties":
			p.Properties = list(r, m, r.name)
		case "languages":
			p.Languages = list(r, m, func(m member) string { return r.language(m, lines) })
		case "thresholds":
			p.Thresholds = map[string]float64{}
			r.entries(m, func(m member) { p.Thresholds[m.name] = r.threshold(m) })
		}
	})
	if r.err != nil {
		return nil, r.err
	}
	p.Unknown = r.unknown
	return p, nil
}

func (r *reader) header(m member) {
	switch m.name {
	case "format":
		if format := r.text(m); format != Format {
			r.fail(m, "the format is %.80q, and not %q", format, Format)
		}
	case "version":
		if version := r.number(m); version > Version {
			r.fail(m, "the file is of version %g, and this Cueline reads up to %d; use a newer Cueline", version, Version)
		} else if version != Version {
			r.fail(m, "there is no version %g; write %d", version, Version)
		}
	}
}

func (r *reader) character(at member, lines map[string]int) Character {
	c := Character{Line: r.line(at.Value), Scale: 1}
	r.object(at, characterMembers, func(m member) {
		switch m.name {
		case "characterId":
			c.ID = r.name(m)
			r.once(m, "character", c.ID, lines)
		case "displayName":
			c.DisplayName = r.text(m)
		case "entityId":
			c.EntityID = r.text(m)
		case "model":
			c.Model = r.modelPath(m)
		case "scale":
			c.Scale = r.number(m)
			if err := CheckScale(c.Scale); err != nil {
				r.fail(m, "%v", err)
			}
		case "hiddenNodes":
			c.HiddenNodes = append(c.HiddenNodes, list(r, m, r.name)...)
		case "joints":
			r.entries(m, func(m member) { c.Joints = doc.WithJointRole(c.Joints, r.role(m), doc.Some(r.text(m))) })
		case "clips":
			c.Clips = map[string]string{}
			r.entries(m, func(m member) { c.Clips[m.name] = r.name(m) })
		}
	})
	if c.ID == "" {
		r.fail(at, `a character has no "characterId"`)
	} else if c.Model == "" {
		r.fail(at, `the character %.80q has no "model"`, c.ID)
	}
	return c
}

// CheckScale returns why a character cannot have a scale, or nil.
func CheckScale(scale float64) error {
	const least, most = 0.0001, 10000.0
	if scale >= least && scale <= most {
		return nil
	}
	return fmt.Errorf("the scale is %g; keep it from %g to %g", scale, least, most)
}

func (r *reader) modelPath(m member) string {
	path := r.text(m)
	if strings.ContainsFunc(path, unicode.IsControl) {
		literal, _ := m.Value.Value.(hujson.Literal)
		r.fail(m, "the model %.120s has a backslash that JSON reads as an escape; %s", []byte(literal), backslashAdvice)
	}
	return strings.ReplaceAll(path, `\`, "/")
}

func (r *reader) role(m member) string {
	name := strings.TrimPrefix(m.name, humanoid.Prefix)
	if _, known := humanoid.Named(name); known {
		return name
	}
	if nearest := spelling.Nearest(name, humanoid.Names()); nearest != "" {
		r.fail(m, "%.80q is no role; did you mean %q?", m.name, nearest)
	}
	r.fail(m, "%.80q is no role; those are named as head, leftHand and rightGrip are", m.name)
	return name
}

func (r *reader) event(at member, lines map[string]int) (e Event) {
	r.object(at, eventMembers, func(m member) {
		if m.name == "name" {
			e.Name = r.name(m)
			r.once(m, "event", e.Name, lines)
			return
		}
		r.entries(m, func(m member) { e.Parameters = append(e.Parameters, Parameter{m.name, r.parameterType(m)}) })
	})
	if e.Name == "" {
		r.fail(at, `an event has no "name"`)
	}
	return e
}

func (r *reader) parameterType(m member) doc.ValueType {
	name := r.text(m)
	t, known := ParameterType(name)
	if !known {
		r.fail(m, "the parameter %.80q has the type %.80q; choose one of %v", m.name, name, ParameterTypes())
	}
	return t
}

// ParameterType returns the one of ParameterTypes that has a name, in any case.
func ParameterType(name string) (t doc.ValueType, known bool) {
	for _, t := range ParameterTypes() {
		if strings.EqualFold(name, t.String()) {
			return t, true
		}
	}
	return doc.Untyped, false
}

// A code names a file and a folder.
var languageCode = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_@-]{0,34}$`)

func (r *reader) language(m member, lines map[string]int) string {
	code := r.text(m)
	if !languageCode.MatchString(code) {
		r.fail(m, "%.80q is no language code; those are written as fr and pt-BR are", code)
	}
	r.once(m, "language", code, lines)
	return code
}

func (r *reader) threshold(m member) float64 {
	n := r.number(m)
	if n < 0 {
		r.fail(m, "the threshold of %.80q is %g; make it 0 or more", m.name, n)
	}
	return n
}
