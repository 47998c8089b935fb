package timeline

import (
	"image/color"
	"math"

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

// envelopeKey is the same for a track and its ghost, which differ in few columns.
type envelopeKey struct {
	trackID      string
	channel      int
	perSecond    float64
	time         axis.Axis
	left, column float64
}

// drawEnvelope fills each column of pixels from the least to the greatest value in it.
func drawEnvelope(t *Timeline, c *paint.Canvas, tr *trace, left, right float64, ink color.NRGBA) {
	time := t.timeOf(tr)
	columns := t.columnsOf(tr, envelopeKey{tr.track.Source().ID, tr.channel, tr.perSecond, time, left, 1 / c.Scale()}, right)
	previous, bars := tr.at(time.Value(left)), make([]paint.Bar, len(columns))
	for n, column := range columns {
		extent := engine.Extent{Min: previous, Max: previous}.With(column.last).Union(column.keys)
		previous, bars[n] = column.last, paint.Bar{Top: tr.axis.At(extent.Max) - 0.75, Bottom: tr.axis.At(extent.Min) + 0.75}
	}
	c.FillBars(left, bars, ink)
}

func (t *Timeline) columnsOf(tr *trace, at envelopeKey, right float64) []column {
	const mostKept = 200
	if t.envelopes == nil || len(t.envelopes) > mostKept {
		t.envelopes = map[envelopeKey]envelope{}
	}
	old, track := t.envelopes[at], tr.track
	rekeyed, reshaped, columns := changedFrames(old.track, track), track.Recompiled(old.track), old.columns[:0]
	for x := at.left; x < right; x += at.column {
		from, limit, n := at.time.Value(x), at.time.Value(x+at.column), len(columns)
		// A speed looks a little ahead, and the last column may reach beyond the keys.
		touches := func(frames engine.Extent) bool {
			return n >= len(old.columns)-1 || x+at.column >= right || limit+speedStep >= frames.Min && from <= frames.Max
		}
		next := column{keys: engine.EmptyExtent()}
		if n < len(old.columns) {
			next = old.columns[n]
		}
		if tr.perSecond == 0 && touches(rekeyed) {
			next.keys = track.KeyExtent(at.channel, track.Search(from), track.Search(limit))
		}
		if touches(reshaped) {
			next.last = tr.at(limit)
		}
		columns = append(columns, next)
	}
	t.envelopes[at] = envelope{track, columns}
	return columns
}

// changedFrames returns the frames outside which a track has the keys that it had. old may be nil.
func changedFrames(old, track *engine.Track) engine.Extent {
	changed := engine.Extent{Min: math.Inf(-1), Max: math.Inf(1)}
	if old == nil {
		return changed
	}
	leading, trailing := track.Source().Keys.Common(old.Source().Keys)
	if leading > 0 {
		changed.Min = track.KeyFrame(leading - 1)
	}
	if trailing > 0 {
		changed.Max = track.KeyFrame(track.Len() - trailing)
	}
	return changed
}
