package stage

import (
	"slices"

	"cueline/doc"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
)

// The margins between a subtitle and the picture's edge, as fractions of its height.
const subtitleMargin, leastSubtitleMargin = 0.05, 0.01

// subtitleSpan is a stretch of one shot in which the subtitles stay the same, and where the faces are in it.
type subtitleSpan struct {
	subtitleView
	first, last pose.Time
	faces       []paint.Rect
}

// subtitleView is all but the time that decides where faces show.
type subtitleView struct {
	scene  *pose.Scene
	camera string
	window paint.Rect
}

// subtitleTop returns where a plate goes: at the foot of the picture, lower if that clears a chin, or else at the top.
// It asks about the whole of the line's time in the shot, so that a subtitle never jumps while it is read.
func (s *Stage) subtitleTop(plate paint.Rect) float64 {
	window := s.lens.window
	usual := window.Bottom() - subtitleMargin*window.H - plate.H
	if !s.throughCamera {
		return usual
	}
	faces := s.facesOfLine()
	covered := func(top float64) (area float64) {
		for _, face := range faces {
			area += face.SharedArea(paint.Box(plate.X, top, plate.W, plate.H))
		}
		return area
	}
	best := usual
	for _, top := range [...]float64{window.Bottom() - leastSubtitleMargin*window.H - plate.H,
		window.Y + subtitleMargin*window.H, window.Y + leastSubtitleMargin*window.H} {
		// Only a clear gain is worth an unusual place.
		if covered(top) < covered(best)/2 {
			best = top
		}
	}
	return best
}

// facesOfLine returns the faces at several moments of the current span.
func (s *Stage) facesOfLine() []paint.Rect {
	const moments = 5
	poser, now := s.cast()
	span, view := &s.subtitleSpan, subtitleView{poser.Scene(), s.Camera, s.lens.window}
	if span.subtitleView == view && span.first.Shot == now.Shot && clock(span.first) <= clock(now) && clock(now) <= clock(span.last) {
		return span.faces
	}
	*span = subtitleSpan{view, s.spanEnd(-1), s.spanEnd(1), span.faces[:0]}
	for n := range moments {
		t := later(poser.Scene(), span.first, (clock(span.last)-clock(span.first))*float64(n)/(moments-1))
		eye, _ := poser.PreviewCamera(t)
		if i := poser.Scene().Find(s.Camera); i != none {
			eye = poser.CameraOf(i, t)
		}
		lens := cameraLens(&eye, s.area, s.aspect())
		for i := range s.scene.nodes {
			if body, shows := s.body(i, t); shows {
				span.faces = append(span.faces, lens.face(&body))
			}
		}
	}
	return span.faces
}

// clock returns the frame of the edit within a shot, and elsewhere that of the scene.
func clock(t pose.Time) float64 {
	if t.Shot != pose.None {
		return t.Edit
	}
	return t.Scene
}

func later(scene *pose.Scene, t pose.Time, frames float64) pose.Time {
	if t.Shot != pose.None {
		return scene.EditFrame(t.Edit + frames)
	}
	return scene.Frame(t.Scene + frames)
}

// spanEnd returns the first or the last whole frame that has the current shot, camera and subtitles.
func (s *Stage) spanEnd(direction float64) pose.Time {
	const longest = 1200 // frames, which bounds the work for a line that never ends
	poser, now := s.cast()
	text := func(i int, t pose.Time) string { return poser.Value(i, doc.PathSubtitle, t).Text() }
	end, whole := now, float64(int(clock(now)))-clock(now)
	for step := 0.0; step < longest; step++ {
		t := later(poser.Scene(), now, whole+direction*step)
		differs := slices.ContainsFunc(s.scene.speakers, func(i int) bool {
			if s.scene.source != nil {
				i = s.scene.nodes[i].part
			}
			return i != none && text(i, t) != text(i, now)
		})
		outside := clock(t) < 0 || t.Scene > float64(poser.Scene().Program().Document().Duration)
		if differs || outside || t.Shot != now.Shot || poser.Camera(t) != poser.Camera(now) {
			break
		}
		end = t
	}
	return end
}
