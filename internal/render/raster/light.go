package raster

import "github.com/go-gl/mathgl/mgl64"

// Light shines in all directions from a point of the world.
type Light struct {
	At mgl64.Vec3
	// Colour is red, green and blue from 0 to 1. At an Intensity of 1 the light is about as bright as day, close by.
	Colour    mgl64.Vec3
	Intensity float64
}

const (
	// duskFraction is what is left of daylight in a scene with point lights, so that they show.
	duskFraction = 0.55
	// halfDistance is the distance in centimetres at which a light has half its strength.
	halfDistance = 350
	falloff      = 1.0 / halfDistance / halfDistance
	// groundShade is how light the ground is under a light, from 0 to 255.
	groundShade = 70
)

// The fractions of daylight, as the screen shows them: cool from all round, and warm from the sun.
var (
	ambient  = vec{0.50, 0.52, 0.58}
	sunlight = vec{0.36, 0.33, 0.26}
)

// The sky lights what faces up, and some light comes from beside the lens, so that no side is ever flat.
const skyFraction, fillFraction = 0.10, 0.20

var towardsFill = vec{-0.85, -0.45, 0.27}

// light is all that shines on a picture, in the lens's space.
type light struct {
	sun, sky    vec
	pointLights []pointLight
	// rights holds how far right the ray of each column points, at a depth of one.
	rights []float32
}

type pointLight struct{ at, colour vec }

func (l *light) set(c *camera) {
	l.sun, l.sky, l.pointLights = c.sun, c.up.times(skyFraction).plus(towardsFill.times(fillFraction)), l.pointLights[:0]
	for _, from := range c.Lights {
		// Strength levels off, so that the thousands in which games measure lights do not burn the picture out.
		strength := 2 - 2/(1+max(from.Intensity, 0))
		l.pointLights = append(l.pointLights, pointLight{narrow(mgl64.TransformCoordinate(from.At, c.ToLens)), narrow(from.Colour.Mul(strength))})
	}
	l.rights = l.rights[:0]
	for x := 0; x < c.Box.Dx() && len(l.pointLights) > 0; x++ {
		_, ray := c.ray(float32(x)+0.5, 0)
		l.rights = append(l.rights, ray.y)
	}
}

func (l *light) daylight(normal vec) vec {
	soft := normal.dot(l.sky)
	sum := ambient.plus(vec{soft, soft, soft})
	if facing := normal.dot(l.sun); facing > 0 {
		sum = sum.plus(sunlight.times(facing))
	}
	return sum
}

func (l *light) pointLighting(at, normal vec) (sum vec) {
	for _, pointLight := range l.pointLights {
		towards := pointLight.at.minus(at)
		if facing, square := normal.dot(towards), towards.dot(towards); facing > 0 {
			sum = sum.plus(pointLight.colour.times(facing / (sqrt(square) * (1 + square*falloff))))
		}
	}
	return sum
}

// onGround returns what the point lights add to the bare ground at a place on the picture.
func (l *light) onGround(c *camera, x, y float32) vec {
	from, along := c.ray(x, y)
	if slope := c.up.dot(along); slope < 0 && c.height(from) > 0 {
		return l.pointLighting(from.plus(along.times(-c.height(from)/slope)), c.up).times(groundShade)
	}
	return vec{}
}
