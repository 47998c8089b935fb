package paint

import (
	"math"
	"slices"
)

// cell is the side of the squares in which an Occupancy counts, in units.
const cell = 2

// Occupancy knows which parts of an area are taken, and finds room for labels in the rest.
// A search costs by the size of the area, however many things are in it.
type Occupancy struct {
	area Rect
	// bits has one for each cell, and words of them for each row.
	bits  []uint64
	words int
}

// Reset frees all of an area.
func (o *Occupancy) Reset(area Rect) {
	o.area, o.words = area, int(max(area.W, 0)/cell)/64+1
	size := o.words * (int(max(area.H, 0)/cell) + 1)
	o.bits = slices.Grow(o.bits[:0], size)[:size]
	clear(o.bits)
}

// cells returns the first and the last column and row that a rectangle touches. It must overlap the area.
func (o *Occupancy) cells(r Rect) (left, top, right, bottom int) {
	const hair = 1e-6 // an edge on the line between two cells touches only one
	index := func(offset, size float64) int { return int(max(min(offset, size), 0) / cell) }
	return index(r.X-o.area.X, o.area.W), index(r.Y-o.area.Y, o.area.H),
		index(r.Right()-o.area.X-hair, o.area.W), index(r.Bottom()-o.area.Y-hair, o.area.H)
}

// mask returns the bits of a word that are for the columns from left to right.
func mask(word, left, right int) uint64 {
	return math.MaxUint64 << max(left-64*word, 0) & (math.MaxUint64 >> max(64*word+63-right, 0))
}

// Take marks a rectangle as taken.
func (o *Occupancy) Take(r Rect) {
	if !o.area.Overlaps(r) {
		return
	}
	left, top, right, bottom := o.cells(r)
	for word := left / 64; word <= right/64; word++ {
		for row, bits := top, mask(word, left, right); row <= bottom; row++ {
			o.bits[row*o.words+word] |= bits
		}
	}
}

// TakeAround marks what lies within a distance of a point, or of a polyline.
func (o *Occupancy) TakeAround(distance float64, points ...Point) {
	for i, to := range points {
		from, to, visible := o.area.Inset(-distance).clipSegment(points[max(i-1, 0)], to)
		if !visible {
			continue
		}
		steps := math.Ceil(Distance(from, to) / max(distance, cell))
		for step := 0.0; step <= steps; step++ {
			along := step / max(steps, 1)
			o.Take(Box(from.X+(to.X-from.X)*along, from.Y+(to.Y-from.Y)*along, 0, 0).Inset(-distance))
		}
	}
}

// Free reports whether a rectangle is within the area, and clear of all that is taken.
func (o *Occupancy) Free(r Rect) bool {
	if !(r.X >= o.area.X && r.Y >= o.area.Y && r.Right() <= o.area.Right() && r.Bottom() <= o.area.Bottom()) {
		return false
	}
	left, top, right, bottom := o.cells(r)
	for word := left / 64; word <= right/64; word++ {
		for row, bits := top, mask(word, left, right); row <= bottom; row++ {
			if o.bits[row*o.words+word]&bits != 0 {
				return false
			}
		}
	}
	return true
}

// Nearest moves a rectangle into the area, and then to the nearest free place within so many units across and down.
// Of two as near, it prefers the upper.
func (o *Occupancy) Nearest(wish Rect, across, down float64) (best Rect, found bool) {
	const stepAcross = 3 * cell
	wish.X = max(min(wish.X, math.Floor(o.area.Right()-wish.W)), o.area.X)
	wish.Y = max(min(wish.Y, math.Floor(o.area.Bottom()-wish.H)), o.area.Y)
	least := math.Inf(1)
	for dy := 0.0; dy <= down && dy*dy < least; dy += cell {
		for dx := 0.0; dx <= across && dx*dx+dy*dy < least; dx += stepAcross {
			for _, by := range [...]Point{{dx, -dy}, {-dx, -dy}, {dx, dy}, {-dx, dy}} {
				if r := Box(wish.X+by.X, wish.Y+by.Y, wish.W, wish.H); o.Free(r) {
					best, found, least = r, true, dx*dx+dy*dy
					break
				}
			}
		}
	}
	return best, found
}
