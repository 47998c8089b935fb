package movie

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
	"slices"

	"cueline/internal/sys/parallel"
)

const (
	// leastDelay, in hundredths of a second, is the shortest that viewers honour; they slow a shorter one to a tenth.
	leastDelay = 2
	// paletteFrames is how many frames are looked at to choose the colours.
	paletteFrames = 12
	// transparent is the colour index of a pixel that stays as it was.
	transparent = 255
)

// writeGIF streams the frames, where image/gif would hold them all in memory.
func writeGIF(ctx context.Context, w io.Writer, r *renderer) error {
	count := r.Frames()
	seen := histogram{}
	for i, samples := 0, min(paletteFrames, count); i < samples; i++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		seen.add(r.draw(i * (count - 1) / max(samples-1, 1)))
	}
	g := newGIFWriter(w, r.Width, r.Height, newQuantiser(seen, transparent))
	// Delays are differences of rounded times, so their errors do not add up.
	timeOf := func(i int) float64 { return math.Round(100 * r.rate.Seconds(float64(i)*float64(r.Step))) }
	for i := 0; i < count; {
		if err := ctx.Err(); err != nil {
			return err
		}
		next := i + 1
		for next < count && (timeOf(next)-timeOf(i) < leastDelay || timeOf(count)-timeOf(next) < leastDelay) {
			next++
		}
		if err := g.add(r.draw(i), uint16(min(max(timeOf(next)-timeOf(i), leastDelay), math.MaxUint16))); err != nil {
			return err
		}
		i = next
		parallel.Report(ctx, float64(i)/float64(count))
	}
	return g.close()
}

// gifWriter writes a looping GIF with one palette, each frame as its difference from the last.
type gifWriter struct {
	out            *bufio.Writer
	colours        *quantiser
	shown, indices []uint8
	packed         bytes.Buffer
	// pending holds the bytes not yet written.
	pending []byte
}

func newGIFWriter(w io.Writer, width, height int, colours *quantiser) *gifWriter {
	const globalTableOf256 = 0xf7
	header := append(appendSizes([]byte("GIF89a"), width, height), globalTableOf256, 0, 0)
	var table [256 * 3]byte
	for i, c := range colours.palette {
		copy(table[3*i:], c[:])
	}
	const loopForEver = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	return &gifWriter{
		out: bufio.NewWriter(w), colours: colours, shown: bytes.Repeat([]byte{transparent}, width*height),
		indices: make([]uint8, width*height), pending: slices.Concat(header, table[:], []byte(loopForEver)),
	}
}

func appendSizes(b []byte, sizes ...int) []byte {
	for _, size := range sizes {
		b = binary.LittleEndian.AppendUint16(b, uint16(size))
	}
	return b
}

func (g *gifWriter) add(img *image.RGBA, delay uint16) error {
	const keepFrameAndUseTransparency, codeBits, blockSize = 0x05, 8, 255
	changed := g.compare(img)
	g.packed.Reset()
	packer := lzw.NewWriter(&g.packed, lzw.LSB, codeBits)
	for y := changed.Min.Y; y < changed.Max.Y; y++ {
		if _, err := packer.Write(g.indices[y*img.Rect.Dx():][changed.Min.X:changed.Max.X]); err != nil {
			return err
		}
	}
	if err := packer.Close(); err != nil {
		return err
	}
	g.pending = append(appendSizes(append(g.pending, 0x21, 0xf9, 4, keepFrameAndUseTransparency), int(delay)), transparent, 0)
	g.pending = append(appendSizes(append(g.pending, ','), changed.Min.X, changed.Min.Y, changed.Dx(), changed.Dy()), 0, codeBits)
	for block := range slices.Chunk(g.packed.Bytes(), blockSize) {
		g.pending = append(append(g.pending, byte(len(block))), block...)
	}
	_, err := g.out.Write(append(g.pending, 0))
	g.pending = g.pending[:0]
	return err
}

// compare fills indices with what differs from the frame before, and returns the box around it.
func (g *gifWriter) compare(img *image.RGBA) image.Rectangle {
	var changed image.Rectangle
	width := img.Rect.Dx()
	for y := range img.Rect.Dy() {
		left, right := width, 0
		for x := range width {
			at := y*width + x
			index := g.colours.index(colour(img.Pix[4*at:]))
			g.indices[at] = transparent
			if index != g.shown[at] {
				g.indices[at], g.shown[at] = index, index
				left, right = min(left, x), x+1
			}
		}
		changed = changed.Union(image.Rectangle{image.Pt(left, y), image.Pt(right, y+1)})
	}
	if changed.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return changed
}

func (g *gifWriter) close() error { return errors.Join(g.out.WriteByte(';'), g.out.Flush()) }
