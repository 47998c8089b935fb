// Package csv writes a sequence's values as a table for spreadsheets and
// plotting tools: a row for each frame, and a column for each channel.
package csv

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/internal/model/fields"
	"cueline/internal/model/kinds"
	"cueline/internal/sys/parallel"
)

// MaxCells bounds the size of an exported table.
const MaxCells = 50_000_000

// Write writes every track of an export on every whole frame of the edit. Events and sounds, which happen
// rather than hold, appear on the frame by which they have fired, and several there are joined by " | ".
func Write(ctx context.Context, w io.Writer, export *bake.Result) error {
	d, width := export.Document, 2
	p, columns := engine.Compile(d), make([]column, len(d.Tracks))
	for i, t := range d.Tracks {
		columns[i] = newColumn(p.Track(i))
		columns[i].momentary = kinds.Of(t).Has(kinds.Fires)
		width += columns[i].width
	}
	last := d.Duration / export.Multiplier
	if (last+1)*width > MaxCells {
		const message = "the table would have %d rows of %d columns, and the limit is %d cells; use cueline sample for a part of it"
		return &bake.RefusedError{Cause: fmt.Errorf(message, last+1, width, MaxCells)}
	}
	return write(ctx, w, d, float64(export.Multiplier), columns, func(yield func(float64) bool) {
		for frame := 0; frame <= last && yield(float64(frame)); frame++ {
			parallel.Report(ctx, float64(frame+1)/float64(last+1))
		}
	})
}

// Sample writes the values, at those frames, of the tracks at those positions.
func Sample(ctx context.Context, w io.Writer, p *engine.Program, tracks []int, frames iter.Seq[float64]) error {
	columns := make([]column, len(tracks))
	for i, track := range tracks {
		columns[i] = newColumn(p.Track(track))
	}
	return write(ctx, w, p.Document(), 1, columns, frames)
}

func write(ctx context.Context, w io.Writer, d *doc.Document, ticksPerFrame float64, columns []column, frames iter.Seq[float64]) error {
	table := csv.NewWriter(w)
	row := []string{"frame", "seconds"}
	for i := range columns {
		row = columns[i].appendHeadings(row)
	}
	if err := table.Write(row); err != nil {
		return err
	}
	for frame := range frames {
		if err := ctx.Err(); err != nil {
			return err
		}
		row = append(row[:0], number(frame), number(d.Rate.Seconds(frame*ticksPerFrame)))
		for i := range columns {
			row = columns[i].appendCells(row, frame*ticksPerFrame)
		}
		if err := table.Write(row); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}

// column is the cells of one track: three for a Vector or a Rotator, else one.
type column struct {
	track     *engine.Track
	sampler   engine.Sampler
	width     int
	momentary bool
	// fired counts the keys of a momentary track that earlier rows have had.
	fired int
}

func newColumn(t *engine.Track) column {
	return column{track: t, sampler: t.Sampler(), width: max(t.ValueType().ChannelCount(), 1)}
}

func (c *column) appendHeadings(row []string) []string {
	id := c.track.Source().ID
	if channel := c.track.Source().Channel; channel != "" {
		return append(row, text(id+"."+string(channel)))
	}
	if c.width == 1 {
		return append(row, text(id))
	}
	for channel := range c.width {
		row = append(row, text(id+"."+strings.ToLower(c.track.ValueType().ChannelName(channel))))
	}
	return row
}

func (c *column) appendCells(row []string, frame float64) []string {
	var cells [doc.MaxChannels]string
	switch value := c.valueAt(frame); {
	case value.Type() == doc.Untyped:
	case value.Type().ChannelCount() == c.width:
		for channel := range c.width {
			cells[channel] = number(value.Channels()[channel])
		}
	default: // a flag, a text, or in a broken track a value of another type
		cells[0] = text(value.String())
	}
	return append(row, cells[:c.width]...)
}

func (c *column) valueAt(frame float64) doc.Value {
	if !c.momentary {
		return c.sampler.Sample(frame).Value
	}
	var value doc.Value
	for keys := c.track.Source().Keys; c.fired < keys.Len() && c.track.KeyFrame(c.fired) <= frame; c.fired++ {
		if next := withParameters(keys.At(c.fired)); value.Type() == doc.Untyped {
			value = next
		} else {
			value = doc.StringValue(value.String() + " | " + next.String())
		}
	}
	return value
}

// withParameters returns an event's value, followed by its parameters as a JSON object if it has any.
func withParameters(k doc.Keyframe) doc.Value {
	if parameters := k.Parameters(); len(parameters) > 0 {
		return doc.StringValue(k.Value.String() + " " + fields.ShowParameters(parameters).JSON)
	}
	return k.Value
}

// number is exact, and has an exponent only where plain digits would be many.
func number(v float64) string {
	if size := math.Abs(v); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// A spreadsheet runs a cell that starts with a sign, even after blanks or in its
// full-width form. Depending on its settings, it also starts a cell after a
// semicolon, a tab or a line break, quoted or not.
const formulaStart = `[\p{Z}\p{C}"]*[-=+@＝＋－＠]`

var (
	needsMark    = regexp.MustCompile(`^(['\t\r\n]|` + formulaStart + `)`)
	innerFormula = regexp.MustCompile(`[;\t\r\n]` + formulaStart)
	cellBreak    = regexp.MustCompile(`[;\t\r\n]`)
)

// text puts an apostrophe, which makes a cell plain text, wherever a formula could start.
func text(s string) string {
	s = innerFormula.ReplaceAllStringFunc(s, func(start string) string { return cellBreak.ReplaceAllString(start, "$0'") })
	if needsMark.MatchString(s) {
		return "'" + s
	}
	return s
}
