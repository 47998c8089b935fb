// Package project reads and writes cueline.project.json: the roster of characters, and the names that a game knows.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/model/refs"
	"cueline/internal/sys/input"
)

// The file's name, format and latest version.
const (
	FileName = "cueline.project.json"
	Format   = "cueline.project"
	Version  = 1
)

// Project is what a project file holds. It is not changed once it is shared.
type Project struct {
	// Path is the file's absolute path.
	Path       string
	Characters []Character
	// Events, Entities and Properties are nil where the file does not give them, which allows any name.
	Events               []Event
	Entities, Properties []string
	// Languages starts with the one that the sequences are written in.
	Languages []string
	// Thresholds replaces the limits of checks, by the type of finding.
	Thresholds map[string]float64
	// Unknown names the members that this version ignores.
	Unknown []*input.Error
}

// Character is one who can play a rebindable binding.
type Character struct {
	// With no DisplayName it goes by its ID, and with no EntityID a binding keeps its own.
	ID, DisplayName, EntityID string
	// Model is named from the project's folder, with forward slashes.
	Model string
	// Scale multiplies the binding's; 0 represents 1.
	Scale       float64
	HiddenNodes []string
	Joints      []doc.JointRole
	// Clips gives the model's own animation for the name that a sequence uses.
	Clips map[string]string
	// Line is where the file has the character, or 0.
	Line int
}

// Event is an event that the game handles.
type Event struct {
	Name       string
	Parameters []Parameter
}

// Parameter is one parameter of an event.
type Parameter struct {
	Name string
	Type doc.ValueType
}

// ParameterTypes lists the types that a parameter may have.
func ParameterTypes() []doc.ValueType {
	return []doc.ValueType{doc.TypeFloat, doc.TypeBool, doc.TypeString, doc.TypeName}
}

// Locate returns the path of the nearest project file in or above a sequence's folder, or nothing.
func Locate(sequencePath string) string {
	for _, path := range Candidates(sequencePath) {
		if _, err := os.Lstat(path); err == nil {
			return path
		}
	}
	return ""
}

// Candidates lists where the project file of a sequence may be, nearest first.
func Candidates(sequencePath string) (paths []string) {
	folder, err := filepath.Abs(filepath.Dir(sequencePath))
	if err != nil || sequencePath == "" {
		return nil
	}
	for {
		paths = append(paths, filepath.Join(folder, FileName))
		if folder == filepath.Dir(folder) {
			return paths
		}
		folder = filepath.Dir(folder)
	}
}

// Find reads the project of a sequence. It returns nil and no error where there is none, as for a sequence with no path.
func Find(sequencePath string) (*Project, error) {
	if path := Locate(sequencePath); path != "" {
		return Open(path)
	}
	return nil, nil
}

// Character returns the character with an id, or nil. The project may be nil.
func (p *Project) Character(id string) *Character {
	if p != nil {
		if i := slices.IndexFunc(p.Characters, func(c Character) bool { return c.ID == id }); i >= 0 {
			return &p.Characters[i]
		}
	}
	return nil
}

// CharacterIDs lists the roster in order. The project may be nil.
func (p *Project) CharacterIDs() (ids []string) {
	if p != nil {
		for i := range p.Characters {
			ids = append(ids, p.Characters[i].ID)
		}
	}
	return ids
}

// Translated lists the languages but that of the sequences. The project may be nil.
func (p *Project) Translated() []string {
	if p == nil || len(p.Languages) == 0 {
		return nil
	}
	return p.Languages[1:]
}

// Name returns what people call the character.
func (c *Character) Name() string {
	if c.DisplayName != "" {
		return c.DisplayName
	}
	return c.ID
}

// ModelFrom returns the name by which the sequence at a path finds a character's model.
func (p *Project) ModelFrom(sequencePath string, c *Character) string {
	file, err := refs.Locate(filepath.Dir(p.Path), c.Model)
	if err != nil || strings.HasPrefix(c.Model, builtin.Prefix) || filepath.IsAbs(c.Model) {
		return c.Model // whoever loads it reports a name that is refused
	}
	if folder, err := filepath.Abs(filepath.Dir(sequencePath)); err == nil {
		if relative, err := filepath.Rel(folder, file); err == nil {
			file = relative
		}
	}
	return filepath.ToSlash(file)
}

// Warnings lists what does not stop the project from being used: unknown members, and models that are not there.
func (p *Project) Warnings() []*input.Error {
	warnings := slices.Clone(p.Unknown)
	for i := range p.Characters {
		if c := &p.Characters[i]; !strings.HasPrefix(c.Model, builtin.Prefix) {
			file, err := refs.Locate(filepath.Dir(p.Path), c.Model)
			if err == nil {
				_, err = os.Stat(file)
			}
			if errors.Is(err, fs.ErrNotExist) {
				warnings = append(warnings, p.ModelError(c, fmt.Errorf("%s: is missing", c.Model)))
			}
		}
	}
	return warnings
}

// ModelError places the reason why a character's model cannot be used.
func (p *Project) ModelError(c *Character, err error) *input.Error {
	return &input.Error{Path: p.Path, Line: c.Line, Cause: fmt.Sprintf("the model of %q cannot be used: %v", c.ID, err)}
}
