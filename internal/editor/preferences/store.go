// Package preferences keeps the editor's settings in a JSON file. Its Store has the methods of fyne.Preferences.
// Fyne's own store empties the file to write it, overwrites one that it cannot read, and panics on a list of mixed types.
package preferences

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
)

type values = map[string]json.RawMessage

// Store writes each change at once, into what the file holds then, so that editors that run together keep each other's changes.
type Store struct {
	path string

	mutex  sync.Mutex
	values values
	// unsaved holds the changes that the file lacks. A nil value is one that was removed.
	unsaved   values
	listeners []func()
	problems  []string
	report    func(problem string)
}

// Open reads a file, which need not exist. Whatever is wrong with it, the store works, and OnProblem tells.
func Open(path string) *Store {
	s := &Store{path: path, values: values{}, unsaved: values{}}
	s.Reload()
	return s
}

// Path returns that of the file.
func (s *Store) Path() string { return s.path }

// Reload takes in what other editors have saved.
func (s *Store) Reload() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.synchronise(nil)
}

// OnProblem has report called once for each problem, past or future. It must not use the store.
func (s *Store) OnProblem(report func(problem string)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.report = report
	for _, problem := range s.problems {
		report(problem)
	}
}

func (s *Store) complain(format string, args ...any) {
	problem := fmt.Sprintf(format, args...)
	if slices.Contains(s.problems, problem) {
		return
	}
	s.problems = append(s.problems, problem)
	if s.report != nil {
		s.report(problem)
	}
}

// synchronise reads the file, and writes it if that lacks any changes. A file that is damaged, or
// that has the given fault, is set aside first; one that cannot be is never written.
func (s *Store) synchronise(fault error) {
	defer lock(s.path)()
	saved, err := read(s.path)
	if err != nil {
		fault, saved = err, s.values
	}
	s.values = saved
	maps.Copy(s.values, s.unsaved)
	maps.DeleteFunc(s.values, func(_ string, value json.RawMessage) bool { return value == nil })
	if fault != nil {
		kept, err := setAside(s.path)
		if err != nil {
			s.complain("%v.\nThe file is left as it is, so changes to preferences last only until you quit.", fault)
			return
		}
		s.complain("%v.\nThe file is kept as %s. What could not be read has its default.", fault, kept)
		maps.Copy(s.unsaved, s.values)
	}
	if len(s.unsaved) == 0 {
		return
	}
	if err := write(s.path, s.values); err != nil {
		s.complain("%v.\nChanges to preferences last only until you quit.", err)
		return
	}
	clear(s.unsaved)
}

// get returns a value of some kind, such as "a number". Only its reader knows that kind, so a wrong one is found here.
func get[T value](s *Store, key, kind string, fallback T) T {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var found *T
	text := s.values[key]
	if text != nil && json.Unmarshal(text, &found) != nil {
		s.unsaved[key] = nil
		s.synchronise(fmt.Errorf("%s: %q must be %s", s.path, key, kind))
		return fallback
	}
	if found == nil {
		return fallback
	}
	return *found
}

func set[T value](s *Store, key string, to T) {
	// JSON has no NaN or infinity. Those leave no text, and so bring the default back.
	text, _ := json.Marshal(to)
	s.change(key, text)
}

func (s *Store) change(key string, to json.RawMessage) {
	s.mutex.Lock()
	same := bytes.Equal(s.values[key], to)
	if !same {
		s.unsaved[key] = to
		s.synchronise(nil)
	}
	s.mutex.Unlock()
	if !same {
		for _, changed := range s.ChangeListeners() {
			changed()
		}
	}
}

// RemoveValue brings a value's default back.
func (s *Store) RemoveValue(key string) { s.change(key, nil) }

// AddChangeListener has a function called after each change.
func (s *Store) AddChangeListener(changed func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.listeners = append(s.listeners, changed)
}

// ChangeListeners returns those that were added.
func (s *Store) ChangeListeners() []func() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.listeners)
}
