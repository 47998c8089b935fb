package raster

import (
	"image"

	"cueline/internal/sys/parallel"
)

// front is the nearest thing in a pixel.
type front struct {
	nearness float32
	owner    int32
}

// surface is what is known of each pixel once it is drawn. Clearing it costs by the pixels that were covered.
type surface struct {
	size  image.Point
	front []front
	// marks counts the samples of outlined meshes.
	marks []uint8
	// For each row, front is zero outside drawn, and marks outside marked.
	drawn, marked []span
}

func (s *surface) reset(size image.Point) {
	if size != s.size {
		n := size.X * size.Y
		*s = surface{size, make([]front, n), make([]uint8, n), make([]span, size.Y), make([]span, size.Y)}
	}
	for y := range size.Y {
		if d := s.drawn[y]; d.left < d.right {
			clear(s.front[y*size.X:][d.left:d.right])
			clear(s.marks[y*size.X:][d.left:d.right])
		}
		s.marked[y] = span{size.X, 0}
	}
}

func (s *surface) lines() int32 { return int32(s.size.Y * samplesPerPixel) }

func (s *surface) mark(x, y, samples int) {
	s.marks[y*s.size.X+x] += uint8(samples)
	s.marked[y].cover(x, x+1)
}

// outline colours each pixel by how much more of an outlined mesh there is near it than in it.
func (s *surface) outline(img *image.RGBA, v *View) {
	r, outlineColour := v.OutlineWidth, colourOf(v.Outline)
	parallel.Each((s.size.Y+bandRows-1)/bandRows, func(band int) {
		for y := band * bandRows; y < min((band+1)*bandRows, s.size.Y); y++ {
			top, bottom, near := max(y-r, 0), min(y+r+1, s.size.Y), span{s.size.X + r, -r}
			for _, row := range s.marked[top:bottom] {
				if row.left < row.right {
					near.cover(row.left, row.right)
				}
			}
			for x := max(near.left-r, 0); x < min(near.right+r, s.size.X); x++ {
				own := s.marks[y*s.size.X+x]
				most := own
				for row := top; row < bottom && most < samplesPerPixel; row++ {
					reach := r
					if row == y-r || row == y+r {
						reach-- // rounds the corners
					}
					for _, count := range s.marks[row*s.size.X:][max(x-reach, 0):min(x+reach+1, s.size.X)] {
						most = max(most, count)
					}
				}
				if most > own {
					pixel := img.Pix[img.PixOffset(v.Box.Min.X+x, v.Box.Min.Y+y):][:3]
					c := vec{float32(pixel[0]), float32(pixel[1]), float32(pixel[2])}
					c = c.plus(outlineColour.minus(c).times(float32(most-own) / samplesPerPixel))
					pixel[0], pixel[1], pixel[2] = level(c.x), level(c.y), level(c.z)
				}
			}
		}
	})
}
