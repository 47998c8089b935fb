package link

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"cueline/doc"
	"cueline/engine/bake"
	"cueline/internal/audio"
	"cueline/internal/character/builtin"
	"cueline/internal/gltf/asset"
	"cueline/internal/model/refs"
)

// file is something that may be served: a name within a folder, or with no folder a built-in model.
type file struct {
	folder, name string
	// confined says that it may not lead out of the folder, as a model's buffers and textures may not.
	confined bool
	// data holds a file that the export made.
	data []byte
}

func (f file) path() string { return filepath.Join(f.folder, f.name) }

// sequenceFiles is the models and sounds of a sequence.
type sequenceFiles struct {
	// addresses goes by the names that the sequence gives them, files by their paths under the link, and stamps by those on the disk.
	addresses map[string]string
	files     map[string]file
	stamps    map[string]string
}

// filesOf returns the models and sounds that d names. Only what reads
// as a model or a sound is among them, so that a sequence from someone else cannot have any other file served.
func (s *Server) filesOf(d *doc.Document, sequencePath string) *sequenceFiles {
	n := &sequenceFiles{map[string]string{}, map[string]file{}, map[string]string{}}
	seen := map[string]bool{"": true}
	for ref := range refs.All(d, refs.Files) {
		if seen[ref.To] {
			continue
		}
		seen[ref.To] = true
		group := s.groupOf(ref, sequencePath)
		maps.Copy(n.stamps, group.stamps)
		if group.files == nil {
			continue
		}
		// The address changes with the files, so a client may keep what it has fetched.
		version := sha256.New()
		for _, f := range group.files {
			_, _ = io.WriteString(version, cmp.Or(group.stamps[f.path()], f.name)) // a built-in model has no stamp
		}
		folder := fmt.Sprintf("files/%x/", version.Sum(nil)[:8])
		for _, f := range group.files {
			n.files["/"+folder+filepath.ToSlash(f.name)] = f
		}
		n.addresses[ref.To] = folder + url.PathEscape(group.files[0].name)
	}
	return n
}

// withClipFiles returns the addresses and the files of an export: those of the sequence, and the clip files that it made.
func (n *sequenceFiles) withClipFiles(export *bake.Result) (addresses map[string]string, files map[string]file) {
	addresses, files = maps.Clone(n.addresses), maps.Clone(n.files)
	for name, address := range n.addresses {
		addresses[export.FileNames[name]] = address // the export's own name for the file
	}
	for _, clips := range export.ClipFiles {
		version := sha256.Sum256(clips.Data)
		folder := fmt.Sprintf("files/%x/", version[:8])
		addresses[clips.Name] = folder + url.PathEscape(clips.Name)
		files["/"+folder+clips.Name] = file{name: clips.Name, data: clips.Data}
	}
	return addresses, files
}

// Outdated reports whether a model or a sound of the last call of Publish has changed, come or gone since.
func (s *Server) Outdated() bool {
	s.lock.Lock()
	watched := s.watched
	s.lock.Unlock()
	return watched != nil && changed(watched.stamps)
}

func changed(stamps map[string]string) bool {
	for path, was := range stamps {
		if stamp(path) != was {
			return true
		}
	}
	return false
}

func stamp(path string) string {
	if info, err := os.Stat(path); err == nil {
		return fmt.Sprint(path, info.Size(), info.ModTime().UnixNano())
	}
	return path
}

// fileGroup is the file that a reference names, then those that it needs.
type fileGroup struct {
	// files is nil if it is no model or sound.
	files []file
	// stamps also has the files that are missing or not served, since they may yet be fixed.
	stamps map[string]string
}

func (s *Server) groupOf(ref refs.Ref, sequencePath string) fileGroup {
	if _, err := builtin.GLB(ref.To); err == nil {
		return fileGroup{files: []file{{name: ref.To}}}
	}
	path, err := refs.Locate(filepath.Dir(sequencePath), ref.To)
	if err != nil {
		return fileGroup{}
	}
	named := file{folder: filepath.Dir(path), name: filepath.Base(path)}
	if ref.Role != refs.Sound {
		return s.models.group(named)
	}
	group := fileGroup{stamps: map[string]string{named.path(): stamp(named.path())}}
	if _, err := audio.Seconds(s.ctx, path); err == nil {
		group.files = []file{named}
	}
	return group
}

// modelFiles remembers which files make up each model, since finding out means reading it.
type modelFiles struct {
	lock  sync.Mutex
	known map[string]fileGroup
}

func (m *modelFiles) group(named file) fileGroup {
	path := named.path()
	m.lock.Lock()
	defer m.lock.Unlock()
	if known, found := m.known[path]; found && !changed(known.stamps) {
		return known
	}
	now := fileGroup{stamps: map[string]string{path: stamp(path)}}
	if model, err := asset.Load(path); err == nil {
		for _, companion := range model.Companions() {
			now.stamps[companion] = stamp(companion)
		}
		now.files = []file{named}
		for _, name := range model.UsedCompanions() {
			used := file{folder: named.folder, name: filepath.Clean(name), confined: true}
			now.files = append(now.files, used)
			if now.stamps[used.path()] == "" {
				now.stamps[used.path()] = stamp(used.path())
			}
		}
	}
	if m.known == nil {
		m.known = map[string]fileGroup{}
	}
	m.known[path] = now
	return now
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	var f file
	if export := s.now().export; export != nil {
		f = export.files[r.URL.Path]
	}
	w.Header().Set("Content-Type", "application/octet-stream") // so that no browser takes a file for a page
	if f.data != nil {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(f.data))
		return
	}
	if f.folder == "" && strings.HasPrefix(f.name, builtin.Prefix) {
		data, _ := builtin.GLB(f.name) // it was made once already
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
		return
	}
	opened, err := f.open()
	if err != nil {
		http.Error(w, "The sequence names no such file.", http.StatusNotFound)
		return
	}
	defer func() { _ = opened.Close() }()
	http.ServeContent(w, r, "", time.Time{}, opened)
}

func (f file) open() (*os.File, error) {
	path := f.path()
	if info, err := os.Stat(path); f.name == "" || err != nil || !info.Mode().IsRegular() {
		return nil, os.ErrNotExist
	}
	if f.confined {
		return os.OpenInRoot(f.folder, f.name)
	}
	return os.Open(path)
}
