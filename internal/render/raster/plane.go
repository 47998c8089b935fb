package raster

import "cueline/internal/sys/parallel"

// A texel's channels have room for sums, so one operation serves all four. Here its colour is premultiplied by its alpha.
const (
	opaque       texel = 0xff << 48
	eachChannel  texel = 0x0001_0001_0001_0001
	evenChannels texel = 0x0000_ffff_0000_ffff
)

func (t texel) alpha() texel { return t >> 48 }

// shifted divides each channel by a power of two, to a byte.
func (t texel) shifted(bits int) texel {
	return (t + eachChannel<<bits>>1) >> bits & (0xff * eachChannel)
}

func (t texel) over(under texel) texel {
	through := 255 - t.alpha()
	return t + (under*through + (under * through).shifted(8)).shifted(8)
}

// outOf returns a sum as its share, out of 255, of a total weight that is no less than its alpha.
func (t texel) outOf(total texel) texel {
	if t == 0 {
		return 0
	}
	const half = 1<<23 | 1<<55
	scale := texel(255 << 24 / uint32(total))
	even, odd := (t&evenChannels*scale+half)>>24, (t>>16&evenChannels*scale+half)>>8
	return (even&evenChannels | odd&^evenChannels) & (0xff * eachChannel)
}

// pixel is the inverse of texelAt.
func (t texel) pixel() uint32 { return uint32(t | t>>24) }

func divide(out, sums []texel, bits int) {
	for i, sum := range sums {
		out[i] = sum.shifted(bits)
	}
}

// plane is a picture in rows.
type plane struct {
	width, height int
	cells         []texel
}

// resize keeps the memory where it can, with whatever that holds.
func (p *plane) resize(width, height int) {
	if cap(p.cells) < width*height {
		p.cells = make([]texel, width*height)
	}
	p.width, p.height, p.cells = width, height, p.cells[:width*height]
}

func (p *plane) rows(first, end int) []texel { return p.cells[first*p.width : end*p.width] }
func (p *plane) row(y int) []texel           { return p.rows(y, y+1) }

// shrink makes some rows of p the means of a plane of sums of 256, halved shift times.
func (p *plane) shrink(sums *plane, shift, first, end int) {
	size := 1 << shift
	p.resize((sums.width+size-1)>>shift, (sums.height+size-1)>>shift)
	inBands(max(first, 0), min(end, p.height), func(first, end int) {
		wide := make([][2]texel, p.width) // the even channels and the odd, with room to add them up
		for y := first; y < end; y++ {
			if shift == 0 {
				divide(p.row(y), sums.row(y), 8)
				continue
			}
			clear(wide)
			for line := y << shift; line < min((y+1)<<shift, sums.height); line++ {
				for x, sum := range sums.row(line) {
					wide[x>>shift][0] += sum & evenChannels
					wide[x>>shift][1] += sum >> 16 & evenChannels
				}
			}
			for x, row := 0, p.row(y); x < len(row); x++ {
				row[x] = (wide[x][0]>>(2*shift)&evenChannels | wide[x][1]>>(2*shift)&evenChannels<<16).shifted(8)
			}
		}
	})
}

// enlarge gives one line of p as it is when doubled shift times, bilinearly.
func (p *plane) enlarge(out []texel, y, shift int) {
	if shift == 0 {
		copy(out, p.row(y))
		return
	}
	size, place := 1<<shift, max((2*y+1)<<7>>shift-128, 0)
	above, below, down := p.row(place>>8), p.row(min(place>>8+1, p.height-1)), place&0xff
	right, step := above[0].towards(below[0], down), 256>>shift
	for i, x := 0, -size/2; x < len(out); i, x = i+1, x+size {
		left, next := right, min(i, p.width-1)
		right = above[next].towards(below[next], down)
		span := out[max(x, 0):min(x+size, len(out))]
		if left == right {
			for n := range span {
				span[n] = left
			}
			continue
		}
		for n := range span {
			span[n] = left.towards(right, step*n+step/2)
		}
	}
}

// inBands works on rows in parallel, some at a time.
func inBands(first, end int, work func(first, end int)) {
	const band = 32
	parallel.Each(max(end-first+band-1, 0)/band, func(n int) { work(first+n*band, min(first+(n+1)*band, end)) })
}
