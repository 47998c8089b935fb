package raster

import (
	"github.com/go-gl/mathgl/mgl32"

	"cueline/internal/character"
	"cueline/internal/sys/scalar"
)

// A shadow is drawn by its rim. Each triangle adds a layer from its left side on and takes it away from its right side on,
// so the edge between two that lie the same way up changes nothing, and most edges of a mesh need no drawing.

// floorSlack is how many centimetres from the ground a surface may lie, and count as the ground.
const floorSlack = 2

// rim is an edge across which, from left to right, the number of layers changes.
type rim struct {
	top, bottom spot
	change      int32
}

// layers counts those over each of a pixel's samples, 16 bits apart.
type layers uint64

// noLayers has each count one short of its top bit, which any layer then sets.
const noLayers layers = 0x7fff_7fff_7fff_7fff

// shaded returns a bit for each sample in shadow.
func (l layers) shaded() uint8 {
	return uint8((l &^ noLayers >> 15) * (1<<60 | 1<<45 | 1<<30 | 1<<15) >> 60)
}

// shadowScratch is what a batch needs for the shadow of one solid.
type shadowScratch struct {
	spots []spot
	// raised is 1 for a vertex above the ground.
	raised []uint8
	// turns is 1 for a triangle whose shadow runs anticlockwise, -1 for the other way, and 0 for none.
	turns []int8
}

// castShadow adds the rims of a solid's shadow to the batch.
func (p *Picture) castShadow(b *batch, index int, points []mgl32.Vec3) {
	c, s, scratch := &p.camera, &p.solids[index], &b.shadow
	triangles := s.part.Triangles
	spots := character.Resize(scratch.spots, len(points))
	raised := character.Resize(scratch.raised, len(points))
	turns := character.Resize(scratch.turns, len(triangles)+1)
	*scratch = shadowScratch{spots, raised, turns}
	for i := range points {
		height := c.height(of(&points[i]))
		spots[i], raised[i] = c.project(of(&points[i]).plus(c.fall.times(height))), scalar.Bit(height > floorSlack)
	}
	anticlockwise, clockwise := s.sides()
	turnOf := func(area float32) int8 {
		return int8(scalar.Bit(area < 0)&anticlockwise) - int8(scalar.Bit(area > 0)&clockwise)
	}
	for i := range triangles {
		t := &triangles[i]
		// A floor keeps no sun from itself.
		casts := int8(raised[t[0]] | raised[t[1]] | raised[t[2]])
		if u, v, w := &spots[t[0]], &spots[t[1]], &spots[t[2]]; whole(u, v, w) {
			turns[i] = casts * turnOf(area(u, v, w))
			continue
		}
		turns[i] = 0
		outline, n := c.clip([3]vec{c.shadowOf(of(&points[t[0]])), c.shadowOf(of(&points[t[1]])), c.shadowOf(of(&points[t[2]]))})
		var size float32
		for k := 2; k < n; k++ {
			size += area(&outline[0], &outline[k-1], &outline[k])
		}
		for k := range n {
			p.addRim(b, &outline[k], &outline[(k+1)%n], casts*turnOf(size))
		}
	}
	turns[len(triangles)] = 0
	for _, e := range s.part.Edges() {
		if turn := turns[e.Along] - turns[e.Against]; turn != 0 {
			p.addRim(b, &spots[e.From], &spots[e.To], turn)
		}
	}
}

func (p *Picture) addRim(b *batch, from, to *spot, turn int8) {
	r := rim{*from, *to, int32(turn)}
	if from.line > to.line {
		r = rim{*to, *from, -r.change}
	}
	first, end := max(r.top.line, 0), min(r.bottom.line, p.surface.lines())
	for band := first / bandLines; first < end && band*bandLines < end; band++ {
		b.rims[band] = append(b.rims[band], r)
	}
}

// scanShadows notes where on each of the band's lines the layers change.
func (w *worker) scanShadows(rims []rim) {
	width, touched := w.surface.size.X, w.touched
	for i := range rims {
		r := &rims[i]
		line := max(r.top.line, w.firstLine)
		e := edgeAt(&r.top, &r.bottom, line)
		for end := min(r.bottom.line, w.endLine); line < end; line, e.x = line+1, e.x+e.step {
			slot := uint32(line) % samplesPerPixel
			x := min(max(int((e.x+roundUp[slot])>>fixedBits), 0), width)
			w.shadowSteps[int(uint32(line)/samplesPerPixel%bandRows)*(width+1)+x] += layers(r.change) << (16 * slot)
			touched.cover(x, x+1)
		}
	}
	w.touched = span{touched.left, min(touched.right, width)}
}
