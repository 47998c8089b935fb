package timeline

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/render/paint"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

const (
	legendHeight = 26
	legendLeft   = 56 // clear of the values' labels
)

// chip is the switch of a channel.
type chip struct {
	name string
	box  paint.Rect
	on   bool
}

// chips returns the switches of the channels, if a shown property has several.
func (t *Timeline) chips() (chips []chip) {
	// namings holds each way in which the shown properties name their channels.
	var namings [][]string
	var present [doc.MaxChannels]bool
	for _, i := range t.shownTracks() {
		track := t.editor.Session.Program().Track(i)
		for channel := range track.ValueType().ChannelCount() {
			if whole, place := placeOf(track, channel); whole.ChannelCount() > 1 {
				present[place] = true
				if channel == 0 { // a track's channels are all of one whole
					namings = append(namings, words.Channels(track.Source().Path, whole))
				}
			}
		}
	}
	if len(namings) == 0 || t.isPlot {
		return nil
	}
	slices.SortFunc(namings, func(a, b []string) int { return slices.Compare(b, a) }) // X comes first
	namings = slices.CompactFunc(namings, slices.Equal)
	width, top := 28+16*float64(len(namings)), t.curveArea().Y+5
	for channel := range doc.MaxChannels {
		var names []string
		for _, naming := range namings {
			names = append(names, naming[channel])
		}
		box := paint.Box(legendLeft+float64(channel)*(width+3), top, width, 17)
		chips = append(chips, chip{strings.Join(names, " / "), box, present[channel] && !t.Hidden[channel]})
	}
	return chips
}

func drawLegend(t *Timeline, c *paint.Canvas, traces []trace) {
	p, x, y := t.editor.Palette, float64(legendLeft), c.Bounds().Y+13.5
	for channel, chip := range t.chips() {
		fill, colour := paint.Mix(p.Canvas, p.Channels[channel], 0.18), p.Channels[channel]
		if !chip.on {
			fill, colour = p.Panel, paint.Fade(p.Dim, 0.8)
		}
		c.FillRoundRect(chip.box, 4, fill)
		c.Text(paint.Pt(chip.box.Centre().X-c.TextWidth(chip.name, style.SmallText)/2, y), chip.name, style.SmallText, colour)
		x = chip.box.Right() + 10
	}
	if len(traces) == 0 {
		return
	}
	right := toolbarArea(t, traces).X
	note := func(text string, colour color.NRGBA) {
		text = c.Elide(text, style.SmallText, min(right-x-6, t.bounds.W/3))
		if text != "" {
			width := c.TextWidth(text, style.SmallText)
			c.FillRoundRect(paint.Box(x-3, y-7, width+6, 14), 3, paint.Fade(p.Canvas, 0.85))
			c.Text(paint.Pt(x, y), text, style.SmallText, colour)
			x += width + 14
		}
	}
	if common, _ := names(traces); !t.isPlot {
		note(common, p.Text)
	}
	if x+90 > right {
		x, y, right = legendLeft, y+legendHeight-4, t.bounds.W
	}
	note(map[[2]bool]string{{true, false}: "Normalised", {false, true}: "Speed, in units a second",
		{true, true}: "Speed, normalised"}[[2]bool{t.Normalised, t.Speed}], p.Dim)
	if shown := len(t.editor.Session.Selection().Shown); shown > mostShown {
		note(fmt.Sprintf("%d of %s", len(t.shownTracks()), words.Count(shown, "track")), p.Dim)
	}
	for _, o := range overlays(t) {
		if o.Label == "" {
			continue
		}
		colour, text := p.Text, o.Label
		if !o.Over {
			colour = overlayColour(traces[len(traces)-1].colour)
		}
		if !slices.ContainsFunc(traces, func(tr trace) bool { _, ok := counterpart(t, o, tr); return ok }) {
			text += " has none of these curves"
		}
		if x+90 > right { // on a second line, since an overlay must be named
			x, y, right = legendLeft, y+legendHeight-4, t.bounds.W
		}
		c.Line(paint.Pt(x, y), paint.Pt(x+14, y), 1.2, colour)
		x += 20
		note(text, p.Dim)
	}
}
