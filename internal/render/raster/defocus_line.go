package raster

import "slices"

// blurLine blurs one row or column. It is divided into runs, each of one surface, so that
// what is behind never spills over what is sharp, and what is in front spreads over both.
type blurLine struct {
	pixels, out []blurred
	// sums holds the colour of all pixels before each.
	sums []packed
	// starts holds the first pixel of each run, and then the length.
	starts []int
	// nearRadius is the largest radius in front of the focus.
	nearRadius float32
}

const (
	// sharpRadius is that of a pixel itself, and widestRadius the most whose sums, in eighths, a packed holds.
	sharpRadius, widestRadius = 0.5, 500
	packedBits                = 21
)

// packed is a sum of colours in one number, so that one addition serves all three. It may overflow, since only differences are read.
type packed uint64

func pack(colour uint32) packed {
	return packed(colour&0xff) | packed(colour>>8&0xff)<<packedBits | packed(colour>>16&0xff)<<(2*packedBits)
}

func (p packed) channel(n int) uint32 { return uint32(p>>(n*packedBits)) & (1<<packedBits - 1) }

func (p packed) vec() vec {
	return vec{float32(p.channel(0)), float32(p.channel(1)), float32(p.channel(2))}
}

func (l *blurLine) resize(length int) {
	l.pixels, l.out = slices.Grow(l.pixels[:0], length)[:length], slices.Grow(l.out[:0], length)[:length]
	l.sums = slices.Grow(l.sums[:0], length+2)[:length+2]
}

func (b *blurred) reach() float32 { return atLeast(atLeast(b.radius, -b.radius), sharpRadius) }

func (l *blurLine) findRuns() {
	l.starts, l.nearRadius = append(l.starts[:0], 0), 0
	var sum packed
	last := l.pixels[0].radius
	for i := range l.pixels {
		p := &l.pixels[i]
		l.sums[i], sum = sum, sum+pack(p.colour)
		// Within a wide blur, a small step in depth does not show.
		if step := p.radius - last; atLeast(step, -step) > 0.25+p.reach()/4 {
			l.starts = append(l.starts, i)
		}
		last, l.nearRadius = p.radius, atLeast(-p.radius, l.nearRadius)
	}
	n := len(l.pixels)
	l.starts, l.sums[n], l.sums[n+1] = append(l.starts, n), sum, sum
}

// partOf returns the colour of the part of a pixel that is before a position.
func (l *blurLine) partOf(position float32) vec {
	i := int(position)
	return (l.sums[i+1] - l.sums[i]).vec().times(position - float32(i))
}

// mean returns the colour within a radius of the middle of pixel i, to an eighth of a pixel. The line must reach that far.
func (l *blurLine) mean(i int, radius float32) uint32 {
	eighths := int(8*radius - 4)
	whole, part := eighths/8, packed(eighths%8)
	sum := (l.sums[i+whole+1]-l.sums[i-whole])*(8-part) + (l.sums[i+whole+2]-l.sums[max(i-whole-1, 0)])*part
	const one = 1 << 24
	scale := uint32(one / float32(8+2*eighths))
	return opaqueColour((sum.channel(0)*scale+one/2)/one, (sum.channel(1)*scale+one/2)/one, (sum.channel(2)*scale+one/2)/one)
}

// within returns the summed colour, and the length, of what a run has within reach of a position.
func (l *blurLine) within(run int, position, reach float32) (sum vec, length float32) {
	from, to := atLeast(position-reach, float32(l.starts[run])), atMost(position+reach, float32(l.starts[run+1]))
	if to <= from {
		return vec{}, 0
	}
	return (l.sums[int(to)] - l.sums[int(from)]).vec().plus(l.partOf(to)).minus(l.partOf(from)), to - from
}

// blur returns the line with each pixel spread over its circle of confusion.
func (l *blurLine) blur() []blurred {
	if len(l.pixels) == 0 {
		return nil
	}
	l.findRuns()
	for run, start := range l.starts[:len(l.starts)-1] {
		end := l.starts[run+1]
		for i := start; i < end; i++ {
			p, centre := &l.pixels[i], float32(i)+0.5
			reach := p.reach()
			search := atLeast(reach, l.nearRadius)
			l.out[i] = *p
			if centre-search < float32(start) || centre+search > float32(end) {
				c := l.atEdge(run, i, search)
				l.out[i].colour = opaqueColour(uint32(level(c.x)), uint32(level(c.y)), uint32(level(c.z)))
			} else if reach > sharpRadius {
				l.out[i].colour = l.mean(i, reach)
			}
		}
	}
	return l.out
}

// atEdge returns the colour of a pixel that other runs may reach. Nearer ones cover it
// as far as their own blur spreads them, and further ones show through its own.
func (l *blurLine) atEdge(own, i int, search float32) vec {
	p, centre := &l.pixels[i], float32(i)+0.5
	behind, length := l.within(own, centre, p.reach())
	var front vec
	var cover float32
	add := func(run int, nearest *blurred) {
		if nearest.radius >= p.radius {
			sum, more := l.within(run, centre, p.reach())
			behind, length = behind.plus(sum), length+more
			return
		}
		sum, covered := l.within(run, centre, nearest.reach())
		front, cover = front.plus(sum.times(0.5/nearest.reach())), cover+covered*0.5/nearest.reach()
	}
	for run := own - 1; run >= 0 && float32(l.starts[run+1]) > centre-search; run-- {
		add(run, &l.pixels[l.starts[run+1]-1])
	}
	for run := own + 1; run < len(l.starts)-1 && float32(l.starts[run]) < centre+search; run++ {
		add(run, &l.pixels[l.starts[run]])
	}
	if cover >= 1 {
		return front.times(1 / cover)
	}
	return front.plus(behind.times((1 - cover) / length))
}
