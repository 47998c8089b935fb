package timeline

import (
	"image/color"

	"cueline/engine"
	"cueline/internal/render/paint"
	"cueline/internal/view/axis"
)

// envelope is what a crowded channel does in each column of pixels. An edit costs it only the columns that changed.
type envelope struct {
	track   *engine.Track
	columns []column
}

type column struct {
	keys engine.Extent
	// last is the curve's value at the column's right edge.
	last float64
}

// envelopeKey is the same for a track and its "before" overlay, which differ in few columns.
type envelopeKey struct {
	trackID      string
	channel      int
	perSecond    float64
	time         axis.Axis
	left, column float64
}

// drawEnvelope fills each column of pixels from the least to the greatest value in it.
func drawEnvelope(t *Timeline, c *paint.Canvas, tr *trace, left, right float64, colour color.NRGBA) {
	time := t.timeOf(tr)
	columns := t.columnsOf(tr, envelopeKey{tr.track.Source().ID, tr.channel, tr.perSecond, time, left, 1 / c.Scale()}, right)
	previous, bars := tr.at(time.Value(left)), make([]paint.Bar, len(columns))
	for n, column := range columns {
		extent := engine.Extent{Min: previous, Max: previous}.With(column.last).Union(column.keys)
		previous = column.last
		bars[n] = paint.Bar{Top: tr.axis.At(extent.Max) - 0.75, Bottom: tr.axis.At(extent.Min) + 0.75}
	}
	c.FillBars(left, bars, colour)
}

func (t *Timeline) columnsOf(tr *trace, at envelopeKey, right float64) []column {
	const mostKept = 200
	if t.envelopes == nil || len(t.envelopes) > mostKept {
		t.envelopes = map[envelopeKey]envelope{}
	}
	old, track := t.envelopes[at], tr.track
	changed := track.Recompiled(old.track)
	columns := old.columns[:0]
	for x := at.left; x < right; x += at.column {
		from, limit := at.time.Value(x), at.time.Value(x+at.column)
		// The last column may reach beyond the keys, and a speed looks a little ahead.
		atEnd := len(columns) >= len(old.columns)-1 || x+at.column >= right
		if !atEnd && (limit+speedStep < changed.Min || from > changed.Max) {
			columns = append(columns, old.columns[len(columns)])
			continue
		}
		next := column{keys: engine.EmptyExtent(), last: tr.at(limit)}
		if tr.perSecond == 0 {
			next.keys = track.KeyExtent(at.channel, track.Search(from), track.Search(limit))
		}
		columns = append(columns, next)
	}
	t.envelopes[at] = envelope{track, columns}
	return columns
}
