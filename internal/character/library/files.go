package library

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/gltf/asset"
	"cueline/internal/model/refs"
	"cueline/internal/sys/filewatch"
)

// Resolve returns the path of the model that a sequence names, or the name itself for one that is built in.
func Resolve(sequencePath, name string) (string, error) {
	if strings.HasPrefix(name, builtin.Prefix) {
		return name, nil
	}
	return refs.Locate(filepath.Dir(sequencePath), name)
}

// Open loads the model at a path that Resolve gave.
func Open(path string) (*character.Model, error) {
	loaded := load(path)
	return loaded.model, loaded.err
}

// result is what a path held when its files looked as the stamps say.
type result struct {
	model  *character.Model
	err    error
	stamps []stamp
}

// load stamps each file before it is read, so that a change during the reading is seen afterwards.
func load(path string) (r result) {
	if strings.HasPrefix(path, builtin.Prefix) {
		var data []byte
		data, r.err = builtin.GLB(path)
		if r.err == nil {
			r.model, r.err = Read(data)
		}
		return r
	}
	r.stamps = []stamp{stampOf(path)}
	file, err := asset.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = ErrMissing
	}
	r.err = err
	if err != nil {
		return r
	}
	for _, companion := range file.Companions() {
		r.stamps = append(r.stamps, stampOf(companion))
	}
	r.model, r.err = convert(file)
	return r
}

func (r *result) stale() bool { return slices.ContainsFunc(r.stamps, stamp.changed) }

// stamp is how a file looked. It has no info for one that was not there.
type stamp struct {
	path string
	info fs.FileInfo
}

func stampOf(path string) stamp {
	info, _ := os.Stat(path) // the reading reports what is wrong
	return stamp{path, info}
}

func (s stamp) changed() bool { return !filewatch.Unchanged(s.info, stampOf(s.path).info) }
