package raster

import "slices"

// blurLine blurs one row or column. It is divided into runs, each of one surface, so that
// what is behind never spills over what is sharp, and what is in front spreads over both.
type blurLine struct {
	pixels, out []blurred
	// sums holds the colour of all pixels before each.
	sums []vec
	// starts holds the first pixel of each run, and then the length.
	starts []int
	// nearRadius is the largest radius in front of the focus.
	nearRadius float32
}

// sharpRadius is that of a pixel itself.
const sharpRadius = 0.5

func (l *blurLine) resize(length int) {
	l.pixels, l.out = slices.Grow(l.pixels[:0], length)[:length], slices.Grow(l.out[:0], length)[:length]
	l.sums = slices.Grow(l.sums[:0], length+2)[:length+2]
}

func (b *blurred) reach() float32 { return atLeast(atLeast(b.radius, -b.radius), sharpRadius) }

func (l *blurLine) findRuns() {
	l.starts, l.nearRadius = append(l.starts[:0], 0), 0
	var sum vec
	last := l.pixels[0].radius
	for i := range l.pixels {
		p := &l.pixels[i]
		l.sums[i], sum = sum, sum.plus(vec{float32(p.colour[0]), float32(p.colour[1]), float32(p.colour[2])})
		// Within a wide blur, a small step in depth does not show.
		if step := p.radius - last; atLeast(step, -step) > 0.25+p.reach()/4 {
			l.starts = append(l.starts, i)
		}
		last, l.nearRadius = p.radius, atLeast(-p.radius, l.nearRadius)
	}
	n := len(l.pixels)
	l.starts, l.sums[n], l.sums[n+1] = append(l.starts, n), sum, sum
}

// sumTo returns the colour of all before a position, which may be within a pixel.
func (l *blurLine) sumTo(position float32) vec {
	i := int(position)
	return l.sums[i].plus(l.sums[i+1].minus(l.sums[i]).times(position - float32(i)))
}

// within returns the summed colour, and the length, of what a run has within reach of a position.
func (l *blurLine) within(run int, position, reach float32) (sum vec, length float32) {
	from, to := atLeast(position-reach, float32(l.starts[run])), atMost(position+reach, float32(l.starts[run+1]))
	if to <= from {
		return vec{}, 0
	}
	return l.sumTo(to).minus(l.sumTo(from)), to - from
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
			var c vec
			switch {
			case centre-search < float32(start) || centre+search > float32(end):
				c = l.atEdge(run, i, search)
			case reach > sharpRadius:
				c = l.sumTo(centre + reach).minus(l.sumTo(centre - reach)).times(0.5 / reach)
			default:
				l.out[i] = *p
				continue
			}
			l.out[i] = blurred{[3]uint8{level(c.x), level(c.y), level(c.z)}, p.radius}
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
