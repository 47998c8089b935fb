package locale

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"cueline/doc"
	"cueline/internal/model/refs"
	"cueline/internal/project"
	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/filewatch"
	"cueline/internal/sys/input"
)

// MaxFileBytes is the size of the largest PO file.
const MaxFileBytes = 64 << 20

// SameCode reports whether two codes name one language, as pt-BR and pt_br do.
func SameCode(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", "-"), strings.ReplaceAll(b, "_", "-"))
}

// spelled returns the code as the name of an existing file has it, since gettext writes pt_BR where others write pt-BR.
func spelled(code string, file func(code string) string) string {
	if !strings.ContainsAny(code, "-_") {
		return code
	}
	for _, spelling := range []string{code, strings.ReplaceAll(code, "-", "_"), strings.ReplaceAll(code, "_", "-")} {
		if _, err := os.Stat(file(spelling)); err == nil {
			return spelling
		}
	}
	return code
}

// File returns the path of the PO file of one of a project's languages.
func File(p *project.Project, code string) string {
	file := func(code string) string { return filepath.Join(filepath.Dir(p.Path), "locale", code+".po") }
	return file(spelled(code, file))
}

// Voice returns a sequence's name for a sound in another language, and its path. A network share has no path.
func Voice(sequencePath, sound, code string) (name, file string) {
	folder, base := path.Split(strings.ReplaceAll(sound, `\`, "/"))
	locate := func(code string) string {
		file, _ := refs.Locate(filepath.Dir(sequencePath), folder+code+"/"+base)
		return file
	}
	code = spelled(code, locate)
	return folder + code + "/" + base, locate(code)
}

// Voices returns the paths of all the voices that a sequence has in some languages, whether they exist or not.
func Voices(d *doc.Document, sequencePath string, codes ...string) (files []string) {
	for _, l := range Lines(d) {
		if l.Sound == "" {
			continue
		}
		sounds := []string{l.Sound}
		for _, o := range overridesOf(d, l.SoundKey, l.Start) {
			sounds = append(sounds, o.Value.Text())
		}
		for _, sound := range sounds {
			for _, code := range codes {
				_, file := Voice(sequencePath, sound, code)
				files = append(files, file)
			}
		}
	}
	return files
}

type opened struct {
	info    fs.FileInfo
	catalog *Catalog
	err     error
}

// catalogs holds an opened for each path, since every variant and every edit asks again.
var catalogs sync.Map

// Open returns the catalog in a file, which it reads again only when that has changed. A missing file is an empty catalog.
func Open(path string) (*Catalog, error) {
	info, _ := os.Stat(path) // reading it reports what is wrong
	if known, found := catalogs.Load(path); found && filewatch.Unchanged(known.(opened).info, info) {
		return known.(opened).catalog, known.(opened).err
	}
	c, _, err := read(path)
	catalogs.Store(path, opened{info, c, err})
	return c, err
}

func read(path string) (c *Catalog, data []byte, err error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return new(Catalog), nil, nil
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is not a file")
	case info.Size() > MaxFileBytes:
		err = fmt.Errorf("it is over the limit of %d MB", MaxFileBytes>>20)
	default:
		data, err = os.ReadFile(path)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return nil, nil, &input.Error{Path: path, Cause: "cannot be read: " + err.Error()}
	}
	c, err = parse(path, data)
	return c, data, err
}

// Template returns a catalog of some sequences for no language.
func Template(scripts ...Script) *Catalog {
	c := new(Catalog)
	c.declare("")
	c.Update(scripts...)
	return c
}

// Translate writes the translation of one of a sequence's lines to a PO file.
func Translate(path string, d *doc.Document, l Line, text string) error {
	script, err := ScriptOf(d)
	if err != nil {
		return err
	}
	script.Partial = true
	_, err = Edit(path, func(c *Catalog) error {
		c.Update(script)
		return c.Translate(l, text)
	})
	return err
}

// Edit changes the catalog as its file holds it now, and makes the file and its folder if need be.
// It writes nothing if the file has a fault, or would stay the same.
func Edit(path string, change func(*Catalog) error) (*Catalog, error) {
	was, _ := os.Stat(path)
	c, before, err := read(path)
	if err != nil {
		return nil, err
	}
	code, _ := strings.CutSuffix(filepath.Base(path), ".po")
	if strings.Contains(code, ".") {
		code = ""
	}
	c.declare(printable(code))
	if err := change(c); err != nil {
		return nil, err
	}
	after := c.Bytes()
	if bytes.Equal(before, after) {
		return c, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, fmt.Errorf("cannot %w", err)
	}
	defer catalogs.Delete(path)
	return c, atomicfile.WriteIf(path, func(w io.Writer) error {
		_, err := w.Write(after)
		return err
	}, func() error {
		if now, _ := os.Stat(path); !filewatch.SameContent(was, now) {
			return errors.New("another program changed it meanwhile; try again")
		}
		return nil
	})
}
