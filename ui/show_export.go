package ui

import (
	"context"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/export"
	"cueline/internal/view"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
)

func showExportCommands(e *editor) []command.Command {
	x := &shownExport{editor: e}
	e.session.Listen(x.changed)
	return []command.Command{{
		ID: "view.show-export", Label: "Show Export",
		Checked: x.on,
		Run: command.Do(func() {
			if x.on() {
				x.stop()
				e.SetStatus("")
			} else if exportable(e) {
				x.overlay = e.context.Overlay
				x.live = new(export.Live)
				x.curves = new(export.Curves)
				x.update()
			}
		}),
	}}
}

// shownExport draws the export's curves over the authored ones and plays it in the viewport, and follows each edit.
type shownExport struct {
	editor *editor
	// of is the document that shows, or is being computed; nil while the export is not shown.
	of      *doc.Document
	overlay *view.Overlay
	cancel  context.CancelFunc
	// The work of earlier exports, which the next reuses.
	live   *export.Live
	curves *export.Curves
}

// on reports whether the export shows. Another overlay, such as a snapshot, takes its place.
func (x *shownExport) on() bool { return x.of != nil && x.editor.context.Overlay == x.overlay }

func (x *shownExport) stop() {
	if x.on() {
		x.editor.context.Overlay = nil
	}
	x.cancel()
	x.of, x.overlay, x.live, x.curves = nil, nil, nil, nil
	x.redraw()
}

func (x *shownExport) redraw() {
	x.editor.Redraw()
	x.editor.layout.viewport.Redraw()
}

func (x *shownExport) changed(c session.Change) {
	s := x.editor.session
	switch {
	case x.of == nil:
	case c&session.Opened != 0 || !x.on():
		x.stop()
	case c&session.Settled != 0 && s.Committed() != x.of:
		x.update()
	case c&session.Edited != 0 && x.overlay != nil:
		x.overlay.InViewport = s.Document() == x.of // the viewport must follow a drag
	}
}

func (x *shownExport) update() {
	e := x.editor
	if x.cancel != nil {
		x.cancel()
	}
	program := e.session.Program()
	path := e.files.Path()
	label := e.session.Variant().Label()
	models := e.models.loaded()
	ctx, cancel := context.WithCancel(context.Background())
	x.of = program.Document()
	x.cancel = cancel
	live, curves := x.live, x.curves
	go func() {
		overlay := &view.Overlay{Label: "Export", Over: true, InViewport: true}
		baked, err := live.Bake(ctx, program, path, models, label)
		if err == nil {
			overlay.Program = engine.Compile(baked.Document)
			overlay.FrameScale = float64(baked.Multiplier)
		}
		if err == nil && program.Document().HasEdit() {
			overlay.Curves, overlay.CurveScale = curves.Bake(ctx, program.Document())
		}
		e.shell.Post(func() {
			switch {
			case ctx.Err() != nil:
			case err != nil:
				x.stop()
				e.Report(err)
			default:
				x.show(baked, overlay)
			}
		})
	}()
}

func (x *shownExport) show(baked *export.Baked, overlay *view.Overlay) {
	e := x.editor
	x.overlay, e.context.Overlay = overlay, overlay
	status := "Showing the export. " + strings.ReplaceAll(baked.Summary(), "\n", " ")
	if tracks := len(baked.Exceeded); tracks > 0 {
		status = "Showing the export, which is beyond the tolerance on " + words.Count(tracks, "track") + ". " +
			strings.ReplaceAll(baked.Report.Worst.String(), "\n", " ")
	}
	e.SetStatus(status)
	x.redraw()
}
