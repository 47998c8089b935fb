package raster

import "cueline/internal/sys/scalar"

// sides has a 1 for each way round that a solid's triangles may run on the picture, and still show.
func (s *solid) sides() (anticlockwise, clockwise uint8) {
	both := s.part.Material.DoubleSided
	return scalar.Bit(both || s.mirrored), scalar.Bit(both || !s.mirrored)
}

// sortFaces adds a solid's triangles to the bands in which they may cover a sample.
func (p *Picture) sortFaces(bands [][]member, index int, spots []spot) {
	s, lines, columns := &p.solids[index], p.surface.lines(), int32(p.surface.size.X*samplesPerPixel)
	anticlockwise, clockwise := s.sides()
	for i := range s.part.Triangles {
		t, m := &s.part.Triangles[i], member{uint32(index), uint32(i)}
		a, b, c := &spots[t[0]], &spots[t[1]], &spots[t[2]]
		var first, end int32
		if whole(a, b, c) {
			first, end = max(min(a.line, b.line, c.line), 0), min(max(a.line, b.line, c.line), lines)
			left, right := columnsOf(a.x, b.x, c.x)
			size := area(a, b, c)
			shows := scalar.Bit(size < 0)&anticlockwise | scalar.Bit(size > 0)&clockwise
			if shows*samplesIn(first, end, max(left, 0), min(right, columns)) == 0 {
				continue
			}
		} else {
			first, end = p.clippedLines(m)
		}
		for band := first / bandLines; band*bandLines < end; band++ {
			bands[band] = append(bands[band], m)
		}
	}
}

// clippedLines returns the scan lines of a triangle that passes the lens, if it shows.
func (p *Picture) clippedLines(m member) (first, end int32) {
	s, corners := &p.solids[m.solid], p.corners(m)
	normal := corners[1].minus(corners[0]).cross(corners[2].minus(corners[0]))
	if !s.part.Material.DoubleSided && p.camera.faces(normal, corners[0]) == s.mirrored {
		return 0, 0
	}
	outline, n := p.camera.clip(corners)
	first = p.surface.lines()
	for _, s := range outline[:n] {
		first, end = min(first, s.line), max(end, s.line)
	}
	return max(first, 0), min(end, p.surface.lines())
}

// columnsOf returns the columns of samples, four to a pixel, that lie between three places or within a rounding of them.
func columnsOf(a, b, c float32) (first, end int32) {
	const fineBits = 8
	const scale, half = samplesPerPixel << fineBits, 1 << (fineBits - 1)
	i, j, k := int32(a*scale), int32(b*scale), int32(c*scale)
	return (min(i, j, k) + half - 2) >> fineBits, (max(i, j, k) + half + 1) >> fineBits
}

// slotsOnLines and slotsOnColumns have a bit for each of a pixel's samples that lies on a run of them, by its start and its length.
var slotsOnLines, slotsOnColumns = func() (lines, columns [samplesPerPixel][samplesPerPixel + 1]uint8) {
	for start := range samplesPerPixel {
		for length := range samplesPerPixel + 1 {
			for slot, x := range sampleX {
				lines[start][length] |= scalar.Bit((slot-start)&3 < length) << slot
				columns[start][length] |= scalar.Bit((int(x*samplesPerPixel)-start)&3 < length) << slot
			}
		}
	}
	return lines, columns
}()

// samplesIn is 0 where a box of lines and columns holds no sample, as that of a far character's triangle often does not.
func samplesIn(top, bottom, left, right int32) uint8 {
	// This is min(max(n, 0), samplesPerPixel), for which Go would branch, since the result is an index.
	length := func(n int32) int32 { return n&^(n>>31) - (n-samplesPerPixel)&^((n-samplesPerPixel)>>31) }
	return slotsOnLines[top&3][length(bottom-top)] & slotsOnColumns[left&3][length(right-left)]
}
