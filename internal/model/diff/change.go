package diff

import (
	"context"
	"io"
	"runtime"
	"slices"

	"cueline/internal/model/fields"
	"cueline/internal/sys/parallel"
)

// Op describes what happened to the subject of a change.
type Op string

// The things that can happen to an item.
const (
	Added     Op = "added"
	Removed   Op = "removed"
	Changed   Op = "changed"
	Reordered Op = "reordered"
)

// Subject is the item that a change is about.
type Subject struct {
	Part fields.Part
	ID   string
	// Owner is what holds a key, a clip, a rig, a shot or an unknown member; else nil.
	Owner          *Subject
	name, idMember string
}

// Change is one difference between two documents.
type Change struct {
	Op      Op
	Subject *Subject
	// Field is the field that changed, for Changed alone.
	Field string
	// From and To are the field's values, the whole item, or its places in its list.
	From, To fields.Value
	label    string
}

// String returns the change in words, on one line.
func (c *Change) String() string { return string(c.AppendWords(nil)) }

// AppendWords appends the change in words.
func (c *Change) AppendWords(b []byte) []byte {
	b = c.Subject.appendWords(b)
	switch c.Op {
	case Changed:
		return appendAll(b, ": ", c.label, " ", c.From.Words, " → ", c.To.Words)
	case Reordered:
		return appendAll(b, ": moved in the list from place ", c.From.Words, " to ", c.To.Words)
	default:
		b = appendAll(b, ": ", string(c.Op))
		if c.From.Words != "" || c.To.Words != "" {
			b = appendAll(b, ", with ", c.From.Words, c.To.Words)
		}
		return b
	}
}

// AppendJSON appends the change as a JSON object.
func (c *Change) AppendJSON(b []byte) []byte {
	b = appendAll(b, `{"change":"`, string(c.Op), `","part":"`, string(c.Subject.Part), `"`)
	b = c.Subject.appendIDs(b)
	if c.Field != "" {
		b = appendAll(b, `,"field":"`, c.Field, `"`)
	}
	if c.Op != Added {
		b = appendAll(b, `,"from":`, c.From.JSON)
	}
	if c.Op != Removed {
		b = appendAll(b, `,"to":`, c.To.JSON)
	}
	return appendAll(b, `,"message":`, fields.Quote(c.String()), "}")
}

func (s *Subject) appendWords(b []byte) []byte {
	if s.Owner != nil {
		b = append(s.Owner.appendWords(b), ", "...)
	}
	return append(b, s.name...)
}

func (s *Subject) appendIDs(b []byte) []byte {
	if s.Owner != nil {
		b = s.Owner.appendIDs(b)
	}
	return appendAll(b, `,"`, s.idMember, `":`, fields.Quote(s.ID))
}

func appendAll(b []byte, texts ...string) []byte {
	for _, text := range texts {
		b = append(b, text...)
	}
	return b
}

// Write writes a line for each change, as format gives it: AppendWords or AppendJSON.
func Write(ctx context.Context, w io.Writer, changes []Change, format func(*Change, []byte) []byte) error {
	const linesPerBlock = 2048
	buffers := make([][]byte, 2*runtime.GOMAXPROCS(0))
	blocks := slices.Collect(slices.Chunk(changes, linesPerBlock))
	for batch := range slices.Chunk(blocks, len(buffers)) {
		if err := ctx.Err(); err != nil {
			return err
		}
		parallel.Each(len(batch), func(n int) {
			b := buffers[n][:0]
			for i := range batch[n] {
				b = append(format(&batch[n][i], b), '\n')
			}
			buffers[n] = b
		})
		for _, b := range buffers[:len(batch)] {
			if _, err := w.Write(b); err != nil {
				return err
			}
		}
	}
	return nil
}
