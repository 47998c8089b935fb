package workspace

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"cueline/assets"
	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/model/refs"
	"cueline/internal/project"
	"cueline/internal/sys/atomicfile"
)

// exampleProject is the project of a built-in example that has no file yet. It is in a temporary folder,
// where it is read and edited like any other, until the first save takes it along.
type exampleProject struct {
	original fs.FS
	folder   string
	remove   func()
}

// unpackExample replaces the example's project with that of a document, if it has no file and is or was an example with one.
func (w *Workspace) unpackExample(d *doc.Document, path string) {
	w.reportExample(w.tryUnpackExample(d, path))
}

func (w *Workspace) reportExample(err error) {
	if err != nil {
		w.host.Post(func() { w.host.Notify(Notice{Kind: Failure, Title: "Cannot open the example's project", Cause: err}) })
	}
}

func (w *Workspace) tryUnpackExample(d *doc.Document, path string) error {
	w.dropExample()
	if path != "" {
		return nil
	}
	files := assets.ExampleProject(d.ID)
	if files == nil {
		return nil
	}
	folder, remove, err := atomicfile.TempDir("", "cueline-example-")
	if err == nil {
		w.example = &exampleProject{files, folder, remove}
		err = os.CopyFS(folder, files)
	}
	if err != nil {
		w.dropExample()
	}
	return err
}

func (w *Workspace) dropExample() {
	if w.example != nil {
		w.example.remove()
		w.example = nil
	}
}

// ProjectAnchor returns the path from which the document's project is found: Path, unless it is an example with no file yet.
func (w *Workspace) ProjectAnchor() string {
	if w.example != nil {
		return filepath.Join(w.example.folder, "example.json")
	}
	return w.file.path
}

// edited reports whether the user has changed the roster or a translation. The project may be nil.
func (x *exampleProject) edited() bool {
	return x != nil && !maps.Equal(contents(x.original), contents(os.DirFS(x.folder)))
}

func contents(files fs.FS) map[string]string {
	texts := map[string]string{}
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := fs.ReadFile(files, name); err == nil { // what cannot be read cannot be saved either
			texts[name] = string(data)
		}
		return nil
	})
	return texts
}

// saveBeside gives the project to a sequence that has been saved. The note is for the user.
func (x *exampleProject) saveBeside(sequencePath string) (copied bool, note string, err error) {
	if copied, note, err = project.CopyBeside(sequencePath, os.DirFS(x.folder)); !copied {
		return false, note, err
	}
	_, err = project.Edit(project.Locate(sequencePath), func(p *project.Project) error {
		for i := range p.Characters {
			c := &p.Characters[i]
			if file, err := refs.Locate(x.folder, c.Model); err == nil && !strings.HasPrefix(c.Model, builtin.Prefix) {
				c.Model = refs.FileName(p.Path, file)
			}
		}
		return nil
	})
	return true, note, err
}
