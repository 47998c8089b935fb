package inspector

import (
	"fmt"
	"math"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/ui/internal/form"
)

// mostSpeedRows keeps the page quick under a curve that a script has made. The strip has all of its points.
const mostSpeedRows = 24

var speedCurveSection = section{
	Build: buildSpeedCurve,
	When:  func(in *Context) bool { return len(selectedShot(in).SpeedCurve) > 0 },
	Shape: func(in *Context) string { return fmt.Sprint(len(selectedShot(in).SpeedCurve)) },
}

func buildSpeedCurve(in *Context, f *form.Form) {
	f.Heading("Speed Curve")
	f.Note(form.Fixed("Each point's scene frame, speed in %, and frames held."))
	for n := range min(len(selectedShot(in).SpeedCurve), mostSpeedRows) {
		read := func() doc.SpeedPoint { return selectedShot(in).SpeedCurve[n] }
		field := func(scale float64, member func(p *doc.SpeedPoint) *float64) *form.Entry {
			return f.Number(func() float64 { return math.Round(100*scale**member(new(read()))) / 100 }, func(value float64) error {
				p := read()
				*member(&p) = value / scale
				return session.Shots(in.Session).Change("Change speed curve", func(d *doc.Document, i int) (*doc.Document, error) {
					return edit.SetSpeedPoint(d, i, n, p)
				})
			})
		}
		f.Row(fmt.Sprint("Point ", n+1),
			field(1, func(p *doc.SpeedPoint) *float64 { return &p.Frame }),
			field(100, func(p *doc.SpeedPoint) *float64 { return &p.Speed }),
			field(1, func(p *doc.SpeedPoint) *float64 { return &p.HoldFrames }))
	}
}
