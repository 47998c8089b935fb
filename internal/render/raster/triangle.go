package raster

import "cueline/internal/sys/scalar"

// Edges are followed in fixed point, which is exact, and rounds by a shift.
const (
	fixedBits = 24
	fixedOne  = 1 << fixedBits
)

// roundUp, added to a place on a scan line, makes a shift give the first pixel whose sample lies from there on.
var roundUp = func() (by [samplesPerPixel]int64) {
	for slot, x := range sampleX {
		by[slot] = fixedOne - 1 - int64(x*fixedOne)
	}
	return by
}()

// edge is at x on one scan line, and moves by step to the next.
type edge struct{ x, step int64 }

// edgeAt follows an edge from its upper end to a scan line. So two triangles that share it leave no gap, in whichever band they start.
func edgeAt(top, bottom *spot, line int32) edge {
	slope := (bottom.x - top.x) / (bottom.y - top.y)
	step := int64(slope * (fixedOne / samplesPerPixel))
	return edge{int64((top.x+(sampleY(top.line)-top.y)*slope)*fixedOne) + int64(line-top.line)*step, step}
}

// fill is what a triangle leaves on the samples that it covers.
type fill struct {
	triangle uint32
	// holes is set where the material lets some samples through.
	holes *shader
	// The nearness changes from origin by perX and perY for each pixel.
	origin     spot
	perX, perY float32
}

// fromTop orders three corners, by the bits of a below b, b below c and a below c.
var fromTop = [8][3]uint8{{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {}, {}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

// scan offers a triangle to the band's samples.
func (w *worker) scan(corners *[3]*spot, f *fill) {
	a, b, c := corners[0], corners[1], corners[2]
	order := &fromTop[(scalar.Bit(a.y > b.y)|scalar.Bit(b.y > c.y)<<1|scalar.Bit(a.y > c.y)<<2)&7]
	a, b, c = corners[order[0]], corners[order[1]], corners[order[2]]
	size := area(a, b, c)
	if size == 0 {
		return
	}
	perX := ((b.nearness-a.nearness)*(c.y-a.y) - (c.nearness-a.nearness)*(b.y-a.y)) / size
	perY := ((c.nearness-a.nearness)*(b.x-a.x) - (b.nearness-a.nearness)*(c.x-a.x)) / size
	width := w.surface.size.X
	w.touched.cover(max(min(int(a.x), int(b.x), int(c.x))-1, 0), min(max(int(a.x), int(b.x), int(c.x))+2, width))
	from, end := max(a.line, w.firstLine), min(c.line, w.endLine)
	middle := max(b.line, from)
	long, short, lower := edgeAt(a, c, from), edgeAt(a, b, from), edgeAt(b, c, middle)
	left, right, n := int64(w.touched.left), int64(w.touched.right), 0
	for line := from; line < end; line++ {
		if line == middle {
			short = lower
		}
		up := roundUp[uint32(line)%samplesPerPixel]
		x, stop := max((min(long.x, short.x)+up)>>fixedBits, left), min((max(long.x, short.x)+up)>>fixedBits, right)
		long.x, short.x = long.x+long.step, short.x+short.step
		w.runs[uint(n)%bandLines] = run{line, int32(x), int32(stop)}
		n += int(scalar.Bit(x < stop))
	}
	f.origin, f.perX, f.perY = *a, perX, perY
	if f.holes == nil {
		w.offer(w.runs[:n], f)
	} else {
		w.offerWhereSolid(w.runs[:n], f)
	}
}

// run is the samples left..right-1 of a scan line.
type run struct{ line, left, right int32 }

func (w *worker) samplesOf(r run) [][samplesPerPixel]sample {
	row := int(uint32(r.line)/samplesPerPixel%bandRows) * w.surface.size.X
	return w.samples[row+int(r.left) : row+int(r.right)]
}

func (f *fill) nearness(x, line int32) float64 {
	return float64(f.origin.nearness + (float32(x)+sampleX[uint32(line)%samplesPerPixel]-f.origin.x)*f.perX +
		(sampleY(line)-f.origin.y)*f.perY)
}

func (w *worker) offer(runs []run, f *fill) {
	perX, triangle := float64(f.perX), f.triangle
	for _, r := range runs {
		samples, slot, nearness := w.samplesOf(r), uint32(r.line)%samplesPerPixel, f.nearness(r.left, r.line)
		for i := range samples {
			samples[i][slot] = max(samples[i][slot], sampleOf(nearness, triangle))
			nearness += perX
		}
	}
}

func (w *worker) offerWhereSolid(runs []run, f *fill) {
	for _, r := range runs {
		samples, slot := w.samplesOf(r), uint(r.line)%samplesPerPixel
		for i := range samples {
			x := r.left + int32(i)
			if offer := sampleOf(f.nearness(x, r.line), f.triangle); offer > samples[i][slot] &&
				f.holes.covers(float32(x)+sampleX[slot], sampleY(r.line), slot) {
				samples[i][slot] = offer
			}
		}
	}
}
