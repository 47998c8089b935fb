package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"cueline/internal/model/sources"
	"cueline/persistence/gltf"
)

type importCommand struct {
	File      string   `arg:"" help:"The .gltf or .glb file, or - for standard input."`
	Animation string   `placeholder:"INDEX|NAME" help:"The animation; the first by default."`
	FPS       *float64 `name:"fps" placeholder:"F" help:"The frame rate; by default the first usual one whose frames hold every key."`
	List      bool     `help:"List the file's animations, with index, seconds and name, and import nothing."`
	outputFile
}

func (c *importCommand) Run(e *env) error {
	var fps float64
	if c.FPS != nil {
		fps = *c.FPS
		if fps == 0 {
			return errors.New("--fps must be above zero")
		}
	}
	file, err := c.open(e)
	if err != nil {
		return err
	}
	if c.List {
		return e.write(c.Output, func(w io.Writer) error { return listAnimations(w, file) })
	}
	animation, err := file.FindAnimation(c.Animation)
	if err != nil {
		return err
	}
	ctx, done := e.progress("Importing")
	d, notes, err := file.Import(ctx, animation, fps)
	done()
	if err != nil {
		return err
	}
	for _, note := range notes {
		e.report("%s", note)
	}
	return e.save(c.Output, d)
}

// open reads a file by its path, which finds its buffers, and a stream by its bytes.
func (c *importCommand) open(e *env) (file *gltf.File, err error) {
	if info, err := os.Stat(c.File); c.File != standardStream && err == nil && info.Mode().IsRegular() {
		e.guard.ProtectModel(c.File)
		return gltf.Open(c.File)
	}
	e.protect(sources.Model, c.File)
	err = e.withInput(c.File, func(data io.ReaderAt, size int64) error {
		file, err = gltf.Read(c.File, data, size)
		return err
	})
	return file, err
}

func listAnimations(w io.Writer, file *gltf.File) error {
	for _, a := range file.Animations() {
		if _, err := fmt.Fprintf(w, "%d\t%.3f s\t%q\n", a.Index, a.Seconds, a.Name); err != nil {
			return err
		}
	}
	return nil
}
