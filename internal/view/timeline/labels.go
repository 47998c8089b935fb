package timeline

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
	"cueline/internal/view/manipulator"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

const (
	labelHeight, labelMargin = 13, 3
	// labelReach is how far from the right edge a curve's name may go.
	labelReach = 150
)

// label is the name of a curve, and where it is.
type label struct {
	text string
	box  paint.Rect
	of   *trace
	// beside says that it is right by its curve.
	beside bool
}

// names returns what all the traces have in common, which the legend says once, and the rest of each one's name.
func names(traces []trace) (common string, each []string) {
	first := traces[0].track.Source()
	oneBinding := !slices.ContainsFunc(traces, func(tr trace) bool { return tr.track.Source().BindingID != first.BindingID })
	oneProperty := !slices.ContainsFunc(traces, func(tr trace) bool {
		return tr.whole == doc.TypeFloat || words.Property(tr.track.Source()) != words.Property(first)
	})
	for _, tr := range traces {
		source := tr.track.Source()
		name := words.Property(source)
		if tr.whole != doc.TypeFloat {
			name += " " + tr.channelName()
		}
		switch {
		case oneProperty && !oneBinding:
			common, name = words.Property(source), words.Within(source.BindingID, tr.channelName())
		case oneProperty:
			common, name = words.Within(source.BindingID, words.Property(source)), tr.channelName()
		case oneBinding:
			common = kinds.BindingName(source.BindingID)
		default:
			name = words.Within(source.BindingID, name)
		}
		each = append(each, name)
	}
	return common, each
}

// reserveKeys starts the placing of texts, which keep clear of the keys, the handles and the buttons.
func reserveKeys(t *Timeline, traces []trace, handles []manipulator.Manipulator) {
	const clearance = keyRadius + 2 // a selected key is larger
	t.room.Reset(t.curveArea())
	for i := range traces {
		first, end, crowded := t.crowded(&traces[i])
		for key := max(first-1, 0); key < min(end+1, traces[i].track.Len()) && !crowded && traces[i].channel != overallSpeed; key++ {
			t.room.TakeAround(clearance, t.keyPoint(&traces[i], key))
		}
	}
	for _, h := range handles {
		t.room.TakeAround(keyRadius, h.At)
	}
	for _, chip := range t.chips() {
		t.room.Take(chip.box)
	}
	t.room.Take(toolbarArea(t, traces))
}

// placeText takes the nearest room for a text that starts at a point, within so many units across and down.
func placeText(t *Timeline, c *paint.Canvas, text string, at paint.Point, across, down float64) (paint.Rect, bool) {
	box, found := t.room.Nearest(paint.Box(at.X-labelMargin, at.Y-labelHeight/2.0, labelWidth(c, text), labelHeight), across, down)
	t.room.Take(box)
	return box, found
}

func labelWidth(c *paint.Canvas, text string) float64 {
	return c.TextWidth(text, style.SmallText) + 2*labelMargin
}

// layOutLabels puts each name by its curve, as far right as there is room. Where there are more than fit, the traces on top get theirs.
func layOutLabels(t *Timeline, c *paint.Canvas, traces []trace) (labels []label) {
	_, each := names(traces)
	most := int((c.Bounds().H - legendHeight) / labelHeight) // more would hide the curves
	for i := len(traces) - 1; i >= max(len(traces)-most, 0); i-- {
		tr, text := &traces[i], elideMiddle(c, each[i], t.bounds.W/3)
		wish := paint.Box(t.bounds.W-labelWidth(c, text)-10, 0, labelWidth(c, text), labelHeight)
		box, beside := besideCurve(t, tr, wish)
		found := beside
		if !found {
			wish.Y = t.heightAt(tr, wish.Right()) - labelHeight/2.0
			box, found = t.room.Nearest(wish, labelReach, c.Bounds().H)
		}
		if found {
			t.room.Take(box)
			labels = append(labels, label{text, box, tr, beside})
		}
	}
	return labels
}

// besideCurve slides a label left along a curve, until it finds room just above it or just below.
func besideCurve(t *Timeline, tr *trace, box paint.Rect) (_ paint.Rect, found bool) {
	const step, gap, pastKey, steepest = 12, 2, keyRadius + 2, 4 * labelHeight
	for left := max(box.X-labelReach, legendLeft); box.X >= left; box.X -= step {
		a, b, c := t.heightAt(tr, box.X), t.heightAt(tr, box.Centre().X), t.heightAt(tr, box.Right())
		above, below := math.Floor(min(a, b, c))-gap-box.H, math.Ceil(max(a, b, c))+gap
		for _, box.Y = range [...]float64{above, below, above - pastKey, below + pastKey} {
			if below-above <= steepest && t.room.Free(box) {
				return box, true
			}
		}
	}
	return box, false
}

// heightAt returns where a curve crosses an upright line of the canvas.
func (t *Timeline) heightAt(tr *trace, x float64) float64 {
	return tr.axis.At(tr.at(t.time().Value(x)))
}

// elideMiddle shortens a name and keeps its last word, which tells the channels apart.
func elideMiddle(c *paint.Canvas, text string, width float64) string {
	cut := strings.LastIndexByte(text, ' ')
	if cut < 0 || c.TextWidth(text[cut:], style.SmallText) > width/2 {
		return c.Elide(text, style.SmallText, width)
	}
	return c.Elide(text[:cut], style.SmallText, width-c.TextWidth(text[cut:], style.SmallText)) + text[cut:]
}

// drawLabels names each curve, so that colour is not the only clue. A line joins a name to a curve that is far off.
func drawLabels(t *Timeline, c *paint.Canvas, labels []label) {
	for _, l := range labels {
		x := l.box.Right() + 8
		if y := t.heightAt(l.of, x); !l.beside && math.Abs(y-l.box.Centre().Y) > 1.5*labelHeight {
			c.Line(paint.Pt(x, y), paint.Pt(l.box.Right(), l.box.Centre().Y), 1, paint.Fade(l.of.colour, 0.3))
		}
	}
	for _, l := range labels {
		drawText(t, c, l.box, l.text, l.of.colour)
	}
}

// drawText writes on a plate, so that the curves behind do not spoil it.
func drawText(t *Timeline, c *paint.Canvas, box paint.Rect, text string, colour color.NRGBA) {
	c.FillRoundRect(box, 3, paint.Fade(t.editor.Palette.Canvas, 0.85))
	c.Text(paint.Pt(box.X+labelMargin, box.Centre().Y), text, style.SmallText, colour)
}
