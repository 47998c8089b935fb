package paint

import (
	"image"
	"image/color"
	"sort"
	"strings"
	"unicode/utf8"
)

const (
	// maxTextBytes is more than a screen can show on a line. Longer text is cut there.
	maxTextBytes = 1024
	// maxTextSize, in pixels, bounds the mask of a line.
	maxTextSize = 256
	// capHeight is the height of a capital letter, as a fraction of the size.
	capHeight = 0.72
	ellipsis  = "…"
)

type sizedText struct {
	text   string
	pixels float64
}

var (
	layouts   = newCache[string, *layout](8 << 20)
	textMasks = newCache[sizedText, *image.Alpha](16 << 20)
)

// Text draws one line. At is its left edge and its vertical middle, and size its height in units.
func (c *Canvas) Text(at Point, s string, size float64, colour color.NRGBA) {
	at, size = c.device(at), min(size*c.scale, maxTextSize)
	bounds := c.deviceBounds()
	if s == "" || !(size > 0) || !at.finite() || at.X > bounds.Right()+size || at.Y < bounds.Y-size || at.Y > bounds.Bottom()+size {
		return
	}
	s = head(s)
	mask, ok := textMasks.get(sizedText{s, size})
	if !ok {
		l := layoutOf(s)
		mask = l.rasterise(size)
		textMasks.put(sizedText{l.text, size}, mask, len(mask.Pix)+len(s))
	}
	c.stamp(mask, image.Pt(pixel(at.X), pixel(at.Y+size*capHeight/2)), newBlender(colour))
}

// TextWidth returns the width of what Text draws.
func (c *Canvas) TextWidth(s string, size float64) float64 {
	return layoutOf(head(s)).width * size
}

// Elide returns s if it fits the width; else as much of it as fits with an ellipsis, or nothing.
func (c *Canvas) Elide(s string, size, width float64) string {
	l := layoutOf(head(s))
	if len(l.text) == len(s) && l.width*size <= width {
		return s
	}
	room := width - c.TextWidth(ellipsis, size)
	fits := sort.Search(len(l.breaks), func(i int) bool {
		return l.breaks[i].width*size > room || l.breaks[i].offset+len(ellipsis) > maxTextBytes
	})
	// A letter may change its form once it is the last, so measure again.
	for i := fits - 1; i >= 0; i-- {
		if short := strings.TrimRight(s[:l.breaks[i].offset], " ") + ellipsis; c.TextWidth(short, size) <= width {
			return short
		}
	}
	return ""
}

// head cuts s to maxTextBytes, between characters.
func head(s string) string {
	if len(s) <= maxTextBytes {
		return s
	}
	end := maxTextBytes
	for end > maxTextBytes-utf8.UTFMax && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end]
}

func layoutOf(s string) *layout {
	l, ok := layouts.get(s)
	if !ok {
		l = shape(strings.Clone(s))
		layouts.put(l.text, l, 64*len(s))
	}
	return l
}
