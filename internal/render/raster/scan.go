package raster

import (
	"math"

	"cueline/internal/character"
)

const (
	// Each pixel has this many samples, one on each of as many scan lines.
	samplesPerPixel = 4
	// bandRows is how many rows of pixels are drawn at once, so that their samples stay in the cache.
	bandRows  = 16
	bandLines = bandRows * samplesPerPixel
)

// sampleX staggers the samples across a pixel, which smooths steep edges as well as flat ones.
var sampleX = [samplesPerPixel]float32{0.375, 0.875, 0.125, 0.625}

func sampleY(line int32) float32 { return (float32(line) + 0.5) / samplesPerPixel }

// sample holds a nearness above the number of a triangle, so that the greater sample is in front. It is 0 for none.
type sample uint64

// triangleMask has room for any triangle below maxLoad, in the digits of a float64 that a depth does not need.
const triangleMask = 1<<25 - 1

func sampleOf(nearness float64, triangle uint32) sample {
	return sample(math.Float64bits(nearness))&(math.MaxInt64&^triangleMask) | sample(triangle)
}

func (s sample) nearness() float32 { return float32(math.Float64frombits(uint64(s))) }
func (s sample) triangle() uint32  { return uint32(s & triangleMask) }

// span is the pixels left..right-1 of a row.
type span struct{ left, right int }

func (s *span) cover(left, right int) { s.left, s.right = min(s.left, left), max(s.right, right) }

// worker draws one band at a time.
type worker struct {
	*Picture
	// samples and shadowSteps are zero between bands.
	samples     [][samplesPerPixel]sample
	shadowSteps []layers
	touched     span
	// firstLine and endLine bound the band.
	firstLine, endLine int32
	runs               [bandLines]run
	shaders            [1024]shader
}

func (w *worker) begin() {
	w.samples = character.Resize(w.samples, w.surface.size.X*bandRows)
	w.shadowSteps = character.Resize(w.shadowSteps, (w.surface.size.X+1)*bandRows)
	for i := range w.shaders {
		w.shaders[i].triangle = 0
	}
}

// lineFrom returns the first scan line from y on.
func lineFrom(y float32) int32 {
	return int32((int64(y*(samplesPerPixel*fixedOne)) + fixedOne/2 - 1) >> fixedBits)
}

func (w *worker) scanBand(band int) {
	w.firstLine, w.endLine = int32(band*bandLines), min(int32((band+1)*bandLines), w.surface.lines())
	w.touched = span{w.surface.size.X, 0}
	for i := range w.batches {
		w.scanFaces(w.batches[i].faces[band])
		w.scanShadows(w.batches[i].rims[band])
	}
}

func (w *worker) scanFaces(faces []member) {
	for _, m := range faces {
		s := &w.solids[m.solid]
		f := fill{triangle: uint32(s.firstTriangle) + m.triangle + 1}
		if material := s.part.Material; material.Cutoff > 0 || material.Blended || material.Transmission > 0 {
			f.holes = w.shader(f.triangle)
		}
		t, spots := &s.part.Triangles[m.triangle], w.store.spots[s.firstVertex:]
		if a, b, c := &spots[t[0]], &spots[t[1]], &spots[t[2]]; whole(a, b, c) {
			w.scan(&[3]*spot{a, b, c}, &f)
			continue
		}
		outline, n := w.camera.clip(w.corners(m))
		for i := 2; i < n; i++ {
			w.scan(&[3]*spot{&outline[0], &outline[i-1], &outline[i]}, &f)
		}
	}
}
