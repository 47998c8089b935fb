package raster

import (
	"github.com/go-gl/mathgl/mgl32"

	"cueline/internal/character"
)

// vertexStore holds the vertices of all solids, as deformed for this picture.
type vertexStore struct {
	points, normals []mgl32.Vec3
	spots           []spot
}

func (s *vertexStore) resize(n int) {
	s.points = character.Resize(s.points, n)
	s.normals = character.Resize(s.normals, n)
	s.spots = character.Resize(s.spots, n)
}

// batch is a run of solids that one goroutine prepares, and their triangles and the rims of their shadows by the bands that they touch.
type batch struct {
	first, end int
	faces      [][]member
	rims       [][]rim
	shadow     shadowScratch
}

// member is one triangle of one solid.
type member struct{ solid, triangle uint32 }

// divide cuts the solids into that many batches of about equal work.
func (p *Picture) divide(count, bands int) {
	p.batches = character.Resize(p.batches, count)
	next := 0
	for i := range p.batches {
		b := &p.batches[i]
		for b.first = next; next < len(p.solids) && p.solids[next].firstVertex*count < (i+1)*p.vertices; {
			next++
		}
		b.end = next
		b.faces = character.Resize(b.faces, bands)
		b.rims = character.Resize(b.rims, bands)
		for band := range bands {
			b.faces[band], b.rims[band] = b.faces[band][:0], b.rims[band][:0]
		}
	}
}

// prepare deforms and projects a batch's vertices, and sorts what is to be drawn into bands.
func (p *Picture) prepare(b *batch) {
	for index := b.first; index < b.end; index++ {
		s := &p.solids[index]
		from, end := s.firstVertex, s.firstVertex+len(s.part.Positions)
		points, spots := s.part.Deform(s.palette, s.weights, p.store.points[from:end]), p.store.spots[from:end]
		if s.CastsShadow {
			p.castShadow(b, index, points)
		}
		if !s.inView {
			continue
		}
		s.part.DeformNormals(s.palette, s.weights, p.store.normals[from:end])
		for i := range points {
			spots[i] = p.camera.project(of(&points[i]))
		}
		p.sortFaces(b.faces, index, spots)
	}
}

func (p *Picture) corners(m member) (corners [3]vec) {
	s := &p.solids[m.solid]
	for i, v := range s.part.Triangles[m.triangle] {
		corners[i] = of(&p.store.points[s.firstVertex+int(v)])
	}
	return corners
}
