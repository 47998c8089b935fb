// Package manual turns the manual's Markdown into pages that a browser shows with no network.
package manual

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"html/template"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/version"
)

// Contents is the page that lists the others. It is the README's section on the manual.
const Contents = "index.html"

const readme = "README.md"

// Tutorial is a page that teaches by doing.
type Tutorial struct{ Name, Title, Summary, Page string }

// Tutorials are in the order to read them.
var Tutorials = []Tutorial{
	{"shot", "A Ten-Second Shot", "Start here: an actor, keys, curves, two cameras and an export", "docs/tutorial.html"},
	{"duel", "A Duel", "A whole cutscene: walks, a crane, close-ups, dialogue and slow motion", "docs/duel.html"},
}

//go:embed page.html
var pageSource string

// Folder is where this version keeps its pages for the user.
func Folder() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "cueline", "manual", version.Number), err
}

// Write brings the pages and pictures in a folder up to date with the sources.
func Write(ctx context.Context, sources fs.FS, folder string) error {
	files, err := build(sources)
	if err != nil {
		return err
	}
	for name, data := range files {
		target := filepath.Join(folder, filepath.FromSlash(name))
		if old, err := os.ReadFile(target); err == nil && bytes.Equal(old, data) {
			continue
		}
		if err := cmp.Or(ctx.Err(), os.MkdirAll(filepath.Dir(target), 0o700)); err != nil {
			return err
		}
		if err := atomicfile.Write(target, func(w io.Writer) error { _, err := w.Write(data); return err }); err != nil {
			return err
		}
	}
	return nil
}

// build returns each file of the manual by its path.
func build(sources fs.FS) (map[string][]byte, error) {
	pages, err := readPages(sources)
	if err != nil {
		return nil, err
	}
	frame := template.Must(template.New("").Parse(pageSource))
	files := map[string][]byte{}
	for _, p := range pages {
		var out bytes.Buffer
		if err := frame.Execute(&out, struct {
			Page          *page
			All           []*page
			Root, Version string
		}{p, pages, strings.Repeat("../", strings.Count(p.Path, "/")), version.Number}); err != nil {
			return nil, err
		}
		files[p.Path] = out.Bytes()
		for _, picture := range p.pictures {
			if files[picture], err = fs.ReadFile(sources, picture); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// readPages returns the contents, the pages in the order that it links to them, and then any others.
func readPages(sources fs.FS) ([]*page, error) {
	overview, err := fs.ReadFile(sources, readme)
	if err != nil {
		return nil, err
	}
	_, table, _ := bytes.Cut(overview, []byte("\n## Manual"))
	contents, err := render(Contents, slices.Concat([]byte("# Manual"), table))
	if err != nil {
		return nil, err
	}
	others, _ := fs.Glob(sources, "docs/*.md") // the pattern is valid
	pages := []*page{contents}
	for _, name := range slices.Concat(contents.links, others, []string{readme}) {
		if slices.ContainsFunc(pages, func(p *page) bool { return p.Path == htmlName(name) }) {
			continue
		}
		source, err := fs.ReadFile(sources, name)
		if err != nil {
			return nil, err
		}
		p, err := render(htmlName(name), source)
		if err != nil {
			return nil, err
		}
		pages = append(pages, p)
	}
	return pages, nil
}

func htmlName(name string) string { return strings.TrimSuffix(name, path.Ext(name)) + ".html" }
