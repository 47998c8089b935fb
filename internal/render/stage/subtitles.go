package stage

import (
	"image/color"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
)

const (
	// A subtitle's size is a fraction of the picture's height, and never less than leastSubtitle units.
	subtitleFraction, leastSubtitle = 0.048, 12
	subtitleWidth                   = 0.84
	// maxSubtitleLines is for one speaker, and maxSpeakers for one moment.
	maxSubtitleLines, maxSpeakers = 4, 4
)

var (
	black          = paint.RGB(0x000000)
	subtitlePlate  = paint.RGBA(0x000000b4)
	subtitleColour = paint.RGB(0xffffff)
	speakerColour  = paint.RGB(0xffd98a)
)

// drawFade darkens a camera's picture by the strongest of the fades.
func (s *drawing) drawFade(c *paint.Canvas) {
	fade := 0.0
	for _, i := range s.scene.faders {
		fade = max(fade, s.scene.poser.Value(i, doc.PathFade, s.time).Channels()[0])
	}
	if s.throughCamera && fade > 0 {
		c.FillRect(s.lens.window, paint.Fade(black, min(fade, 1)))
	}
}

// subtitleLine is a line of text on its plate.
type subtitleLine struct {
	text   string
	size   float64
	colour color.NRGBA
}

func (l subtitleLine) height() float64 { return 1.4 * l.size }

func (s *drawing) subtitleLines(c *paint.Canvas) (lines []subtitleLine) {
	size := max(subtitleFraction*s.lens.window.H, leastSubtitle)
	width := subtitleWidth * s.lens.window.W
	speakers := 0
	for _, i := range s.scene.speakers {
		wrapped := c.Wrap(s.scene.poser.Value(i, doc.PathSubtitle, s.time).Text(), size, width, maxSubtitleLines)
		if len(wrapped) == 0 {
			continue
		}
		// A Global binding is nobody, so its lines are narration.
		if b := s.scene.nodes[i].binding; b.Kind != doc.BindingGlobal {
			lines = append(lines, subtitleLine{c.Elide(kinds.Speaker(b), 0.8*size, width), 0.8 * size, speakerColour})
		}
		for _, text := range wrapped {
			lines = append(lines, subtitleLine{text, size, subtitleColour})
		}
		speakers++
		if speakers == maxSpeakers {
			break
		}
	}
	return lines
}

// drawSubtitles writes in the bar under the picture if that has room, and else on it, clear of faces.
func (s *Stage) drawSubtitles(c *paint.Canvas) {
	lines, window := s.subtitleLines(c), s.lens.window
	if len(lines) == 0 {
		return
	}
	const pad = 3
	plate := paint.Rect{H: 2 * pad}
	for _, line := range lines {
		plate.W, plate.H = max(plate.W, c.TextWidth(line.text, line.size)+line.size), plate.H+line.height()
	}
	plate.X, plate.Y = window.Centre().X-plate.W/2, window.Bottom()+pad
	if plate.Bottom() > s.area.Bottom() {
		plate.Y = s.subtitleTop(plate)
	}
	s.room.Take(plate)
	c.FillRoundRect(plate, 4, subtitlePlate)
	y := plate.Y + pad
	for _, line := range lines {
		c.Text(paint.Pt(window.Centre().X-c.TextWidth(line.text, line.size)/2, y+line.height()/2), line.text, line.size, line.colour)
		y += line.height()
	}
}

func (s *drawing) drawBriefSubtitles(c *paint.Canvas) {
	const fraction = 0.3
	at, shown := paint.Pt(s.area.X+legendMargin, s.area.Y+legendMargin+plateHeight/2), 0
	for _, i := range s.scene.speakers {
		text := strings.TrimSpace(s.scene.poser.Value(i, doc.PathSubtitle, s.time).Text())
		if text == "" || shown == maxSpeakers {
			continue
		}
		if b := s.scene.nodes[i].binding; b.Kind != doc.BindingGlobal {
			text = kinds.Speaker(b) + ": " + text
		}
		s.Note(c, at, c.Elide(text, textSize, fraction*s.area.W))
		at.Y, shown = at.Y+plateHeight+2, shown+1
	}
}
