package main

import (
	"fmt"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/export"
	"cueline/internal/pose"
)

// byteCount is a writer that keeps only the size.
type byteCount float64

func (n *byteCount) Write(data []byte) (int, error) {
	*n += byteCount(len(data))
	return len(data), nil
}

// exportedBytes exports as the command does once the file is open.
func (b *bench) exportedBytes(d *doc.Document, output string, settings doc.ExportSettings) float64 {
	var size byteCount
	must(export.Write(b.ctx, &size, export.Request{Scene: pose.Compile(engine.Compile(d), b.models), Output: output, Settings: settings}))
	return float64(size)
}

// exports measures a three-minute scene, and one of ten times its length, shots and cameras.
func (b *bench) exports() {
	short, long := b.character.Episode(1), b.character.Episode(10)
	size := b.exportedBytes(short, "out.json", doc.ExportSettings{})
	atMost("The JSON export of three minutes", fmt.Sprintf("%.1f MB", size/1e6), "15 MB", size/15e6, 1)
	picked, fixed := inTurns(
		timing(func() { b.exportedBytes(short, "out.json", doc.ExportSettings{}) }),
		timing(func() { b.exportedBytes(short, "out.json", doc.ExportSettings{Oversample: 1}) }))
	atMost("Its time, at the tick rate that export picks", duration(picked), "`--oversample 1`, "+duration(fixed), picked/fixed, 3)

	for _, output := range [...]string{"out.json", "out.glb"} {
		// One run of the long scene takes as long as all of the short one's.
		var tenth, whole [3]float64
		measure := func(d *doc.Document, figures *[3]float64) func() {
			return func() {
				figures[1] = allocated(func() { figures[2] = b.exportedBytes(d, output, doc.ExportSettings{}) })
			}
		}
		tenth[0], whole[0] = best(measure(short, &tenth)), once(measure(long, &whole))
		title := "Ten times the length, shots and cameras: " + output
		atMost(title+", time", duration(whole[0]), "a tenth, "+duration(tenth[0]), whole[0]/tenth[0], 12)
		atMost(title+", bytes allocated", megabytes(whole[1]), "a tenth, "+megabytes(tenth[1]), whole[1]/tenth[1], 12)
		atMost(title+", size", megabytes(whole[2]), "a tenth, "+megabytes(tenth[2]), whole[2]/tenth[2], 12)
	}
}

// liveExports times the move of one key in the real window, until the export has followed and the window has drawn.
func (b *bench) liveExports() {
	show, file := b.windowRunner(), b.save("episode.json", b.character.Episode(1))
	plain := show(smallScreen, "edit", file).seconds
	for _, row := range [...]struct{ work, name string }{{"edit-export", "Show Export"}, {"edit-link", "Live Link"}} {
		ours := show(smallScreen, row.work, file).seconds
		atMost("Moving one key of three minutes with "+row.name, duration(ours), "a plain edit, "+duration(plain), ours/plain, 5)
	}
}
