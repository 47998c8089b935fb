package timeline

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/render/paint"
	"cueline/internal/view"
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
	for _, i := range t.editor.ShownTracks() {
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

// drawLegendStrip parts the legend and the toolbar from the curves.
func drawLegendStrip(t *Timeline, c *paint.Canvas) {
	if p, top := t.editor.Palette, t.curveArea().Y; !t.isPlot {
		c.FillRect(paint.Box(0, top, t.bounds.W, legendHeight), p.Canvas)
		c.FillRect(paint.Box(0, top+legendHeight-1, t.bounds.W, 1), p.GridStrong)
	}
}

// pressLegend leaves alone the keys that have gone out of view behind the legend's strip.
func pressLegend(t *Timeline, p *probe) *view.Target {
	if len(p.traces) == 0 || p.Y >= t.plotArea().Y {
		return nil
	}
	return selectBox(t, p)
}

func drawChips(t *Timeline, c *paint.Canvas) {
	p, y := t.editor.Palette, c.Bounds().Y+13.5
	for channel, chip := range t.chips() {
		fill, colour := paint.Mix(p.Canvas, p.Channels[channel], 0.18), paint.Mix(p.Channels[channel], p.Text, 0.2)
		if !chip.on {
			fill, colour = p.Panel, p.Dim
		}
		c.FillRoundRect(chip.box, 4, fill)
		c.Text(paint.Pt(chip.box.Centre().X-c.TextWidth(chip.name, style.SmallText)/2, y), chip.name, style.SmallText, colour)
	}
}

// drawLegend says what the curves have in common, and what else shows with them.
func drawLegend(t *Timeline, c *paint.Canvas, traces []trace) {
	p, x, y := t.editor.Palette, float64(legendLeft), c.Bounds().Y+13.5
	if chips := t.chips(); chips != nil {
		x = chips[len(chips)-1].box.Right() + 10
	}
	right := toolbarArea(t, traces).X
	note := func(text string, colour color.NRGBA) (box paint.Rect, shown bool) {
		text = c.Elide(text, style.SmallText, min(right-x-6, t.bounds.W/3))
		if strings.TrimSpace(text) == "" {
			return box, false
		}
		if box, shown = placeText(t, c, text, paint.Pt(x, y), t.bounds.W/2, legendHeight); shown {
			drawText(t, c, box, text, colour)
			x = max(x, box.Right()+11)
		}
		return box, shown
	}
	if common, _ := names(traces); !t.isPlot {
		note(common, p.Text)
	}
	if x+90 > right {
		x, y, right = legendLeft, y+legendHeight-4, t.bounds.W
	}
	note(map[[2]bool]string{{true, false}: "Normalised", {false, true}: "Speed, in units a second",
		{true, true}: "Speed, normalised"}[[2]bool{t.Normalised, t.Speed}], p.Dim)
	if shown := len(t.editor.Session.Selection().Shown); shown > view.MostShown {
		note(fmt.Sprintf("%d of %s", len(t.editor.ShownTracks()), words.Count(shown, "track")), p.Dim)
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
		x += 20
		if box, shown := note(text, p.Dim); shown {
			sample := []paint.Point{paint.Pt(box.X-17, box.Centre().Y), paint.Pt(box.X-3, box.Centre().Y)}
			c.Polyline(sample, 1.2, colour)
			t.room.TakeAround(2, sample...)
		}
	}
}
