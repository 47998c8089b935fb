package shots

import (
	"fmt"
	"math"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/timemap"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/words"
)

// unitsPerDoubling is how far up a point is dragged to double its speed.
const unitsPerDoubling = 16

// speedY returns the height of a speed. The scene's own is two thirds of the way up, and no speed is too high to show.
func (s *Strip) speedY(speed float64) float64 {
	graph := s.body().Inset(3)
	return graph.Bottom() - graph.H*speed/(speed+0.5)
}

// speedLine returns the speed curve of a shot, as it is drawn.
func (s *Strip) speedLine(i int) (line []paint.Point) {
	const steps = 8 // of a ramp, which the scale bends
	knots := s.transport().Edit().Map(i).Knots()
	for n, b := range knots[1:] {
		a := knots[n]
		for step := range steps + 1 {
			if x := float64(step) / steps; a.Speed != b.Speed || step%steps == 0 {
				line = append(line, paint.Pt(s.X(a.Frame+(b.Frame-a.Frame)*x), s.speedY(a.Speed+(b.Speed-a.Speed)*x)))
			}
		}
	}
	return line
}

func (s *Strip) drawSpeedCurves(c *paint.Canvas) {
	for i := range s.shotsInView() {
		if len(s.editor.Session.Document().Shots[i].SpeedCurve) > 0 {
			line := s.speedLine(i)
			c.Polyline(line, 3.5, paint.Fade(s.editor.Palette.Canvas, 0.7))
			c.Polyline(line, 1.5, s.editor.Palette.Warning)
		}
	}
}

// speedHandles returns a handle for each point of a speed curve that its shot shows, and for the end of each hold.
func (s *Strip) speedHandles() (all []handle) {
	for i := range s.shotsInView() {
		shot, m := s.editor.Session.Document().Shots[i], s.transport().Edit().Map(i)
		from, to := shot.Range()
		for n, p := range shot.SpeedCurve {
			if p.Frame < from || p.Frame > to {
				continue
			}
			start := m.Apply(p.Frame)
			all = append(all, s.pointHandle(i, n, paint.Pt(s.X(start), s.speedY(p.Speed*timemap.ShotSpeed(shot)))))
			if p.HoldFrames > 0 {
				all = append(all, s.holdHandle(i, n, paint.Pt(s.X(start+p.HoldFrames), s.speedY(0))))
			}
		}
	}
	return all
}

func (s *Strip) pointHandle(i, n int, at paint.Point) handle {
	shot, m, time := s.editor.Session.Document().Shots[i], s.transport().Edit().Map(i), s.time()
	was := shot.SpeedCurve[n]
	return handle{
		at: at, shot: i, label: "Change speed curve", cursor: view.Hand,
		hint:     "Drag up or down for the speed, sideways for the frame; right-click to remove it",
		describe: func(d *doc.Document) string { return describePoint(d.Shots[i].SpeedCurve[n]) },
		remove:   func(d *doc.Document) (*doc.Document, error) { return edit.DeleteSpeedPoint(d, i, n) },
		drag: func(d *doc.Document, dx, dy float64) (*doc.Document, error) {
			p := was
			if math.Abs(dy) >= view.DragThreshold {
				p.Speed = min(max(math.Round(100*p.Speed*math.Exp2(-dy/unitsPerDoubling))/100, doc.MinSpeed), doc.MaxSpeed)
			}
			if math.Abs(dx) >= view.DragThreshold {
				frame := time.Value(at.X + dx)
				if dx > 0 { // its hold comes with it
					frame += p.HoldFrames
				}
				from, to := shot.Range()
				if n > 0 {
					from = max(from, shot.SpeedCurve[n-1].Frame)
				}
				if n+1 < len(shot.SpeedCurve) {
					to = min(to, shot.SpeedCurve[n+1].Frame)
				}
				p.Frame = min(max(math.Round(m.Source(frame)), from), to)
			}
			return edit.SetSpeedPoint(d, i, n, p)
		},
	}
}

func (s *Strip) holdHandle(i, n int, at paint.Point) handle {
	was, scale := s.editor.Session.Document().Shots[i].SpeedCurve[n], s.time().Scale
	set := func(d *doc.Document, frames float64) (*doc.Document, error) {
		p := was
		p.HoldFrames = max(math.Round(frames), 0)
		return edit.SetSpeedPoint(d, i, n, p)
	}
	return handle{
		at: at, shot: i, square: true, label: "Change hit-stop", cursor: view.Sideways,
		hint:     "Drag to change the hold; right-click to remove it",
		describe: func(d *doc.Document) string { return describePoint(d.Shots[i].SpeedCurve[n]) },
		drag:     func(d *doc.Document, dx, _ float64) (*doc.Document, error) { return set(d, was.HoldFrames+dx/scale) },
		remove:   func(d *doc.Document) (*doc.Document, error) { return set(d, 0) },
	}
}

func describePoint(p doc.SpeedPoint) string {
	text := fmt.Sprintf("%s%% on scene frame %s", words.Short(100*p.Speed, 4), words.Short(p.Frame, 7))
	if p.HoldFrames > 0 {
		text += fmt.Sprintf(", held for %s frames", words.Short(p.HoldFrames, 5))
	}
	return text
}

// onSpeedLine reports whether a point is on the drawn speed curve of the shot there.
func (s *Strip) onSpeedLine(p paint.Point) bool {
	at := s.transport().Edit().At(s.time().Value(p.X))
	if !s.body().Contains(p) || at.Shot < 0 || at.Edit < 0 || at.Edit > float64(s.transport().Edit().Length()) {
		return false
	}
	shot := s.editor.Session.Document().Shots[at.Shot]
	speed := timemap.SpeedAt(shot.SpeedCurve, at.Scene) * timemap.ShotSpeed(shot)
	return len(shot.SpeedCurve) > 0 && math.Abs(p.Y-s.speedY(speed)) <= 4
}

// addSpeedPoint adds a point where the pointer is on a speed curve.
func (s *Strip) addSpeedPoint(p view.Pointer) {
	at := s.transport().Edit().At(s.time().Value(p.X))
	session.Shots(s.editor.Session).Select(at.Shot)
	s.editor.Host.Report(s.editor.Session.Change("Add speed point", func(d *doc.Document) (*doc.Document, error) {
		return edit.AddSpeedPoint(d, at.Shot, math.Round(at.Scene))
	}))
}
