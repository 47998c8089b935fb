package raster

// groundRow is what lights the bare ground on one row of a picture in perspective. The assembly reads it too.
type groundRow struct {
	// up is the world's, and rise how far up the row's rays point, at a depth of one.
	up   vec
	rise float32
	// drop is the height of the ground over the lens.
	drop float32
	// falloff weakens a light by the square of its distance, and shade is the ground's own lightness.
	falloff, shade float32
}

// lightGround adds the point lights to a run of a row's pixels, in which nothing stands or casts a shadow.
func (p *Picture) lightGround(pix []uint8, run span, y int) {
	c, l := &p.camera, &p.light
	if len(l.pointLights) == 0 {
		return
	}
	if c.far == 0 && c.eyeHeight > 0 {
		_, ray := c.ray(0, float32(y)+0.5)
		row := groundRow{c.up, ray.z, -c.eyeHeight, falloff, groundShade}
		run.left += lightFours(pix[4*run.left:4*run.right], l.rights[run.left:run.right], l.pointLights, &row)
	}
	for x := run.left; x < run.right; x++ {
		pixel := pix[4*x:][:3]
		lit := vec{float32(pixel[0]), float32(pixel[1]), float32(pixel[2])}.plus(l.onGround(c, float32(x)+0.5, float32(y)+0.5))
		pixel[0], pixel[1], pixel[2] = level(lit.x), level(lit.y), level(lit.z)
	}
}
