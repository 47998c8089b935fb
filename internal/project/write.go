package project

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"slices"

	"github.com/tailscale/hujson"

	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/input"
)

// Create writes a project with no characters. It refuses to replace a file.
func Create(path string) (*Project, error) {
	text := fmt.Sprintf("{\n  \"format\": %q,\n  \"version\": %d,\n  \"characters\": []\n}\n", Format, Version)
	err := atomicfile.WriteIf(path, writing([]byte(text)), func() error {
		if _, err := os.Lstat(path); err == nil {
			return errors.New("there is a project there already")
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return Open(path)
}

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Edit changes the project as its file holds it now, so that it undoes nobody's work. Only the members that differ are
// written again: comments, layout and unknown members stay. It writes nothing if the file or the result has a fault.
// The change may write to all of the project that it is given. A character keeps its Line.
func Edit(path string, change func(*Project) error) (*Project, error) {
	f, err := readFile(path)
	if err != nil {
		return nil, err
	}
	old, err := f.project()
	if err != nil {
		return nil, err
	}
	p, _ := f.project()
	if err := change(p); err != nil || reflect.DeepEqual(old, p) {
		return old, err
	}
	root, _ := f.root.Value.(*hujson.Object)
	update(root, old, p)
	data := f.root.Pack()
	if f.crlf {
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	}
	written, err := parse(path, data)
	if err == nil {
		p, err = written.project()
	}
	if fault := (*input.Error)(nil); errors.As(err, &fault) {
		return nil, errors.New(fault.Cause) // its line is that of a file that nobody has seen
	} else if err != nil {
		return nil, err
	}
	return p, atomicfile.Write(path, writing(data))
}

func update(root *hujson.Object, old, p *Project) {
	characterID := func(c Character) string { return c.ID }
	updateList(root, "characters", old.Characters, p.Characters, characterID, updateCharacter)
	updateList(root, "events", old.Events, p.Events, func(e Event) string { return e.Name }, updateEvent)
	updateNames(root, "entities", old.Entities, p.Entities)
	updateNames(root, "properties", old.Properties, p.Properties)
	updateNames(root, "languages", old.Languages, p.Languages)
}

func updateCharacter(v *hujson.Value, old, c Character) {
	object := objectIn(v)
	updateText(object, "characterId", old.ID, c.ID)
	updateText(object, "displayName", old.DisplayName, c.DisplayName)
	updateText(object, "entityId", old.EntityID, c.EntityID)
	updateText(object, "model", old.Model, c.Model)
	if c.Scale != old.Scale && (c.Scale == 1 || c.Scale == 0) {
		set(object, "scale", nil)
	} else if c.Scale != old.Scale {
		set(object, "scale", hujson.Float(c.Scale))
	}
	updateNames(object, "hiddenNodes", old.HiddenNodes, c.HiddenNodes)
	var joints, clips []pair
	for _, joint := range c.Joints {
		joints = append(joints, pair{joint.Role, joint.Node})
	}
	for _, name := range slices.Sorted(maps.Keys(c.Clips)) {
		clips = append(clips, pair{name, c.Clips[name]})
	}
	if !slices.Equal(old.Joints, c.Joints) {
		updatePairs(object, "joints", joints)
	}
	if !maps.Equal(old.Clips, c.Clips) {
		updatePairs(object, "clips", clips)
	}
}

func updateEvent(v *hujson.Value, old, e Event) {
	object := objectIn(v)
	updateText(object, "name", old.Name, e.Name)
	var parameters []pair
	for _, parameter := range e.Parameters {
		parameters = append(parameters, pair{parameter.Name, parameter.Type.String()})
	}
	if !slices.Equal(old.Parameters, e.Parameters) {
		updatePairs(object, "parameters", parameters)
	}
}
