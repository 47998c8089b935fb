package ui

import (
	"context"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"cueline/internal/render/movie"
	"cueline/internal/view/words"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

func renderCommands(e *editor) []command.Command {
	return []command.Command{
		{ID: "file.render", Label: "Render Movie…", Run: command.Do(func() { askRender(e) })},
	}
}

type renderFormat struct{ label, extension string }

func (f renderFormat) String() string { return f.label }

var renderFormats = []renderFormat{{"MP4 movie with sound", ".mp4"}, {"GIF", ".gif"}, {"PNG frames", ".png"}}

func askRender(e *editor) {
	if !languageIsReady(e) {
		return
	}
	d := e.document()
	f := form.New(e.shell)
	format := renderFormats[0]
	noMovies := movie.CheckFFmpeg()
	if noMovies != nil {
		format = renderFormats[1]
	}
	options := movie.DefaultOptions(d, format.extension)
	frames := "Edit's frames"
	if r := e.session.Range(); !d.HasEdit() {
		options.Start, options.End, frames = r.Start, r.End, "Frames"
	}
	options.Light = e.context.Palette.Light
	options.Viewpoint = new(e.viewport.Viewpoint())
	options.Models = e.models.loaded()
	options.SequencePath = e.files.Path()
	pair := func(label string, first *int, between string, second *int) {
		f.Row(label, container.NewBorder(nil, nil, nil, look.WithWidth(28, look.Caption(between)), f.Whole(form.Var(first))),
			f.Whole(form.Var(second)))
	}
	pair("Size", &options.Width, "×", &options.Height)
	pair(frames, &options.Start, "to", &options.End)
	f.Row("Frame step", f.Whole(form.Var(&options.Step)))
	f.Row("Format", form.Enum(f, renderFormats, func() renderFormat { return format }, func(picked renderFormat) error {
		// A size that the user has left alone follows the format.
		if width, height := movie.DefaultSize(d, format.extension); options.Width == width && options.Height == height {
			options.Width, options.Height = movie.DefaultSize(d, picked.extension)
		}
		format = picked
		f.Refresh(false)
		return nil
	}))
	if noMovies != nil {
		f.Note(form.Fixed(words.Sentence(noMovies.Error())))
	}
	check := func(label string, on *bool) fyne.CanvasObject {
		get, set := form.Var(on)
		return f.Check(label, get, set)
	}
	f.Row("View", check("Through the cameras", &options.ThroughCamera))
	f.Row("Burn in", check("Shot name", &options.ShotName), check("Timecode", &options.Timecode))
	f.Row("", check("Frame number", &options.FrameNumbers))
	f.Row("Overlays", check("Grid", &options.Grid), check("Names and icons", &options.Labels))
	e.dialogs.Ask("Render Movie", "Render…", f, func() error {
		if err := options.Check(e.document()); err != nil {
			return err
		}
		e.shell.Post(func() { renderTo(e, format, options) })
		return nil
	})
}

// renderTo asks for a name, whose extension decides the format.
func renderTo(e *editor, preferred renderFormat, options movie.Options) {
	program, err := e.session.FinalProgram()
	if err != nil {
		e.Report(err)
		return
	}
	extensions := []string{preferred.extension}
	for _, format := range renderFormats {
		if !slices.Contains(extensions, format.extension) {
			extensions = append(extensions, format.extension)
		}
	}
	e.chooser.Choose(chooser.Request{
		Verb: "Render", Suggested: e.files.FileName(extensions[0]), Extensions: extensions,
		Writes: func(path string) ([]string, error) { return movie.Files(path, options) },
		Chosen: func(path string) {
			var result movie.Result
			e.dialogs.Attempt("Rendering", func(ctx context.Context) (err error) {
				result, err = movie.Render(ctx, program, path, options)
				return err
			}, func() {
				what := filepath.Base(path)
				if len(result.Files) > 1 {
					what = words.Count(len(result.Files), "file") + " to " + filepath.Dir(path)
				}
				if !program.Report().Valid() {
					result.Warnings = append(result.Warnings, "A track with an error moves nothing; see Problems.")
				}
				e.dialogs.Finished("Rendered "+what, result.Warnings)
			})
		},
	})
}
