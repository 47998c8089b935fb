package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"cueline/doc"
	"cueline/internal/editor/posing"
	"cueline/internal/model/refs"
	"cueline/internal/model/sources"
	"cueline/internal/pose"
	"cueline/persistence/gltf"
)

type importCommand struct {
	File      string   `arg:"" help:"The .gltf or .glb file, or - for standard input."`
	Animation string   `placeholder:"INDEX|NAME" help:"The animation; the first by default."`
	FPS       *float64 `name:"fps" placeholder:"F" help:"The frame rate; by default the first usual one whose frames hold every key."`
	Skinned   bool     `help:"Import a skinned character as one binding with the file as its model, whose keys move the skin."`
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
	if err == nil && c.Skinned {
		d, notes, err = c.asSkinned(ctx, d, animation)
	}
	done()
	if err != nil {
		return err
	}
	for _, note := range notes {
		e.report("%s", note)
	}
	return e.save(c.Output, d)
}

// asSkinned imports the animation again, as keys on the joints of a model that the output names from its own folder.
func (c *importCommand) asSkinned(ctx context.Context, plain *doc.Document, animation int) (*doc.Document, []string, error) {
	if !hasFolder(c.File) {
		return nil, nil, errors.New("--skinned needs a file, which the sequence names as its model")
	}
	model, err := filepath.Abs(c.File)
	if err != nil {
		return nil, nil, err
	}
	output := ""
	if c.Output != "" && hasFolder(c.Output) {
		if output, err = filepath.Abs(c.Output); err != nil {
			return nil, nil, err
		}
	}
	baked, err := posing.ImportSkinned(ctx, plain, pose.Files(output), refs.FileName(output, model), animation)
	if err != nil {
		return nil, nil, err
	}
	return baked.Document, baked.Notes, nil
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
