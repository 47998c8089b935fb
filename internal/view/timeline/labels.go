package timeline

import (
	"math"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/render/paint"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

const labelHeight = 13

// label is the name of a curve, and where it is.
type label struct {
	text string
	box  paint.Rect
	of   *trace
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
			common = doc.BindingLabel(source.BindingID)
		default:
			name = words.Within(source.BindingID, name)
		}
		each = append(each, name)
	}
	return common, each
}

// layOutLabels stacks the names at the right edge, each as near its curve as keys and other
// names allow. Where there are more than fit, the traces on top get theirs.
func layOutLabels(t *Timeline, c *paint.Canvas, traces []trace) (labels []label) {
	_, each := names(traces)
	top := math.Ceil(c.Bounds().Y + legendHeight)
	// taken holds, for each line from the top, how far right keys reach; a name takes all of its lines.
	taken := make([]float64, max(int(c.Bounds().Bottom()-top), 0))
	take := func(y, height, right float64) {
		for line := max(y-top, 0); line < min(y-top+height, float64(len(taken))); line++ {
			taken[int(line)] = max(taken[int(line)], right)
		}
	}
	for i := range traces {
		first, end, crowded := t.crowded(&traces[i])
		for key := first; key < end && !crowded && traces[i].channel != overallSpeed; key++ {
			point := t.keyPoint(&traces[i], key)
			take(point.Y-keyRadius, 2*keyRadius, point.X+keyRadius)
		}
	}
	for i := range slices.Backward(traces) {
		tr := &traces[i]
		text := elideMiddle(c, each[i], t.bounds.W/3)
		width := c.TextWidth(text, style.SmallText) + 6
		left, wish := t.bounds.W-width-10, tr.axis.At(tr.at(t.frames.Max))-labelHeight-2-top
		line, ok := freeLines(taken, wish, left)
		if !ok { // better over keys than nowhere
			line, ok = freeLines(taken, wish, math.MaxFloat64)
		}
		if ok {
			take(top+line, labelHeight, math.Inf(1))
			labels = append(labels, label{text, paint.Box(left, top+line, width, labelHeight), tr})
		}
	}
	return labels
}

// freeLines returns the first of a label's lines, as near to the wish as can be, on which nothing reaches past left.
func freeLines(taken []float64, wish, left float64) (best float64, ok bool) {
	run := 0
	for line, right := range taken {
		run++
		if !(right <= left) {
			run = 0
		}
		if first := float64(line + 1 - labelHeight); run >= labelHeight && (!ok || math.Abs(first-wish) < math.Abs(best-wish)) {
			best, ok = first, true
		}
	}
	return best, ok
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
func drawLabels(t *Timeline, c *paint.Canvas, traces []trace) {
	labels := layOutLabels(t, c, traces)
	for _, l := range labels {
		if y := l.of.axis.At(l.of.at(t.frames.Max)); math.Abs(y-l.box.Centre().Y) > 1.5*labelHeight {
			c.Line(paint.Pt(t.bounds.W, y), paint.Pt(l.box.Right(), l.box.Centre().Y), 1, paint.Fade(l.of.colour, 0.3))
		}
	}
	for _, l := range labels {
		c.FillRoundRect(l.box, 3, paint.Fade(t.editor.Palette.Canvas, 0.85))
		c.Text(paint.Pt(l.box.X+3, l.box.Centre().Y), l.text, style.SmallText, l.of.colour)
	}
}
