package raster

import (
	"math"
	"slices"
)

// compositing is the room to blur one layer after another.
type compositing struct {
	// behind is the sum of the layers so far.
	behind plane
	// own and rest are a layer and what is behind it, at the size at which they are blurred.
	own, rest plane
	// cover is the blurred layer, and hidden a guess at what it hides.
	cover, hidden plane
	// uncovered marks the cells of the back that have been given such a guess.
	uncovered []bool
}

// composite lays the layers behind the focus over the back, and those before it over the front.
func (d *defocusing) composite() {
	d.behind.resize(d.back.width, d.back.height)
	clear(d.behind.cells)
	d.uncovered = append(d.uncovered[:0], make([]bool, len(d.back.cells))...)
	for layer := range d.layers {
		uses := func(bits uint32) bool { return bits>>layer&1 != 0 }
		first, end := slices.IndexFunc(d.used, uses), len(d.used)
		if first < 0 {
			continue
		}
		for !uses(d.used[end-1]) {
			end--
		}
		if layer != focusLayer {
			d.lay(layer, first, end)
		}
		sums, behind := d.layers[layer].rows(first, end), d.behind.rows(first, end)
		for i, sum := range sums {
			behind[i] += sum
		}
		clear(sums)
	}
}

// lay blurs a layer, which is empty outside some rows, and lays it over those behind it.
func (d *defocusing) lay(layer, first, end int) {
	sums, near := &d.layers[layer], layer > focusLayer
	disc := discOf(layerRadius(layer))
	// These are rows of the smaller planes. One more than the disc reaches is read in enlarging them.
	top, bottom := first>>disc.shift-disc.reach-1, (end-1)>>disc.shift+disc.reach+2
	d.own.shrink(sums, disc.shift, top-disc.reach-1, bottom+disc.reach+1)
	d.rest.shrink(&d.behind, disc.shift, top-disc.reach-1, bottom+disc.reach+1)
	d.cover.resize(d.own.width, d.own.height)
	d.hidden.resize(d.own.width, d.own.height)
	inBands(max(top-1, 0), min(bottom+1, d.own.height), func(first, end int) {
		for y := first; y < end; y++ {
			d.blurRow(&disc, y)
		}
	})
	inBands(max(top<<disc.shift, 0), min(bottom<<disc.shift, sums.height), func(first, end int) {
		line := make([]texel, sums.width)
		for y := first; y < end; y++ {
			under := d.back.row(y)
			if near {
				d.hidden.enlarge(line, y, disc.shift)
				d.uncover(line, sums.row(y), y)
				under = d.front.row(y)
			}
			d.cover.enlarge(line, y, disc.shift)
			for x, cover := range line {
				if cover != 0 {
					under[x] = cover.over(under[x])
				}
			}
		}
	})
}

// blurRow gives a layer its share of all that is not in front of it, since it may go on behind that.
func (c *compositing) blurRow(disc *disc, y int) {
	cover, hidden := c.cover.row(y), c.hidden.row(y)
	disc.blur(cover, &c.own, y)
	disc.blur(hidden, &c.rest, y)
	for x, own := range cover {
		rest := hidden[x]
		cover[x] = own.outOf(own.alpha() + rest.alpha())
		if hidden[x] = cover[x]; rest != 0 {
			hidden[x] = rest.outOf(rest.alpha())
		}
	}
}

// uncover gives the back, where a layer in front of the focus hides it, the colour of what is seen around that.
// Only a cell's first such layer does, since the next is mostly the same surface.
func (d *defocusing) uncover(hidden, sums []texel, y int) {
	back, behind, uncovered := d.back.row(y), d.behind.row(y), d.uncovered[y*len(sums):]
	for x, sum := range sums {
		if sum != 0 && !uncovered[x] {
			uncovered[x] = true
			back[x] = back[x].towards(hidden[x], int(256*sum.alpha()/(sum.alpha()+behind[x].alpha())))
		}
	}
}

// disc is a circle of confusion, on a plane that has been halved shift times.
type disc struct {
	shift, reach int
	// taps have weights that add up to no more than 256.
	taps []tap
}

type tap struct {
	x, y   int
	weight texel
}

func discOf(radius float64) (d disc) {
	const cell, widestAtFirst, widest = 4, 3.1, 4.3 // in cells
	cells := radius / cell
	for limit := widestAtFirst; cells > limit; limit = widest {
		cells, d.shift = cells/2, d.shift+1
	}
	cells = math.Sqrt(cells*cells - 1) // shrinking and enlarging blur by a cell
	d.reach = max(int(cells+0.5), 1)
	inside := func(x, y int) float64 { return min(max(cells+0.5-math.Hypot(float64(x), float64(y)), 0), 1) }
	var area float64
	for y := -d.reach; y <= d.reach; y++ {
		for x := -d.reach; x <= d.reach; x++ {
			area += inside(x, y)
			d.taps = append(d.taps, tap{x: x, y: y})
		}
	}
	const total = 240 // which leaves room to round the rim
	for i, t := range d.taps {
		// Even the smallest disc reaches its neighbours, to go on behind the edge of what is sharp.
		if d.taps[i].weight = texel(0.5 + inside(t.x, t.y)*math.Floor(total/area)); max(t.x, -t.x, t.y, -t.y) == 1 {
			d.taps[i].weight = max(d.taps[i].weight, 1)
		}
	}
	d.taps = slices.DeleteFunc(d.taps, func(t tap) bool { return t.weight == 0 })
	return d
}

// blur gives the weighted sum about each cell of a row. What is outside the plane counts for nothing.
func (d *disc) blur(out []texel, p *plane, y int) {
	clear(out)
	for _, t := range d.taps {
		if y+t.y < 0 || y+t.y >= p.height || max(t.x, -t.x) >= p.width {
			continue
		}
		from := p.row(y + t.y)[max(t.x, 0) : p.width+min(t.x, 0)]
		to := out[max(-t.x, 0):][:len(from)]
		for x, cell := range from {
			to[x] += cell * t.weight
		}
	}
}
