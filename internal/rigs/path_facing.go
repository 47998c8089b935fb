package rigs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/model/timemap"
	"cueline/internal/model/vectors"
	"cueline/internal/sys/scalar"
)

// turnLength is the last stretch of a Path, in centimetres, over which its binding turns to whom it faces: about two steps.
const turnLength = 120

// finalTurn is the yaw that a Path adds as it arrives. It is one angle for the whole turn, so the turn never changes direction.
type finalTurn struct {
	// degrees is complete at that progress.
	degrees, progress float64
}

// planFinalTurn measures the turn from the pose in which follow leaves the binding at the Path's end.
func planFinalTurn(c PlaceContext, follow PlaceSolver) finalTurn {
	location, arrival, ok := c.Faced()
	if !ok {
		return finalTurn{}
	}
	b, t := c.Before(arrival)
	follow(b, 1, t)
	line := location.Sub(vectors.FromDoc(b.Location)).Vec2()
	if length := line.Len(); !(length > 1) || math.IsInf(length, 0) { // on one spot there is no direction
		return finalTurn{}
	}
	return finalTurn{math.Remainder(mgl64.RadToDeg(math.Atan2(line[1], line[0]))-b.Rotation.Yaw, 360), covered(c, t)}
}

// at returns how far the turn has gone. It goes by the distance that is left, so it follows any change of pace.
func (f finalTurn) at(c PlaceContext, t timemap.Time) float64 {
	left := math.Abs(f.progress - covered(c, t))
	return f.degrees * (1 - scalar.Smoothstep(left/min(turnLength/c.Spline().Length(), 0.5)))
}

// covered is PathProgress, which on an open curve goes no further than the ends.
func covered(c PlaceContext, t timemap.Time) float64 {
	if c.Rig().Closed {
		return PathProgress(c, t)
	}
	return mgl64.Clamp(PathProgress(c, t), 0, 1)
}
